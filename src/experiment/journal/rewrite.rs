//! Writes a journal's files anew, from the results that scans have found.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::layout::{Journal, Part, Stored};
use crate::Result;
use crate::disk::{Draft, IfBusy};
use crate::error::AtPath;

/// May change a result's row, with its line end, on its way to the new file.
pub(in crate::experiment) type Revise<'a> = dyn Fn(&Stored, &mut Vec<u8>) + 'a;

impl Journal<'_> {
    /// Replaces the files of `folders[0]` by these results of all the folders, in the order given.
    pub fn rewrite(&self, folders: &[PathBuf], results: &[Stored], revise: &Revise) -> Result<()> {
        for part in [Part::Details, Part::Rows] {
            let file = self.layout.file(part);
            let paths = Vec::from_iter(folders.iter().map(|folder| folder.join(file.name)));
            let write = || {
                let mut sources = Sources { paths: &paths, open: HashMap::new() };
                let (mut draft, mut row) = (Draft::open(&paths[0], IfBusy::Wait)?, Vec::new());
                writeln!(draft, "{}", file.header)?;
                for result in results {
                    if part == Part::Details {
                        sources.copy(result.folder, &result.details, &mut draft)?;
                    } else {
                        row.clear();
                        sources.copy(result.folder, &result.row, &mut row)?;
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

struct OpenFile {
    reader: BufReader<File>,
    offset: u64,
}

/// The files that are copied from, one for each folder.
struct Sources<'a> {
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
        let OpenFile { mut reader, offset } = match self.open.remove(&folder) {
            Some(open) => open,
            None => OpenFile { reader: BufReader::new(File::open(&self.paths[folder as usize])?), offset: 0 },
        };
        // A relative seek keeps the buffer, and results mostly follow each other.
        reader.seek_relative(bytes.start as i64 - offset as i64)?;
        // Through `dyn`, or `copy` would ask the kernel about both files for every row.
        io::copy(&mut (&mut reader as &mut dyn Read).take(bytes.end - bytes.start), out)?;
        if self.open.len() < Self::MOST_OPEN {
            self.open.insert(folder, OpenFile { reader, offset: bytes.end });
        }
        Ok(())
    }
}
