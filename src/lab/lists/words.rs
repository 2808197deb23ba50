//! What the words of a line are: cells, text, a comment, or the name of a goal.

use std::collections::HashSet;

use crate::brackets::{CLOSING, OPENING};

/// Between these, a field may be empty.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const QUOTES: [char; 2] = ['"', '\''];
pub(super) const LABEL_ENDS: [char; 2] = [':', '='];
/// A label calls its list a goal if one of these begins a word of it.
const GOAL_STEMS: [&str; 2] = ["goal", "target"];
/// So does one of these as a whole word, except in a title, where it may mean anything.
const GOAL_WORDS: [&str; 8] = ["final", "end", "solved", "dest", "destination", "desired", "finish", "to"];
/// These may follow it in a comment that is a goal's heading.
const POSITION_WORDS: [&str; 4] = ["state", "position", "board", "grid"];
const START_STEMS: [&str; 2] = ["start", "init"];
pub(super) const ARROWS: [&str; 2] = ["->", "→"];
const ERROR_CODES: [&str; 8] = ["DIV/0!", "N/A", "NV", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];

pub(super) fn words(text: &str) -> Vec<&str> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || QUOTES.contains(&c)
            || OPENING.contains(&c)
            || CLOSING.contains(&c)
            || "\u{feff}\u{200b}".contains(c)
    };
    text.split(is_gap).filter(|word| !word.is_empty() && !ARROWS.contains(word)).collect()
}

pub(super) fn all_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).flat_map(|field| field.split(LABEL_ENDS)).flat_map(words)
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == '.') || whole_float(word).is_some()
}

/// Such as `3x4`.
pub(super) fn is_shape(word: &str) -> bool {
    word.split_once(['x', 'X', '×']).is_some_and(|(rows, cols)| is_number(rows) && is_number(cols))
}

/// A name without its number, which is what `Puzzle 1` and `Puzzle 2` share.
pub(super) fn stem(name: &str) -> String {
    name.replace(char::is_numeric, "")
}

/// What a spreadsheet shows where a formula failed, in any language, such as `#DIV/0!` or `#WERT!`.
fn is_error_value(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|code| {
        ERROR_CODES.contains(&code) || code.ends_with(['!', '?']) && !code.contains(char::is_lowercase)
    })
}

/// Whether it is text, and no cell: it has letters, and is no run of hexadecimal digits.
pub(super) fn is_word(word: &str) -> bool {
    let is_hexadecimal = word.len() > 3
        && word.chars().all(|c| c.is_ascii_hexdigit() || "xX_/".contains(c))
        && word.contains(char::is_numeric);
    word.contains(char::is_alphabetic)
        && word.chars().nth(1).is_some()
        && !(is_hexadecimal || is_number(word) || is_shape(word) || is_error_value(word))
}

pub(super) fn is_several_numbers(text: &str) -> bool {
    all_words(text).nth(1).is_some() && !all_words(text).any(is_word)
}

/// Whether it is a whole list: three numbers or more, or a permutation without separators, such as `142/305`.
pub(super) fn is_list(text: &str) -> bool {
    let characters = HashSet::<_>::from_iter(text.chars().filter(|&c| c != '/'));
    let is_run = !is_word(text)
        && characters.len() == text.replace('/', "").len()
        && characters.len() > 5
        && ('1'..='5').all(|digit| characters.contains(&digit));
    is_run || is_several_numbers(text) && all_words(text).nth(2).is_some()
}

/// What stands between double quotes.
pub(super) fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').skip(1).step_by(2)
}

/// Whether a line is a title or a heading. One that is mostly numbers is a damaged instance instead.
pub(super) fn is_text(line: &str) -> bool {
    let value = line.rsplit_once(LABEL_ENDS).map(|(_, value)| value.trim_start());
    let opens_list = line.matches(OPENING).count() > line.matches(CLOSING).count()
        && line.rsplit(OPENING).next().is_some_and(|rest| !all_words(rest).any(is_word));
    let in_brackets = line.split(OPENING).skip(1).filter_map(|rest| Some(rest.split_once(CLOSING)?.0));
    let holds_list = value.is_some_and(|value| value.starts_with(OPENING) || is_several_numbers(value))
        || opens_list
        || in_brackets.chain(quoted(line)).chain(all_words(line)).any(is_list)
        || line.trim_start().starts_with(['[', '{']) && line.contains(LABEL_ENDS);
    let numbers = all_words(line).filter(|word| is_number(word) || is_error_value(word)).count();
    let is_row_of_letters = numbers == 0
        && line.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit() && !"xX".contains(c));
    (all_words(line).any(is_word) || is_row_of_letters && !line.contains('#'))
        && !holds_list
        && 2 * numbers <= all_words(line).count()
}

