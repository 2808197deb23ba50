//! The results, and the choices that every table and plot of a report shares.

use std::collections::{BTreeMap, HashSet};

use super::average::{Average, Statistic};
use super::draw::table::Cell;
use super::metric::Metric;
use super::pool::Pool;
use crate::Result;
use crate::error::refuse;
use crate::experiment::results::{Results, RunResult, SetResults, VariantResults};
use crate::sorting::Arrange;
use crate::words::{as_text, counted, one_line};

const LONGEST_LABEL: usize = 40;

pub(super) struct Study<'a> {
    pub results: &'a Results,
    /// The runs of all sets together.
    pub pool: Pool<'a>,
    pub baseline: usize,
    pub metric: Metric,
    /// Whether the user named it.
    pub is_metric_chosen: bool,
    pub statistic: Statistic,
    /// For each variant, the metrics that its rows have.
    metrics: Vec<Vec<Metric>>,
    /// Each `V` for which `V+threads=1` has rows.
    single_threaded: HashSet<&'a str>,
}

/// The sets that have the same rules.
pub(super) struct Kin {
    /// Empty unless other sets have others.
    pub rules: String,
    pub sets: Vec<usize>,
}

/// A measure of a set, such as its side.
pub(super) type Measure = fn(&SetResults) -> Option<u64>;

/// Places of sets, by their value of a measure.
pub(super) type SetsBy = BTreeMap<u64, Vec<usize>>;

impl Kin {
    /// Its sets by `x`, for each value of `fixed` at which they differ in `x`.
    pub fn families(&self, study: &Study, fixed: Measure, x: Measure) -> BTreeMap<Option<u64>, SetsBy> {
        let mut families: BTreeMap<Option<u64>, SetsBy> = BTreeMap::new();
        for &place in &self.sets {
            let set = &study.results.sets[place];
            if let Some(x) = x(set) {
                families.entry(fixed(set)).or_default().entry(x).or_default().push(place);
            }
        }
        families.retain(|_, sets_by_x| sets_by_x.len() > 1);
        families
    }
}

impl<'a> Study<'a> {
    /// Without a `metric` it takes the first of nodes, expansions and time that every variant has.
    pub fn new(
        results: &'a Results,
        baseline: usize,
        metric: Option<Metric>,
        statistic: Statistic,
    ) -> Result<Self> {
        let metrics_of = |variant| {
            let has = |metric: &Metric| results.runs_of(variant).any(|run| metric.value(run).is_some());
            Metric::ALL.into_iter().chain(metric).filter(has).collect()
        };
        let mut study = Self {
            results,
            pool: Pool::new(results, 0..results.sets.len()),
            baseline,
            metric: Metric::Nodes,
            is_metric_chosen: metric.is_some(),
            statistic,
            metrics: (0..results.variants.len()).map(metrics_of).collect(),
            single_threaded: HashSet::new(),
        };
        let with_rows = study.variants().filter(|&variant| study.has_rows(variant));
        let singles =
            with_rows.filter_map(|variant| study.fixed_threads(variant)).filter(|&(_, threads)| threads == 1);
        study.single_threaded = singles.map(|(search, _)| search).collect();
        study.metric = metric.unwrap_or_else(|| study.default_metric());
        if study.pool.instances > 0 && !study.variants().any(|variant| study.ranks(variant, study.metric)) {
            let who = if study.metric == Metric::Nodes { "exact variant" } else { "run" };
            refuse!("no {who} here has the metric `{}`, {}", study.metric.name(), study.metric.definition());
        }
        Ok(study)
    }

    fn default_metric(&self) -> Metric {
        // A variant that only ever failed has no counts, and should not cost the others theirs.
        let has_worked =
            |&variant: &usize| self.pool.runs(variant).any(|run| run.is_finished() || run.is_stopped());
        let working = Vec::from_iter(self.variants().filter(has_worked));
        let suits = |&metric: &Metric| {
            working.iter().all(|&variant| self.has(variant, metric))
                && working.iter().any(|&variant| self.ranks(variant, metric))
                && (!working.contains(&self.baseline) || self.ranks(self.baseline, metric))
        };
        // Nodes leave out the last iteration, in which another algorithm may do most of its work.
        let spelling = |variant: usize| &self.results.variants[variant].spelling;
        let share_bounds =
            working.windows(2).all(|pair| spelling(pair[0]).shares_bounds_with(spelling(pair[1])));
        match share_bounds.then_some(Metric::Nodes).into_iter().chain([Metric::Expanded]).find(suits) {
            Some(metric) => metric,
            None if self.pool.instances == 0 => Metric::Nodes,
            None => Metric::Seconds,
        }
    }

