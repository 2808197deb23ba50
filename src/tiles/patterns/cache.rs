//! Databases on disk. A file is a line with the database's name, its entries, and their SHA-256.
//!
//! One process at a time builds, and the others wait and then read its file. Anything that is not
//! exactly such a file is built again.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::table::{self, Table};
use crate::Result;
use crate::lab::Setup;

/// Rises if the entries or their order change.
const VERSION: u32 = 1;
const LOCK_RETRY: Duration = Duration::from_millis(50);

fn heading(name: &str) -> String {
    format!("idalab-pdb {VERSION} {name}\n")
}

fn load(path: &Path, name: &str, mut moves: Table) -> Option<Table> {
    let mut file = File::open(path).ok()?;
    let (mut first_line, mut checksum) = (vec![0; heading(name).len()], [0; 32]);
    for part in [&mut first_line[..], &mut moves, &mut checksum] {
        file.read_exact(part).ok()?;
    }
    let is_whole = first_line == heading(name).as_bytes() && file.read(&mut [0]).ok()? == 0;
    (is_whole && Sha256::digest(&moves[..])[..] == checksum).then_some(moves)
}

fn store(path: &Path, name: &str, moves: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension("part");
    let write = |mut file: File| {
        [heading(name).as_bytes(), moves, &Sha256::digest(moves)]
            .iter()
            .try_for_each(|part| file.write_all(part))
    };
    let stored = File::create(&unfinished).and_then(write).and_then(|()| fs::rename(&unfinished, path));
    if stored.is_err() {
        let _ = fs::remove_file(&unfinished);
    }
    stored
}

/// Waits until no other process builds this database. Where there can be no lock, both build.
fn lock(path: &Path, setup: &Setup) -> Result<Option<File>> {
    const WAITING: &str = "waiting for another process to build a database";
    let Ok(file) = File::create(path.with_extension("lock")) else { return Ok(None) };
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        setup.progress(WAITING, 0, 1)?;
        std::thread::sleep(LOCK_RETRY);
    }
    setup.progress(WAITING, 1, 1).map(|()| Some(file))
}

pub(super) fn load_or_build(
    folder: Option<&Path>,
    name: &str,
    entries: usize,
    setup: &Setup,
    build: &dyn Fn() -> Result<Table>,
) -> Result<Table> {
    let Some(folder) = folder else { return build() };
    let path = folder.join(format!("{name}.pdb"));
    let has_folder = fs::create_dir_all(folder);
    let _lock = lock(&path, setup)?;
    if let Some(moves) = load(&path, name, table::zeroed(entries)?) {
        return Ok(moves);
    }
    if path.exists() {
        setup.note(&format!("{} is damaged or foreign, so it is built again", path.display()));
    }
    let moves = build()?;
    if let Err(error) = has_folder.and_then(|()| store(&path, name, &moves)) {
        setup.note(&format!(
            "{} could not be cached ({error}); IDALAB_CACHE names another folder",
            path.display()
        ));
    }
    Ok(moves)
}
