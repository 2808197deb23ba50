//! A checked board file. It holds the text and makes boards as they are asked for.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::detect::detect;
use super::entry::Entry;
use super::format::Format;
use super::layout::Layout;
use super::lines::{Comments, Lines};
use super::plausible;
use super::symbol::{number, visible};
use crate::error::refuse;
use crate::flood::Board;
use crate::text::{self, MAX_FILE_BYTES};
use crate::words::{counted, quote};
use crate::{Error, Result};

/// Where the flood starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Center,
    Cell(usize, usize),
}

impl Origin {
    pub fn apply(self, board: Board) -> Result<Board> {
        let (row, col) = match self {
            Self::Center => (board.rows() / 2, board.cols() / 2),
            Self::Cell(row, col) => (row, col),
        };
        board.with_origin(row, col)
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cell =
            |(row, col): (&str, &str)| Some(Self::Cell(row.trim().parse().ok()?, col.trim().parse().ok()?));
        match &*text.trim().to_lowercase() {
            "corner" => Ok(Self::Cell(0, 0)),
            "center" | "centre" => Ok(Self::Center),
            _ => match text.split_once(',').and_then(cell) {
                Some(origin) => Ok(origin),
                None => refuse!("an origin is corner, center or ROW,COL, not {}", quote(text)),
            },
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Center => f.write_str("center"),
            Self::Cell(row, col) => write!(f, "{row},{col}"),
        }
    }
}

/// What the user has decided. The file decides the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    pub format: Option<Format>,
    pub origin: Option<Origin>,
}

/// The least and the most of something, over a file's boards.
#[derive(Clone, Copy)]
struct Span<T>(Option<(T, T)>);

impl<T: Copy + Ord> Span<T> {
    fn include(&mut self, value: T) {
        let (least, most) = self.0.unwrap_or((value, value));
        self.0 = Some((least.min(value), most.max(value)));
    }

    fn show(self, show: impl Fn(T) -> String) -> String {
        match self.0 {
            Some((least, most)) if least != most => format!("{} to {}", show(least), show(most)),
            Some((only, _)) => show(only),
            None => String::new(),
        }
    }
}

pub(crate) struct BoardFile {
    text: String,
    origin: Option<Origin>,
    pub(super) layout: Layout,
    pub count: u64,
    shapes: Span<(usize, usize)>,
    colors: Span<usize>,
    origins: Span<(usize, usize)>,
}

impl BoardFile {
    /// Reads a file, or standard input for `-`, and checks every board in it.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self> {
        Self::parse(text::read(path, MAX_FILE_BYTES)?, options)
            .map_err(|error| error.within(text::name_of(path)))
    }

    pub fn parse(mut text: String, options: ReadOptions) -> Result<Self> {
        if let Cow::Owned(cleaned) = visible(&text) {
            text = cleaned;
        }
        let mut top = Lines::new(&text, Comments::WithSpace);
        top.next();
        let chosen = match (options.format, top.declared) {
            (None, Some((line, name))) => {
                Some(name.parse().map_err(|error: Error| error.within(format!("line {line}")))?)
            }
            (format, _) => format,
        };
        let layout = detect(&text, chosen, top.declared.is_none())?;
        let format = layout.format;

        let (mut count, mut shapes, mut colors, mut origins) = (0, Span(None), Span(None), Span(None));
        for found in layout.boards(&text) {
            let (line, entry) =
                found.map_err(|error| Error::Input(format!("{error} (read as `{format}`)")))?;
            if chosen.is_none() {
                plausible::check_board(&entry.board, &line, format)?;
            }
            count += 1;
            let Entry { board, .. } = place(entry, options.origin)
                .map_err(|error| error.within(format!("--origin: board {count}")))?;
            shapes.include((board.rows(), board.cols()));
            colors.include(board.symbols().len());
            origins.include(board.origin());
        }
        if count == 0 {
            refuse!("there is no board in it");
        }
        layout.check_count(&text, count)?;
        if chosen.is_none() {
            plausible::check_file(&text, layout)?;
        }
        Ok(Self { text, origin: options.origin, layout, count, shapes, colors, origins })
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + Send {
        let placed = self.layout.boards(&self.text).map(|found| place(found?.1, self.origin));
        placed.map(|entry| entry.expect("every board was checked when the file was opened"))
    }
}

/// Moves the origin. What a file says of its solutions holds for its own origin only.
fn place(entry: Entry, origin: Option<Origin>) -> Result<Entry> {
    let Some(origin) = origin else { return Ok(entry) };
    let own = entry.board.origin();
    let board = origin.apply(entry.board)?;
    Ok(if board.origin() == own { Entry { board, ..entry } } else { Entry::new(board) })
}

/// What was read.
impl fmt::Display for BoardFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.shapes.show(|(rows, cols)| format!("{rows}x{cols}"));
        let colors = self.colors.show(|colors| colors.to_string());
        let origin = self.origins.show(|(row, col)| format!("{row},{col}"));
        write!(
            f,
            "{} format, {}, {size}, {colors} colours, origin {origin}",
            self.layout.format,
            counted(self.count, "board")
        )?;
        if self.layout.title_lines > 0 {
            write!(f, ", below {}", counted(self.layout.title_lines, "title line"))?;
        }
        // A misspelt colour word is another colour, and only the user can tell.
        if let Some(Entry { board, .. }) = (self.count == 1).then(|| self.entries().next()).flatten()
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

/// Reads the boards of a file, like [`parse_boards`].
///
/// # Errors
/// As for [`parse_boards`], or if the file cannot be read.
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Board>> {
    Ok(BoardFile::open(path.as_ref(), ReadOptions::default())?.entries().map(|entry| entry.board).collect())
}
