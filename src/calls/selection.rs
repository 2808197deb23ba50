//! Which of an instance's optimal solutions to list.

use num_bigint::BigUint;

use crate::Result;
use crate::error::refuse;
use crate::lab::{OptimalSolutions, Spacing};
use crate::search::ways::{LARGEST_SAMPLE, sample_below};
use crate::words::grouped;

#[derive(Clone, Copy)]
pub enum Selection {
    All,
    First(u64),
    /// So many distinct ones, chosen uniformly, in the order of the full list.
    Sample {
        count: u64,
        seed: u64,
    },
}

impl Selection {
    /// What the options `all`, `first`, `sample` and `seed` ask for, if anything.
    pub fn of(all: bool, first: Option<u64>, sample: Option<u64>, seed: Option<u64>) -> Result<Option<Self>> {
        Ok(match (all, first, sample) {
            _ if sample > Some(LARGEST_SAMPLE) => {
                refuse!("--sample is past the limit of {}", grouped(LARGEST_SAMPLE))
            }
            (false, None, None) => None,
            (true, None, None) => Some(Self::All),
            (false, Some(count), None) => Some(Self::First(count)),
            (false, None, Some(count)) => Some(Self::Sample { count, seed: seed.unwrap_or(1) }),
            _ => refuse!("give only one of --all, --first and --sample"),
        })
    }

    /// They are made as they are asked for, since they may be past counting.
    pub(crate) fn lines(
        self,
        solutions: &OptimalSolutions,
        spacing: Spacing,
    ) -> impl Iterator<Item = String> {
        let numbers: Box<dyn Iterator<Item = BigUint>> = match self {
            Self::All => Box::new((0u64..).map(BigUint::from)),
            Self::First(count) => Box::new((0..count).map(BigUint::from)),
            Self::Sample { count, seed } => Box::new(sample_below(&solutions.total, count, seed).into_iter()),
        };
        numbers
            .take_while(|number| *number < solutions.total)
            .filter_map(move |number| (solutions.get)(&number, spacing))
    }
}