    pub fn variants(&self) -> std::ops::Range<usize> {
        0..self.results.variants.len()
    }

    /// The sets by their rules, since no line should join unlike puzzles. The largest kin is first.
    pub fn kins(&self) -> Vec<Kin> {
        let mut by_rules: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (place, set) in self.results.sets.iter().enumerate() {
            by_rules.entry(set.rules()).or_default().push(place);
        }
        let is_mixed = by_rules.len() > 1;
        let kin = |(rules, sets)| Kin { rules: if is_mixed { rules } else { String::new() }, sets };
        let mut kins = Vec::from_iter(by_rules.into_iter().map(kin));
        kins.arrange(|kin| kin.sets.len());
        kins.reverse();
        kins
    }

    /// Estimates are of nodes, so under another metric they need a study of their own.
    pub fn of_hidden_estimates(&self) -> Option<Self> {
        let is_estimated = |&variant: &usize| self.pool.runs(variant).any(|run| run.estimate.is_some());
        let estimated = self.variants().filter(|_| self.metric != Metric::Nodes).find(is_estimated)?;
        let baseline = if self.ranks(self.baseline, Metric::Nodes) { self.baseline } else { estimated };
        Self::new(self.results, baseline, Some(Metric::Nodes), self.statistic).ok()
    }

    /// Its label, or else its spelling with `best` for the domain's best.
    fn whole_name(&self, variant: usize) -> String {
        let VariantResults { name, label, spelling, origin, .. } = &self.results.variants[variant];
        // A name that joining has added stays.
        let from_joining = name.strip_prefix(&origin.1).unwrap_or_default();
        label.clone().unwrap_or_else(|| {
            format!("{}{}{from_joining}", self.or_best(&spelling.search), spelling.ending())
        })
    }

    /// The name as a sentence has it.
    pub fn name(&self, variant: usize) -> String {
        one_line(&self.whole_name(variant), 80)
    }

    /// The name as a legend or a table has room for it, with a mark if it is not exact. A long one loses
    /// its middle, since variants differ at their ends.
    pub fn label(&self, variant: usize) -> String {
        const START: usize = 10;
        const END: usize = LONGEST_LABEL - START - 1;
        let mut characters = Vec::from_iter(self.whole_name(variant).chars());
        if characters.len() > LONGEST_LABEL {
            characters.splice(START..characters.len() - END, ['…']);
        }
        one_line(&String::from_iter(characters), LONGEST_LABEL)
            + if self.is_exact(variant) { "" } else { " (not exact)" }
    }

