//! How colours are spelled, and when two spellings are one colour.

use unicode_normalization::UnicodeNormalization;

use crate::input::{JOINERS, characters, float, number};

/// These ask for a character to be drawn as text or as an emoji.
const STYLE_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Words that are colours even where none of them repeats.
const COLOR_NAMES: &str = "black blue brown cyan gold gray green grey lime magenta navy orange pink purple \
    red teal violet white yellow";

/// A number in its plainest spelling: `2` for `02`, `+2`, `2.0`, `2,0` and `2.0e+00`.
pub(super) fn plain_number(word: &str) -> Option<String> {
    // `1,2` is more likely two cells, and `1,000` a thousand.
    let word = word.strip_suffix(",0").or(word.strip_suffix(",00")).unwrap_or(word);
    if number(word).is_some() {
        let digits = word.trim_start_matches('0');
        return Some(if digits.is_empty() { "0" } else { digits }.into());
    }
    let value = float(word)?;
    value.is_finite().then(|| if value == 0.0 { "0".into() } else { value.to_string() })
}

/// Lists of moves are split at spaces, so `light blue` is written `light_blue`.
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
