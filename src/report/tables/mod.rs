//! The tables that the terminal, the page and the paper show.

mod by_set;
mod overview;
mod puzzle;

use super::columns::Extra;
use super::draw::table::Table;
use super::evidence::Evidence;
use super::study::Study;
use crate::experiment::results::RunResult;

/// Each is there only if it has something to say.
#[derive(Default)]
pub(super) struct Tables {
    all: Vec<Table>,
    /// The set and the number of each instance in `hardest`.
    pub hardest_instances: Vec<(usize, u32)>,
}

impl Tables {
    pub fn new(study: &Study, evidence: &Evidence, extras: &[Extra]) -> Self {
        let (analysis, mut tables) = (evidence.analysis, Self::default());
        if !study.results.sets.is_empty() && !study.results.variants.is_empty() {
            let hardest;
            (hardest, tables.hardest_instances) = overview::hardest(study);
            tables.all.extend([overview::by_size(study), overview::coverage(study)]);
            tables.add([
                overview::effects(study, evidence.effects),
                by_set::results(study, analysis, extras),
                by_set::averages(study, analysis),
                puzzle::growth(study, &analysis.growth),
                by_set::time(study, analysis),
                overview::threads(evidence.families),
            ]);
            tables.add(by_set::quality(study, analysis).into_iter().chain(overview::endings(study)));
            tables.add([hardest, puzzle::hardness(study, &analysis.hardness)]);
        }
        tables.add([overview::frogs(evidence.frogs)]);
        tables
    }

    fn add(&mut self, tables: impl IntoIterator<Item = Table>) {
        for mut table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
            table.drop_empty_columns();
            self.all.push(table);
        }
    }

    /// The sets by variants once more, from a study of nodes.
    pub fn add_estimates(&mut self, study: &Study) {
        self.add([Table { name: "estimates".into(), ..overview::by_size(study) }]);
    }

    pub fn all(&self) -> impl Iterator<Item = &Table> {
        self.all.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Table> {
        self.all().find(|table| table.name == name)
    }

    /// The coverage, unless every run is solved.
    pub fn telling_coverage(&self, study: &Study) -> Option<&Table> {
        let is_all_solved =
            study.variants().flat_map(|it| study.results.runs_of(it)).all(RunResult::is_solved);
        self.get("coverage").filter(|_| !is_all_solved)
    }

    /// With one set, the verdict's table has its averages. One option alone says no more than the verdict.
    pub fn for_terminal(&self, study: &Study, has_results: bool) -> Vec<Table> {
        let shown = [
            ("frogs", true),
            ("threads", true),
            ("estimates", true),
            ("results", has_results),
            ("by-size", study.results.sets.len() > 1),
            ("effects", self.get("effects").is_some_and(|table| table.rows.len() > 1)),
        ];
        shown
            .into_iter()
            .filter_map(|(name, is_shown)| self.get(name).filter(|_| is_shown))
            .cloned()
            .collect()
    }
}
