//! The tables that the terminal, the page and the paper show.

mod by_set;
mod overview;
mod puzzle;

use super::analysis::Analysis;
use super::draw::table::Table;
use super::frogs::FrogResult;
use super::study::Study;
use super::threads::Family;

/// Each is there only if it has something to say.
#[derive(Default)]
pub(super) struct Tables {
    pub coverage: Option<Table>,
    pub results: Option<Table>,
    pub estimates: Option<Table>,
    pub averages: Option<Table>,
    pub growth: Option<Table>,
    pub hardness: Option<Table>,
    pub time: Option<Table>,
    pub quality: Option<Table>,
    pub threads: Option<Table>,
    pub endings: Option<Table>,
    pub hardest: Option<Table>,
    /// The set and the number of each of its instances.
    pub hardest_instances: Vec<(usize, u32)>,
    pub frogs: Option<Table>,
}

impl Tables {
    pub fn new(study: &Study, analysis: &Analysis, families: &[Family], frogs: &[FrogResult]) -> Self {
        let finish = |mut table: Table| {
            table.drop_empty_columns();
            (!table.rows.is_empty()).then_some(table)
        };
        let frogs = finish(overview::frogs(frogs));
        if study.results.sets.is_empty() || study.results.variants.is_empty() {
            return Self { frogs, ..Self::default() };
        }
        let (hardest, hardest_instances) = overview::hardest(study);
        Self {
            coverage: Some(overview::coverage(study)),
            results: finish(by_set::results(study, analysis)),
            estimates: None,
            averages: finish(by_set::averages(study, analysis)),
            growth: finish(puzzle::growth(study, &analysis.growth)),
            hardness: finish(puzzle::hardness(study, &analysis.hardness)),
            time: finish(by_set::time(study, analysis)),
            quality: by_set::quality(study, analysis).and_then(finish),
            threads: finish(overview::threads(families)),
            endings: overview::endings(study).and_then(finish),
            hardest: finish(hardest),
            hardest_instances,
            frogs,
        }
    }

    /// The results once more, from a study of nodes.
    pub fn add_estimates(&mut self, study: &Study, analysis: &Analysis) {
        let mut table = by_set::results(study, analysis);
        table.drop_empty_columns();
        (table.name, table.title) =
            ("estimates".into(), "Nodes before the last iteration, with estimates".into());
        self.estimates = Some(table);
    }

    pub fn all(&self) -> impl Iterator<Item = &Table> {
        let Self {
            coverage,
            results,
            estimates,
            averages,
            growth,
            hardness,
            time,
            quality,
            threads,
            endings,
            hardest,
            frogs,
            ..
        } = self;
        [
            coverage, results, estimates, averages, growth, time, quality, threads, endings, hardest,
            hardness, frogs,
        ]
        .into_iter()
        .flatten()
    }

    /// The results come last, where a terminal leaves them in view.
    pub fn for_terminal(self) -> Vec<Table> {
        [self.frogs, self.threads, self.quality, self.estimates, self.results].into_iter().flatten().collect()
    }
}
