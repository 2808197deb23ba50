//! Certificates: a solution, and the nogoods that refute anything shorter.
//!
//! `docs/boards.md` defines the format. `write` speaks for the solver. The other files are
//! the checker, and use none of the solver's search, heuristics, regions or bitsets.

mod check;
mod part;
mod read;
mod set;
mod write;

pub use part::Proved;
pub(crate) use read::ProofReader;
pub use read::verify_proof;
pub(crate) use write::certificate;

/// The first line of a proof file: a name and the format's version.
pub(crate) const HEADER: &str = "idalab-proof 1";