/// The words of a name in lower case, as in `goalState`, `goal_state` or `Goal state (3x3)`.
fn name_parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        let starts_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
    }
    let parts = spaced.split(|c: char| !c.is_alphabetic()).filter(|part| part.len() > 1);
    parts.map(str::to_lowercase).collect()
}

fn has_goal_stem(parts: &[String]) -> bool {
    parts.iter().any(|part| GOAL_STEMS.iter().any(|stem| part.starts_with(stem)))
}

pub(super) fn names_goal(label: &str) -> bool {
    let parts = name_parts(label);
    let has_goal_word = parts.iter().take(2).rev().any(|part| GOAL_WORDS.contains(&part.as_str()));
    parts.len() <= 3 && has_goal_stem(&parts) || has_goal_word && parts.len() <= 2
}

/// [`names_goal`] for a title or a comment, which may also just speak of one, as in `Target depth 6`.
pub(super) fn only_names_goal(text: &str) -> bool {
    let parts = name_parts(text);
    parts.len() <= 2 && has_goal_stem(&parts) && !all_words(text).any(is_number)
}

/// Stricter still, for a comment above the first list, which mostly speaks of the whole file.
pub(super) fn is_goal_heading(text: &str) -> bool {
    only_names_goal(text)
        && name_parts(text).iter().skip(1).all(|part| POSITION_WORDS.contains(&part.as_str()))
}

pub(super) fn names_start(text: &str) -> bool {
    name_parts(text).iter().any(|part| START_STEMS.iter().any(|stem| part.starts_with(stem)))
}

/// Whether a text starts with a comment.
pub(in crate::lab) fn is_comment(text: &str) -> bool {
    let first_word = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '"').next();
    // `#TODO!` looks like an error value too, but no cells follow it.
    let is_cell = first_word.filter(|word| is_error_value(word)).is_some_and(|word| {
        let rest = &text[word.len()..];
        ERROR_CODES.contains(&&word[1..]) || all_words(rest).next().is_some_and(|next| !is_word(next))
    });
    text.starts_with('#') && !is_cell || text.starts_with("//")
}

pub(in crate::lab) fn without_comment(line: &str) -> &str {
    let marks = line.match_indices(['#', '/']).map(|(at, _)| at);
    // In `Puzzle #2: …` the mark belongs to a label.
    let is_in_label = |at: usize| {
        let after_number = line[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
        after_number.len() < line.len() - at - 1
            && after_number.starts_with(':')
            && line[..at].contains(char::is_alphabetic)
    };
    let follows_cells = |at: usize| line[..at].trim_end_matches('"').ends_with(SEPARATORS);
    let is_last_cell =
        |at: usize| follows_cells(at) && is_error_value(line[at..].trim_end().trim_end_matches(SEPARATORS));
    let is_start = |&at: &usize| is_comment(&line[at..]) && !is_in_label(at) && !is_last_cell(at);
    marks.into_iter().find(is_start).map_or(line, |at| &line[..at])
}

/// [`without_comment`], and without the lines that are comments in MATLAB, Lisp or C.
pub(super) fn code_of(line: &str) -> &str {
    let trimmed = line.trim();
    let after_semicolons = trimmed.trim_start_matches(';');
    let is_lisp =
        trimmed.starts_with(';') && after_semicolons.starts_with(' ') && !after_semicolons.contains(';');
    let is_c = trimmed.starts_with("/*") && trimmed.find("*/") == Some(trimmed.len() - 2);
    if trimmed.starts_with('%') || is_c || is_lisp && all_words(trimmed).nth(4).is_some() {
        ""
    } else {
        without_comment(line)
    }
}

/// A number with a point or a sign. Without either, `12e3` is a run of hexadecimal digits.
pub(crate) fn float(word: &str) -> Option<f64> {
    word.contains(['.', '+', '-']).then(|| word.parse().ok())?
}

/// Only a small one, since a large one is a run of digits that a spreadsheet has rounded.
pub(in crate::lab) fn whole_float(word: &str) -> Option<usize> {
    const LARGEST: f64 = 1e5;
    let value = float(word)?;
    (value.fract() == 0.0 && value.is_sign_positive() && value < LARGEST).then_some(value as usize)
}
