//! What all plots of variants share: their styles, axes and limits.

use std::collections::BTreeSet;

use crate::lab::RunStatus;
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Dimension, Level, Point, Series};
use crate::report::draw::style::Style;
use crate::report::metric::Metric;
use crate::report::numbers::listed;
use crate::report::study::Study;
use crate::sorting::Arrange;
use crate::words::{counted, grouped, one_line};

/// The most plots of one kind, where there could be one for each set.
pub(super) const MOST_OF_A_KIND: usize = 6;
/// No reader can tell more lines apart.
const MOST_SERIES: usize = 16;
const MOST_LIMITS: usize = 3;

pub(super) struct Plotter<'a> {
    pub study: &'a Study<'a>,
    /// By variant.
    pub styles: Vec<Style>,
    /// For each instance of the pool, its optimum if some variant proved it.
    pub optima: Vec<Option<u32>>,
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
        Self { study, styles, optima: study.pool.least(|run| run.optimum()) }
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

    /// The limits on a metric that stopped some run.
    pub fn limits(&self, metric: Metric) -> Vec<Level> {
        let results = self.study.results;
        let (status, kind) = match metric {
            Metric::Nodes | Metric::Expanded | Metric::Work => (RunStatus::NodeLimit, "node"),
            Metric::Seconds => (RunStatus::TimeLimit, "time"),
            _ => return Vec::new(),
        };
        let sets =
            results.sets.iter().filter(|set| set.runs.iter().flatten().any(|run| run.status == status));
        let mut limits = Vec::from_iter(sets.filter_map(|set| match status {
            RunStatus::NodeLimit => Some(set.limits?.nodes? as f64),
            _ => set.limits?.seconds(),
        }));
        limits.arrange_by(f64::total_cmp);
        limits.dedup();
        // The axis of nodes leaves out an iteration, so a stopped run may lie below the line.
        let scope = if metric == Metric::Nodes { " in all iterations" } else { "" };
        let level = |limit| Level {
            label: format!("{kind} limit, {}{scope}", metric.spell(limit)),
            value: metric.shifted(limit),
        };
        limits.into_iter().take(MOST_LIMITS).map(level).collect()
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
    Dimension::new(format!("{prefix}{label}"), scale)
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
