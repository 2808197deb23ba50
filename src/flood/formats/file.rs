//! A checked board file. It holds the text and makes boards as they are asked for.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::lines::{Lines, number};
use super::{Entry, Format, decoration, detect};
use crate::error::{AtPath, refuse};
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

pub(crate) struct BoardFile {
    text: String,
    origin: Option<Origin>,
    pub(super) format: Format,
    pub(super) title_lines: usize,
    pub count: u64,
    /// The least and the most of the boards' shapes, colour counts and origins.
    ranges: [[(usize, usize); 2]; 3],
}

impl BoardFile {
    /// Reads a file, or standard input for `-`, and checks every board in it.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self> {
        Self::parse(text::read(path, MAX_FILE_BYTES)?, options)
            .map_err(|error| error.within(text::name_of(path)))
    }

    pub fn parse(text: String, options: ReadOptions) -> Result<Self> {
        let mut lines = Lines::new(&text);
        let mut top = lines.clone();
        top.next();
        let declared = top.declared.filter(|_| options.format.is_none());
        let declared = declared
            .map(|(line, name)| name.parse().map_err(|error: Error| error.within(format!("line {line}"))));
        let chosen = options.format.or(declared.transpose()?);
        let mut title_lines = if top.declared.is_some() { 0 } else { decoration::title_length(&lines) };
        // In a format that the user named, a row of letters that reads as a board is one.
        if let Some(format) = chosen.filter(|_| title_lines > 0)
            && lines.peek().is_some_and(|first| !first.is_spaced())
            && format.entries(lines.clone()).all(|entry| entry.is_ok())
        {
            title_lines = 0;
        }
        lines.by_ref().take(title_lines).count();
        let Some(first) = lines.peek() else { refuse!("there is no board in it") };
        let format = chosen.map_or_else(|| detect::detect(&first, &lines), Ok)?;

        let (mut count, mut ranges) = (0, [[(usize::MAX, usize::MAX), (0, 0)]; 3]);
        for entry in format.entries(lines.clone()) {
            let entry = entry.map_err(|error| Error::Input(format!("{error} (read as `{format}`)")))?;
            count += 1;
            let board = place(entry, options.origin)
                .map_err(|error| error.within(format!("--origin: board {count}")))?
                .board;
            let facts = [(board.rows(), board.cols()), (board.symbols().len(), 0), board.origin()];
            for ([least, most], fact) in ranges.iter_mut().zip(facts) {
                (*least, *most) = (fact.min(*least), fact.max(*most));
            }
        }
        if count == 0 {
            refuse!("there is no board in it");
        }
        if chosen.is_none() && format == Format::Grid {
            decoration::check_plain_grid(&lines)?;
        }
        Ok(Self { text, origin: options.origin, format, title_lines, count, ranges })
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + Send {
        let mut lines = Lines::new(&self.text);
        lines.by_ref().take(self.title_lines).count();
        let placed = self.format.entries(lines).map(|entry| place(entry?, self.origin));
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
        let span = |index: usize, show: fn((usize, usize)) -> String| match self.ranges[index] {
            [least, most] if least == most => show(least),
            [least, most] => format!("{} to {}", show(least), show(most)),
        };
        let size = span(0, |(rows, cols)| format!("{rows}x{cols}"));
        let colors = span(1, |(colors, _)| colors.to_string());
        let origin = span(2, |(row, col)| format!("{row},{col}"));
        write!(
            f,
            "{} format, {}, {size}, {colors} colours, origin {origin}",
            self.format,
            counted(self.count, "board")
        )?;
        if self.title_lines > 0 {
            write!(f, ", below {}", counted(self.title_lines, "title line"))?;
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

/// The path itself or, for a folder, its files by name, without hidden ones and subfolders.
pub(crate) fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir().given(path)? {
        let entry = entry.given(path)?;
        if !entry.path().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.push(entry.path());
        }
    }
    if files.is_empty() {
        refuse!("{}: there is no board file in this folder", path.display());
    }
    files.sort();
    Ok(files)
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
