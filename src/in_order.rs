//! Hands results on in the order of their jobs, whichever thread finishes first.

use std::collections::BTreeMap;

pub(crate) struct InOrder<T> {
    /// The place, from 0, of the result that is next.
    due: u64,
    early: BTreeMap<u64, T>,
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self { due: 0, early: BTreeMap::new() }
    }
}

impl<T> InOrder<T> {
    pub fn insert(&mut self, place: u64, result: T) {
        self.early.insert(place, result);
    }

    /// The next result, if it has come.
    pub fn pop(&mut self) -> Option<T> {
        let result = self.early.remove(&self.due)?;
        self.due += 1;
        Some(result)
    }

    /// How many results wait for an earlier one.
    pub fn waiting(&self) -> usize {
        self.early.len()
    }
}
