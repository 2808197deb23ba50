//! One list: its label, and its cells.

use super::words::{ARROWS, LABEL_ENDS, all_words, is_list, is_several_numbers, is_word, words};
use crate::Result;
use crate::input::{Role, Row, SEPARATORS, Skipped, fields, shape};
use crate::lab::Input;

/// The cells of a line, or of one pair of brackets.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub(super) line: usize,
    pub(super) label: String,
    pub(super) text: String,
    pub(super) cells: Vec<String>,
    /// Whether a blank line, a heading or a bracket parts it from the list before.
    pub(super) starts_block: bool,
    pub(super) is_nested: bool,
    /// How many of its first cells may be padding, to judge by the line before.
    pub(super) margin: Option<usize>,
    pub(super) groups: Vec<usize>,
    pub(super) shape: Option<(usize, usize)>,
}

impl List {
    /// What stands in front of its cells or above them, such as `12`, `3x4` or `start`. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its cells as the file has them, with the space between them.
    pub fn text(&self) -> &str {
        &self.text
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

    /// Its [trimmed](Self::trimmed) cells as whole numbers.
    ///
    /// # Errors
    /// If one of them is empty, or anything else.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        self.trimmed().iter().map(|cell| Input::number(cell)).collect()
    }

    /// The sizes of the groups in `1 4 2; 3 0 5`. It has none unless two kinds of separator are mixed.
    pub fn groups(&self) -> &[usize] {
        &self.groups
    }

    /// The rows and columns that its label or the object around it states.
    pub fn shape(&self) -> Option<(usize, usize)> {
        self.shape.or_else(|| self.label.split([' ', ':', '(', ')']).find_map(shape))
    }

    /// Whether it stands in brackets.
    pub fn is_nested(&self) -> bool {
        self.is_nested
    }

    pub(super) fn is_goal(&self) -> bool {
        Role::of(&self.label) == Role::Goal
    }

