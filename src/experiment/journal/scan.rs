//! Finds the whole results in a journal's files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use csv::StringRecord;

use super::layout::{Journal, Part, Stored};
use crate::Result;
use crate::error::{AtPath, refuse};

/// A whole line of one of the files.
struct Line<'a> {
    place: u64,
    fields: &'a StringRecord,
    bytes: Range<u64>,
    is_format_1: bool,
}

/// Detail lines of one result that follow each other.
struct Stretch {
    place: u64,
    start: u64,
    lines: u64,
}

impl Journal<'_> {
    /// The whole results in a folder, in plan order. `is_superseded` judges each by its place and row.
    pub fn scan(
        &self,
        folder: &Path,
        is_superseded: &dyn Fn(u64, &StringRecord) -> bool,
    ) -> Result<Vec<Stored>> {
        let mut results = self.scan_rows(folder, is_superseded)?;
        let [details, rows] = [&self.layout.details, &self.layout.rows].map(|file| folder.join(file.name));
        if !details.exists() && results.iter().any(|result| result.detail_lines > 0) {
            refuse!(
                "{} is missing; restore it, or delete {} to run all its rows again",
                details.display(),
                rows.display()
            );
        }
        self.find_details(folder, &mut results)?;
        results.retain(|result| result.detail_lines == 0 || !result.details.is_empty());
        Ok(results)
    }

    fn scan_rows(
        &self,
        folder: &Path,
        is_superseded: &dyn Fn(u64, &StringRecord) -> bool,
    ) -> Result<Vec<Stored>> {
        let (count_column, mut results) = (self.layout.rows.column(self.layout.count_column), Vec::new());
        self.read(folder, Part::Rows, |Line { place, fields, bytes, is_format_1 }| {
            let Ok(detail_lines) = fields[count_column].parse() else { return false };
            let is_superseded = is_superseded(place, fields);
            results.push(Stored {
                place,
                folder: 0,
                is_format_1,
                is_superseded,
                detail_lines,
                details: 0..0,
                row: bytes,
            });
            true
        })?;
        results.sort_unstable_by_key(|result| (result.place, result.row.start));
        results.dedup_by_key(|result| result.place);
        Ok(results)
    }

    /// Gives each result the bytes of its details, if they are all there.
    fn find_details(&self, folder: &Path, results: &mut [Stored]) -> Result<()> {
        let mut stretch = Stretch { place: u64::MAX, start: 0, lines: 0 };
        let mut was_met = vec![false; results.len()];
        self.read(folder, Part::Details, |Line { place, bytes, .. }| {
            if place != stretch.place {
                stretch = Stretch { place, start: bytes.start, lines: 0 };
            }
            stretch.lines += 1;
            // Without a row, these are the details of a run that was cut off.
            let Ok(index) = results.binary_search_by_key(&place, |result| result.place) else { return true };
            // No crash scatters a result's lines. Someone sorted the file, and dropping the result would lose it.
            if stretch.lines == 1 && was_met[index] {
                return false;
            }
            was_met[index] = true;
            if stretch.lines == results[index].detail_lines {
                results[index].details = stretch.start..bytes.end;
            }
            true
        })
    }

    /// Shows `accept` every whole line below the header, and refuses the file if it returns false.
    fn read(&self, folder: &Path, part: Part, mut accept: impl FnMut(Line) -> bool) -> Result<()> {
        let (file, path) = (self.layout.file(part), folder.join(self.layout.file(part).name));
        if !path.exists() {
            return Ok(());
        }
        let source = whole_lines(&path).at(&path)?;
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .terminator(csv::Terminator::Any(b'\n'))
            .from_reader(source);
        let (mut fields, mut is_format_1) = (StringRecord::new(), false);
        loop {
            let (start, number) = (reader.position().byte(), reader.position().line());
            let is_ours = match reader.read_record(&mut fields) {
                Ok(false) => return Ok(()),
                Ok(true) if start == 0 => {
                    let is_header = |header: &str| fields.iter().eq(header.split(','));
                    is_format_1 = file.former_header.is_some_and(is_header);
                    is_format_1 || is_header(file.header)
                }
                Ok(true) => {
                    let bytes = start..reader.position().byte();
                    (self.place_of)(part, &fields)
                        .is_some_and(|place| accept(Line { place, fields: &fields, bytes, is_format_1 }))
                }
                Err(error) if error.is_io_error() => return Err(error).at(&path),
                Err(_) => false,
            };
            if !is_ours {
                refuse!(
                    "{}: line {number} is not as this sweep wrote it; restore the file, or choose another --out (`idalab report` may still read it)",
                    path.display()
                );
            }
        }
    }
}

/// A file up to its last line end.
fn whole_lines(path: &Path) -> io::Result<impl Read + use<>> {
    const BLOCK_BYTES: u64 = 4096;
    let mut file = File::open(path)?;
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(BLOCK_BYTES);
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
