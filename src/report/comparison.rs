//! Two variants on the same instances: a row of `comparison.csv`.

use std::cmp::Ordering;

use super::metric::{Metric, are_brief};
use super::numbers::field;
use super::pool::Pool;
use super::stats;
use super::study::Study;
use crate::experiment::folder::rows::or_empty;
use crate::experiment::results::RunResult;

pub(super) const COLUMNS: &str = "set,variant,against,boards,solved,against_solved,compared,\
    node_ratio,ratio_low,ratio_high,shift,wins,ties,losses,undecided,p_value,p_holm,\
    expanded_ratio,length_ratio,shorter,same_length,longer,estimated_node_ratio,\
    time_compared,time_ratio,time_low,time_high,time_wins,time_ties,time_losses,time_p_value,time_p_holm,\
    metric,metric_compared,metric_ratio,metric_low,metric_high,metric_wins,metric_ties,metric_losses,\
    metric_p_value,metric_p_holm,boards_needed";

/// With fewer instances, an interval rests too much on their ratios being log-normal.
pub(super) const FEWEST_FOR_INTERVAL: u64 = 10;
const SIGNIFICANT: f64 = 0.05;

/// On how many instances the variant had less, as much and more.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
}

impl Score {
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

    pub fn total(self) -> u64 {
        self.wins + self.ties + self.losses
    }
}

/// Two variants, and the runs to compare them on.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub study: &'a Study<'a>,
    pub pool: &'a Pool<'a>,
    pub variant: usize,
    pub against: usize,
}

/// How the variant did against the other on one metric. Less wins.
#[derive(Clone, Default)]
pub(super) struct Contest {
    /// False if either variant lacks the metric.
    pub is_held: bool,
    /// The instances on which both have a measurement, and the geometric mean of their ratios.
    pub compared: u64,
    pub ratio: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub score: Score,
    p_value: Option<f64>,
    pub p_holm: Option<f64>,
}

impl<'a> Pair<'a> {
    /// Over all sets.
    pub fn pooled(study: &'a Study, variant: usize, against: usize) -> Self {
        Self { study, pool: &study.pool, variant, against }
    }

    /// The two runs on each instance that both ran.
    pub fn runs(self) -> impl Iterator<Item = [&'a RunResult; 2]> + Clone {
        self.pool.paired(self.variant, self.against).map(|sides| sides.map(|side| side.run))
    }

    /// How many of those instances each side finished.
    pub fn coverage(self) -> [usize; 2] {
        [0, 1].map(|side| self.runs().filter(|runs| runs[side].is_finished()).count())
    }

    pub fn both_finished(self) -> usize {
        self.runs().filter(|runs| runs.iter().all(|run| run.is_finished())).count()
    }

    fn comparable_runs(self, metric: Metric) -> impl Iterator<Item = [&'a RunResult; 2]> {
        let comparable = self.study.comparable(metric, [self.variant, self.against]);
        self.runs().filter(move |[ours, theirs]| comparable(ours, theirs))
    }

    /// Both sides' values wherever both measured the metric.
    pub fn values(self, metric: Metric) -> impl Iterator<Item = [f64; 2]> {
        self.comparable_runs(metric)
            .filter_map(move |[ours, theirs]| Some([metric.measured(ours)?, metric.measured(theirs)?]))
    }

    fn log_ratios(self, metric: Metric) -> impl Iterator<Item = f64> {
        self.values(metric).map(move |[ours, theirs]| (metric.shifted(ours) / metric.shifted(theirs)).ln())
    }

    pub fn ratio(self, metric: Metric) -> Option<f64> {
        stats::mean(self.log_ratios(metric)).map(f64::exp)
    }

    /// The total cost of the variant's solutions as a multiple of the other's.
    pub fn cost_ratio(self) -> Option<f64> {
        stats::ratio_of_totals(self.values(Metric::Length))
    }

    /// Everything but the interval, and the correction, which needs a family.
    pub fn contest(self, metric: Metric) -> Contest {
        let mut score = Score::default();
        for [ours, theirs] in self.comparable_runs(metric) {
            if let Some(order) = metric.read(ours).compare(metric.read(theirs)) {
                score.add(order);
            }
        }
        Contest {
            is_held: self.study.has(self.variant, metric) && self.study.has(self.against, metric),
            compared: self.values(metric).count() as u64,
            ratio: self.ratio(metric),
            interval: None,
            score,
            p_value: (score.total() > 0).then(|| stats::sign_test(score.wins, score.losses)),
            p_holm: None,
        }
    }

    pub fn interval(self, metric: Metric) -> Option<[f64; 2]> {
        stats::interval(&Vec::from_iter(self.log_ratios(metric)))
    }

    /// About how many instances would bring the ratio's interval within 5%, if as many of them finish.
    pub fn instances_needed(self, metric: Metric) -> Option<u64> {
        let logs = Vec::from_iter(self.log_ratios(metric));
        Some(
            stats::sample_needed(&logs)?
                .saturating_mul(self.runs().count() as u64)
                .div_ceil(logs.len() as u64),
        )
    }

    /// Whether both sides' times are too rough to compare.
    pub fn is_brief(self) -> bool {
        let both_finished = || self.runs().filter(|runs| runs.iter().all(|run| run.is_finished()));
        [0, 1].into_iter().all(|side| are_brief(both_finished().map(|runs| runs[side])))
    }

    pub fn contest_with_interval(self, metric: Metric) -> Contest {
        Contest { interval: self.interval(metric), ..self.contest(metric) }
    }

