//! Writes a journal's files anew, from the results that scans have found.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::layout::{CsvFile, Journal, Layout, Part, Stored};
use super::scan::{lines_reader, whole_lines};
use crate::Result;
use crate::disk::{Draft, IfBusy};
use crate::error::AtPath;
use crate::experiment::rows::csv_text;

/// May change a result's row, with its line end, on its way to the new file.
pub(in crate::experiment) type Revise<'a> = dyn Fn(&Stored, &mut Vec<u8>) + 'a;

impl Journal<'_> {
    /// Replaces the files of `folders[0]` by these results of all the folders, in the order given.
    pub fn rewrite(&self, folders: &[PathBuf], results: &[Stored], revise: &Revise) -> Result<()> {
        for (part, file) in self.layout.files() {
            let paths = Vec::from_iter(folders.iter().map(|folder| folder.join(file.name)));
            let write = || {
                let mut sources = Sources { file, paths: &paths, open: HashMap::new() };
                let (mut draft, mut row) = (Draft::open(&paths[0], IfBusy::Wait)?, Vec::new());
                writeln!(draft, "{}", file.header)?;
                for result in results {
                    let bytes = &result.bytes[part as usize];
                    if part != Part::Rows {
                        sources.copy(result.folder, bytes, &mut draft)?;
                    } else {
                        row.clear();
                        sources.copy(result.folder, bytes, &mut row)?;
                        revise(result, &mut row);
                        draft.write_all(&row)?;
                    }
                }
                draft.commit()
            };
            write().at(&paths[0])?;
        }
        Ok(())
    }
}

impl Layout {
    /// In one column of each of a folder's files, replaces the keys of `values` by their values.
    pub fn replace_values(
        &self,
        folder: &Path,
        column: &str,
        values: &BTreeMap<String, String>,
    ) -> Result<()> {
        for path in self.files().map(|(_, file)| folder.join(file.name)).filter(|path| path.exists()) {
            let replace = || {
                let (mut draft, mut place) = (Draft::open(&path, IfBusy::Wait)?, None);
                let mut writer = csv::Writer::from_writer(&mut draft);
                for line in lines_reader(whole_lines(&path)?).records() {
                    let line = line?;
                    let place = *place.get_or_insert_with(|| line.iter().position(|name| name == column));
                    let new =
                        |(at, old)| values.get(old).filter(|_| Some(at) == place).map_or(old, String::as_str);
                    writer.write_record(line.iter().enumerate().map(new))?;
                }
                writer.flush()?;
                drop(writer);
                draft.commit()
            };
            replace().at(&path)?;
        }
        Ok(())
    }
}

struct OpenFile {
    reader: BufReader<File>,
    offset: u64,
    /// If its columns are not today's: where it has each of those.
    places: Option<Vec<Option<usize>>>,
}

impl OpenFile {
    fn open(path: &Path, csv: &CsvFile) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let header = lines_reader(&file).records().next().transpose()?.unwrap_or_default();
        let places = csv.header.split(',').map(|column| header.iter().position(|name| name == column));
        let places = (!csv.is_current(&header)).then(|| places.collect());
        file.rewind().map(|()| Self { reader: BufReader::new(file), offset: 0, places })
    }
}

/// The files that are copied from, one for each folder.
struct Sources<'a> {
    file: &'a CsvFile,
    paths: &'a [PathBuf],
    open: HashMap<u32, OpenFile>,
}

impl Sources<'_> {
    /// There may be more shards than a process may have open files.
    const MOST_OPEN: usize = 200;

    fn copy(&mut self, folder: u32, bytes: &Range<u64>, out: &mut impl Write) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let OpenFile { mut reader, offset, places } = match self.open.remove(&folder) {
            Some(open) => open,
            None => OpenFile::open(&self.paths[folder as usize], self.file)?,
        };
        // A relative seek keeps the buffer, and results mostly follow each other.
        reader.seek_relative(bytes.start as i64 - offset as i64)?;
        // Through `dyn`, or `copy` would ask the kernel about both files for every row.
        let mut lines = (&mut reader as &mut dyn Read).take(bytes.end - bytes.start);
        match &places {
            None => drop(io::copy(&mut lines, out)?),
            Some(places) => {
                for line in lines_reader(lines).records() {
                    let line = line?;
                    let fields = places
                        .iter()
                        .map(|place| place.and_then(|at| line.get(at)).unwrap_or_default().into());
                    out.write_all(&csv_text([fields]))?;
                }
            }
        }
        if self.open.len() < Self::MOST_OPEN {
            self.open.insert(folder, OpenFile { reader, offset: bytes.end, places });
        }
        Ok(())
    }
}
