//! What each option or parameter does to the effort: the rows of `effects.csv`.

use super::comparison::FEWEST_FOR_INTERVAL;
use super::factors::Contrast;
use super::metric::Metric;
use super::numbers::field;
use super::pool::Pool;
use super::stats;
use super::study::{Study, names};
use crate::experiment::folder::rows::csv_text;
use crate::words::as_text;

const COLUMNS: &str = "set,factor,level,against,count,pairs,ratio,low,high,boards,stopped,with\n";
const COUNTS: [Metric; 3] = [Metric::Nodes, Metric::Expanded, Metric::Seconds];

/// A contrast on one metric. Its pairs share their instances and are not independent, so they are averaged
/// within each instance first.
pub(super) struct Effect<'a> {
    pub contrast: &'a Contrast,
    /// The pairs of variants that could be compared on some instance.
    pub pairs: usize,
    pub instances: usize,
    /// The pairs of runs that are left out, since one did not finish.
    pub stopped: usize,
    pub ratio: f64,
    interval: Option<[f64; 2]>,
}

impl<'a> Effect<'a> {
    pub fn of(study: &Study, pool: &Pool, contrast: &'a Contrast, metric: Metric) -> Option<Self> {
        let (mut sums, mut pairs, mut stopped) = (vec![(0.0, 0.0); pool.instances], 0, 0);
        for &pair in contrast.pairs.iter().filter(|pair| pair.iter().all(|&side| study.ranks(side, metric))) {
            let (comparable, mut is_used) = (study.comparable(metric, pair), false);
            for [ours, theirs] in pool.paired(pair[0], pair[1]).filter(|[a, b]| comparable(a.run, b.run)) {
                let Some((value, base)) = metric.measured(ours.run).zip(metric.measured(theirs.run)) else {
                    stopped += 1;
                    continue;
                };
                let (sum, count) = &mut sums[ours.place as usize];
                (*sum, *count) = (*sum + (metric.shifted(value) / metric.shifted(base)).ln(), *count + 1.0);
                is_used = true;
            }
            pairs += usize::from(is_used);
        }
        let logs = Vec::from_iter(
            sums.into_iter().filter(|&(_, count)| count > 0.0).map(|(sum, count)| sum / count),
        );
        let ratio = stats::mean(logs.iter().copied())?.exp();
        Some(Self {
            contrast,
            pairs,
            instances: logs.len(),
            stopped,
            ratio,
            interval: stats::interval(&logs),
        })
    }

    /// The interval, if it rests on enough instances.
    pub fn shown_interval(&self) -> Option<[f64; 2]> {
        self.interval.filter(|_| self.instances as u64 >= FEWEST_FOR_INTERVAL)
    }
}

/// The effects over all sets, and the metric that they are on. Where some option changes no node before the last
/// iteration, as `+order` does not, only all iterations show what it does.
pub(super) fn pooled<'a>(study: &Study, contrasts: &'a [Contrast]) -> (Metric, Vec<Effect<'a>>) {
    let on = |metric| {
        let options = contrasts.iter().filter(|contrast| contrast.factor != "threads");
        (metric, Vec::from_iter(options.filter_map(|it| Effect::of(study, &study.pool, it, metric))))
    };
    let (metric, effects) = on(study.metric);
    let hides_one = effects.iter().any(|effect| effect.ratio == 1.0 && effect.contrast.level == "on");
    if metric == Metric::Nodes && !study.is_metric_chosen && hides_one {
        on(Metric::Expanded)
    } else {
        (metric, effects)
    }
}

pub(super) fn csv(study: &Study, contrasts: &[Contrast]) -> Vec<u8> {
    let mut text = Vec::from(COLUMNS);
    for set in 0..study.results.sets.len() {
        let pool = &Pool::new(study.results, [set]);
        let row = |(contrast, metric): (&Contrast, Metric)| {
            let Effect { pairs, instances, stopped, ratio, interval, .. } =
                Effect::of(study, pool, contrast, metric)?;
            let mut row = names(study, set, &[]);
            // A level may be a number below 0, which is no formula.
            let cell =
                |text: &String| if text.parse::<f64>().is_ok() { text.clone() } else { as_text(text).into() };
            row.extend([&contrast.factor, &contrast.level, &contrast.against].map(cell));
            row.extend([metric.name().into(), pairs.to_string()]);
            row.extend(
                [Some(ratio), interval.map(|[low, _]| low), interval.map(|[_, high]| high)].map(field),
            );
            row.extend([instances.to_string(), stopped.to_string(), contrast.with.join(" ")]);
            Some(row)
        };
        let wanted = contrasts.iter().flat_map(|contrast| COUNTS.map(|metric| (contrast, metric)));
        text.extend(csv_text(wanted.filter_map(row)));
    }
    text
}
