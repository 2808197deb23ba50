//! One list: its label, and its cells.

use crate::Result;
use crate::brackets::{CLOSING, OPENING};
use crate::lab::Input;

/// Between these, a field may be empty.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const QUOTES: [char; 2] = ['"', '\''];
const LABEL_ENDS: [char; 2] = [':', '='];
/// A label that starts with one of these calls its list a goal.
const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "end"];

/// The cells of a line, or of one pair of brackets.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub(super) line: usize,
    pub(super) label: String,
    pub(super) cells: Vec<String>,
    /// Whether a blank line, a heading or a bracket parts it from the list before.
    pub(super) starts_block: bool,
    pub(super) is_nested: bool,
    /// Whether it is a line of fields with nothing but a separator between them, as programs write them.
    pub(super) is_exported: bool,
    /// Whether more space follows its first cell than any other.
    pub(super) has_label_gap: bool,
}

impl List {
    /// What stands in front of its cells or above them, such as `12`, `3x4` or `start`. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its cells. Between commas, semicolons, tabs or bars, a cell may be empty.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    /// Its cells without the empty ones at either end, with which a spreadsheet pads a row.
    pub fn trimmed(&self) -> &[String] {
        let start = self.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let end = self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        &self.cells[start..end]
    }

    /// Its [trimmed](Self::trimmed) cells as whole numbers.
    ///
    /// # Errors
    /// If one of them is empty, or anything else.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        self.trimmed().iter().map(|cell| Input::number(cell)).collect()
    }

    /// Whether its brackets lie within another pair, as the rows of a nested list do.
    pub fn is_nested(&self) -> bool {
        self.is_nested
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn names_goal(&self) -> bool {
        let words =
            Vec::from_iter(self.label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
        matches!(words[..], [first] | [first, _] if GOAL_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word)))
    }

    /// The list without its first columns. A count has too few to lose any.
    pub(super) fn skipping(mut self, columns: usize) -> Self {
        if self.cells.len() > columns {
            self.cells.drain(..columns);
        }
        self
    }

    pub(super) fn of_heading(text: &str) -> Self {
        Self { label: text.into(), ..Self::default() }
    }

    /// The cells within brackets, or of a part of a line.
    pub(super) fn of_cells(text: &str) -> Self {
        let fields = Vec::from_iter(text.split(SEPARATORS).map(words));
        let mut spaced =
            text.split_whitespace().map(|word| Vec::from_iter(word.split(SEPARATORS).flat_map(words)));
        // In `12 1,4,2,3,0 23` and in `12,1 4 2 3 0,23` the cells are one column among others.
        let column = lone_list(fields.iter().cloned()).or_else(|| lone_list(&mut spaced));
        let all = || {
            fields
                .iter()
                .flat_map(|words| if words.is_empty() { &[""][..] } else { &words[..] })
                .copied()
                .collect()
        };
        let cells: Vec<&str> = column.unwrap_or_else(all);
        let gaps = Vec::from_iter(
            text.trim().split(|c: char| !c.is_whitespace()).map(str::len).filter(|&gap| gap > 0),
        );
        Self {
            cells: cells.into_iter().map(String::from).collect(),
            is_exported: fields.len() > 1 && !text.trim().contains(' '),
            has_label_gap: gaps
                .split_first()
                .is_some_and(|(first, others)| others.iter().all(|gap| gap < first)),
            ..Self::default()
        }
    }

    /// A line without brackets, whose cells may have a label before them and columns after them.
    pub(super) fn of_line(text: &str) -> Self {
        let quoted = text.split('"').skip(1).step_by(2).filter(|part| is_several_numbers(part));
        let parts = match Vec::from_iter(quoted)[..] {
            [only] => text.split_once(only).map_or(Vec::new(), |(before, _)| vec![before, only]),
            _ => Vec::from_iter(text.split(LABEL_ENDS)),
        };
        let sizes =
            Vec::from_iter(parts.iter().map(|part| all_words(part).filter(|word| !is_word(word)).count()));
        let longest = (0..parts.len()).max_by_key(|&place| sizes[place]).unwrap_or(0);
        let is_tied = sizes.iter().filter(|&&size| size == sizes[longest]).count() > 1;
        // Colons may also stand between the cells, or between the rows of a grid.
        if is_tied && (parts.len() > 2 || sizes[longest] > 1) {
            return Self::of_cells(&parts.join(" "));
        }
        let (mut label, mut rest) = (parts[..longest].join(" "), parts.get(longest).copied().unwrap_or(text));
        if let Some((first, others)) = rest.trim_start().split_once([' ', '\t'])
            && others.contains(char::is_alphanumeric)
            && (first.ends_with(['.', ')']) && !others.contains(['.', ')']) || is_shape(first))
        {
            (label, rest) = (format!("{label} {first}"), others);
        }
        Self { label: label.trim().into(), ..Self::of_cells(rest) }
    }
}

