//! Exact totals, without walking the paths.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::layers::{Budget, CHUNK, Layers, stride};
use super::tally::{Tallies, Tally};
use super::{Position, Puzzle};
use crate::Result;
use crate::search::{Clock, Limits, Threads};

/// A puzzle's totals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Each length of solution and how many have it, shortest first. With backward moves, only
    /// the shortest length.
    pub histogram: Vec<(usize, BigUint)>,
    /// The positions reachable from the start.
    pub positions: u64,
    /// Those of them, other than the goal, with no move.
    pub dead_ends: u64,
    /// The nodes of the search tree with no pruning, which has no end with backward moves.
    pub tree_nodes: Option<BigUint>,
}

impl Count {
    /// The sum of the histogram.
    pub fn solutions(&self) -> BigUint {
        self.histogram.iter().map(|(_, count)| count).sum()
    }
}

/// Counts a puzzle's solutions and positions.
///
/// # Errors
/// If it needs more memory or time than `limits` give, or is cancelled.
pub fn count(puzzle: &Puzzle, limits: &Limits, threads: &Threads) -> Result<Count> {
    count_on(puzzle, Clock::start(limits), threads)
}

pub(crate) fn count_on(puzzle: &Puzzle, clock: Clock, threads: &Threads) -> Result<Count> {
    threads.pool()?.install(|| {
        let budget = Budget::new(clock);
        let mut layers = Layers::new(puzzle, &budget)?;
        // The tallies of the layers before the current one, nearest first, chunk by chunk.
        let mut earlier: VecDeque<Vec<Tallies>> = VecDeque::new();
        let (mut histogram, mut positions, mut ways) = (Vec::new(), 0, BigUint::ZERO);
        while let Some(layer) = layers.advance()? {
            // A position is reached in at most as many ways as all before it together.
            let bits = ways.bits();
            let tally_chunk = |(index, chunk): (usize, &[Position])| {
                let (mut tallies, mut parents) = (Tallies::new(bits), Vec::new());
                for &position in chunk {
                    parents.clear();
                    puzzle.unmoves(position, |leap, parent| {
                        let back = stride(puzzle, leap);
                        parents.extend(
                            layers
                                .note(back, parent)
                                .map(|note| find(&earlier[back - 1], note.load(Relaxed))),
                        );
                    });
                    let place = (index as u64) << 32 | tallies.push(&parents) as u64;
                    layers.note(0, position).inspect(|note| note.store(place, Relaxed));
                }
                tallies.shrink();
                budget.take(tallies.bytes()).map(|()| tallies)
            };
            let tallies: Vec<Tallies> =
                layer.par_chunks(CHUNK).enumerate().map(tally_chunk).collect::<Result<_>>()?;
            if let Some(note) = layers.note(0, puzzle.goal()) {
                histogram = find(&tallies, note.load(Relaxed)).histogram();
            }
            positions += layer.len() as u64;
            ways += tallies.iter().map(Tallies::sum).sum::<BigUint>();
            earlier.push_front(tallies);
            let forgotten = earlier.split_off(earlier.len().min(layers.reach()));
            budget.release(forgotten.iter().flatten().map(Tallies::bytes).sum());
        }
        Ok(Count {
            histogram,
            positions,
            dead_ends: layers.dead_ends,
            tree_nodes: (!puzzle.backward).then_some(ways),
        })
    })
}

fn find(layer: &[Tallies], place: u64) -> Tally<'_> {
    layer[(place >> 32) as usize].get(place as u32 as usize)
}
