//! A pair of CSV files that survives being cut off at any byte.
//!
//! A result is its detail rows in one file and then one row in the other, which says how many
//! details it has. It counts only when that row is whole and its details are all there.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use csv::StringRecord;

use super::design::Design;
use super::rows::{ITERATION_COLUMNS, RUN_COLUMNS, as_text};
use crate::error::{AtPath, refuse};
use crate::frogs::rows::{COUNT_COLUMNS, PATH_COLUMNS, PUZZLE_FIELDS};
use crate::{Error, Result};

/// Rows reach the system at once, which survives a kill. This bounds what a power cut takes.
const SYNC_PERIOD: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Journal {
    Runs,
    Frogs,
}

/// Where one result lies in a journal's files: the details, then the row.
pub(super) struct Stored {
    pub place: u64,
    source: u32,
    details_due: u64,
    spans: [Range<u64>; 2],
}

type Placer<'a> = dyn Fn(&StringRecord) -> Option<u64> + 'a;

const DETAILS: usize = 0;
const ROWS: usize = 1;

impl Journal {
    pub const BOTH: [Self; 2] = [Self::Runs, Self::Frogs];

    /// The names and headers of its files.
    pub fn files(self) -> [(&'static str, &'static str); 2] {
        match self {
            Self::Runs => [("iterations.csv", ITERATION_COLUMNS), ("runs.csv", RUN_COLUMNS)],
            Self::Frogs => [("frog_paths.csv", PATH_COLUMNS), ("frogs.csv", COUNT_COLUMNS)],
        }
    }

    fn column(self, file: usize, name: &str) -> usize {
        self.files()[file]
            .1
            .split(',')
            .position(|column| column == name)
            .expect("the column is in the header")
    }

    /// Finds the place in plan order of a record of one of the files.
    fn placer(self, design: &Design, file: usize) -> Box<Placer<'_>> {
        if self == Self::Frogs {
            let places: HashMap<&str, u64> = design.frogs.iter().map(|frog| &*frog.puzzle).zip(0..).collect();
            return Box::new(move |record| {
                places.get(&*Vec::from_iter(record.iter().take(PUZZLE_FIELDS)).join(",")).copied()
            });
        }
        let (mut sets, mut before) = (HashMap::new(), 0);
        for set in &design.sets {
            sets.insert(as_text(&set.name).into_owned(), (before, set.boards));
            before += set.boards;
        }
        let variant = self.column(file, "variant");
        Box::new(move |record| {
            let &(before, boards) = sets.get(record.get(0)?)?;
            let board = record.get(1)?.parse().ok().filter(|board| (1..=boards).contains(board))?;
            let variant =
                design.variants.iter().position(|known| Some(known.as_str()) == record.get(variant))?;
            Some(design.place(before + board - 1, variant))
        })
    }

    /// Visits the place, the fields and the bytes of every whole line of one of the files.
    fn read(
        self,
        folder: &Path,
        design: &Design,
        file: usize,
        mut visit: impl FnMut(u64, &StringRecord, Range<u64>) -> Option<()>,
    ) -> Result<()> {
        let (name, header) = self.files()[file];
        let path = folder.join(name);
        if !path.exists() {
            return Ok(());
        }
        let source = whole_lines(&path).at(&path)?;
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .terminator(csv::Terminator::Any(b'\n'))
            .from_reader(source);
        let (place_of, mut record) = (self.placer(design, file), StringRecord::new());
        loop {
            let (start, line) = (reader.position().byte(), reader.position().line());
            let is_ours = match reader.read_record(&mut record) {
                Ok(false) => return Ok(()),
                Ok(true) if start == 0 => record.iter().eq(header.split(',')),
                Ok(true) => place_of(&record)
                    .and_then(|place| visit(place, &record, start..reader.position().byte()))
                    .is_some(),
                Err(error) if error.is_io_error() => return Err(error).at(&path),
                Err(_) => false,
            };
            if !is_ours {
                let path = path.display();
                refuse!(
                    "{path}: line {line} is not as this sweep wrote it; restore the file, or choose another --out (`idalab report` may still read it)"
                );
            }
        }
    }

    /// The whole results in a folder, in plan order.
    pub fn scan(self, folder: &Path, design: &Design) -> Result<Vec<Stored>> {
        let due = self.column(ROWS, if self == Self::Runs { "iterations" } else { "paths_listed" });
        let mut stored = Vec::new();
        self.read(folder, design, ROWS, |place, record, span| {
            stored.push(Stored {
                place,
                source: 0,
                details_due: record[due].parse().ok()?,
                spans: [0..0, span],
            });
            Some(())
        })?;
        stored.sort_unstable_by_key(|result| (result.place, result.spans[ROWS].start));
        stored.dedup_by_key(|result| result.place);
        let [details, rows] = self.files().map(|(name, _)| folder.join(name));
        if !details.exists() && stored.iter().any(|result| result.details_due > 0) {
            refuse!(
                "{} is missing; restore it, or delete {} to run all its rows again",
                details.display(),
                rows.display()
            );
        }
        // The place, first byte and length of the group of lines in hand.
        let (mut group, mut has_group) = ((u64::MAX, 0, 0), vec![false; stored.len()]);
        self.read(folder, design, DETAILS, |place, _, span| {
            group = if group.0 == place { (place, group.1, group.2 + 1) } else { (place, span.start, 1) };
            if let Ok(index) = stored.binary_search_by_key(&place, |result| result.place) {
                // No crash scatters a result's lines. Dropping it would lose what was only sorted.
                if group.2 == 1 && std::mem::replace(&mut has_group[index], true) {
                    return None;
                }
                if stored[index].details_due == group.2 {
                    stored[index].spans[DETAILS] = group.1..span.end;
                }
            }
            Some(())
        })?;
        stored.retain(|result| result.details_due == 0 || !result.spans[DETAILS].is_empty());
        Ok(stored)
    }

    /// Rewrites the files of `folders[0]` with the whole results of all the folders, each once and
    /// in plan order, and returns their places. This repairs, sorts and merges.
    pub fn consolidate(self, folders: &[PathBuf], design: &Design) -> Result<Vec<u64>> {
        let mut stored = self.scan(&folders[0], design)?;
        for (folder, source) in folders.iter().zip(0..).skip(1) {
            stored.extend(self.scan(folder, design)?.into_iter().map(|result| Stored { source, ..result }));
        }
        stored.sort_unstable_by_key(|result| (result.place, result.source));
        stored.dedup_by_key(|result| result.place);
        for (file, (name, header)) in self.files().into_iter().enumerate() {
            let path = folders[0].join(name);
            let mut sources = Sources {
                paths: folders.iter().map(|folder| folder.join(name)).collect(),
                open: HashMap::new(),
            };
            let mut rewrite = || {
                let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(&path)?);
                writeln!(out, "{header}")?;
                stored
                    .iter()
                    .try_for_each(|result| sources.copy(result.source, &result.spans[file], &mut out))?;
                out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
            };
            rewrite().at(&path)?;
        }
        Ok(stored.iter().map(|result| result.place).collect())
    }

    /// Opens the files of a folder that has just been consolidated.
    pub fn appender(self, folder: &Path) -> Result<Appender> {
        let open = |(name, _)| {
            let path = folder.join(name);
            OpenOptions::new().append(true).open(&path).at(&path).map(|file| (path, file))
        };
        let [details, rows] = self.files().map(open);
        Ok(Appender { files: [details?, rows?], failure: None, synced: Instant::now() })
    }
}

