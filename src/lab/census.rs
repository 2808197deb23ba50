//! What a file of instances holds.

use crate::input::Skipped;

#[derive(Default)]
pub(super) struct Census {
    pub count: u64,
    /// The first few that occur.
    pub sizes: Vec<String>,
    pub skipped: Skipped,
}

impl Census {
    pub const MOST_SIZES_SHOWN: usize = 5;

    pub fn add(&mut self, size: String) {
        self.count += 1;
        if self.sizes.len() <= Self::MOST_SIZES_SHOWN && !self.sizes.contains(&size) {
            self.sizes.push(size);
        }
    }
}
