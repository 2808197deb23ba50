//! Which results a folder has.

use super::journal::Stored;
use super::sources::Found;

/// The places, in ascending order, of the runs or of the frog puzzles.
#[derive(Default)]
pub(crate) struct Standing {
    stored: Vec<u64>,
    out_of_date: Vec<u64>,
}

impl Standing {
    pub(super) fn of(results: &[Stored<Found>]) -> Self {
        let found = || results.iter().map(|result| result.found);
        Self {
            stored: found().map(|it| it.place).collect(),
            out_of_date: found().filter(|it| !it.merit.is_up_to_date).map(|it| it.place).collect(),
        }
    }

    pub fn has(&self, place: u64) -> bool {
        self.stored.binary_search(&place).is_ok()
    }

    /// Whether it is missing or out of date.
    pub fn is_due(&self, place: u64) -> bool {
        !self.has(place) || self.out_of_date.binary_search(&place).is_ok()
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.out_of_date.is_empty()
    }
}
