//! What all plots of variants share: their styles, axes and limits.

use std::collections::BTreeSet;

use crate::experiment::results::RunResult;
use crate::lab::RunStatus;
use crate::report::average::{Average, Statistic};
use crate::report::draw::axis::{At, Scale};
use crate::report::draw::chart::{Chart, Dimension, Kind, Level, Mark, Point, Series};
use crate::report::draw::style::Style;
use crate::report::metric::Metric;
use crate::report::numbers::listed;
use crate::report::stats;
use crate::report::study::Study;
use crate::words::{counted, grouped, one_line};

/// The most plots of one kind, where there could be one for each set.
pub(super) const MOST_OF_A_KIND: usize = 6;
/// No reader can tell more lines apart.
pub(super) const MOST_SERIES: usize = 16;
const MOST_LIMITS: usize = 3;

pub(super) struct Plotter<'a> {
    pub study: &'a Study<'a>,
    /// By variant.
    pub styles: Vec<Style>,
    /// For each instance of the pool, its optimum if some variant proved it.
    pub optima: Vec<Option<u32>>,
    stops: Vec<Stop>,
}

/// A limit that has stopped some runs.
struct Stop {
    status: RunStatus,
    value: f64,
    /// Such as `node limit of 1,000`.
    name: String,
    variants: BTreeSet<usize>,
}

fn stops(study: &Study) -> Vec<Stop> {
    let mut stops: Vec<Stop> = Vec::new();
    for (set, limits) in study.results.sets.iter().filter_map(|set| Some((set, set.limits?))) {
        for (status, kind, metric, value) in [
            (RunStatus::NodeLimit, "node", Metric::Nodes, limits.nodes.map(|nodes| nodes as f64)),
            (RunStatus::TimeLimit, "time", Metric::Seconds, limits.seconds()),
            (RunStatus::MemoryLimit, "memory", Metric::Memory, Some(limits.memory as f64)),
        ] {
            let variants = study.variants().filter(|&it| set.runs[it].iter().any(|run| run.status == status));
            let Some(value) = value.filter(|_| variants.clone().next().is_some()) else { continue };
            match stops.iter_mut().find(|stop| (stop.status, stop.value) == (status, value)) {
                Some(stop) => stop.variants.extend(variants),
                None => {
                    let name = format!("{kind} limit of {}", metric.spell(value));
                    stops.push(Stop { status, value, name, variants: variants.collect() });
                }
            }
        }
    }
    stops
}

/// The variants that a plot shows, and the sentences of its caption that tell of the others.
pub(super) struct Cast {
    pub variants: Vec<usize>,
    pub remarks: String,
}

