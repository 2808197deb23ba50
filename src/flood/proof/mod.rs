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
pub use read::verify_proof;
pub(crate) use read::{HEADER, ProofReader};
pub(crate) use write::certificate;
