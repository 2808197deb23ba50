//! How messages spell numbers, names and users' text.

/// Users' text, with a `'` before it if a spreadsheet would take it for a formula.
pub(crate) fn as_text(text: &str) -> std::borrow::Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Undoes [`as_text`].
pub(crate) fn from_text(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Users' text cut to `longest` characters, and without control characters.
pub(crate) fn one_line(text: &str, longest: usize) -> String {
    let shown: String = text.chars().take(longest).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    shown.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}") + more
}

/// Users' text as a message shows it.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", one_line(text, 40))
}

/// The message for a misspelt name, with the nearest valid one.
pub(crate) fn unknown<'a>(kind: &str, typed: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let start: String = typed.chars().take(100).collect();
    let nearest = valid.min_by_key(|name| strsim::damerau_levenshtein(&start, name));
    let hint = nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default();
    format!("unknown {kind} {}{hint}", quote(typed))
}

/// The trimmed parts of `text` between the separators that no brackets or braces hold.
pub(crate) fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |c| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        c == separator && depth <= 0
    };
    text.split(is_separator).map(str::trim)
}

/// Text as `escape` gives it, with `code` around what stood between two backticks.
pub(crate) fn with_code(text: &str, escape: fn(&str) -> String, code: fn(String) -> String) -> String {
    let (mut written, mut rest) = (String::new(), text);
    while let [before, within, after] = Vec::from_iter(rest.splitn(3, '`'))[..] {
        written.extend([escape(before), code(escape(within))]);
        rest = after;
    }
    written + &escape(rest)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// `1 board`, `2 boards`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }
}
