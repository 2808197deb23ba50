//! What the words of a line are: cells, text or a comment.

use std::collections::HashSet;

use crate::input::{CLOSING, OPENING, SEPARATORS, name_parts, only_names_goal, shape, whole_float};

pub(super) const LABEL_ENDS: [char; 2] = [':', '='];
pub(super) const ARROWS: [&str; 2] = ["->", "→"];
/// How programs write a cell that holds nothing.
const BLANKS: [&str; 3] = ["None", "null", "nil"];
const ERROR_CODES: [&str; 8] = ["DIV/0!", "N/A", "NV", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];

/// Each mark costs a look at the line, so only so many may start a comment.
const MOST_MARKS: usize = 64;
/// A longer line is no title.
const LONGEST_TEXT: usize = 4096;

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}');
    text.split(is_gap).filter(|word| !word.is_empty() && !ARROWS.contains(word))
}

pub(super) fn all_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).flat_map(|field| field.split(LABEL_ENDS)).flat_map(words)
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == '.') || whole_float(word).is_some()
}

/// What a spreadsheet shows where a formula failed, in any language, such as `#DIV/0!` or `#WERT!`.
fn is_error_value(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|code| {
        ERROR_CODES.contains(&code) || code.ends_with(['!', '?']) && !code.contains(char::is_lowercase)
    })
}

/// Whether it is text, and no cell. A run of tiles such as `7b6` has digits, no character twice, and one blank at most.
pub(super) fn is_word(word: &str) -> bool {
    let is_run = || {
        let characters = || word.chars().filter(|c| c.is_alphanumeric());
        word.len() > 2
            && word.contains(char::is_numeric)
            && characters().filter(|c| !c.is_ascii_hexdigit()).count() <= 1
            && HashSet::<_>::from_iter(characters()).len() == characters().count()
    };
    word.contains(char::is_alphabetic)
        && word.chars().nth(1).is_some()
        && !(is_run()
            || is_number(word)
            || shape(word).is_some()
            || is_error_value(word)
            || BLANKS.contains(&word))
}

pub(super) fn is_several_numbers(text: &str) -> bool {
    all_words(text).nth(1).is_some() && !all_words(text).any(is_word)
}

/// Whether it is a whole list: three numbers or more, or a permutation without separators, such as `142/305`.
pub(super) fn is_list(text: &str) -> bool {
    let is_run =
        text.len() > 5 && !is_word(text) && ('1'..='5').all(|digit| text.matches(digit).count() == 1);
    is_run && !text.contains([':', '.']) || is_several_numbers(text) && all_words(text).nth(2).is_some()
}

/// Whether a line is a title or a heading. One that is mostly numbers is a damaged instance instead.
pub(in crate::lab) fn is_text(line: &str) -> bool {
    if line.len() > LONGEST_TEXT {
        return false;
    }
    let value = line.rsplit_once(LABEL_ENDS).map(|(_, value)| value.trim_start());
    let opens_list = line.matches(OPENING).count() > line.matches(CLOSING).count()
        && line.rsplit(OPENING).next().is_some_and(|rest| !all_words(rest).any(is_word));
    let in_brackets = line.split(OPENING).skip(1).filter_map(|rest| Some(rest.split_once(CLOSING)?.0));
    let holds_list = value.is_some_and(|value| value.starts_with(OPENING) || is_several_numbers(value))
        || opens_list
        || in_brackets.chain(line.split(['"', ',', ';', '\t'])).chain(all_words(line)).any(is_list)
        || line.trim_start().starts_with(['[', '{']) && line.contains(LABEL_ENDS);
    let numbers = all_words(line).filter(|word| is_number(word) || is_error_value(word)).count();
    let is_row_of_letters = !line.contains(char::is_numeric)
        && line.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit() && !"xX".contains(c));
    (all_words(line).any(is_word) || is_row_of_letters && !line.contains('#'))
        && !holds_list
        && 2 * numbers <= all_words(line).count()
}

/// Stricter than [`only_names_goal`], for a comment above the first list, which mostly speaks of the whole file.
pub(super) fn is_goal_heading(text: &str) -> bool {
    only_names_goal(text)
        && name_parts(text)
            .iter()
            .skip(1)
            .all(|part| ["state", "position", "board", "grid"].contains(&part.as_str()))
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

/// If `is_hash_a_cell`, only words after it make `#` the start of a comment.
pub(in crate::lab) fn without_comment(line: &str, is_hash_a_cell: bool) -> &str {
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
    let is_cell = |at: usize| {
        is_hash_a_cell && line[at..].starts_with('#') && !all_words(&line[at + 1..]).take(4).any(is_word)
    };
    let is_start =
        |&at: &usize| is_comment(&line[at..]) && !is_in_label(at) && !is_last_cell(at) && !is_cell(at);
    marks.take(MOST_MARKS).find(is_start).map_or(line, |at| &line[..at])
}

/// [`without_comment`], and without the lines that are comments in MATLAB, Lisp or C.
pub(super) fn code_of(line: &str, is_hash_a_cell: bool) -> &str {
    let trimmed = line.trim();
    let after_semicolons = trimmed.trim_start_matches(';');
    let is_lisp =
        trimmed.starts_with(';') && after_semicolons.starts_with(' ') && !after_semicolons.contains(';');
    let is_c = trimmed.starts_with("/*") && trimmed.find("*/") == Some(trimmed.len() - 2);
    if trimmed.starts_with('%') || is_c || is_lisp && all_words(trimmed).nth(4).is_some() {
        ""
    } else {
        without_comment(line, is_hash_a_cell)
    }
}
