//! What all the workers of a run are given, and the moves between its nodes.

use super::landmarks::{Distances, Landmarks};
use super::log::ProofLog;
use super::tuning::Tuning;
use crate::bits::Bits;
use crate::flood::graph::{Flood, Graph};
use crate::flood::heuristics::{Evaluator, GraphView, View};
use crate::flood::switches::Switches;

/// A closed position, and how far its flood is from the landmarks.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub flood: Flood<N>,
    distances: Distances,
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.flood.colors == 0
    }

    /// Lower is more promising.
    #[inline(always)]
    pub fn rank(&self) -> u32 {
        self.distances.sum() + self.flood.unseen.len()
    }
}

/// What is left of a position after some colour-blind steps.
#[derive(Clone, Copy)]
pub(super) struct Layer<const N: usize> {
    pub unseen: Bits<N>,
    pub colors: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Task<'a, const N: usize> {
    pub graph: &'a Graph<'a, N>,
    /// Absent for `layers`, whose steps are taken here, since they give reasons too.
    pub evaluator: Option<&'a Evaluator<N>>,
    pub switches: Switches,
    pub tuning: &'a Tuning,
    pub log: Option<&'a ProofLog>,
    /// Present under `+order` or `+jump`.
    pub landmarks: Option<&'a Landmarks>,
}

impl<const N: usize> Task<'_, N> {
    pub fn root(&self) -> Node<N> {
        let distances = self.landmarks.map_or(Distances::UNKNOWN, |landmarks| *landmarks.from(0));
        Node { flood: self.graph.closed_start(), distances }
    }

    /// The child after `color`, if that uncovers anything.
    #[inline(always)]
    pub fn child(&self, parent: &Node<N>, color: usize) -> Option<Node<N>> {
        let mut distances = parent.distances;
        let flood = self.graph.play_closed(
            &parent.flood,
            color,
            #[inline(always)]
            |region| {
                if let Some(landmarks) = self.landmarks {
                    distances.shorten(landmarks.from(region));
                }
            },
        )?;
        Some(Node { flood, distances })
    }

    /// The node in which all but these regions are seen. No game need reach it.
    #[inline(always)]
    pub fn node_with_unseen(&self, unseen: Bits<N>, border: Bits<N>) -> Node<N> {
        let flood = self.graph.closed(Flood { unseen, border, colors: self.graph.start.colors });
        let mut distances = Distances::UNKNOWN;
        if let Some(landmarks) = self.landmarks {
            flood.border.for_each(
                #[inline(always)]
                |region| distances.shorten(landmarks.from(region)),
            );
            distances.step_back();
        }
        Node { flood, distances }
    }

    /// A lower bound on the slack of a closed, unsolved position. It may stop just past `enough`.
    /// If colour-blind steps gave it, `trail` is what each of them left, and otherwise empty.
    #[inline(always)]
    pub fn estimate(&self, flood: &Flood<N>, enough: usize, trail: &mut Vec<Layer<N>>) -> usize {
        let Some(evaluator) = self.evaluator.filter(|_| enough > 0) else {
            return self.blind_steps(flood, enough, trail);
        };
        let moves = evaluator.estimate(self.graph, flood);
        let mut slack = moves.saturating_sub(flood.colors.count_ones()).max(1) as usize;
        if self.log.is_some() {
            // A proof's checker knows no heuristic but the colour-blind steps.
            slack = slack.min(self.blind_steps(flood, enough, trail));
        }
        trail.clear();
        slack
    }

    #[inline(never)]
    fn blind_steps(&self, flood: &Flood<N>, enough: usize, trail: &mut Vec<Layer<N>>) -> usize {
        trail.clear();
        self.graph.cpu.run(
            #[inline(always)]
            || {
                let mut view = GraphView { graph: self.graph, flood: *flood };
                while view.flood.colors != 0 {
                    trail.push(Layer { unseen: view.flood.unseen, colors: view.flood.colors });
                    if trail.len() > enough {
                        break;
                    }
                    view.step();
                    view.finish();
                }
            },
        );
        trail.len()
    }
}
