//! Writes a journal's files anew, from the results that scans have found.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::layout::{CsvFile, Layout, Part, Stored};
use super::scan::lines_reader;
use crate::Result;
use crate::disk::{Draft, IfBusy};
use crate::error::AtPath;
use crate::experiment::folder::rows::{as_text, csv_text};

impl Layout {
    /// Drafts the files of `target` with these results of all the `folders`, in the order given.
    /// If `new_variant` gives a name, a result's details and extras are written anew under it, and `revise` may change its row, with the line end.
    pub fn draft<'n, T>(
        &self,
        target: &Path,
        folders: &[&Path],
        results: &[Stored<T>],
        new_variant: &dyn Fn(&T) -> Option<&'n str>,
        revise: &dyn Fn(&Stored<T>, &mut Vec<u8>),
    ) -> Result<Vec<Draft>> {
        let draft_file = |part: Part, file: &CsvFile| -> io::Result<Draft> {
            let paths = Vec::from_iter(folders.iter().map(|folder| folder.join(file.name)));
            let mut sources = Sources { file, paths: &paths, open: HashMap::new() };
            let (mut draft, mut row) = (Draft::open(&target.join(file.name), IfBusy::Wait)?, Vec::new());
            writeln!(draft, "{}", file.header)?;
            for result in results {
                let bytes = &result.bytes[part as usize];
                if part != Part::Rows {
                    sources.copy(result.folder, bytes, new_variant(&result.found), &mut draft)?;
                } else {
                    row.clear();
                    sources.copy(result.folder, bytes, None, &mut row)?;
                    revise(result, &mut row);
                    draft.write_all(&row)?;
                }
            }
            draft.flush().map(|()| draft)
        };
        self.files().map(|(part, file)| draft_file(part, file).at(&target.join(file.name))).collect()
    }
}

struct OpenFile {
    reader: BufReader<File>,
    offset: u64,
    /// Where it has each of today's columns.
    places: Vec<Option<usize>>,
    is_current: bool,
}

impl OpenFile {
    fn open(path: &Path, csv: &CsvFile) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let header = lines_reader(&file).records().next().transpose()?.unwrap_or_default();
        let places = csv.header.split(',').map(|column| header.iter().position(|name| name == column));
        let (places, is_current) = (places.collect(), csv.is_current(&header));
        file.rewind().map(|()| Self { reader: BufReader::new(file), offset: 0, places, is_current })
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

    fn copy(
        &mut self,
        folder: u32,
        bytes: &Range<u64>,
        new_variant: Option<&str>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let OpenFile { mut reader, offset, places, is_current } = match self.open.remove(&folder) {
            Some(open) => open,
            None => OpenFile::open(&self.paths[folder as usize], self.file)?,
        };
        // A relative seek keeps the buffer, and results mostly follow each other.
        reader.seek_relative(bytes.start as i64 - offset as i64)?;
        // Through `dyn`, or `copy` would ask the kernel about both files for every row.
        let mut lines = (&mut reader as &mut dyn Read).take(bytes.end - bytes.start);
        if is_current && new_variant.is_none() {
            io::copy(&mut lines, out)?;
        } else {
            for line in lines_reader(lines).records() {
                let line = line?;
                let field = |(column, place): (&str, &Option<usize>)| {
                    let stored = || place.and_then(|at| line.get(at)).unwrap_or_default();
                    // Until format 4, the moves of frogs could look like formulas.
                    as_text(new_variant.filter(|_| column == "variant").unwrap_or_else(stored)).into()
                };
                out.write_all(&csv_text([self.file.header.split(',').zip(&places).map(field)]))?;
            }
        }
        if self.open.len() < Self::MOST_OPEN {
            self.open.insert(folder, OpenFile { reader, offset: bytes.end, places, is_current });
        }
        Ok(())
    }
}
