//! Which variant leads, and how it did against each rival, over the instances of all sets.

use std::cmp::Reverse;

use crate::report::comparison::{Contest, Estimated, Pair};
use crate::report::metric::Metric;
use crate::report::study::Study;
use crate::sorting::Arrange;

pub(super) struct Ranking<'a> {
    pub leader: usize,
    /// One for each other variant that is ranked, from the runner-up down.
    pub duels: Vec<Duel<'a>>,
    /// One for each variant that has rows, and cannot be ranked with the leader.
    pub outsiders: Vec<Duel<'a>>,
}

/// One rival against the leader, so that its ratios are multiples of the leader's figures.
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

        let duels = |rivals: &[usize]| {
            let duel = |&rival: &usize| {
                let pair = Pair::pooled(study, rival, leader);
                let [on_metric, on_time] =
                    [study.metric, Metric::Seconds].map(|it| pair.contest_with_interval(it));
                Duel { pair, on_metric, on_time: if pair.is_brief() { Contest::default() } else { on_time } }
            };
            let mut duels = Vec::from_iter(rivals.iter().map(duel));
            Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_metric));
            Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_time));
            duels
        };
        let (mut ranked, runner_up) = (duels(&rivals), best_of(study, &rivals));
        // The bits of numbers above 0 are in their order.
        let ratio = |duel: &Duel| {
            duel.estimated().map(|it| it.ratio).or(duel.on_metric.ratio).unwrap_or(f64::MAX).to_bits()
        };
        ranked
            .sort_by_cached_key(|duel| (Some(duel.pair.variant) != runner_up, duel.shortfall(), ratio(duel)));
        Some(Self { leader, duels: ranked, outsiders: duels(&outsiders) })
    }

    /// Of the rivals that beat the leader on time, the fastest. One that is quicker on many easy instances and far
    /// slower on the rest has not.
    pub fn faster_rival(&self) -> Option<(usize, f64)> {
        let won =
            self.duels.iter().filter(|it| it.pair.study.metric != Metric::Seconds && it.on_time.is_won());
        let ratios =
            won.filter_map(|duel| Some((duel.pair.variant, duel.on_time.ratio.filter(|&it| it < 1.0)?)));
        ratios.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Duel<'_> {
    /// How many fewer the rival finished, of the instances that both ran.
    pub fn shortfall(&self) -> usize {
        let [rival, leader] = self.pair.coverage();
        leader.saturating_sub(rival)
    }

    /// Whether the two finished the same instances, with the same figure on each.
    pub fn is_tie(&self) -> bool {
        let score = self.on_metric.score;
        score.ties > 0
            && score.ties == score.total()
            && self.pair.coverage() == [self.pair.both_finished(); 2]
    }

    /// With estimates in place of stopped runs, if there are any.
    pub fn estimated(&self) -> Option<Estimated> {
        (self.pair.study.metric == Metric::Nodes).then(|| self.pair.estimated_ratio())?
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
