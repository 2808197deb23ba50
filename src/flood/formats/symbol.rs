//! How colours are spelled, and when two spellings are one colour.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::split::characters;
use crate::lab::float;

const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// These ask for a character to be drawn as text or as an emoji.
const STYLE_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Words that are colours even where none of them repeats.
const COLOR_NAMES: &str = "black blue brown cyan gold gray green grey lime magenta navy orange pink purple \
    red teal violet white yellow";

/// Soft hyphens, zero-width spaces, fillers and marks of direction, as pasted text carries them.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'
        | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{feff}' | '\u{ffa0}')
}

/// A text without the characters that nobody sees. A joiner stays where it may shape an emoji or
/// a script.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let can_be_joined = |c: char| !c.is_ascii();
    let is_seen = |&(at, c): &(usize, char)| {
        if JOINERS.contains(&c) {
            text[..at].ends_with(can_be_joined) && text[at + c.len_utf8()..].starts_with(can_be_joined)
        } else {
            !is_invisible(c)
        }
    };
    text.char_indices().filter(is_seen).map(|(_, c)| c).collect()
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number in digits alone. One too large to hold becomes one that every limit refuses.
pub(super) fn number(word: &str) -> Option<usize> {
    is_digits(word).then(|| word.parse().unwrap_or(usize::MAX))
}

/// A number in its plainest spelling: `2` for `02`, `+2`, `2.0`, `2,0` and `2.0e+00`.
pub(super) fn plain_number(word: &str) -> Option<String> {
    // `1,2` is more likely two cells, and `1,000` a thousand.
    let word = word.strip_suffix(",0").or(word.strip_suffix(",00")).unwrap_or(word);
    if is_digits(word) {
        let digits = word.trim_start_matches('0');
        return Some(if digits.is_empty() { "0" } else { digits }.into());
    }
    let value = float(word)?;
    value.is_finite().then(|| if value == 0.0 { "0".into() } else { value.to_string() })
}

/// BracketLists of moves are split at spaces, so `light blue` is written `light_blue`.
pub(super) fn spelled(symbol: &str) -> String {
    if symbol.contains(char::is_whitespace) {
        symbol.split_whitespace().collect::<Vec<_>>().join("_")
    } else {
        symbol.into()
    }
}

/// Words match in any letter case, single letters do not, and an accent or an emoji matches however
/// it is encoded. Colours are ranked by this form, so stored fingerprints depend on it.
pub(super) fn folded(symbol: &str) -> String {
    if symbol.len() == 1 {
        return symbol.into();
    }
    let symbol = spelled(symbol).replace('\u{fe0f}', "");
    if characters(&symbol).len() > 1 {
        symbol.nfkc().collect::<String>().to_lowercase()
    } else {
        symbol.nfc().collect()
    }
}

/// What two spellings of one colour have in common.
pub(super) fn identity(symbol: &str) -> String {
    let mut plain = folded(symbol);
    if plain.starts_with(|c| matches!(c, '！'..='～')) {
        plain = plain.nfkc().collect();
    }
    plain.retain(|c| !JOINERS.contains(&c) && !STYLE_SELECTORS.contains(&c));
    plain_number(&plain).unwrap_or(plain)
}

/// The kinds of symbol, which one board seldom mixes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// A letter, a punctuation mark or an emoji.
    Character,
    Word,
}

impl Kind {
    pub fn of(symbol: &str) -> Self {
        // A longer run of digits is no colour's number, not even in RGB.
        const MOST_DIGITS: usize = 8;
        match plain_number(symbol) {
            Some(number) if number.len() <= MOST_DIGITS => Self::Number,
            _ if characters(symbol).len() == 1 => Self::Character,
            _ => Self::Word,
        }
    }
}

/// Whether a symbol is like `red`, `Dark Red` or `#ff0000`.
pub(super) fn is_color_name(symbol: &str) -> bool {
    let name = symbol.to_lowercase();
    name.starts_with('#') || COLOR_NAMES.split(' ').any(|color| name.ends_with(color))
}

/// Whether the symbols run like `3 4 5`, `A B C` or `col1 col2 col3`.
pub(super) fn counts_up(symbols: &[impl AsRef<str>]) -> bool {
    let place = |symbol: &str| {
        let digits = symbol.trim_start_matches(|c: char| !c.is_ascii_digit());
        number(digits).or_else(|| symbol.chars().last().map(|letter| letter as usize))
    };
    let follows = |before: &str, after: &str| place(before).map(|n| n.saturating_add(1)) == place(after);
    symbols.windows(2).all(|pair| follows(pair[0].as_ref(), pair[1].as_ref()))
}