    /// The ratio of nodes with estimates in place of stopped runs, if it takes in any.
    pub fn estimated_ratio(self) -> Option<Estimated> {
        let nodes = |run| Some(Metric::Nodes.shifted(Metric::Nodes.measured_or_estimated(run)?));
        let ratios = self.runs().filter_map(|[ours, theirs]| Some(nodes(ours)? / nodes(theirs)?));
        let compared = ratios.clone().count();
        if compared == self.values(Metric::Nodes).count() {
            return None;
        }
        Some(Estimated { compared, ratio: stats::geometric_mean(ratios)? })
    }
}

impl Contest {
    /// Applies Holm's correction to a family of contests.
    pub fn correct<'a>(family: impl Iterator<Item = &'a mut Self>) {
        let tested = Vec::from_iter(family.filter(|contest| contest.p_value.is_some()));
        let corrected = stats::holm(&Vec::from_iter(tested.iter().filter_map(|contest| contest.p_value)));
        for (contest, p_holm) in tested.into_iter().zip(corrected) {
            contest.p_holm = Some(p_holm);
        }
    }

    /// Whether the variant won, by the corrected sign test.
    pub fn is_won(&self) -> bool {
        self.score.wins > self.score.losses && self.p_holm.is_some_and(|p| p < SIGNIFICANT)
    }

    pub fn is_lost(&self) -> bool {
        self.score.wins < self.score.losses && self.p_holm.is_some_and(|p| p < SIGNIFICANT)
    }

    /// The interval, if it rests on enough instances.
    pub fn shown_interval(&self) -> Option<[f64; 2]> {
        self.interval.filter(|_| self.compared >= FEWEST_FOR_INTERVAL)
    }

    pub fn ratio_fields(&self) -> [String; 3] {
        [self.ratio, self.interval.map(|[low, _]| low), self.interval.map(|[_, high]| high)].map(field)
    }

    fn count_field(&self, count: u64) -> String {
        or_empty(self.is_held.then_some(count))
    }

    fn fields(&self) -> Vec<String> {
        let mut fields = vec![self.count_field(self.compared)];
        fields.extend(self.ratio_fields());
        fields.extend(self.score.counts().map(|count| self.count_field(count)));
        fields.extend([self.p_value, self.p_holm].map(field));
        fields
    }
}

#[derive(Clone, Copy)]
pub(super) struct Estimated {
    pub compared: usize,
    pub ratio: f64,
}

pub(super) struct Comparison {
    pub variant: usize,
    pub against: usize,
    /// The instances that both ran, how many each of them solved, and how many both finished.
    pub boards: u64,
    solved: [u64; 2],
    compared: u64,
    nodes: Contest,
    pub time: Contest,
    /// On the report's metric.
    pub chosen: Contest,
    pub estimated: Option<Estimated>,
    expanded_ratio: Option<f64>,
    /// Exact variants' costs cannot differ, and are left out.
    cost_ratio: Option<f64>,
    cost_score: Option<Score>,
    instances_needed: Option<u64>,
    /// Whether its times are too rough for a table.
    pub is_brief: bool,
}

impl Comparison {
    pub fn new(pair: Pair) -> Self {
        let Pair { study, variant, against, .. } = pair;
        let (nodes, time) =
            (pair.contest_with_interval(Metric::Nodes), pair.contest_with_interval(Metric::Seconds));
        let chosen = match study.metric {
            Metric::Nodes => nodes.clone(),
            Metric::Seconds => time.clone(),
            metric => pair.contest_with_interval(metric),
        };
        let costs_may_differ = !(study.is_exact(variant) && study.is_exact(against));
        Self {
            variant,
            against,
            boards: pair.runs().count() as u64,
            solved: [0, 1].map(|side| pair.runs().filter(|runs| runs[side].is_solved()).count() as u64),
            compared: pair.both_finished() as u64,
            nodes,
            time,
            chosen,
            instances_needed: pair.instances_needed(study.metric_between(variant, against)),
            is_brief: pair.is_brief(),
            estimated: pair.estimated_ratio(),
            expanded_ratio: pair.ratio(Metric::Expanded),
            cost_ratio: costs_may_differ.then(|| pair.cost_ratio()).flatten(),
            cost_score: costs_may_differ.then(|| pair.contest(Metric::Length).score),
        }
    }

    /// Corrects the p-values of each metric as one family.
    pub fn correct(family: &mut [Self]) {
        Contest::correct(family.iter_mut().map(|pair| &mut pair.nodes));
        Contest::correct(family.iter_mut().map(|pair| &mut pair.time));
        Contest::correct(family.iter_mut().map(|pair| &mut pair.chosen));
    }

    /// The columns after `set`, `variant` and `against`.
    pub fn fields(&self, metric: Metric) -> Vec<String> {
        let nodes = &self.nodes;
        let counts = [self.boards, self.solved[0], self.solved[1], self.compared];
        let mut fields = Vec::from(counts.map(|count| count.to_string()));
        fields.extend(nodes.ratio_fields());
        fields.push(field(Some(Metric::Nodes.shift())));
        fields.extend(nodes.score.counts().map(|count| nodes.count_field(count)));
        fields.push(nodes.count_field(self.boards - nodes.score.total()));
        fields.extend([nodes.p_value, nodes.p_holm, self.expanded_ratio, self.cost_ratio].map(field));
        fields
            .extend([0, 1, 2].map(|outcome| or_empty(self.cost_score.map(|score| score.counts()[outcome]))));
        fields.push(field(self.estimated.map(|estimated| estimated.ratio)));
        fields.extend(self.time.fields());
        fields.push(metric.name().into());
        fields.extend(self.chosen.fields());
        fields.push(or_empty(self.instances_needed));
        fields
    }
}
