//! Grids as nested lists, the way JSON, Python, NumPy and C write them.
//!
//! An innermost list is a row, wherever its lines break. The list around the rows is a board. Rows
//! with nothing around them run to a blank line.

use super::entry::Entry;
use super::lines::{Line, Lines};
use super::palette::Cells;
use super::split::{Word, words};
use crate::Result;
use crate::brackets::{self, Brackets, CLOSING, OPENING};
use crate::flood::MAX_CELLS;
use crate::words::{counted, quote};

/// A line without the `board =` or `int board[4][4] =` that may start it.
fn without_assignment(text: &str) -> &str {
    match text.split_once('=') {
        Some((name, value)) if name.starts_with(char::is_alphabetic) && !name.contains([',', '(']) => value,
        _ => text,
    }
}

/// Whether a text is a function's name, such as `np.array`, or nothing.
fn is_function(text: &str) -> bool {
    !text.starts_with(char::is_numeric) && text.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '_')
}

/// Whether the text opens with a bracket and ends with one. Brackets may also be colours, or part
/// of a title.
pub(super) fn is_list(lines: &Lines) -> bool {
    let Some(first) = lines.peek() else { return false };
    let text = without_assignment(first.text).trim_start();
    let opens = text.starts_with(['[', '{'])
        || text.split_once('(').is_some_and(|(name, rest)| {
            is_function(name)
                && (rest.is_empty() || rest.starts_with(OPENING) || name.is_empty() && rest.contains(','))
        });
    opens && lines.clone().last().is_some_and(|last| last.text.ends_with(CLOSING))
}

type Bracket<'a> = brackets::Bracket<Line<'a>>;

/// The boards of a text of lists, each with the line of its first row.
pub(super) struct BracketLists<'a> {
    lines: Lines<'a>,
    brackets: Brackets<'a, Line<'a>>,
    /// A bracket that was read, and belongs to the next board.
    ahead: Option<Bracket<'a>>,
    /// How many lists are open.
    depth: usize,
}

/// The rows of a board so far.
struct Rows<'a> {
    cells: Cells,
    cols: usize,
    /// How many lists are around each row.
    depth: usize,
    first: Line<'a>,
}

impl<'a> BracketLists<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, brackets: Brackets { current: None }, ahead: None, depth: 0 }
    }

    /// The next bracket, and whether a blank line comes before it.
    fn next_bracket(&mut self) -> Option<(Bracket<'a>, bool)> {
        let mut after_blank = false;
        let more = || {
            let line = self.lines.next()?;
            after_blank |= line.after_blank;
            Some((line, if self.depth == 0 { without_assignment(line.quoted) } else { line.quoted }))
        };
        Some((self.ahead.take().or_else(|| self.brackets.next(more))?, after_blank))
    }

    fn next_board(&mut self) -> Result<Option<(Line<'a>, Entry)>> {
        let mut rows: Option<Rows> = None;
        // Whether the last bracket opened a list.
        let mut is_innermost = false;
        while let Some((bracket, after_blank)) = self.next_bracket() {
            let line = bracket.line;
            if OPENING.contains(&bracket.mark) {
                if rows.is_some() && self.depth == 0 && after_blank {
                    self.ahead = Some(bracket);
                    break;
                }
                check_between_rows(&bracket, is_innermost && self.depth == 1)?;
                self.depth += 1;
                is_innermost = true;
                continue;
            }
            self.depth =
                self.depth.checked_sub(1).ok_or_else(|| line.error("this bracket closes no list"))?;
            if std::mem::take(&mut is_innermost) {
                add_row(&mut rows, &bracket, self.depth)?;
            } else {
                check_between_rows(&bracket, false)?;
                if rows.is_some() {
                    return rows.map(into_entry).transpose();
                }
            }
        }
        if let Some((last, _)) = self.brackets.current.filter(|_| self.depth > 0) {
            return Err(last.error("the file ends before its lists are closed"));
        }
        rows.map(into_entry).transpose()
    }
}

impl<'a> Iterator for BracketLists<'a> {
    type Item = Result<(Line<'a>, Entry)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_board().transpose()
    }
}

/// Refuses any text outside the rows but commas, a function's name, NumPy's `dtype` and, where
/// `may_be_key`, the key under which a JSON object holds the list. More could say where the flood
/// starts, or that the lists are something else.
fn check_between_rows(bracket: &Bracket, may_be_key: bool) -> Result<()> {
    let text = bracket.before.trim_matches(|c: char| c.is_whitespace() || c == ',');
    let is_key = may_be_key && text.ends_with(':') && text.matches(':').count() == 1;
    if text.is_empty() || is_key || text.starts_with("dtype") || bracket.mark == '(' && is_function(text) {
        return Ok(());
    }
    let shown = quote(&text.replace('\n', " "));
    Err(bracket.line.error(format!("{shown} is outside the rows; keep only the nested list of cells")))
}

fn add_row<'a>(rows: &mut Option<Rows<'a>>, closing: &Bracket<'a>, depth: usize) -> Result<()> {
    let (line, text) = (closing.line, closing.before.replace('\'', "\""));
    // A line's closing comma was taken for padding, so each line is split on its own.
    let parts = text.lines().map(|part| part.trim().trim_matches(',')).filter(|part| !part.is_empty());
    let row: Vec<Word> = parts.flat_map(words).take(MAX_CELLS + 1).collect();
    if row.is_empty() || row.iter().any(|cell| cell == "..." || cell.contains(':')) {
        let shown = quote(&closing.before.replace('\n', " "));
        return Err(line.error(format!("expected a whole row of cells in these brackets, found {shown}")));
    }
    let rows = rows.get_or_insert_with(|| Rows { cells: Cells::new(), cols: row.len(), depth, first: line });
    if depth != rows.depth {
        return Err(line.error("this row is nested at another depth than the one before it"));
    }
    if row.len() != rows.cols {
        return Err(line.error(format!(
            "a row has {}, but the first has {}",
            counted(row.len(), "cell"),
            rows.cols
        )));
    }
    rows.cells.add(row.iter(), &line)
}

fn into_entry(rows: Rows<'_>) -> Result<(Line<'_>, Entry)> {
    if rows.depth == 0 && rows.cells.len() == rows.cols {
        return Err(rows
            .first
            .error("a flat list does not show the rows; make each row a list of its cells"));
    }
    Ok((rows.first, Entry::new(rows.cells.into_board(rows.cols)?)))
}
