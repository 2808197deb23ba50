//! All the optimal solutions of an instance, in terms of no puzzle.

use num_bigint::BigUint;

use super::RunStatus;
use crate::search::Status;
use crate::search::ways::Ways;
use crate::{Error, Result};

/// The solutions, or the limit that stopped their count.
pub(crate) type Counted = Result<OptimalSolutions, RunStatus>;

/// How the moves of a solution are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spacing {
    Always,
    /// As other programs expect them on a line.
    AsUsual,
}

type Pick = dyn Fn(&BigUint, Spacing) -> Option<String> + Send + Sync;

pub(crate) struct OptimalSolutions {
    pub total: BigUint,
    /// The line of the solution with a number, counted from 0.
    pub get: Box<Pick>,
}

impl OptimalSolutions {
    /// # Errors
    /// If the count was interrupted, or found none.
    pub fn of<M: Copy + Send + Sync + 'static>(
        mapped: Result<Ways<M>, Status>,
        spell: impl Fn(&[M], Spacing) -> String + Send + Sync + 'static,
    ) -> Result<Counted> {
        match mapped {
            Err(Status::Cancelled) => Err(Error::Interrupted),
            Err(status) => Ok(Err(RunStatus::of(status))),
            Ok(ways) if ways.total() == BigUint::ZERO => Err(Error::Check(
                "the count found no solution of the optimal cost, so its heuristic overestimates".into(),
            )),
            Ok(ways) => Ok(Ok(Self {
                total: ways.total(),
                get: Box::new(move |index, spacing| Some(spell(&ways.moves(&ways.route(index)?), spacing))),
            })),
        }
    }
}