    /// The empty cells with which it begins.
    pub(super) fn indent(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn lone_cell(&self) -> Option<&str> {
        self.filled().next().filter(|cell| cell.len() <= 3 && self.filled().nth(1).is_none())
    }

    /// `0` or `0 0`.
    pub(super) fn is_zero(&self) -> bool {
        self.trimmed().len() <= 2 && self.filled().all(|cell| cell == "0")
    }

    /// Whether more space follows its first cell than any other.
    pub(super) fn has_label_gap(&self) -> bool {
        let mut gaps =
            self.text.trim().split(|c: char| !c.is_whitespace()).map(str::len).filter(|&gap| gap > 0);
        gaps.next().is_some_and(|first| gaps.all(|gap| gap < first))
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

    pub(super) fn of_row(Row { line, label, text, is_string, shape, .. }: Row) -> Self {
        let cells = match is_string {
            true => Self::of_cells(&text),
            false => {
                Self { cells: text.split('\t').map(|cell| cell.trim().into()).collect(), ..Self::default() }
            }
        };
        Self { line, label, is_nested: true, shape, ..cells }
    }

    /// All the cells of a text.
    fn of_cells(text: &str) -> Self {
        let (mut cells, mut groups) = (Vec::with_capacity(text.len().min(64) / 2 + 1), Vec::new());
        match SEPARATORS.into_iter().find(|&separator| text.contains(separator)) {
            None => cells.extend(words(text).map(String::from)),
            Some(separator) => {
                for field in fields(text, separator) {
                    let before = cells.len();
                    for part in field.split(SEPARATORS) {
                        cells.extend(
                            words(part)
                                .map(String::from)
                                .chain(words(part).next().is_none().then(String::new)),
                        );
                    }
                    groups.extend((!field.is_empty()).then_some(cells.len() - before));
                }
            }
        }
        if groups.len() == 1 || groups.iter().all(|&cells| cells == 1) {
            groups.clear();
        }
        Self { text: text.into(), cells, groups, ..Self::default() }
    }

    /// A line without brackets, whose cells may have a label before them and columns after them.
    pub(super) fn of_line(line: &str, skipped: &mut Skipped) -> Self {
        let (mut label, text, has_tail) = split_label(line);
        let mut list = match list_column(&text) {
            Some((before, cells)) => {
                skipped.add("without further columns");
                label += &before;
                Self::of_cells(&cells)
            }
            None => Self::of_cells(&text),
        };
        if list
            .cells
            .first()
            .is_some_and(|first| is_word(first) && matches!(Role::of(first), Role::Goal | Role::Answer))
        {
            label += &list.cells.remove(0);
        }
        for (is_skipped, remark) in
            [(!label.is_empty(), "after a label"), (has_tail, "before a further column")]
        {
            if is_skipped {
                skipped.add(remark);
            }
        }
        Self { label: label.trim().into(), ..list }
    }
}

/// The label, the cells, and whether anything follows those.
fn split_label(line: &str) -> (String, String, bool) {
    // Many arrows stand between the cells, but a single one leads to a further column.
    let lone_arrow = ARROWS
        .into_iter()
        .filter(|_| line.contains(['>', '→']))
        .find(|arrow| line.matches(arrow).count() == 1);
    let line = &lone_arrow.map_or(line.into(), |arrow| line.replace(arrow, ":"));
    let parts = Vec::from_iter(line.split(LABEL_ENDS));
    let size = |part: &&str| {
        if parts.len() == 1 { 0 } else { all_words(part).filter(|word| !is_word(word)).count() }
    };
    let sizes = Vec::from_iter(parts.iter().map(size));
    let longest =
        (0..parts.len()).max_by_key(|&place| (sizes[place], is_list(parts[place].trim()))).unwrap_or(0);
    // Colons may also stand between the cells, the rows of a grid, or a start and its goal.
    if sizes.iter().filter(|&&size| size == sizes[longest]).count() > 1
        && (parts.len() > 2 || sizes[longest] > 1 || parts.iter().all(|part| is_list(part.trim())))
    {
        return (String::new(), parts.join(" "), false);
    }
    let (label, rest, has_tail) = (parts[..longest].join(" "), parts[longest], longest + 1 < parts.len());
    let ends_label = |word: &str| word.ends_with(['.', ')']) && word.len() > 1;
    match rest.trim_start().split_once([' ', '\t']) {
        Some((first, others))
            if others.contains(char::is_alphanumeric)
                && (ends_label(first) && !all_words(others).any(ends_label) && !others.contains(')')
                    || shape(first).is_some()
                        && others.split_whitespace().any(|word| word.len() != first.len())) =>
        {
            (format!("{label} {first}"), others.into(), has_tail)
        }
        _ => (label, rest.into(), has_tail),
    }
}

/// In `12 1,4,2,3,0 23` and in `12,1;4;2;3;0,23` the cells are one column among others. Returns those before it, and it.
fn list_column(text: &str) -> Option<(String, String)> {
    const SHORTEST: usize = 3;
    let separators = Vec::from_iter(
        SEPARATORS.into_iter().chain([' ']).filter(|&separator| text.trim().contains(separator)),
    );
    if separators.len() < 2 && !text.contains('"') {
        return None;
    }
    separators.into_iter().find_map(|separator| {
        let mut columns = fields(text, separator);
        columns.retain(|column| !column.is_empty());
        // In `5, 3,1,2` the space only follows a separator.
        let are_whole = columns.iter().all(|column| column.trim_matches(SEPARATORS) == column);
        let [place] =
            Vec::from_iter((0..columns.len()).filter(|&place| is_several_numbers(&columns[place])))[..]
        else {
            return None;
        };
        let cells = all_words(&columns[place]).count();
        (are_whole
            && cells >= SHORTEST
            && columns.len() > 1
            && (columns.len() <= cells || text.contains('"')))
        .then(|| (columns[..place].join(" "), columns[place].to_string()))
    })
}
