//! One list: its label, and its cells.

use super::words::{
    ARROWS, LABEL_ENDS, SEPARATORS, all_words, is_list, is_several_numbers, is_shape, is_word, names_goal,
    quoted, words,
};
use crate::Result;
use crate::lab::Input;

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
    pub(super) starts_with_space: bool,
    /// How many of its first cells may be padding, to judge by the line before.
    pub(super) margin: Option<usize>,
    pub(super) groups: Vec<usize>,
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
        let end = self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        &self.cells[self.margin.unwrap_or(self.indent()).min(end)..end]
    }

    /// The empty cells with which it begins.
    pub(super) fn indent(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// Its [trimmed](Self::trimmed) cells as whole numbers.
    ///
    /// # Errors
    /// If one of them is empty, or anything else.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        self.trimmed().iter().map(|cell| Input::number(cell)).collect()
    }

    /// The sizes of the groups in `1 4 2; 3 0 5`. It has none unless semicolons and other separators are mixed.
    pub fn groups(&self) -> &[usize] {
        &self.groups
    }

    /// Whether its brackets lie within another pair, as the rows of a nested list do.
    pub fn is_nested(&self) -> bool {
        self.is_nested
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Whether the file calls it a goal.
    pub fn is_goal(&self) -> bool {
        names_goal(&self.label)
    }

    /// The list without its first columns. A count has too few to lose any.
    pub(super) fn skipping(mut self, columns: usize) -> Self {
        if (1..self.cells.len()).contains(&columns) {
            self.cells.drain(..columns);
            self.margin = self.margin.map(|margin| margin.saturating_sub(columns));
            self.groups.clear();
        }
        self
    }

    /// All the cells of a text, as within brackets.
    pub(super) fn of_cells(text: &str) -> Self {
        let fields = text.split(SEPARATORS).map(words);
        let cells = fields.flat_map(|words| if words.is_empty() { vec![""] } else { words });
        let mut groups = Vec::from_iter(text.split(';').map(|group| all_words(group).count()));
        groups.retain(|&cells| cells > 0);
        if groups.len() == 1 || groups.iter().all(|&cells| cells == 1) {
            groups.clear();
        }
        Self { cells: cells.map(String::from).collect(), groups, ..Self::default() }
    }

    /// The cells of a line after its label. In `12 1,4,2,3,0 23` and in `12,1 4 2 3 0,23` they are one
    /// column among others.
    fn of_columns(text: &str) -> Self {
        let spaced =
            text.split_whitespace().map(|word| Vec::from_iter(word.split(SEPARATORS).flat_map(words)));
        // In `5, 3,1,2` the space only follows a separator.
        let has_spaced_columns = !text.split_whitespace().any(|word| word.trim_matches(SEPARATORS) != word);
        let column = lone_list(text.split(SEPARATORS).map(words))
            .or_else(|| lone_list(spaced).filter(|_| has_spaced_columns));
        let gaps = Vec::from_iter(
            text.trim().split(|c: char| !c.is_whitespace()).map(str::len).filter(|&gap| gap > 0),
        );
        Self {
            is_exported: text.contains(SEPARATORS) && !text.trim().contains(' '),
            has_label_gap: gaps
                .split_first()
                .is_some_and(|(first, others)| others.iter().all(|gap| gap < first)),
            starts_with_space: text.starts_with(' '),
            ..column.map_or_else(
                || Self::of_cells(text),
                |cells| Self { cells: cells.into_iter().map(String::from).collect(), ..Self::default() },
            )
        }
    }

    /// A line without brackets, whose cells may have a label before them and columns after them.
    pub(super) fn of_line(text: &str) -> Self {
        // Many arrows stand between the cells, but a single one leads to a further column.
        let lone_arrow = ARROWS.into_iter().find(|arrow| text.matches(arrow).count() == 1);
        let text = &lone_arrow.map_or(text.into(), |arrow| text.replace(arrow, ":"));
        if let [only] = Vec::from_iter(quoted(text).filter(|part| is_several_numbers(part)))[..] {
            let label = text.split_once(only).map_or("", |(before, _)| before);
            return Self { label: label.trim().into(), ..Self::of_columns(only) };
        }
        let parts = Vec::from_iter(text.split(LABEL_ENDS));
        let sizes =
            Vec::from_iter(parts.iter().map(|part| all_words(part).filter(|word| !is_word(word)).count()));
        let longest = (0..parts.len()).max_by_key(|&place| sizes[place]).unwrap_or(0);
        let is_tied = sizes.iter().filter(|&&size| size == sizes[longest]).count() > 1;
        // Colons may also stand between the cells, the rows of a grid, or a start and its goal.
        if is_tied && (parts.len() > 2 || sizes[longest] > 1 || parts.iter().all(|part| is_list(part.trim())))
        {
            return Self::of_columns(&parts.join(" "));
        }
        let (mut label, mut rest) = (parts[..longest].join(" "), parts.get(longest).copied().unwrap_or(text));
        let ends_label = |word: &str| word.ends_with(['.', ')']);
        if let Some((first, others)) = rest.trim_start().split_once([' ', '\t'])
            && others.contains(char::is_alphanumeric)
            && (ends_label(first) && !all_words(others).any(ends_label) && !others.contains(')')
                || is_shape(first))
        {
            (label, rest) = (format!("{label} {first}"), others);
        }
        Self { label: label.trim().into(), ..Self::of_columns(rest) }
    }
}

/// The only part that has several cells, if the other parts are fewer than those.
fn lone_list<'a>(parts: impl Iterator<Item = Vec<&'a str>>) -> Option<Vec<&'a str>> {
    const SHORTEST: usize = 3;
    let (lists, columns): (Vec<_>, Vec<_>) =
        parts.filter(|part| !part.is_empty()).partition(|part| part.len() > 1);
    let [list] = <[_; 1]>::try_from(lists).ok()?;
    (list.len() >= SHORTEST && (1..list.len()).contains(&columns.len())).then_some(list)
}
