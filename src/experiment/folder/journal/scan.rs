//! Finds the whole results in a journal's files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use csv::StringRecord;

use super::layout::{CsvFile, Journal, Part, Stored};
use crate::Result;
use crate::error::{AtPath, refuse};
use crate::experiment::folder::sheet::Row;

/// A whole line of one of the files.
struct Line<'a> {
    place: u64,
    fields: &'a Row<'a>,
    bytes: Range<u64>,
    has_other_columns: bool,
}

/// Lines of one result that follow each other.
struct Stretch {
    place: u64,
    start: u64,
    lines: u64,
}

impl Journal<'_> {
    /// The whole results in a folder, in plan order. `judge` gets each one's place and row, and may refuse the file.
    pub fn scan<T>(&self, folder: &Path, judge: &dyn Fn(u64, &Row) -> Option<T>) -> Result<Vec<Stored<T>>> {
        let mut results = self.scan_rows(folder, judge)?;
        let [details, rows] = [&self.layout.details, &self.layout.rows].map(|file| folder.join(file.name));
        if !details.exists() && results.iter().any(|result| result.detail_lines > 0) {
            refuse!(
                "{} is missing; restore it, or delete {} to run all its rows again",
                details.display(),
                rows.display()
            );
        }
        for (part, file) in self.layout.files().filter(|&(part, _)| part != Part::Rows) {
            self.find_lines(folder, (part, file), &mut results)?;
        }
        results.retain(|result| result.detail_lines == 0 || !result.bytes[Part::Details as usize].is_empty());
        Ok(results)
    }

    fn scan_rows<T>(&self, folder: &Path, judge: &dyn Fn(u64, &Row) -> Option<T>) -> Result<Vec<Stored<T>>> {
        let mut results = Vec::new();
        self.read(folder, &self.layout.rows, |Line { place, fields, bytes, has_other_columns }| {
            let Ok(detail_lines) = fields.whole_or_empty(self.layout.count_column) else { return false };
            let Some(found) = judge(place, fields) else { return false };
            results.push(Stored {
                place,
                folder: 0,
                has_other_columns,
                found,
                detail_lines: detail_lines.unwrap_or(0),
                bytes: [0..0, 0..0, bytes],
            });
            true
        })?;
        results.sort_unstable_by_key(|result| (result.place, result.bytes[Part::Rows as usize].start));
        results.dedup_by_key(|result| result.place);
        Ok(results)
    }

    /// Gives each result the bytes of its extras, or of its details if they are all there.
    fn find_lines<T>(
        &self,
        folder: &Path,
        (part, file): (Part, &CsvFile),
        results: &mut [Stored<T>],
    ) -> Result<()> {
        let mut stretch = Stretch { place: u64::MAX, start: 0, lines: 0 };
        let mut was_met = vec![false; results.len()];
        self.read(folder, file, |Line { place, bytes, .. }| {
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
            if part == Part::Extras || stretch.lines == results[index].detail_lines {
                results[index].bytes[part as usize] = stretch.start..bytes.end;
            }
            true
        })
    }

    /// Shows `accept` every whole line below the header, and refuses the file if it returns false.
    fn read(&self, folder: &Path, file: &CsvFile, mut accept: impl FnMut(Line) -> bool) -> Result<()> {
        let path = folder.join(file.name);
        if !path.exists() {
            return Ok(());
        }
        let mut reader = lines_reader(whole_lines(&path).at(&path)?);
        let (mut record, mut columns, mut has_other_columns) = (StringRecord::new(), Vec::new(), false);
        loop {
            let (start, number) = (reader.position().byte(), reader.position().line());
            let is_ours = match reader.read_record(&mut record) {
                Ok(false) => return Ok(()),
                Ok(true) if start == 0 => {
                    (columns, has_other_columns) =
                        (file.places_in(&record).unwrap_or_default(), !file.is_current(&record));
                    !columns.is_empty()
                }
                Ok(true) => {
                    let (fields, bytes) = (
                        &Row { record: &record, columns: &columns, line: number },
                        start..reader.position().byte(),
                    );
                    (self.place_of)(fields)
                        .is_some_and(|place| accept(Line { place, fields, bytes, has_other_columns }))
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

/// Reads lines exactly as a sweep writes them.
pub(super) fn lines_reader<R: Read>(source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().has_headers(false).terminator(csv::Terminator::Any(b'\n')).from_reader(source)
}

/// A file up to its last line end.
pub(super) fn whole_lines(path: &Path) -> io::Result<impl Read + use<>> {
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