/// A file up to its last line end.
fn whole_lines(path: &Path) -> io::Result<impl Read + use<>> {
    let mut file = File::open(path)?;
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(4096);
        let mut block = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut block)?;
        if let Some(at) = memchr::memrchr(b'\n', &block) {
            end = start + at as u64 + 1;
            break;
        }
        end = start;
    }
    file.rewind()?;
    Ok(file.take(end))
}

/// The files that a consolidation copies from, each with the offset that it has reached.
struct Sources {
    paths: Vec<PathBuf>,
    open: HashMap<u32, (BufReader<File>, u64)>,
}

impl Sources {
    /// There may be more shards than a process may have open files.
    const MOST_OPEN: usize = 200;

    fn copy(&mut self, source: u32, span: &Range<u64>, out: &mut impl Write) -> io::Result<()> {
        if span.is_empty() {
            return Ok(());
        }
        let (mut file, offset) = match self.open.remove(&source) {
            Some(open) => open,
            None => (BufReader::new(File::open(&self.paths[source as usize])?), 0),
        };
        file.seek_relative(span.start as i64 - offset as i64)?;
        // Through `dyn`, or `copy` would ask the kernel about both files for every row.
        io::copy(&mut (&mut file as &mut dyn Read).take(span.end - span.start), out)?;
        if self.open.len() < Self::MOST_OPEN {
            self.open.insert(source, (file, span.end));
        }
        Ok(())
    }
}

pub(super) struct Appender {
    files: [(PathBuf, File); 2],
    /// After a failed write the file may end in half a line, and nothing may follow that.
    failure: Option<io::ErrorKind>,
    synced: Instant,
}

impl Appender {
    pub fn add_details(&mut self, lines: &[u8]) -> Result<()> {
        self.write(DETAILS, lines)
    }

    pub fn commit(&mut self, row: &[u8]) -> Result<()> {
        self.write(ROWS, row)?;
        if self.synced.elapsed() > SYNC_PERIOD {
            self.files.iter().try_for_each(|(path, file)| file.sync_data().at(path))?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    fn write(&mut self, file: usize, bytes: &[u8]) -> Result<(), Error> {
        let (path, file) = &mut self.files[file];
        let written = self.failure.map_or_else(|| file.write_all(bytes), |kind| Err(kind.into()));
        self.failure = written.as_ref().err().map(io::Error::kind);
        written.at(path)
    }
}
