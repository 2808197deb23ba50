//! The plots of a report.

mod effort;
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
use super::frogs::FrogResult;
use super::growth::Line;
use super::iterations::Iterations;
use super::metric::Metric;
use super::study::Study;
use super::threads::Family;

/// How many figures open the page.
const LEADING: usize = 3;

/// What a figure is about, which is the section of the page that shows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Opening,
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
    pub fn new(
        study: &Study,
        iterations: &Iterations,
        families: &[Family],
        lines: &[Line],
        frogs: &[FrogResult],
        legend: Legend,
    ) -> Self {
        let plotter = &Plotter::new(study);
        let time_cactus =
            (study.metric != Metric::Seconds).then(|| effort::cactus(plotter, Metric::Seconds, "seconds"));
        // The first figure of each group that has one may open the page.
        let groups = [
            (Topic::Threads, threads::all(families)),
            (Topic::Quality, quality::all(plotter)),
            (Topic::Growth, growth::all(plotter)),
            (Topic::Growth, Vec::from_iter(effort::cactus(plotter, study.metric, ""))),
            (Topic::Growth, Vec::from_iter(optimum::by_size(study, lines))),
            (Topic::Time, Vec::from_iter(time_cactus.flatten())),
            (Topic::Frogs, Vec::from_iter(frogs::lengths(frogs))),
            (Topic::Instances, effort::scatters(plotter)),
            (Topic::Heuristics, heuristics::all(plotter, iterations)),
        ];
        let (mut plots, mut leading) = (Self { figures: Vec::new(), topics: Vec::new() }, 0);
        for (topic, figures) in groups {
            for (place, mut figure) in figures.into_iter().enumerate() {
                figure.chart.place_legend(legend);
                let leads = place == 0 && leading < LEADING;
                leading += usize::from(leads);
                plots.topics.push(if leads { Topic::Opening } else { topic });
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
