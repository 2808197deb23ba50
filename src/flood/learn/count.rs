//! Tells a count of optimal solutions which moves still lead to one.
//!
//! A finishing move may be played at several times, so these positions are not closed. On an optimal
//! solution every move finishes a colour or uncovers a region, so the unseen set and the colours left
//! decide the rest.

use rustc_hash::FxHashSet;

use super::task::Task;
use super::worker::{Link, Unrefuted, Worker};
use crate::bits::{Bits, ones};
use crate::flood::Color;
use crate::flood::graph::Flood;
use crate::search::cheapest::Terrain;
use crate::search::{Clock, Status};

pub(super) struct Counter<'a, const N: usize> {
    pub task: &'a Task<'a, N>,
    /// One store serves the whole count.
    pub worker: Worker<'a, N>,
    pub clock: Clock<'a>,
    pub optimum: u32,
    /// Closed positions, each with a slack that is enough for it.
    pub solvable: FxHashSet<(Bits<N>, usize)>,
}

pub(super) struct Place<const N: usize> {
    pub flood: Flood<N>,
    pub moves: u32,
}

impl<const N: usize> Counter<'_, N> {
    fn is_in_time(&mut self, &Place { ref flood, moves }: &Place<N>) -> Result<bool, Status> {
        let Some(slack) = self.optimum.checked_sub(moves + flood.colors.count_ones()) else {
            return Ok(false);
        };
        let (node, slack) = (self.task.node_with_unseen(flood.unseen, flood.border), slack as usize);
        if node.is_solved() || self.solvable.contains(&(node.flood.unseen, slack)) {
            return Ok(true);
        }
        if slack == 0 {
            return Ok(false);
        }
        self.worker.store.shelf.reach(slack);
        let (clock, last_expansion) = (self.clock, self.clock.limits.nodes.unwrap_or(u64::MAX));
        let link = &mut Link { member: None, last_expansion, poll: &mut |_, _| clock.stop() };
        match self.worker.recall_or_refute(&node, slack, link) {
            Ok(_) => Ok(false),
            Err(Unrefuted::Solved(solution)) => {
                let mut flood = Some(node.flood);
                for (color, slack) in solution.into_iter().zip((1..=slack).rev()) {
                    self.solvable.extend(flood.map(|flood| (flood.unseen, slack)));
                    flood = flood.and_then(|flood| self.task.graph.play_closed(&flood, color.into(), drop));
                }
                Ok(true)
            }
            Err(Unrefuted::Stopped(status)) => Err(status),
            Err(Unrefuted::TrialTooLong) => unreachable!("a trial ends within its search"),
        }
    }
}

impl<const N: usize> Terrain for Counter<'_, N> {
    type Place = Place<N>;
    type Key = (Bits<N>, u64);
    type Move = Color;

    fn key(&self, place: &Place<N>) -> Self::Key {
        (place.flood.unseen, place.flood.colors)
    }

    fn cost(&self, place: &Place<N>) -> u32 {
        place.moves
    }

    fn is_goal(&self, place: &Place<N>) -> bool {
        place.flood.colors == 0
    }

    fn promising_moves(&mut self, place: &Place<N>) -> Result<Vec<(Color, Place<N>)>, Status> {
        let mut moves = Vec::new();
        for color in ones(place.flood.colors) {
            let child = self
                .task
                .graph
                .play(&place.flood, color)
                .map(|flood| Place { flood, moves: place.moves + 1 });
            if let Some(child) = child.filter(|child| self.key(child) != self.key(place))
                && self.is_in_time(&child)?
            {
                moves.push((color as Color, child));
            }
        }
        Ok(moves)
    }

    fn hold(&mut self, map_bytes: u64) -> Result<(), Status> {
        let bytes = map_bytes + (self.solvable.capacity() * size_of::<(Bits<N>, usize)>()) as u64;
        self.worker.store.set_memory(self.clock.limits.memory.checked_sub(bytes).ok_or(Status::MemoryLimit)?);
        self.clock.stop().map_or(Ok(()), Err)
    }
}
