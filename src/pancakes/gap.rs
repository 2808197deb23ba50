//! The gap heuristic (Helmert, 2010).
//!
//! Admissible, since a flip parts only one pair of neighbours, and the goal has no gap.

use super::puzzle::{Pancakes, State};
use crate::lab::Setup;
use crate::search::Heuristic;
use crate::{Error, Result};

pub(super) const DESCRIPTION: &str = "Neighbours, the plate included, whose sizes differ by more than one";
pub(super) const WEAKENED: &str =
    "`gap` without the pairs that hold one of the N smallest pancakes, as in gap-1 and gap-2";

/// The one spelling of a name that starts `gap-`.
pub(super) fn spell(name: &str) -> Option<Result<String>> {
    Some(match name.strip_prefix("gap-")?.parse::<u8>() {
        Ok(0) => Ok("gap".into()),
        Ok(ignored) => Ok(format!("gap-{ignored}")),
        Err(_) => Err(Error::Input("gap-N takes the number of pancakes to ignore, as in gap-2".into())),
    })
}

pub(super) struct Gap {
    count: usize,
    /// Whether there is a gap between two sizes, the plate included, in rows of `count + 1`.
    is_gap: Vec<bool>,
}

impl Gap {
    pub fn new(pancakes: &Pancakes, setup: &Setup) -> Result<Self> {
        let ignored = setup.heuristic().strip_prefix("gap-").and_then(|number| number.parse().ok());
        let (count, ignored) = (pancakes.count(), ignored.unwrap_or(0));
        let homes = &Vec::from_iter((0..=count).map(|size| pancakes.home(size)));
        let row = |upper: usize| {
            (0..=count)
                .map(move |lower| homes[upper].abs_diff(homes[lower]) > 1 && upper.min(lower) >= ignored)
        };
        Ok(Self { count, is_gap: (0..=count).flat_map(row).collect() })
    }

    /// 1 if there is a gap just above this place.
    #[inline(always)]
    fn above(&self, place: usize, state: &State) -> u32 {
        let (upper, lower) = (state.size_at(place - 1), state.size_at(place));
        u32::from(self.is_gap[upper * (self.count + 1) + lower])
    }
}

impl Heuristic<State> for Gap {
    fn estimate(&self, state: &State) -> u32 {
        (1..=self.count).map(|place| self.above(place, state)).sum()
    }

    #[inline(always)]
    fn estimate_after(&self, parent: &State, before: u32, child: &State) -> u32 {
        before + self.above(child.last_flip(), child) - self.above(child.last_flip(), parent)
    }
}
