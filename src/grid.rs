//! Lists, ranges and braces, by which a few words stand for many values.

use crate::Result;
use crate::error::refuse;
use crate::words::{grouped, quote, split_outside_brackets};

/// The report compares variants in pairs.
const MOST_VARIANTS: usize = 1000;
const MOST_VALUES: usize = 100_000;
const DEEPEST_BRACES: usize = 8;

/// Values between commas. `6..9` stands for 6, 7, 8 and 9, `6..10:2` for 6, 8 and 10, and `a{b,c}` for `ab` and `ac`.
/// A comma inside brackets separates nothing.
pub(crate) fn list<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    spell_out(text, MOST_VALUES, "values")?.iter().map(|item| parse(item)).collect()
}

/// The variants that these lists name.
pub(crate) fn variants(lists: &[String]) -> Result<Vec<String>> {
    if lists.is_empty() { Ok(Vec::new()) } else { spell_out(&lists.join(","), MOST_VARIANTS, "variants") }
}

pub(crate) fn check_variants(count: usize) -> Result<()> {
    if count > MOST_VARIANTS {
        refuse!("the plan is past the limit of {} variants", grouped(MOST_VARIANTS));
    }
    Ok(())
}

fn spell_out(text: &str, most: usize, what: &str) -> Result<Vec<String>> {
    let choice = Choice::read(text, 0)?;
    if choice.count() > most {
        refuse!("{} is past the limit of {} {what}", quote(text), grouped(most));
    }
    Ok(choice.texts())
}

/// Some texts, which can be counted before they are made.
enum Choice<'a> {
    Text(&'a str),
    Range {
        first: f64,
        step: f64,
        count: usize,
    },
    AnyOf(Vec<Self>),
    /// One of each, joined. The first varies slowest.
    Product(Vec<Self>),
}

impl<'a> Choice<'a> {
    fn read(list: &'a str, depth: usize) -> Result<Self> {
        if depth > DEEPEST_BRACES {
            refuse!("these braces are nested past the limit of {DEEPEST_BRACES}");
        }
        split_outside_brackets(list, ',')
            .map(|item| Self::item(item, depth))
            .collect::<Result<_>>()
            .map(Self::AnyOf)
    }

    fn item(item: &'a str, depth: usize) -> Result<Self> {
        let (mut parts, mut start, mut open) = (Vec::new(), 0, 0);
        for (at, brace) in item.match_indices(['{', '}']) {
            match (brace, open) {
                ("{", 0) => parts.push(Self::plain(&item[start..at])?),
                ("}", 0) => refuse!("{} closes a brace that it has not opened", quote(item)),
                ("}", 1) => parts.push(Self::read(&item[start..at], depth + 1)?),
                _ => {}
            }
            let is_outermost = open == usize::from(brace == "}");
            start = if is_outermost { at + 1 } else { start };
            open = if brace == "{" { open + 1 } else { open - 1 };
        }
        match (open, item.split_once("..")) {
            (1.., _) => refuse!("{} lacks its closing brace", quote(item)),
            (_, Some((first, rest))) if parts.is_empty() && !item.contains('=') || rest.starts_with('=') => {
                Self::range(item, first, rest.trim_start_matches('='))
            }
            _ => {
                parts.push(Self::plain(&item[start..])?);
                Ok(Self::Product(parts))
            }
        }
    }

    fn plain(text: &'a str) -> Result<Self> {
        if text.contains("..") {
            refuse!("{} has a range, which needs braces there, as in k={{0..8}}", quote(text));
        }
        Ok(Self::Text(text))
    }

    fn range(whole: &str, first: &str, rest: &str) -> Result<Self> {
        /// Makes up for the rounding of decimals.
        const SLACK: f64 = 1e-9;
        let (last, step) = rest.split_once(':').or_else(|| rest.split_once("..")).unzip();
        let number =
            |text: &str| text.trim().replace('_', "").parse::<f64>().ok().filter(|it| it.is_finite());
        match [first, last.unwrap_or(rest), step.unwrap_or("1")].map(number) {
            [Some(first), Some(last), Some(size)]
                if first <= last
                    && size > 0.0
                    && (step.is_some() || first.fract() == 0.0 && last.fract() == 0.0) =>
            {
                let steps = ((last - first) / size + SLACK) as usize;
                Ok(Self::Range { first, step: size, count: steps.saturating_add(1) })
            }
            _ => refuse!(
                "a range is two whole numbers, the lower first, as in 6..14, or has a step above 0, as in 6..14:2 \
                 or 1..2:0.25; {} is neither",
                quote(whole)
            ),
        }
    }

    fn count(&self) -> usize {
        match self {
            Self::Text(_) => 1,
            Self::Range { count, .. } => *count,
            Self::AnyOf(parts) => parts.iter().map(Self::count).fold(0, usize::saturating_add),
            Self::Product(parts) => parts.iter().map(Self::count).fold(1, usize::saturating_mul),
        }
    }

    fn texts(&self) -> Vec<String> {
        match *self {
            Self::Text(text) => vec![text.into()],
            Self::Range { first, step, count } => {
                let spell = |number: f64| {
                    format!("{number:.9}").parse().map_or(number, |it: f64| it + 0.0).to_string()
                };
                (0..count).map(|place| spell(first + step * place as f64)).collect()
            }
            Self::AnyOf(ref parts) => parts.iter().flat_map(Self::texts).collect(),
            Self::Product(ref parts) => parts.iter().fold(vec![String::new()], |starts, part| {
                let ends = &part.texts();
                starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}"))).collect()
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> String {
        variants(&[text.into()]).map_or_else(|error| error.to_string(), |texts| texts.join(" "))
    }

    #[test]
    fn braces_and_ranges_multiply_out() {
        for (text, expected) in [
            ("a{,+b}{,+c}", "a a+c a+b a+b+c"),
            ("cut(k={0..2}), max(a,{b, c{1,2}})", "cut(k=0) cut(k=1) cut(k=2) max(a,b) max(a,c1) max(a,c2)"),
            ("6..11:2,4..=5,{0..4..2}", "6 8 10 4 5 0 2 4"),
            ("w={1..1.3:0.1,-1..0}", "w=1 w=1.1 w=1.2 w=1.3 w=-1 w=0"),
        ] {
            assert_eq!(spelled(text), expected);
        }
    }

    #[test]
    fn a_bad_grid_is_refused_for_its_cause() {
        for (text, cause) in [
            ("a{,+b", "lacks its closing brace"),
            ("a,b}", "has not opened"),
            ("cut(k=0..8)", "needs braces"),
            ("a{3..1}", "the lower first"),
            ("a{1..3:0}", "a step above 0"),
            ("a{1..1.5}", "two whole numbers"),
            ("a{0..1e300}", "past the limit of 1,000 variants"),
            (&"{a,b}".repeat(200), "past the limit of 1,000 variants"),
            (&format!("{}{}", "{".repeat(99), "}".repeat(99)), "nested past"),
        ] {
            assert!(spelled(text).contains(cause), "{}", spelled(text));
        }
    }
}
