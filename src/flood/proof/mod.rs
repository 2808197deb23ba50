//! Certificates: a solution, and the nogoods that refute anything shorter.
//!
//! `write` speaks for the solver. The other files are
//! the checker, and use none of the solver's search, heuristics, regions or bitsets.
//!
//! A proof is text. After the line `idalab-proof 1`, which gives the format's version, each board has these lines:
//!
//! | Line | Meaning |
//! |---|---|
//! | `board N HASH` | Board `N` from 1. `HASH` is the SHA-256 of `rows cols originRow originCol` and the cells, as decimal numbers with single spaces between them. A cell is its colour's rank from 0: numbers by value, then other symbols as text |
//! | `moves …` | The solution, in the board's symbols |
//! | `optimum L` | The claim that it is shortest. After a limit, the weaker `at-least L` |
//! | `nogood K SET P…` | Any number of these: `SET` needs more than `K` slack. Each `P` cites an earlier nogood of this board, counted from 1 |
//! | `end` | |
//!
//! Regions are numbered from 0 by their first cell in reading order. `SET` has a hexadecimal digit for every four
//! regions, with the lowest region in the highest bit, and never holds the origin's.
//!
//! To *play* a colour in a set is to remove every region that touches a region of that colour outside the set. To
//! *close* a set is to play the colours that it lacks until nothing changes. A *blind step* plays all colours at
//! once, and closes. With `SET` closed first, the checker accepts:
//!
//! - A nogood that cites nothing, if `K` blind steps leave some of it.
//! - Any other, if playing each colour and closing leaves the whole of a cited nogood whose slack is at least
//!   `K` − 1.
//! - The claim, if the last nogood lies within the closed start, and `L` is at most `K` + 1 + the colours outside
//!   the origin's region. With no such nogood, `L` is at most those colours.

mod check;
mod part;
mod read;
mod set;
mod write;

pub use part::Proved;
pub use read::verify_proof;
pub(crate) use read::{HEADER, ProofReader};
pub(crate) use write::certificate;