    /// A short name says more than `best` does, so it stays.
    pub fn or_best<'n>(&self, name: &'n str) -> &'n str {
        if name == self.results.domain.best && name.len() > LONGEST_LABEL { "best" } else { name }
    }

    /// Says what `best` stands for, if a label uses it.
    pub fn note_on_best(&self) -> Option<String> {
        let best = &self.results.domain.best;
        let search = |variant| {
            self.fixed_threads(variant).map_or(&*self.results.variants[variant].name, |(search, _)| search)
        };
        let is_used = self.or_best(best) != best && self.variants().any(|variant| search(variant) == best);
        is_used.then(|| format!("best is {best}."))
    }

    pub fn set_name(&self, set: usize) -> String {
        let set = &self.results.sets[set];
        one_line(set.label.as_ref().unwrap_or(&set.name), 40)
    }

    pub fn is_exact(&self, variant: usize) -> bool {
        self.results.variants[variant].is_exact
    }

    pub fn has_rows(&self, variant: usize) -> bool {
        !self.pool.of(variant).is_empty()
    }

    pub fn has(&self, variant: usize, metric: Metric) -> bool {
        self.metrics[variant].contains(&metric)
    }

    /// Whether it is fair to rank the variant by the metric. A search that is not exact does most
    /// of its work in its last iteration, which nodes leave out.
    pub fn ranks(&self, variant: usize, metric: Metric) -> bool {
        self.has(variant, metric)
            && match metric {
                Metric::Nodes => self.is_exact(variant),
                Metric::Memory => {
                    !self.is_program(variant) || self.variants().all(|other| self.is_program(other))
                }
                _ => true,
            }
    }

    /// The memory of another program is its whole process, and ours only what the search counts.
    pub fn is_program(&self, variant: usize) -> bool {
        !self.results.variants[variant].facts.files.is_empty()
    }

    /// The report's metric if it ranks both variants, or else the nearest one that does.
    pub fn metric_between(&self, variant: usize, against: usize) -> Metric {
        let ranks_both = |&metric: &Metric| self.ranks(variant, metric) && self.ranks(against, metric);
        [self.metric, Metric::Expanded].into_iter().find(ranks_both).unwrap_or(Metric::Seconds)
    }

    /// The `V` and the `N` of a variant spelled `V+threads=N`.
    pub fn fixed_threads(&self, variant: usize) -> Option<(&'a str, u32)> {
        let VariantResults { name, spelling, origin, .. } = &self.results.variants[variant];
        let threads = spelling.threads.filter(|_| spelling.retired.is_none() && *name == origin.1);
        Some((&spelling.search, threads?))
    }

    /// Whether the variant is another on more threads, and threads have no bearing on the metric.
    pub fn is_repeat(&self, variant: usize, metric: Metric) -> bool {
        let threads_matter = matches!(metric, Metric::Work | Metric::Seconds | Metric::Memory);
        let has_single = |search| self.single_threaded.contains(search);
        !threads_matter
            && self.fixed_threads(variant).is_some_and(|(search, threads)| threads > 1 && has_single(search))
    }

    /// Whether only the way in which its heuristic is written keeps one of the two off lanes.
    pub fn differ_by_lanes(&self, pair: [usize; 2]) -> bool {
        let [ours, theirs] = pair.map(|side| &self.results.variants[side]);
        let suits =
            |side: usize| self.results.variants[side].spelling.suits_lanes() && !self.is_program(side);
        ours.facts.has_lanes != theirs.facts.has_lanes && pair.into_iter().all(suits)
    }

    /// Tells whether two runs of these variants can be compared on a metric. Times are compared
    /// only on equal thread counts, unless the count is part of a variant.
    pub fn comparable(
        &self,
        metric: Metric,
        pair: [usize; 2],
    ) -> impl Fn(&RunResult, &RunResult) -> bool + Copy + use<> {
        let any_threads =
            metric != Metric::Seconds || pair.iter().any(|&side| self.fixed_threads(side).is_some());
        let is_alike = match metric {
            Metric::Memory => self.is_program(pair[0]) == self.is_program(pair[1]),
            Metric::Seconds => !self.differ_by_lanes(pair),
            _ => true,
        };
        move |ours, theirs| is_alike && (any_threads || ours.threads == theirs.threads)
    }

    /// The average of one variant on one set, as a table has it.
    pub fn average(&self, set: usize, variant: usize) -> Cell {
        let runs = Vec::from_iter(&self.results.sets[set].runs[variant]);
        let average =
            Average::of(self.statistic, self.metric, &runs).filter(|_| self.ranks(variant, self.metric));
        average.map_or(Cell::text(Cell::UNKNOWN), |average| average.cell(self.metric))
    }

    /// What one instance is called.
    pub fn noun(&self) -> &'a str {
        &self.results.domain.noun
    }

    /// `1 board`, `2 boards`.
    pub fn instances(&self, count: impl ToString) -> String {
        counted(count, self.noun())
    }

    /// Names the instance of a run in a set.
    pub fn instance_name(&self, set: u32, run: &RunResult) -> String {
        format!("{}, {} {}", self.set_name(set as usize), self.noun(), run.board)
    }
}

/// The first fields of a row.
pub(super) fn names(study: &Study, set: usize, variants: &[usize]) -> Vec<String> {
    let variants = variants.iter().map(|&variant| &study.results.variants[variant].name);
    [&study.results.sets[set].name].into_iter().chain(variants).map(|name| as_text(name).into()).collect()
}