/// Such as `3x4`.
fn is_shape(word: &str) -> bool {
    word.split_once(['x', 'X', '×']).is_some_and(|(rows, cols)| is_number(rows) && is_number(cols))
}

/// The only part that has several cells, if the other parts are fewer than those.
fn lone_list<'a>(parts: impl Iterator<Item = Vec<&'a str>>) -> Option<Vec<&'a str>> {
    const SHORTEST: usize = 3;
    let (lists, columns): (Vec<_>, Vec<_>) =
        parts.filter(|part| !part.is_empty()).partition(|part| part.len() > 1);
    let [list] = <[_; 1]>::try_from(lists).ok()?;
    (list.len() >= SHORTEST && (1..list.len()).contains(&columns.len())).then_some(list)
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || QUOTES.contains(&c)
            || OPENING.contains(&c)
            || CLOSING.contains(&c)
            || "\u{feff}\u{200b}".contains(c)
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

pub(super) fn all_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).flat_map(|field| field.split(LABEL_ENDS)).flat_map(words)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == '.')
}

/// What a spreadsheet shows where a formula failed, such as `#DIV/0!` or `#N/A`.
fn is_error_value(word: &str) -> bool {
    let is_code = |code: &str| {
        code.starts_with(char::is_uppercase)
            && code.ends_with(['!', '?'])
            && !code.contains(char::is_lowercase)
    };
    word.strip_prefix('#').is_some_and(|code| is_code(code) || ["N/A", "NV"].contains(&code))
}

/// Whether it is text, and no cell: it has letters, and is no run of hexadecimal digits.
fn is_word(word: &str) -> bool {
    let is_hexadecimal =
        word.chars().all(|c| c.is_ascii_hexdigit() || "xX_".contains(c)) && word.contains(char::is_numeric);
    word.contains(char::is_alphabetic)
        && word.chars().nth(1).is_some()
        && !is_hexadecimal
        && !is_error_value(word)
}

pub(super) fn is_several_numbers(text: &str) -> bool {
    all_words(text).nth(1).is_some() && !all_words(text).any(is_word)
}

/// Whether a line is a title or a heading. One that is mostly numbers is a damaged instance instead.
pub(super) fn is_text(line: &str) -> bool {
    let value = line.rsplit_once(LABEL_ENDS).map(|(_, value)| value.trim_start());
    let holds_list = value.is_some_and(|value| value.starts_with(OPENING) || is_several_numbers(value))
        || line.matches(OPENING).count() > line.matches(CLOSING).count()
        || line.trim_start().starts_with(['[', '{']) && line.contains(LABEL_ENDS);
    let numbers = all_words(line).filter(|word| is_number(word) || is_error_value(word)).count();
    all_words(line).any(is_word) && !holds_list && 2 * numbers <= all_words(line).count()
}

/// Whether a text starts with a comment.
pub(in crate::lab) fn is_comment(text: &str) -> bool {
    let first_word = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '"').next();
    text.starts_with('#') && !first_word.is_some_and(is_error_value) || text.starts_with("//")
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
    marks.into_iter().find(|&at| is_comment(&line[at..]) && !is_in_label(at)).map_or(line, |at| &line[..at])
}
