//! Numbers as a report spells them.

use crate::words::{grouped, one_line};

/// For a CSV file: ten significant digits, or nothing for what is unknown.
pub(crate) fn field(value: Option<f64>) -> String {
    value.map(|value| format!("{:?}", rounded(value, 10))).unwrap_or_default()
}

fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// For a reader: three significant digits, and every digit before the point up to a trillion.
pub(crate) fn short(value: f64) -> String {
    match rounded(value, 3) {
        ..0.0 => format!("-{}", short(-value)),
        large @ 1e12.. => format!("{large:e}"),
        100.0.. => grouped(value.round() as u64),
        value if value == 0.0 || value >= 1e-4 => value.to_string(),
        value => format!("{value:e}"),
    }
}

/// An estimate, which has a mark and only two digits.
pub(crate) fn roughly(value: f64) -> String {
    match rounded(value, 2) {
        large @ 1e6.. => format!("~{large:e}"),
        value => format!("~{}", short(value)),
    }
}

pub(crate) fn percent(share: f64) -> String {
    // Adding 0 turns -0 into 0.
    format!("{}%", (share * 1000.0).round() / 10.0 + 0.0)
}

pub(super) fn bytes(count: f64) -> String {
    let units = [("GiB", 1u32 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    let (unit, size) = units.into_iter().find(|&(_, size)| count >= size.into()).unwrap_or(("B", 1));
    format!("{} {unit}", short(count / f64::from(size)))
}

/// `a`, `a and b`, `a, b and c`, or the first few of a long list and how many more there are.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST_NAMES: usize = 12;
    let mut names = Vec::from_iter(names.into_iter().map(|name| one_line(name.as_ref(), 100)));
    if names.len() > MOST_NAMES {
        let more = names.len() - (MOST_NAMES - 1);
        names.splice(MOST_NAMES - 1.., [format!("{} more", grouped(more))]);
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

pub(super) fn p_value(p: f64) -> String {
    if p < 0.001 { format!("{p:.0e}") } else { format!("{p:.3}") }
}

pub(crate) fn duration(seconds: f64) -> String {
    match rounded(seconds, 3) {
        1.0.. => format!("{} s", short(seconds)),
        1e-3.. => format!("{} ms", short(seconds * 1e3)),
        _ => format!("{} µs", short(seconds * 1e6)),
    }
}

/// Those of the parts that are not empty.
pub(super) fn with_commas<const N: usize>(parts: [&str; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let spelled = [0.0, 0.000_012_345, 0.012_345, 12.345, 99.96, 12_345.6].map(short);
        assert_eq!(spelled, ["0", "1.23e-5", "0.0123", "12.3", "100", "12,346"]);
        assert_eq!([0.000_041_2, 0.999_9, 0.25].map(duration), ["41.2 µs", "1 s", "250 ms"]);
        assert_eq!([3.456e25, -0.25].map(short), ["3.46e25", "-0.25"]);
        assert_eq!([12_345.0, 3.456e25].map(roughly), ["~12,000", "~3.5e25"]);
        assert_eq!([bytes(1536.0), percent(-1e-9), percent(0.125)], ["1.5 KiB", "0%", "12.5%"]);
        assert_eq!([None, Some(2.0), Some(0.1 + 0.2), Some(1e-161)].map(field), ["", "2.0", "0.3", "1e-161"]);
    }
}
