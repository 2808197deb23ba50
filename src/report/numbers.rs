//! Numbers as a report spells them.

use crate::words::grouped;

/// For a CSV file: ten significant digits, or nothing for what is unknown.
pub(super) fn field(value: Option<f64>) -> String {
    value.map(|value| format!("{:?}", rounded(value, 10))).unwrap_or_default()
}

fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// For a reader: three significant digits, and every digit before the point.
pub(super) fn short(value: f64) -> String {
    match rounded(value, 3) {
        100.0.. => grouped(value.round() as u64),
        value if value == 0.0 || value >= 1e-4 => value.to_string(),
        value => format!("{value:e}"),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let spelled = [0.0, 0.000_012_345, 0.012_345, 12.345, 99.96, 12_345.6].map(short);
        assert_eq!(spelled, ["0", "1.23e-5", "0.0123", "12.3", "100", "12,346"]);
        assert_eq!([0.000_041_2, 0.999_9, 0.25].map(duration), ["41.2 µs", "1 s", "250 ms"]);
        assert_eq!([None, Some(2.0), Some(0.1 + 0.2), Some(1e-161)].map(field), ["", "2.0", "0.3", "1e-161"]);
    }
}
