//! One way to read a text: its format, and what comes before the first board.

use super::entry::Entry;
use super::format::Format;
use super::lines::{Comments, Line, Lines};
use super::list::{BracketLists, is_list};
use super::{compact, grid, hdu, origin, sized, tatham};
use crate::Result;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub format: Format,
    pub comments: Comments,
    pub title_lines: usize,
    /// Whether a line with the number of boards follows the title.
    pub has_count: bool,
}

/// Boards, each with the line on which it starts. Stop at the first error.
pub(super) type Boards<'a> = Box<dyn Iterator<Item = Result<(Line<'a>, Entry)>> + Send + 'a>;

impl Layout {
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Whether this is `format` with nothing above the first board.
    pub fn is_plain(self, format: Format) -> bool {
        self.format == format && self.title_lines == 0 && !self.has_count
    }

    /// The lines from the first board on.
    pub fn lines(self, text: &str) -> Lines<'_> {
        let mut lines = Lines::new(text, self.comments);
        for _ in 0..self.title_lines + usize::from(self.has_count) {
            lines.next();
        }
        lines
    }

    pub fn boards(self, text: &str) -> Boards<'_> {
        let mut lines = self.lines(text);
        if self.format == Format::Grid && is_list(&lines) {
            return Box::new(BracketLists::new(lines));
        }
        Box::new(std::iter::from_fn(move || {
            let first = lines.next()?;
            let entry = match self.format {
                Format::Hdu => hdu::read(first, &mut lines).transpose()?,
                Format::Compact => compact::read(first),
                Format::Grid => grid::read(first, &mut lines),
                Format::Sized => sized::read(first, &mut lines),
                Format::Origin => origin::read(first, &mut lines),
                Format::Tatham => tatham::read(first, &mut lines),
            };
            Some(entry.map(|entry| (first, entry)))
        }))
    }

    /// Whether the whole text reads this way.
    pub fn fits(self, text: &str) -> bool {
        let count = self.boards(text).try_fold(0, |count, board| board.map(|_| count + 1));
        count.is_ok_and(|count| count > 0 && self.check_count(text, count).is_ok())
    }

    /// Fails unless a stated count is that of the boards, or of the rows of a lone grid.
    pub fn check_count(self, text: &str, boards: u64) -> Result<()> {
        let line = self.has_count.then(|| Self { has_count: false, ..self }.lines(text).next()).flatten();
        let Some((line, [stated])) = line.and_then(|line| Some((line, line.numbers()?))) else {
            return Ok(());
        };
        let counts_rows = |(first, Entry { board, .. }): (Line, Entry)| {
            let may_be_boards =
                !first.is_spaced() && compact::side_of(board.cols()).is_some_and(|side| side > 2);
            board.rows() == stated && !may_be_boards
        };
        let is_lone_grid = self.format == Format::Grid && boards == 1;
        if stated as u64 == boards || is_lone_grid && self.boards(text).flatten().any(counts_rows) {
            return Ok(());
        }
        Err(line.error(format!("this announces {stated} boards, but the file has {boards}")))
    }
}
