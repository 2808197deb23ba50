//! Estimates what IDA* expands before its last iteration, from walks over a sample of each iteration.
//!
//! One narrow walk finds the bounds and the rough size of each iteration. That decides how wide the
//! others are, and takes no part in their mean, so that it cannot bias it.
//!
//! A sample cannot be trusted in two kinds of tree, which are therefore [counted](super::tree_count) or not
//! estimated at all. Where positions can have no move, most paths die out and a few rare ones hold the tree.
//! Where the bounds lie further apart than values can differ, the sample may have missed one between them.

use super::sample::{Tree, Walk, Walked};
use super::tree_count::{Prefix, count};
use super::{Keyed, Limits};
use crate::Result;
use crate::error::refuse;
use crate::random::Random;

const SCOUTING_WIDTH: usize = 64;
const LEAST_WIDTH: usize = 8;
const REPEATS: usize = 16;
/// Student's t for a 95% interval, with one degree of freedom fewer than there are repeats.
const STUDENT_T: f64 = 2.131;
/// Repeats can agree to the last digit and yet all miss a rare kind of node.
const LEAST_MARGIN: f64 = 0.005;
/// The expansions of all repeats are this many times the square root of the tree, within these ends.
const EFFORT: f64 = 12.0;
const EFFORT_ENDS: (f64, f64) = (20_000.0, 1_000_000.0);

/// A walk that seems to have missed a bound is made again at this width.
const SEARCHING_WIDTH: usize = 4096;
/// The most expansions of an exact count: a second or two. A rough estimate gets less.
const MOST_COUNTED: u64 = 8_000_000;
const MOST_COUNTED_ROUGHLY: u64 = 1_000_000;

/// What to estimate.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    /// The iterations that count are those whose bounds are below this.
    pub optimum: u32,
    pub seed: u64,
    /// Whether one narrow walk will do. It has no interval.
    pub is_rough: bool,
    /// Later iterations are left out once the earlier ones have this many nodes.
    pub enough: f64,
}

/// `expanded_before_last` by sampling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeSize {
    pub nodes: f64,
    /// The ends of its 95% interval.
    pub low: f64,
    pub high: f64,
    /// The rough sizes of the last two iterations that count, or 0 where there are fewer.
    pub last_iterations: [f64; 2],
}

struct Scouted {
    bound: u32,
    walked: Walked,
}

impl<D: Keyed> Tree<'_, D> {
    /// Where `siblings_prune`, a node's subtree depends on the bound and on more than its position, and a
    /// node without children is no dead end.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) with the reason, if the tree can be neither sampled nor counted.
    pub fn size(&self, sampling: Sampling, siblings_prune: bool, limits: &Limits) -> Result<TreeSize> {
        let random = &mut Random::new([sampling.seed, 0, 0, 0]);
        let walk = &mut |bound, width| {
            let walked = self.walk(Walk { bound, width, random, limits }, &mut |_, _| ())?;
            Ok(Walked { has_dead_end: walked.has_dead_end && !siblings_prune, ..walked })
        };
        let most = if sampling.is_rough { MOST_COUNTED_ROUGHLY } else { MOST_COUNTED };
        let count = &|| count(self.space, sampling.optimum, if siblings_prune { 0 } else { most }, limits);
        estimate(scout(self.first_bound(), sampling, walk, count)?, sampling, walk)
    }
}

/// Walks under a bound, at a width.
type Walker<'a> = dyn FnMut(u32, usize) -> Result<Walked> + 'a;

/// Why a walk under `bound` cannot be trusted, if it cannot.
fn doubt(walked: &Walked, bound: u32, optimum: u32) -> Option<&'static str> {
    let may_have_missed_a_bound = walked.least_cut.min(optimum) - bound > walked.grain.max(1);
    match walked {
        Walked { is_exact: true, .. } => None,
        Walked { has_dead_end: true, .. } => Some("most of its paths end without a move"),
        _ => may_have_missed_a_bound.then_some("its bounds lie at uneven steps"),
    }
}

