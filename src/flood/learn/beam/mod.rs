//! The beam of `+jump`: a short solution, and the strong positions met on the way to it.
//!
//! Half of its time goes into choosing a level's positions, and half into making their children.
//! So while the leader chooses, helpers make the children of those chosen so far. The result
//! is the same with them or without.

mod brood;
mod leader;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

use self::brood::{Brood, PARENTS};
use self::leader::Leader;
use super::task::{Node, Task};
use crate::flood::Color;
use crate::search::Crew;
pub(super) use brood::Rung;

/// A beam has work for one helper in each so much of its width.
const WIDTH_PER_HELPER: usize = 4 * PARENTS;
/// The leader cannot choose positions fast enough for more.
const MOST_HELPERS: usize = 7;

pub(super) struct Beam<const N: usize> {
    /// Level by level from the root, and in each level the best last. The very last is solved.
    rungs: Vec<Rung<N>>,
    /// How many threads made it.
    pub threads: usize,
}

impl<const N: usize> Beam<N> {
    /// What a search takes for each unit of width: a position at each depth, the broods of two
    /// levels, and the index of one.
    pub fn bytes_per_width(root: &Node<N>, depth: usize) -> u64 {
        let brood = 1 + root.flood.colors.count_ones() as usize;
        ((depth + 2 * brood + 2) * size_of::<Rung<N>>()) as u64
    }

    /// Keeps the `width` best positions at each of about `depth` levels. Nothing, if the run must stop first.
    #[inline(never)]
    pub fn search(task: &Task<N>, root: &Node<N>, width: usize, depth: usize, crew: &Crew) -> Option<Self> {
        let per_level = width.div_ceil(PARENTS);
        let broods = Vec::from_iter((0..2 * per_level).map(|_| Mutex::default()));
        let is_shared = width >= WIDTH_PER_HELPER && crew.threads.should_split((width * depth) as u64);
        let (to_helper, offers) = is_shared.then(|| sync_channel(per_level)).unzip();
        // The leader drops the sender however it ends, and that ends the helpers.
        let lead = || Leader::new(task, crew, width, depth, to_helper).lead(root, &broods);
        let (rungs, threads) = match offers.map(Mutex::new) {
            Some(offers) => {
                crew.with_helpers(MOST_HELPERS.min(width / WIDTH_PER_HELPER), lead, &|| help(task, &offers))
            }
            None => (lead(), 1),
        };
        Some(Self { rungs: rungs?, threads })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.rungs[..]) as u64
    }

    /// Without its finishing moves.
    pub fn solution(&self) -> Vec<Color> {
        self.moves_to(&self.rungs[self.rungs.len() - 1])
    }

    /// The unsolved positions after the root and fewer than `depth` moves from it. The deepest and best is the last.
    pub fn rungs(&self, depth: usize) -> &[Rung<N>] {
        let unsolved = &self.rungs[1..self.rungs.len() - 1];
        &unsolved[..unsolved.partition_point(|rung| usize::from(rung.depth) < depth)]
    }

    pub fn moves_to(&self, rung: &Rung<N>) -> Vec<Color> {
        let path = std::iter::successors(Some(rung), |rung| Some(&self.rungs[rung.parent as usize]));
        let mut moves = Vec::from_iter(path.take(rung.depth.into()).map(|rung| rung.color));
        moves.reverse();
        moves
    }
}

/// Makes the children of the broods that are offered. It polls, since an offer comes sooner than
/// a sleeping thread would wake.
fn help<const N: usize>(task: &Task<N>, offers: &Mutex<Receiver<&Mutex<Brood<N>>>>) {
    loop {
        let offer = offers.try_lock().map_or(Err(TryRecvError::Empty), |offers| offers.try_recv());
        match offer.map(Mutex::try_lock) {
            Ok(Ok(mut brood)) => brood.make_children(task),
            // The leader got to it first.
            Ok(Err(_)) => {}
            Err(TryRecvError::Empty) => std::thread::yield_now(),
            Err(TryRecvError::Disconnected) => return,
        }
    }
}
