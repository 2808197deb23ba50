//! Certificates: a solution, and the nogoods that refute anything shorter.
//!
//! `docs/boards.md` defines the format. `write` speaks for the solver. `read` and `check` are the
//! checker, and use none of the solver's search, heuristics, regions or bitsets.

mod check;
mod read;
mod write;

pub(crate) use read::ProofReader;
pub use read::{Proved, verify_proof};
pub(crate) use write::certificate;

/// The first line of a proof file: a name and the format's version.
pub(crate) const HEADER: &str = "idalab-proof 1";
