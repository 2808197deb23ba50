//! The cost of solutions against the effort of finding them, where some variant is not exact.

use super::plotter::{Cast, Plotter, dimension};
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Point};
use crate::report::metric::Metric;
use crate::report::numbers::listed;
use crate::report::stats;

pub(super) fn all(plotter: &Plotter) -> Vec<Figure> {
    let study = plotter.study;
    if study.variants().all(|variant| study.is_exact(variant)) {
        return Vec::new();
    }
    let cheapest = study.pool.least(|run| run.cost);
    [Metric::Expanded, Metric::Seconds]
        .into_iter()
        .filter_map(|metric| figure(plotter, metric, &cheapest))
        .collect()
}

/// Every point rests on the same instances: those that all the plotted variants solved. A variant
/// that solved few would leave few, so it is left out.
fn figure(plotter: &Plotter, metric: Metric, cheapest: &[Option<u32>]) -> Option<Figure> {
    let (study, pool) = (plotter.study, &plotter.study.pool);
    let Cast { variants, mut remarks } = plotter.cast(metric);
    let most = variants.iter().map(|&variant| pool.coverage(variant)).max()?;
    let (variants, weak): (Vec<_>, Vec<_>) =
        variants.into_iter().partition(|&variant| 2 * pool.coverage(variant) >= most);
    if !weak.is_empty() {
        let names = listed(weak.into_iter().map(|variant| study.name(variant)));
        remarks += &format!(" Left out, having solved under half as many as another: {names}.");
    }
    let is_solved = |variant, place| pool.run(variant, place).is_some_and(|run| run.is_solved());
    let places = 0..pool.instances as u32;
    let common =
        Vec::from_iter(places.filter(|&place| variants.iter().all(|&variant| is_solved(variant, place))));

    let point = |variant: usize| {
        let runs = || {
            common.iter().filter_map(|&place| Some((pool.run(variant, place)?, cheapest[place as usize]?)))
        };
        let effort = study.statistic.of(metric, runs().filter_map(|(run, _)| metric.measured(run)))?;
        let costs = runs().filter_map(|(run, cheapest)| Some([run.cost?, cheapest].map(f64::from)));
        let ratio = stats::ratio_of_totals(costs)?;
        let name = format!("{ratio:.3} for {}", metric.spell(effort));
        Some(Point::new(metric.shifted(effort), ratio).named(name))
    };
    let cast = Cast { variants, remarks };
    let series = plotter.series(&cast, metric, |variant| Vec::from_iter(point(variant)));
    let are_proved = common.iter().all(|&place| plotter.optima[place as usize].is_some());
    let reference = if are_proved { "optimum" } else { "cheapest found" };
    let y = Dimension::new(format!("solution cost / {reference}"), Scale::Linear).reaching(1.0);
    let title = format!("Solution cost against {}", metric.noun());
    let chart = Chart::new(
        title,
        dimension(&format!("{} of ", study.statistic.noun()), metric),
        y,
        Kind::Markers,
        series,
    );
    let caption = format!(
        "Total cost against {}, on the {} that all these variants solved. Lower and further left is better.{}",
        metric.definition(),
        study.instances(common.len()),
        cast.remarks
    );
    Figure::new("quality-by", metric.name(), caption, chart)
}