/// Finds the iterations, each with its rough size or its count.
fn scout(
    first_bound: u32,
    sampling: Sampling,
    walk: &mut Walker,
    count: &dyn Fn() -> Result<Prefix>,
) -> Result<Vec<Scouted>> {
    let (mut iterations, mut bound, mut rough, mut has_counted) = (Vec::new(), first_bound, 0.0, false);
    while bound < sampling.optimum && rough <= sampling.enough {
        let mut walked = walk(bound, SCOUTING_WIDTH)?;
        // Values that differ by 1 leave few gaps, and a wider walk mostly closes them.
        if doubt(&walked, bound, sampling.optimum).is_some()
            && !walked.has_dead_end
            && (has_counted || walked.grain == 1)
        {
            walked.least_cut = walked.least_cut.min(walk(bound, SEARCHING_WIDTH)?.least_cut);
        }
        match doubt(&walked, bound, sampling.optimum) {
            None => {
                iterations.push(Scouted { bound, walked });
                (bound, rough) = (walked.least_cut, rough + walked.nodes);
            }
            Some(cause) if has_counted => {
                refuse!("the tree is too large to count, and no sample would be right, since {cause}")
            }
            Some(_) => {
                let Prefix { iterations: sizes, next_bound } = count()?;
                has_counted = true;
                if next_bound > bound {
                    (bound, rough) = (next_bound, sizes.iter().sum());
                    let counted =
                        |nodes| Scouted { bound, walked: Walked { nodes, is_exact: true, ..walked } };
                    iterations = sizes.into_iter().map(counted).collect();
                }
            }
        }
    }
    Ok(iterations)
}

fn estimate(iterations: Vec<Scouted>, sampling: Sampling, walk: &mut Walker) -> Result<TreeSize> {
    let rough = iterations.iter().fold(0.0, |sum, iteration| sum + iteration.walked.nodes);
    let size_from_end = |place| iterations.iter().rev().nth(place).map_or(0.0, |last| last.walked.nodes);
    let last_iterations = [1, 0].map(size_from_end);
    let (nodes, margin) = if sampling.is_rough { (rough, 0.0) } else { refine(&iterations, rough, walk)? };
    // A walk is more often a little low than far too high, so the interval is even in logarithms.
    Ok(TreeSize { nodes, low: nodes / margin.exp(), high: nodes * margin.exp(), last_iterations })
}

/// The mean of the repeats, and half the width of its interval as a share of it.
fn refine(iterations: &[Scouted], rough: f64, walk: &mut Walker) -> Result<(f64, f64)> {
    let effort = (EFFORT * rough.sqrt()).clamp(EFFORT_ENDS.0, EFFORT_ENDS.1);
    let (mut counted, mut totals) = (0.0, [0.0; REPEATS]);
    for Scouted { bound, walked } in iterations {
        let expansions = effort * walked.nodes / rough;
        // An iteration that its repeats would expand anyway is counted instead.
        let width = match walked.nodes <= expansions {
            true => expansions as usize,
            false => {
                (expansions * SCOUTING_WIDTH as f64 / (walked.expansions * REPEATS as u64) as f64) as usize
            }
        };
        let width = width.max(LEAST_WIDTH);
        let first = if walked.is_exact { *walked } else { walk(*bound, width)? };
        if first.is_exact {
            counted += first.nodes;
            continue;
        }
        totals[0] += first.nodes;
        for total in &mut totals[1..] {
            *total += walk(*bound, width)?.nodes;
        }
    }
    let sampled = totals.iter().sum::<f64>() / REPEATS as f64;
    if sampled == 0.0 {
        return Ok((counted, 0.0));
    }
    let nodes = counted + sampled;
    let squares: f64 = totals.iter().map(|total| ((total - sampled) / nodes).powi(2)).sum();
    let standard_error = (squares / (REPEATS * (REPEATS - 1)) as f64).sqrt();
    Ok((nodes, (STUDENT_T * standard_error).max(LEAST_MARGIN)))
}
