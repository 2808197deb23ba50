//! Short solutions for boards too large to prove, with no claim that they are shortest.
//!
//! A beam that counts unseen regions spreads evenly, and leaves the far corners for last. This one
//! ranks a position by how far its flood still is from landmarks, the farthest counting most.
//! Width alone soon stops paying. So further *attempts* keep the start of the best solution, and
//! search the rest again with other landmarks.

mod attempt;
mod compass;
mod greedy;
mod improver;
mod map;

pub(crate) use greedy::greedy_length;
pub(super) use improver::Improver;
