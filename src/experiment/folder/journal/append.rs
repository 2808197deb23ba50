//! Adds results to a journal's files, from any thread.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::layout::{Layout, Part};
use crate::error::AtPath;
use crate::{Result, disk};

struct Output {
    part: Part,
    path: PathBuf,
    file: File,
}

struct Written {
    /// How long each file should now be, by [`Part`].
    lengths: [u64; 3],
    /// After a failed write a file may end in half a line, and nothing may follow that.
    failure: Option<io::ErrorKind>,
}

pub(crate) struct Appender {
    outputs: Vec<Output>,
    written: Mutex<Written>,
}

impl Appender {
    /// Begins a journal in a folder that has none.
    pub fn create(layout: &Layout, folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).at(folder)?;
        for (_, csv) in layout.files() {
            let path = folder.join(csv.name);
            std::fs::write(&path, format!("{}\n", csv.header)).at(&path)?;
        }
        Self::open(layout, folder)
    }

    /// Opens files that have just been rewritten, and so end with a whole result.
    pub fn open(layout: &Layout, folder: &Path) -> Result<Self> {
        let (mut outputs, mut lengths) = (Vec::new(), [0; 3]);
        for (part, csv) in layout.files() {
            let path = folder.join(csv.name);
            let file = File::options().append(true).open(&path).at(&path)?;
            lengths[part as usize] = file.metadata().at(&path)?.len();
            outputs.push(Output { part, path, file });
        }
        Ok(Self { outputs, written: Mutex::new(Written { lengths, failure: None }) })
    }

    fn lock(&self) -> MutexGuard<'_, Written> {
        self.written.lock().expect("no writer panicked")
    }

    /// Adds the parts of a result, its row last, with nothing of another thread between them. A result with very
    /// many details can give them in several calls, and its row in the last, provided that no other
    /// thread appends between them.
    pub fn append(&self, parts: &[(Part, &[u8])]) -> Result<()> {
        let mut written = self.lock();
        for &(part, bytes) in parts {
            let output = self.outputs.iter().find(|output| output.part == part);
            let Output { path, file, .. } = output.expect("the layout has that part");
            let outcome = written.failure.map_or_else(|| (&*file).write_all(bytes), |kind| Err(kind.into()));
            written.failure = outcome.as_ref().err().map(io::Error::kind);
            outcome.at(path)?;
            written.lengths[part as usize] += bytes.len() as u64;
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.outputs.iter().try_for_each(|Output { path, file, .. }| file.sync_data().at(path))
    }

    /// The path of a file that was removed, replaced or written by someone else.
    pub fn disturbed(&self) -> Option<&Path> {
        let written = self.lock();
        let is_intact = |output: &Output| {
            let length = written.lengths[output.part as usize];
            let has_length =
                written.failure.is_some() || output.file.metadata().is_ok_and(|file| file.len() == length);
            has_length && disk::is_at(&output.file, &output.path)
        };
        self.outputs.iter().find(|output| !is_intact(output)).map(|output| &*output.path)
    }
}
