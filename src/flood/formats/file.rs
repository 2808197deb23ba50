//! A checked board file. It holds the text and makes boards as they are asked for.

use std::fmt;
use std::path::Path;

use super::detect::detect;
use super::format::Entry;
use super::layout::{Layout, ReadOptions, Survey};
use super::origin::Origin;
use crate::flood::Board;
use crate::input::{Comments, Lines, number, stated, tidy};
use crate::text::{self, MAX_FILE_BYTES};
use crate::words::counted;
use crate::{Error, Result};

pub(crate) struct BoardFile {
    text: String,
    options: ReadOptions,
    pub(super) layout: Layout,
    survey: Survey,
}

impl BoardFile {
    /// Checks every board of a text.
    pub fn parse(text: String, mut options: ReadOptions) -> Result<Self> {
        let text = tidy(text);
        let top = Lines::new(&text, Comments::WithSpace).next().map_or(usize::MAX, |first| first.number);
        // Several words are a remark on the format, and not its name.
        let declared =
            stated(&text, "format").take_while(|&(line, _)| line < top).find(|(_, name)| !name.contains(' '));
        if let (None, Some((line, name))) = (options.format, declared) {
            options.format = Some(name.parse().map_err(|error: Error| error.within(format!("line {line}")))?);
        }
        let (layout, survey) = detect(&text, &options, declared.is_none())?;
        if options.origin.is_some() {
            for (found, number) in layout.boards(&text, &options).zip(1..) {
                place(found?.1, options.origin)
                    .map_err(|error| error.within(format!("--origin: board {number}")))?;
            }
        }
        Ok(Self { text, options, layout, survey })
    }

    pub fn boards(&self) -> u64 {
        self.survey.boards.len() as u64
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + Send {
        let boards = self.layout.boards(&self.text, &self.options);
        boards
            .map(|found| place(found?.1, self.options.origin))
            .map(|entry| entry.expect("it was checked when the file was opened"))
    }
}

/// Moves the origin. What a file says of its solutions holds for its own origin only.
fn place(entry: Entry, origin: Option<Origin>) -> Result<Entry> {
    let Some(origin) = origin else { return Ok(entry) };
    let own = entry.board.origin();
    let board = origin.apply(entry.board)?;
    Ok(if board.origin() == own { Entry { board, ..entry } } else { Entry::new(board) })
}

/// Such as `4 to 6`, with `joint` between the parts of each.
fn span<const PARTS: usize>(values: impl Iterator<Item = [u16; PARTS]> + Clone, joint: &str) -> String {
    let mut ends = Vec::from_iter(values.clone().min().into_iter().chain(values.max()));
    ends.dedup();
    Vec::from_iter(ends.iter().map(|end| end.map(|part| part.to_string()).join(joint))).join(" to ")
}

/// What was read.
impl fmt::Display for BoardFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Survey { boards, skipped } = &self.survey;
        let (size, colors) =
            (span(boards.iter().map(|it| it.shape), "x"), span(boards.iter().map(|it| [it.colors]), ""));
        let origin = match self.options.origin {
            Some(Origin::Center) => span(boards.iter().map(|it| it.shape.map(|side| side / 2)), ","),
            Some(cell) => cell.to_string(),
            None => span(boards.iter().map(|it| it.origin), ","),
        };
        let (format, count) = (self.layout.format, counted(boards.len(), "board"));
        write!(f, "{format} format, {count}, {size}, {colors} colours, origin {origin}{skipped}")?;
        if let Some(Entry { board, .. }) = (boards.len() == 1).then(|| self.entries().next()).flatten()
            && board.symbols().iter().any(|symbol| number(symbol).is_none())
        {
            write!(f, "; the colours are {}", board.symbols().join(" "))?;
        }
        Ok(())
    }
}

/// Reads the boards of a text in any of the six formats.
///
/// # Errors
/// If the text is malformed, ambiguous or past a limit. A `# format: F` line settles ambiguity.
pub fn parse_boards(text: &str) -> Result<Vec<Board>> {
    Ok(BoardFile::parse(text.into(), ReadOptions::default())?.entries().map(|entry| entry.board).collect())
}

/// Reads the boards of a file, or of standard input for `-`, like [`parse_boards`].
///
/// # Errors
/// As for [`parse_boards`], or if the file cannot be read.
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Board>> {
    let path = path.as_ref();
    parse_boards(&text::read(path, MAX_FILE_BYTES)?).map_err(|error| error.within(text::name_of(path)))
}
