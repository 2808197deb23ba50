//! The plots of a report.

mod effort;
mod factors;
mod frogs;
mod growth;
mod heuristics;
mod optimum;
mod plotter;
mod quality;
mod threads;

use plotter::Plotter;

use super::draw::chart::Figure;
use super::draw::chart::Legend;
use super::evidence::Evidence;
use super::metric::Metric;
use super::study::Study;

/// What a figure is about, which is the section of the page that shows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    /// The one beside the verdict.
    Opening,
    Effort,
    Factors,
    Growth,
    Time,
    Threads,
    Quality,
    Instances,
    Heuristics,
    Frogs,
}

pub(super) struct Plots {
    pub figures: Vec<Figure>,
    /// Of each figure.
    topics: Vec<Topic>,
}

impl Plots {
    /// Every plot that has data.
    pub fn new(study: &Study, evidence: &Evidence, legend: Legend) -> Self {
        let &Evidence { iterations, families, analysis, frogs, curves, effects: (metric, effects) } =
            evidence;
        let plotter = &Plotter::new(study);
        let time_cactus =
            (study.metric != Metric::Seconds).then(|| effort::cactus(plotter, Metric::Seconds, "seconds"));
        let effects_plot = Vec::from_iter(factors::effects(plotter, metric, effects));
        // One option alone says no more than the verdict.
        let (leading_effects, other_effects) =
            if effects.len() > 1 { (effects_plot, Vec::new()) } else { (Vec::new(), effects_plot) };
        // The first figure opens the page.
        let groups = [
            (Topic::Threads, threads::all(families)),
            (Topic::Factors, factors::by_parameter(plotter, curves)),
            (Topic::Factors, leading_effects),
            (Topic::Quality, quality::all(plotter)),
            (Topic::Growth, growth::all(plotter)),
            (Topic::Effort, Vec::from_iter(effort::cactus(plotter, study.metric, ""))),
            (Topic::Growth, Vec::from_iter(optimum::by_size(study, &analysis.growth))),
            (Topic::Factors, other_effects),
            (Topic::Time, Vec::from_iter(time_cactus.flatten())),
            (Topic::Frogs, Vec::from_iter(frogs::lengths(frogs))),
            (Topic::Instances, effort::scatters(plotter)),
            (Topic::Heuristics, heuristics::all(plotter, iterations)),
        ];
        let mut plots = Self { figures: Vec::new(), topics: Vec::new() };
        for (topic, figures) in groups {
            for mut figure in figures {
                figure.chart.place_legend(legend);
                plots.topics.push(if plots.topics.is_empty() { Topic::Opening } else { topic });
                plots.figures.push(figure);
            }
        }
        Figure::name_apart(&mut plots.figures);
        plots
    }

    /// The growth once more, from a study of nodes.
    pub fn add_estimates(&mut self, study: &Study, legend: Legend) {
        for mut figure in growth::all(&Plotter::new(study)) {
            figure.chart.place_legend(legend);
            self.topics.push(Topic::Growth);
            self.figures.push(figure);
        }
        Figure::name_apart(&mut self.figures);
    }

    pub fn about(&self, topic: Topic) -> Vec<&Figure> {
        let figures = self.figures.iter().zip(&self.topics);
        figures.filter(|(_, own)| **own == topic).map(|(figure, _)| figure).collect()
    }
}
