//! The locks on a sweep's folder. The system lifts them however the process ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::names::{SETUP_LOCK, WORK_LOCK};
use crate::error::{AtPath, refuse};
use crate::{Error, Result, disk};

pub(super) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// For the one process that writes a folder's rows.
    pub fn exclusive(folder: &Path) -> Result<Self> {
        Self::take(folder, WORK_LOCK, File::try_lock)
    }

    /// For a shard, on the folder above it.
    pub fn shared(folder: &Path) -> Result<Self> {
        Self::take(folder, WORK_LOCK, File::try_lock_shared)
    }

    /// Waits until no other shard is checking or changing the folder above it.
    pub fn for_setup(folder: &Path) -> Result<Self> {
        Self::take(folder, SETUP_LOCK, |file| file.lock().map_err(TryLockError::Error))
    }

    fn take(folder: &Path, name: &str, lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        fs::create_dir_all(folder).given(folder)?;
        let path = folder.join(name);
        let file =
            File::options().create(true).truncate(false).read(true).write(true).open(&path).at(&path)?;
        match lock(&file) {
            Ok(()) => Ok(Self { file, path }),
            Err(TryLockError::WouldBlock) => {
                refuse!("{} is in use by another idalab process", folder.display())
            }
            Err(TryLockError::Error(cause)) => Err(cannot_lock(&cause)).at(&path),
        }
    }

    /// Fails if the folder that it locked is no longer the one at its path.
    pub fn check(&self) -> Result<()> {
        if disk::is_at(&self.file, &self.path) {
            Ok(())
        } else {
            Err(disturbed(self.path.parent().unwrap_or(&self.path)))
        }
    }
}

/// Closing the file would not do, since a process that a heuristic has forked has it open too (`flock(2)`).
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

fn cannot_lock(cause: &io::Error) -> io::Error {
    io::Error::other(format!(
        "it cannot be locked ({cause}). A sweep's folder needs a file system with `flock`, so that two processes never write the same rows; choose another --out, or mount this one with locking"
    ))
}

pub(super) fn disturbed(path: &Path) -> Error {
    Error::Check(format!(
        "{} was removed or replaced while the sweep ran, so the sweep has stopped unfinished and left it alone",
        path.display()
    ))
}
