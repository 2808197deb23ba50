//! A plan's board sets, opened and checked. Boards are made only as they are needed.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::plan::{RandomBoards, SetGroup, Source};
use super::rows::as_text;
use super::values::Size;
use crate::Result;
use crate::error::AtPath;
use crate::flood::Board;
use crate::flood::formats::{BoardFile, Entry, Origin, ReadOptions, files_in};
use crate::{digest, text};

pub(crate) struct BoardSet {
    pub name: String,
    pub count: u64,
    /// The same exactly when the boards are, as far as both sets go.
    pub identity: String,
    boards: Boards,
}

enum Boards {
    Random { size: Size, colors: usize, seed: u64, origin: Option<Origin> },
    Files { path: PathBuf, options: ReadOptions, files: Vec<(PathBuf, BoardFile)> },
}

/// Opens a file, or every file of a folder.
pub(crate) fn open_files(path: &Path, options: ReadOptions) -> Result<Vec<(PathBuf, BoardFile)>> {
    files_in(path)?.into_iter().map(|path| BoardFile::open(&path, options).map(|file| (path, file))).collect()
}

/// A file's name as a set's: one line of text.
pub(crate) fn set_name(path: &Path) -> String {
    let name = if text::is_standard_input(path) {
        "stdin".into()
    } else {
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
    };
    name.trim().replace(char::is_control, "\u{fffd}")
}

fn random_board(
    Size(rows, cols): Size,
    colors: usize,
    seed: u64,
    origin: Option<Origin>,
    number: u64,
) -> Result<Board> {
    let board = Board::random(rows, cols, colors, seed, number)?;
    origin.unwrap_or(Origin::Cell(0, 0)).apply(board)
}

impl BoardSet {
    fn random(size: Size, colors: usize, random: &RandomBoards, origin: Option<Origin>) -> Result<Self> {
        let (row, col) = random_board(size, colors, random.seed, origin, 1)?.origin();
        let identity = format!("random {size}, {colors} colours, seed {}, origin {row},{col}", random.seed);
        let boards = Boards::Random { size, colors, seed: random.seed, origin };
        Ok(Self { name: format!("{size}c{colors}"), count: random.boards, identity, boards })
    }

    fn from_files(path: &Path, options: ReadOptions) -> Result<Self> {
        let files = open_files(path, options)?;
        let mut hash = Sha256::new();
        files.iter().flat_map(|(_, file)| file.entries()).for_each(|entry| {
            hash.update(entry.board.fingerprint());
            hash.update(entry.board.symbols().join(" ") + "\n");
        });
        let identity = format!("boards with SHA-256 {}", digest::hex(&hash.finalize()));
        let count = files.iter().map(|(_, file)| file.count).sum();
        let path = if text::is_standard_input(path) {
            path.to_owned()
        } else {
            std::path::absolute(path).given(path)?
        };
        Ok(Self { name: set_name(&path), count, identity, boards: Boards::Files { path, options, files } })
    }

    /// Every set of the groups, each once and under a name of its own.
    pub fn open_all(groups: &[SetGroup]) -> Result<Vec<Self>> {
        let mut sets: Vec<Self> = Vec::new();
        for SetGroup { name, source, origin } in groups {
            let opened: Result<Vec<Self>> = match source {
                Source::Random(random) => {
                    let kinds = random
                        .sizes
                        .iter()
                        .flat_map(|&size| random.colors.iter().map(move |&colors| (size, colors)));
                    kinds.map(|(size, colors)| Self::random(size, colors, random, *origin)).collect()
                }
                Source::Files { paths, format } => paths
                    .iter()
                    .map(|path| Self::from_files(path, ReadOptions { format: *format, origin: *origin }))
                    .collect(),
            };
            for set in opened? {
                let wanted = name.as_ref().unwrap_or(&set.name);
                if let Some(twin) =
                    sets.iter_mut().find(|known| known.identity == set.identity && known.name == *wanted)
                {
                    twin.count = twin.count.max(set.count);
                    continue;
                }
                let mut names =
                    std::iter::once(wanted.clone()).chain((2..).map(|copy| format!("{wanted} ({copy})")));
                let name = names
                    .find(|name| sets.iter().all(|known| as_text(&known.name) != as_text(name)))
                    .unwrap_or_default();
                sets.push(Self { name, ..set });
            }
        }
        Ok(sets)
    }

    /// A group that stands for exactly this set, from any working directory.
    pub fn as_group(&self) -> SetGroup {
        let (source, origin) = match &self.boards {
            &Boards::Random { size, colors, seed, origin } => (
                Source::Random(RandomBoards {
                    sizes: vec![size],
                    colors: vec![colors],
                    boards: self.count,
                    seed,
                }),
                origin,
            ),
            Boards::Files { path, options, .. } => {
                (Source::Files { paths: vec![path.clone()], format: options.format }, options.origin)
            }
        };
        SetGroup { name: Some(self.name.clone()), source, origin }
    }

    pub fn drawn_colors(&self) -> Option<usize> {
        if let Boards::Random { colors, .. } = self.boards { Some(colors) } else { None }
    }

    pub fn files(&self) -> &[(PathBuf, BoardFile)] {
        if let Boards::Files { files, .. } = &self.boards { files } else { &[] }
    }

    /// The boards whose numbers, from 1, are `wanted`.
    pub fn boards<'a>(
        &'a self,
        wanted: impl Fn(u64) -> bool + Send + 'a,
    ) -> Box<dyn Iterator<Item = (u64, Entry)> + Send + 'a> {
        match &self.boards {
            &Boards::Random { size, colors, seed, origin } => {
                Box::new((1..=self.count).filter(move |&number| wanted(number)).map(move |number| {
                    let board = random_board(size, colors, seed, origin, number)
                        .expect("the set's first board was made");
                    (number, Entry::new(board))
                }))
            }
            Boards::Files { files, .. } => Box::new(
                (1..)
                    .zip(files.iter().flat_map(|(_, file)| file.entries()))
                    .filter(move |(number, _)| wanted(*number)),
            ),
        }
    }
}
