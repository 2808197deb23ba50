//! Two variants on the same boards: a row of `comparison.csv`.

use std::cmp::Ordering;

use super::numbers::field;
use super::stats::{self, SHIFT};
use crate::experiment::results::{RunResult, SetResults};
use crate::experiment::rows::or_empty;

pub(super) const COLUMNS: &str = "set,variant,against,boards,solved,against_solved,compared,node_ratio,ratio_low,ratio_high,shift,wins,ties,losses,undecided,p_value,p_holm,expanded_ratio,length_ratio,shorter,same_length,longer";

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
}

impl Score {
    /// Less wins.
    fn add(&mut self, order: Ordering) {
        match order {
            Ordering::Less => self.wins += 1,
            Ordering::Equal => self.ties += 1,
            Ordering::Greater => self.losses += 1,
        }
    }

    pub fn counts(self) -> [u64; 3] {
        [self.wins, self.ties, self.losses]
    }
}

/// How `variant` did against another. Fewer nodes win.
#[derive(Default)]
pub(super) struct Comparison {
    pub variant: usize,
    pub against: usize,
    /// The boards that both ran, how many each of them solved, and how many both did.
    pub boards: u64,
    pub solved: [u64; 2],
    pub compared: u64,
    pub ratio: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// The ratio of nodes in all iterations.
    pub expanded_ratio: Option<f64>,
    pub score: Score,
    p_value: Option<f64>,
    pub p_holm: Option<f64>,
    /// Over the boards that both solved: each side's moves, and who had fewer.
    moves: [u64; 2],
    length_score: Score,
}

/// The runs of two variants on each board that both ran.
pub(super) fn paired<'a>(
    sets: &[&'a SetResults],
    variant: usize,
    against: usize,
) -> impl Iterator<Item = (&'a RunResult, &'a RunResult)> {
    sets.iter().flat_map(move |set| {
        let mut others = set.runs[against].iter().peekable();
        set.runs[variant].iter().filter_map(move |run| {
            while others.next_if(|other| other.board < run.board).is_some() {}
            Some((run, others.next_if(|other| other.board == run.board)?))
        })
    })
}

/// A run that hit a limit would have counted at least what it did, so it can lose but not win.
fn decide(ours: &RunResult, theirs: &RunResult) -> Option<Ordering> {
    match (ours.is_solved(), theirs.is_solved(), ours.nodes.cmp(&theirs.nodes)) {
        (true, true, order) | (true, _, order @ Ordering::Less) | (_, true, order @ Ordering::Greater) => {
            Some(order)
        }
        _ => None,
    }
}

fn log_ratios(
    sets: &[&SetResults],
    variant: usize,
    against: usize,
    nodes: fn(&RunResult) -> u64,
) -> impl Iterator<Item = f64> {
    paired(sets, variant, against)
        .filter(|(ours, theirs)| ours.is_solved() && theirs.is_solved())
        .map(move |(ours, theirs)| ((nodes(ours) as f64 + SHIFT) / (nodes(theirs) as f64 + SHIFT)).ln())
}

impl Comparison {
    /// Everything but the interval, which is costly, and the correction, which needs a family.
    fn new(sets: &[&SetResults], variant: usize, against: usize) -> Self {
        let ratio_of = |nodes| stats::mean(log_ratios(sets, variant, against, nodes)).map(f64::exp);
        let (ratio, expanded_ratio) = (ratio_of(|run| run.nodes), ratio_of(|run| run.expanded));
        let mut this = Self { variant, against, ratio, expanded_ratio, ..Self::default() };
        for (ours, theirs) in paired(sets, variant, against) {
            this.boards += 1;
            this.solved[0] += u64::from(ours.is_solved());
            this.solved[1] += u64::from(theirs.is_solved());
            decide(ours, theirs).inspect(|&order| this.score.add(order));
            if let (Some(ours), Some(theirs)) = (ours.length, theirs.length) {
                this.compared += 1;
                this.moves = [this.moves[0] + u64::from(ours), this.moves[1] + u64::from(theirs)];
                this.length_score.add(ours.cmp(&theirs));
            }
        }
        let Score { wins, losses, .. } = this.score;
        this.p_value = (this.undecided() < this.boards).then(|| stats::sign_test(wins, losses));
        this
    }

    /// Every pair of variants once, as one family for Holm's correction. In a pair, the variant
    /// that comes first in `order` is `against`.
    pub fn family(sets: &[&SetResults], order: &[usize]) -> Vec<Self> {
        let pairs = order.iter().enumerate().flat_map(|(place, &against)| {
            order[place + 1..].iter().map(move |&variant| Self::new(sets, variant, against))
        });
        let mut family = Vec::from_iter(pairs);
        let corrected = stats::holm(&Vec::from_iter(family.iter().filter_map(|pair| pair.p_value)));
        for (pair, p_holm) in family.iter_mut().filter(|pair| pair.p_value.is_some()).zip(corrected) {
            pair.p_holm = Some(p_holm);
        }
        family
    }

    pub fn add_interval(&mut self, sets: &[&SetResults]) {
        self.interval =
            stats::bootstrap(&Vec::from_iter(log_ratios(sets, self.variant, self.against, |run| run.nodes)));
    }

    pub fn undecided(&self) -> u64 {
        self.boards - self.score.counts().iter().sum::<u64>()
    }

    pub fn length_ratio(&self) -> Option<f64> {
        (self.moves[1] > 0).then(|| self.moves[0] as f64 / self.moves[1] as f64)
    }

    /// The columns after `set`, `variant` and `against`. Exact variants' lengths cannot differ,
    /// and are left out.
    pub fn fields(&self, are_exact: bool) -> Vec<String> {
        let counts = [self.boards, self.solved[0], self.solved[1], self.compared];
        let mut fields = Vec::from(counts.map(|count| count.to_string()));
        let [low, high] = [0, 1].map(|end| self.interval.map(|ends| ends[end]));
        fields.extend([self.ratio, low, high, Some(SHIFT)].map(field));
        fields
            .extend(self.score.counts().into_iter().chain([self.undecided()]).map(|count| count.to_string()));
        fields.extend(
            [self.p_value, self.p_holm, self.expanded_ratio, self.length_ratio().filter(|_| !are_exact)]
                .map(field),
        );
        fields.extend(self.length_score.counts().map(|count| or_empty((!are_exact).then_some(count))));
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limited_run_loses_only_where_its_count_already_decides() {
        let runs = |runs: &[(u32, Option<u16>, u64)]| {
            Vec::from_iter(runs.iter().map(|&(board, length, nodes)| RunResult {
                board,
                length,
                nodes,
                ..RunResult::default()
            }))
        };
        let (done, cut) = (Some(4), None);
        let theirs = runs(&[
            (1, done, 7),
            (2, done, 5),
            (3, cut, 9),
            (4, cut, 9),
            (5, done, 3),
            (6, cut, 1),
            (8, done, 1),
        ]);
        let ours = runs(&[
            (1, Some(6), 1),
            (2, done, 5),
            (3, done, 8),
            (4, done, 9),
            (5, cut, 4),
            (6, cut, 2),
            (7, done, 1),
        ]);
        let sets = [&SetResults { runs: vec![theirs, ours], ..SetResults::default() }];
        assert_eq!(
            Comparison::family(&sets, &[0, 1])[0].fields(false).join(","),
            "6,4,3,2,0.5,,,1.0,2,1,1,2,1.0,1.0,1.0,1.25,0,1,1"
        );
    }
}
