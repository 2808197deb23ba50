//! The tables that the terminal and the page both show.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use super::analysis::Analysis;
use super::frogs::FrogResult;
use super::numbers::{duration, p_value, short};
use crate::flood::BEST;
use crate::words::{counted, grouped, one_line};

/// The CSV files have the rest.
const MOST_ROWS: usize = 500;
const LEGEND: [&str; 3] = [
    "nodes: geometric mean of the expansions before the last iteration, shifted by 1.",
    "ratio: to the baseline, on boards that both solved. W/T/L: fewer, as many, more.",
    "p: sign test, with Holm's correction in each set. time: median. moves: total.",
];

#[derive(Debug)]
pub(super) struct Table {
    pub header: Vec<&'static str>,
    /// How many columns, from the left, hold names and not numbers.
    pub name_columns: usize,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl Table {
    fn capped(mut self, file: &str) -> Self {
        if self.rows.len() > MOST_ROWS {
            self.notes.push(format!(
                "These are the first {MOST_ROWS} of {} rows; {file} has all.",
                grouped(self.rows.len())
            ));
            self.rows.truncate(MOST_ROWS);
        }
        self
    }

    /// Every variant on every set, against the baseline.
    pub fn of_variants(analysis: &Analysis) -> Option<Self> {
        let (results, mut rows) = (&analysis.results, Vec::new());
        let known = |value: Option<String>| value.unwrap_or_else(|| "-".into());
        for (index, set) in results.sets.iter().enumerate() {
            let thread_counts =
                Vec::from_iter(analysis.summaries[index].iter().filter_map(|summary| Some(summary.timed?.0)));
            let has_mixed_threads = thread_counts.iter().any(|&threads| threads != thread_counts[0]);
            for (variant, summary) in analysis.summaries[index].iter().enumerate() {
                let mark = if summary.solved < summary.runs { "*" } else { "" };
                let mut row = vec![
                    if variant == 0 { one_line(&set.name, 30) } else { String::new() },
                    one_line(&results.variants[variant], 60),
                    format!("{}/{}", summary.solved, summary.runs),
                    known(summary.nodes.geometric_mean.map(|nodes| format!("{mark}{}", short(nodes)))),
                ];
                let mut pairs = analysis.comparisons[index].iter();
                row.extend(
                    match pairs.find(|pair| (pair.variant, pair.against) == (variant, analysis.baseline)) {
                        None => ["baseline", "", "", ""].map(String::from),
                        Some(pair) => [
                            known(pair.ratio.map(short)),
                            known(pair.interval.map(|ends| ends.map(short).join("–"))),
                            pair.score.counts().map(|count| count.to_string()).join("/")
                                + &if pair.undecided() > 0 {
                                    format!(" +{}?", pair.undecided())
                                } else {
                                    String::new()
                                },
                            known(pair.p_holm.map(p_value)),
                        ],
                    },
                );
                let threads = summary
                    .timed
                    .filter(|_| has_mixed_threads)
                    .map(|(threads, _)| format!(" on {}", counted(threads, "thread")));
                row.push(known(summary.seconds.quartiles[1].map(duration)) + &threads.unwrap_or_default());
                row.push(known(summary.total_length.map(grouped)));
                rows.push(row);
            }
        }
        let mut notes = Vec::from(LEGEND.map(String::from));
        if results.variants.iter().any(|variant| variant == BEST) {
            notes.push(format!("{BEST} is `best`, which is tuned for time on hard boards."));
        }
        if !(0..results.variants.len()).all(|variant| analysis.is_exact(variant)) {
            notes.push(
                "A weighted search does most of its work in the last iteration, which nodes leave out."
                    .into(),
            );
        }
        if analysis.summaries.iter().flatten().any(|summary| summary.solved < summary.runs) {
            notes.push("*: of the solved runs only, which are the easier ones. +N?: boards that a limit left undecided.".into());
        }
        let header =
            vec!["set", "variant", "solved", "nodes", "ratio", "95% interval", "W/T/L", "p", "time", "moves"];
        (!rows.is_empty()).then(|| Self { header, name_columns: 2, rows, notes }.capped("summary.csv"))
    }

    pub fn of_frogs(frogs: &[FrogResult]) -> Option<Self> {
        let rows = frogs.iter().map(|frog| [&[frog.puzzle.clone()][..], &frog.totals].concat()).collect();
        let header = vec!["frogs", "status", "positions", "shortest", "solutions", "listed"];
        (!frogs.is_empty())
            .then(|| Self { header, name_columns: 2, rows, notes: Vec::new() }.capped("frogs.csv"))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if index >= self.name_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(f, "{}", table.trim_fmt())?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
