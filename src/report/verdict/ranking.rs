//! Which variant leads, and how it did against each rival, over the instances of all sets.

use std::cmp::Reverse;

use crate::report::comparison::{Contest, Pair};
use crate::report::metric::Metric;
use crate::report::study::Study;
use crate::sorting::Arrange;

pub(super) struct Ranking<'a> {
    pub leader: usize,
    pub runner_up: Option<usize>,
    /// One for each other variant that is ranked.
    pub duels: Vec<Duel<'a>>,
    /// The variants that have rows, and cannot be ranked with the leader.
    pub outsiders: Vec<usize>,
}

/// The leader against one rival.
pub(super) struct Duel<'a> {
    pub pair: Pair<'a>,
    pub on_metric: Contest,
    pub on_time: Contest,
}

impl<'a> Ranking<'a> {
    /// None if there are no rows.
    pub fn new(study: &'a Study) -> Option<Self> {
        let (mut rivals, outsiders) = ranked_and_unranked(study);
        let leader = best_of(study, &rivals)?;
        rivals.retain(|&variant| variant != leader);

        let duel = |&rival: &usize| {
            let pair = Pair::pooled(study, leader, rival);
            Duel { pair, on_metric: pair.contest(study.metric), on_time: pair.contest(Metric::Seconds) }
        };
        let mut duels = Vec::from_iter(rivals.iter().map(duel));
        Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_metric));
        Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_time));
        Some(Self { leader, runner_up: best_of(study, &rivals), duels, outsiders })
    }

    /// Whether the leader beat every rival in the sign test.
    pub fn has_winner(&self) -> bool {
        self.duels.iter().all(|duel| duel.on_metric.is_won())
    }

    /// The rivals that solved the same instances as the leader, with the same figure on each.
    pub fn equals(&self) -> impl Iterator<Item = usize> {
        let is_tie = |Duel { pair, on_metric, .. }: &&Duel| {
            let [ours, theirs] = pair.coverage();
            ours == theirs && on_metric.score.ties > 0 && on_metric.score.ties == on_metric.score.total()
        };
        self.duels.iter().filter(is_tie).map(|duel| duel.pair.against)
    }

    /// Of the rivals that beat the leader on time, the fastest.
    pub fn faster_rival(&self) -> Option<usize> {
        let lost = self.duels.iter().filter(|duel| duel.is_lost_on_time());
        lost.max_by(|a, b| a.slowdown().total_cmp(&b.slowdown())).map(|duel| duel.pair.against)
    }
}

impl Duel<'_> {
    /// The leader's time as a multiple of the rival's.
    fn slowdown(&self) -> f64 {
        self.on_time.ratio.unwrap_or(1.0)
    }

    /// A rival that is quicker on many easy instances and far slower on the rest has not won.
    fn is_lost_on_time(&self) -> bool {
        self.pair.study.metric != Metric::Seconds && self.on_time.is_lost() && self.slowdown() > 1.0
    }
}

/// A variant that is not exact does an easier job, so on effort it is not ranked with exact ones.
fn ranked_and_unranked(study: &Study) -> (Vec<usize>, Vec<usize>) {
    let metric = study.metric;
    let has_exact = study.variants().any(|variant| study.is_exact(variant) && study.ranks(variant, metric));
    let must_be_exact = has_exact && metric != Metric::Length;
    let takes_part = |&variant: &usize| study.has_rows(variant) && !study.is_repeat(variant, metric);
    let is_ranked =
        |&variant: &usize| study.ranks(variant, metric) && (study.is_exact(variant) || !must_be_exact);
    study.variants().filter(takes_part).partition(is_ranked)
}

/// Each variant in turn challenges the best so far, which finds the one that [`is_better`] than all
/// others if there is one.
fn best_of(study: &Study, variants: &[usize]) -> Option<usize> {
    let mut variants = variants.to_vec();
    // A variant with few rows so far must not lead merely because it comes first.
    variants.arrange(|&variant| Reverse(study.pool.coverage(variant)));
    let better =
        |best, challenger| if is_better(Pair::pooled(study, challenger, best)) { challenger } else { best };
    variants.into_iter().reduce(better)
}

/// The better variant finished more of the instances that both ran, or else has less of the metric.
fn is_better(pair: Pair) -> bool {
    let [ours, theirs] = pair.coverage();
    if ours != theirs {
        return ours > theirs;
    }
    pair.ratio(pair.study.metric).is_some_and(|ratio| ratio < 1.0)
}