impl<'a> Plotter<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let styles =
            Style::of_names(study.results.variants.iter().map(|variant| study.or_best(&variant.name)));
        Self { study, styles, optima: study.pool.least(|run| run.optimum()), stops: stops(study) }
    }

    /// The variants that the metric ranks.
    pub fn cast(&self, metric: Metric) -> Cast {
        let study = self.study;
        let with_rows =
            study.variants().filter(|&variant| study.has_rows(variant) && !study.is_repeat(variant, metric));
        let (mut variants, unranked): (Vec<_>, Vec<_>) =
            with_rows.partition(|&variant| study.ranks(variant, metric));
        let mut remarks = String::new();
        if !unranked.is_empty() {
            let names = listed(unranked.into_iter().map(|variant| study.name(variant)));
            remarks += &format!(" Left out, for want of a fair figure for {}: {names}.", metric.noun());
        }
        let exact = Vec::from_iter(variants.iter().copied().filter(|&variant| study.is_exact(variant)));
        if let (Metric::Length, [_, _, ..]) = (metric, &exact[..]) {
            let kept = exact.iter().rev().copied().max_by_key(|&variant| study.pool.coverage(variant));
            variants.retain(|variant| !exact.contains(variant) || Some(*variant) == kept);
            remarks += " Exact variants have equal costs, so one stands for all.";
        }
        if variants.len() > MOST_SERIES {
            remarks +=
                &format!(" These are the first {MOST_SERIES} of {} variants.", grouped(variants.len()));
            variants.truncate(MOST_SERIES);
        }
        Cast { variants, remarks }
    }

    /// One series for each variant. Its label owns up to whatever flatters it on this metric.
    pub fn series(&self, cast: &Cast, metric: Metric, points: impl Fn(usize) -> Vec<Point>) -> Vec<Series> {
        let study = self.study;
        let series = |&variant: &usize| {
            let mut label = study.label(variant);
            if metric == Metric::Seconds {
                let threads = BTreeSet::from_iter(study.pool.runs(variant).map(|run| run.threads));
                if let (Some(fewest), Some(most)) = (threads.first(), threads.last())
                    && fewest != most
                {
                    label += &format!(" ({fewest}–{most} threads)");
                }
            }
            Series { label, style: self.styles[variant], points: points(variant) }
        };
        cast.variants.iter().map(series).collect()
    }

    /// The average of some runs on the report's metric. One that has no value lies in the band.
    pub fn average(&self, x_label: &str, x: f64, runs: &[&RunResult]) -> Option<Point> {
        let Study { metric, statistic, .. } = *self.study;
        let average = Average::of(statistic, metric, runs)?;
        let shifted = |ends: [f64; 2]| ends.map(|end| metric.shifted(end));
        let (y, mark, range) = match average {
            Average::Measured(value) => (metric.shifted(value).into(), Mark::Measured, None),
            Average::Estimated(value, ends) => (metric.shifted(value).into(), Mark::Estimate, Some(ends)),
            Average::Between(ends) => (metric.shifted(ends[1]).into(), Mark::Bound, Some(ends)),
            Average::AtLeast { excess, .. } => (At::Beyond(excess), Mark::Bound, None),
        };
        let known =
            stats::sorted(runs.iter().map(|run| metric.measured_or_estimated(run).unwrap_or(f64::INFINITY)));
        let quartiles = stats::quantile(&known, 0.25).zip(stats::quantile(&known, 0.75));
        let quartiles = quartiles.filter(|(_, high)| high.is_finite()).map(|ends| shifted(ends.into()));
        let (solved, value) =
            (runs.iter().filter(|run| run.is_finished()).count(), average.cell(metric).text);
        let name = format!("{x_label} {x}, {value}; solved {} of {}", grouped(solved), grouped(runs.len()));
        Some(Point { x: x.into(), y, mark, range: range.map(shifted), quartiles, name })
    }

    /// A chart of such [averages](Self::average), and its caption.
    pub fn chart_of_averages(&self, title: String, x: Dimension, series: Vec<Series>) -> (Chart, String) {
        let Study { metric, statistic, .. } = *self.study;
        let has = |is_one: fn(&Point) -> bool| series.iter().flat_map(|series| &series.points).any(is_one);
        let sentences = [
            (has(|point| point.quartiles.is_some()), " A shaded band spans the quartiles."),
            (
                has(|point| point.mark == Mark::Bound && point.range.is_some()),
                " A hollow marker is the most that the median can be, and its whisker reaches the least.",
            ),
            (
                has(|point| matches!(point.y, At::Beyond(_))),
                " In the grey band, the higher a marker, the more runs are unsolved.",
            ),
            (
                has(|point| point.mark == Mark::Estimate),
                " A marker with a dot takes estimates for stopped runs.",
            ),
        ];
        let mut caption = format!("The {} of {}.", statistic.noun(), metric.definition());
        caption.extend(sentences.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)));
        let prefix = if statistic == Statistic::Geomean { "geomean" } else { statistic.noun() };
        let mut chart = Chart::new(title, x, dimension(&format!("{prefix} "), metric), Kind::Lines, series);
        chart.levels = self.limits(metric);
        chart.band_label =
            if statistic == Statistic::Median { "half or more unsolved" } else { "some unsolved" }.into();
        (chart, caption + &self.stops_in_words())
    }

    /// The lines of the limits on a metric that stopped some run.
    pub fn limits(&self, metric: Metric) -> Vec<Level> {
        let status = match metric {
            Metric::Nodes | Metric::Expanded | Metric::Work => RunStatus::NodeLimit,
            Metric::Seconds => RunStatus::TimeLimit,
            _ => return Vec::new(),
        };
        // The axis of nodes leaves out an iteration, so a stopped run may lie below the line.
        let scope = if metric == Metric::Nodes { " in all iterations" } else { "" };
        let level =
            |stop: &Stop| Level { label: format!("{}{scope}", stop.name), value: metric.shifted(stop.value) };
        self.stops.iter().filter(|stop| stop.status == status).take(MOST_LIMITS).map(level).collect()
    }

    /// Which limit stopped which variant, unless all runs had the same ones and met only one of them.
    pub fn stops_in_words(&self) -> String {
        let is_plain = self.stops.len() < 2 && self.study.results.sources.len() < 2;
        let sentence = |stop: &Stop| {
            let names = listed(stop.variants.iter().map(|&variant| self.study.name(variant)));
            format!(" The {} stopped {names}.", stop.name)
        };
        self.stops.iter().filter(|_| !is_plain).take(2 * MOST_LIMITS).map(sentence).collect()
    }

    /// The sets that a plot of all instances covers.
    pub fn scope(&self) -> String {
        match &self.study.results.sets[..] {
            [_] => one_line(&self.study.set_name(0), 20),
            sets => counted(sets.len(), "set"),
        }
    }
}

/// The axis of a metric, on which a value lies at [`Metric::shifted`].
pub(super) fn dimension(prefix: &str, metric: Metric) -> Dimension {
    let (label, scale) = match metric {
        Metric::Nodes => ("nodes before last iteration + 1", Scale::Log),
        Metric::Expanded => ("nodes in all iterations + 1", Scale::Log),
        Metric::Generated => ("nodes generated + 1", Scale::Log),
        Metric::Work => ("expansions on all threads + 1", Scale::Log),
        Metric::Seconds => ("seconds", Scale::Log),
        Metric::Memory => ("peak bytes", Scale::Log),
        Metric::Counter(_) => (&*format!("{} + 1", metric.noun()), Scale::Log),
        Metric::Length => ("solution cost", Scale::Whole),
    };
    Dimension { shift: metric.shift(), ..Dimension::new(format!("{prefix}{label}"), scale) }
}
