//! The memory of a database.

use bytesize::ByteSize;
use memmap2::MmapMut;

use crate::{Error, Result};

/// A byte for each entry.
pub(super) type Table = MmapMut;

/// Lookups are scattered, so it asks for huge pages, of which the CPU can keep track of all.
pub(super) fn zeroed(entries: usize) -> Result<Table> {
    let table = Table::map_anon(entries).map_err(|_| refusal(entries as f64))?;
    #[cfg(target_os = "linux")]
    let _ = table.advise(memmap2::Advice::HugePage);
    Ok(table)
}

/// Asks the system for the memory first, since an allocation that fails would abort the process.
pub(super) fn check_room(bytes: f64) -> Result<()> {
    const MARGIN: f64 = 1.1;
    Table::map_anon((bytes * MARGIN) as usize).map(drop).map_err(|_| refusal(bytes * MARGIN))
}

fn refusal(bytes: f64) -> Error {
    Error::MemoryLimit(format!(
        "the system refuses the {} that a pattern database needs; allow the process more memory, or use smaller groups",
        ByteSize(bytes as u64)
    ))
}
