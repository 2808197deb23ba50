//! Adds results to a journal's files, from any thread.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::layout::{Layout, Part};
use crate::error::AtPath;
use crate::{Result, disk};

struct Output {
    path: PathBuf,
    file: File,
}

struct Written {
    /// How long each file should now be.
    lengths: [u64; 2],
    /// After a failed write a file may end in half a line, and nothing may follow that.
    failure: Option<io::ErrorKind>,
}

pub(in crate::experiment) struct Appender {
    /// By [`Part`].
    outputs: [Output; 2],
    written: Mutex<Written>,
}

impl Appender {
    /// Opens files that have just been rewritten, and so end with a whole result.
    pub fn open(layout: &Layout, folder: &Path) -> Result<Self> {
        let open = |part| {
            let path = folder.join(layout.file(part).name);
            let file = File::options().append(true).open(&path).at(&path)?;
            Ok::<_, crate::Error>((file.metadata().at(&path)?.len(), Output { path, file }))
        };
        let ((details_length, details), (rows_length, rows)) = (open(Part::Details)?, open(Part::Rows)?);
        let written = Written { lengths: [details_length, rows_length], failure: None };
        Ok(Self { outputs: [details, rows], written: Mutex::new(written) })
    }

    fn lock(&self) -> MutexGuard<'_, Written> {
        self.written.lock().expect("no writer panicked")
    }

    /// Adds details and then a row, with nothing of another thread between them. A result with very
    /// many details can give them in several calls, and its row in the last, provided that no other
    /// thread appends between them.
    pub fn append(&self, details: &[u8], row: &[u8]) -> Result<()> {
        let mut written = self.lock();
        for (part, bytes) in [details, row].into_iter().enumerate() {
            let Output { path, file } = &self.outputs[part];
            let outcome = written.failure.map_or_else(|| (&*file).write_all(bytes), |kind| Err(kind.into()));
            written.failure = outcome.as_ref().err().map(io::Error::kind);
            outcome.at(path)?;
            written.lengths[part] += bytes.len() as u64;
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.outputs.iter().try_for_each(|Output { path, file }| file.sync_data().at(path))
    }

    /// The path of a file that was removed, replaced or written by someone else.
    pub fn disturbed(&self) -> Option<&Path> {
        let written = self.lock();
        let is_intact = |output: &Output, length| {
            let has_length =
                written.failure.is_some() || output.file.metadata().is_ok_and(|file| file.len() == length);
            has_length && disk::is_at(&output.file, &output.path)
        };
        let mut outputs = self.outputs.iter().zip(written.lengths);
        outputs.find(|(output, length)| !is_intact(output, *length)).map(|(output, _)| &*output.path)
    }
}
