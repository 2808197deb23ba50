//! Replaces a file so that a reader, or a crash, meets either the old content or the new.
//!
//! The new content goes to a draft beside the file, which is then renamed. A file's draft always has
//! the same name and is locked while it is written. So two writers take turns, and whatever a killed
//! one left is used again by the next.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::AtPath;

const DRAFT_ENDING: &str = ".idalab-draft";
const MOST_LINKS: usize = 40;

/// What to do about another process that is writing the same file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfBusy {
    Wait,
    /// Fail with [`io::ErrorKind::WouldBlock`].
    Fail,
}

/// The next content of a file. Dropped without a commit, it leaves the file as it was.
pub(crate) struct Draft {
    file: BufWriter<File>,
    /// The draft's own path and the file's. A device or a pipe has none, and is written directly.
    paths: Option<(PathBuf, PathBuf)>,
}

/// Whether `path` still names this open file.
pub(crate) fn is_at(file: &File, path: &Path) -> bool {
    let handles = file.try_clone().and_then(Handle::from_file).ok().zip(Handle::from_path(path).ok());
    handles.is_some_and(|(open, named)| open == named)
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn draft_and_target(path: &Path) -> (PathBuf, PathBuf) {
    let target = link_target(path);
    let name = [".".as_ref(), target.file_name().unwrap_or_default(), DRAFT_ENDING.as_ref()];
    (target.with_file_name(OsString::from_iter(name)), target)
}

/// Makes renamings last. Not every system can open a folder, and the content is safe either way.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all());
}

/// Puts a draft that was [left](Draft::leave) in its file's place, if there is one.
pub(crate) fn publish_draft(path: &Path) -> io::Result<()> {
    let (draft, target) = draft_and_target(path);
    if draft.exists() { fs::rename(draft, target) } else { Ok(()) }
}

fn open_locked(path: &Path, if_busy: IfBusy) -> io::Result<File> {
    loop {
        if path.is_symlink() {
            fs::remove_file(path)?;
        }
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if if_busy == IfBusy::Fail => {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            Err(TryLockError::WouldBlock) => file.lock()?,
            // On a file system without locks, a lone writer is still safe.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        // The writer before us may have renamed it in the meantime.
        if is_at(&file, path) {
            return Ok(file);
        }
    }
}

impl Draft {
    pub fn open(path: &Path, if_busy: IfBusy) -> io::Result<Self> {
        let buffered = |file| BufWriter::with_capacity(1 << 16, file);
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: buffered(File::create(path)?), paths: None });
        }
        let (draft, target) = draft_and_target(path);
        let file = open_locked(&draft, if_busy)?;
        file.set_len(0)?;
        Ok(Self { file: buffered(file), paths: Some((draft, target)) })
    }

    /// One that has its whole content.
    pub fn of(path: &Path, content: &[u8]) -> crate::Result<Self> {
        let mut draft = Self::open(path, IfBusy::Wait).at(path)?;
        draft.write_all(content).and_then(|()| draft.flush()).at(path).map(|()| draft)
    }

    /// Brings its content to the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        self.file.flush()?;
        let Some((_, target)) = &self.paths else { return Ok(()) };
        if let Ok(existing) = fs::metadata(target) {
            // Some file systems have no permissions to keep.
            let _ = self.file.get_ref().set_permissions(existing.permissions());
        }
        self.file.get_ref().sync_all()
    }

    /// Leaves it on the disk, for [`publish_draft`].
    pub fn leave(mut self) {
        self.paths = None;
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        if let Some((draft, target)) = &self.paths {
            fs::rename(draft, target)?;
            target.parent().into_iter().for_each(sync_folder);
        }
        self.leave();
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some((draft, _)) = self.paths.as_ref().filter(|(draft, _)| is_at(self.file.get_ref(), draft)) {
            let _ = fs::remove_file(draft);
        }
        // A forked process may have the file open too.
        let _ = self.file.get_ref().unlock();
    }
}

/// Removes the drafts in a folder whose writers have gone.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().ends_with(DRAFT_ENDING.as_bytes())
            && let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
            && is_at(&file, &path)
        {
            let _ = fs::remove_file(&path);
        }
    }
}
