//! What each option does, and the effort against a parameter.

use super::plotter::{MOST_OF_A_KIND, MOST_SERIES, Plotter};
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Mark, Point, Series};
use crate::report::draw::style::Style;
use crate::report::effects::Effect;
use crate::report::factors::Curve;
use crate::report::metric::Metric;
use crate::report::numbers::{short, with_commas};
use crate::sorting::Arrange;
use crate::words::capitalised;

/// More rows leave their labels no room.
const MOST_EFFECTS: usize = 12;

pub(super) fn effects(plotter: &Plotter, metric: Metric, effects: &[Effect]) -> Option<Figure> {
    let mut shown = Vec::from_iter(effects);
    shown.arrange_by(|a, b| b.ratio.ln().abs().total_cmp(&a.ratio.ln().abs()));
    shown.truncate(MOST_EFFECTS);
    shown.arrange_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let style = Style::of_names(["effects"])[0];
    let row = |(place, effect): (usize, &&Effect)| {
        let point = Point {
            mark: if effect.stopped > 0 { Mark::Bound } else { Mark::Measured },
            range: effect.shown_interval(),
            ..Point::new(effect.ratio, (shown.len() - place) as f64).named(short(effect.ratio))
        };
        Series { label: effect.contrast.label(), style, points: vec![point] }
    };
    let x = Dimension::new(format!("ratio of {}", metric.noun()), Scale::Log).reaching(1.0);
    let y = Dimension::new("", Scale::Linear).reaching(0.7).reaching(shown.len() as f64 + 0.5);
    let title = format!("What each option does, {}", plotter.scope());
    let mut caption = format!(
        "Each ratio is over the pairs of variants that differ in nothing else, with its 95% interval over the {}s. Left of 1, it saves.",
        plotter.study.noun()
    );
    if effects.len() > shown.len() {
        caption += &format!(" These are the {MOST_EFFECTS} strongest of {}.", effects.len());
    }
    let series = shown.iter().enumerate().map(row).collect();
    Figure::new("effects", "", caption, Chart::new(title, x, y, Kind::Ratios, series))
}

/// A line for each set and for each choice of the other options.
pub(super) fn by_parameter(plotter: &Plotter, all: &[(String, Vec<Curve>)]) -> Vec<Figure> {
    let (study, metric) = (plotter.study, plotter.study.metric);
    let sets = &study.results.sets;
    let figure = |(factor, curves): &(String, Vec<Curve>)| {
        let line = |(curve, set): (&Curve, usize)| {
            let ranked = curve.iter().filter(|&&(_, variant)| study.ranks(variant, metric));
            let points = ranked.filter_map(|&(x, variant)| {
                plotter.average(factor, x, &Vec::from_iter(&sets[set].runs[variant]))
            });
            let &(last, variant) = curve.last()?;
            let family = study.name(variant).replace(&format!("{factor}={last}"), factor);
            let family = family
                .strip_suffix(&format!("-{last}"))
                .map_or(family.clone(), |stem| format!("{stem}-{factor}"));
            let label =
                with_commas([&family, &if sets.len() > 1 { study.set_name(set) } else { String::new() }]);
            Some((label, Vec::from_iter(points))).filter(|(_, points)| points.len() > 1)
        };
        let lines =
            curves.iter().flat_map(|curve| (0..sets.len()).map(move |set| (curve, set))).filter_map(line);
        let mut lines = Vec::from_iter(lines.take(MOST_SERIES + 1));
        let remark =
            lines.drain(lines.len().min(MOST_SERIES)..).next().map(|_| " Only the first lines are drawn.");
        let styles = Style::of_names(lines.iter().map(|(label, _)| label.as_str()));
        let series =
            lines.into_iter().zip(styles).map(|((label, points), style)| Series { label, style, points });
        let values = || curves.iter().flatten().map(|&(value, _)| value);
        let [least, most] = [f64::min, f64::max].map(|pick| values().reduce(pick).unwrap_or(0.0));
        let scale = match () {
            () if least > 0.0 && most >= 50.0 * least => Scale::Log,
            () if values().all(|value| value.fract() == 0.0) => Scale::Whole,
            () => Scale::Linear,
        };
        let title = format!("{} against {factor}", capitalised(metric.noun()));
        let (chart, caption) =
            plotter.chart_of_averages(title, Dimension::new(factor, scale), series.collect());
        Figure::new(
            &format!("{}-by", metric.file_name()),
            factor,
            caption + remark.unwrap_or_default(),
            chart,
        )
    };
    all.iter().filter_map(figure).take(MOST_OF_A_KIND).collect()
}
