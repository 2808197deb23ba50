//! The tables that have a row for each set and variant.

use crate::report::analysis::{Analysis, MOST_ROWS};
use crate::report::average::Average;
use crate::report::columns::Extra;
use crate::report::comparison::{Comparison, Contest, FEWEST_FOR_INTERVAL};
use crate::report::draw::table::{Cell, Column, Table};
use crate::report::metric::Metric;
use crate::report::numbers::{bytes, duration, p_value, percent, roughly, short};
use crate::report::study::Study;
use crate::report::summary::Summary;
use crate::words::{counted, grouped};

/// One variant on one set.
struct Entry<'a> {
    set: usize,
    variant: usize,
    summary: &'a Summary,
    /// None for the baseline.
    comparison: Option<&'a Comparison>,
    /// Whether its time must name its thread count, which differs in the set and is not in its name.
    names_threads: bool,
}

impl Entry<'_> {
    /// An average, with a mark if it lacks some runs.
    fn average(&self, value: Option<f64>, spell: impl FnOnce(f64) -> String) -> Cell {
        let mark = if self.summary.finished() < self.summary.runs { "*" } else { "" };
        Cell::number(value, |value| format!("{mark}{}", spell(value)))
    }

    fn time(&self, seconds: Option<f64>) -> Cell {
        let threads = self.summary.threads.filter(|_| self.names_threads);
        let threads =
            threads.map(|threads| format!(" on {}", counted(threads, "thread"))).unwrap_or_default();
        let is_rough = |seconds| self.summary.is_brief && seconds < 1e-3;
        self.average(
            seconds,
            |seconds| if is_rough(seconds) { "<1 ms".into() } else { duration(seconds) + &threads },
        )
    }
}

/// Puts the set, the variant and its coverage before the columns that `cells` fills.
fn table(
    (study, analysis): (&Study, &Analysis),
    (name, title): (&str, &str),
    columns: Vec<Column>,
    cells: impl Fn(&Entry) -> Vec<Cell>,
) -> Table {
    let mut rows = Vec::new();
    for (place, set) in analysis.sets.iter().enumerate() {
        let mut threads = Vec::from_iter(set.summaries.iter().filter_map(|summary| summary.threads));
        threads.dedup();
        let with_runs = set.summaries.iter().enumerate().filter(|(_, summary)| summary.runs > 0);
        for (variant, summary) in with_runs.take(MOST_ROWS - rows.len()) {
            let comparison = set.against_baseline(variant, study.baseline);
            let solved =
                Cell::number(Some(summary.finished() as f64), |solved| format!("{solved}/{}", summary.runs));
            let names_threads = threads.len() > 1 && study.fixed_threads(variant).is_none();
            let mut row = vec![Cell::text(study.set_name(place)), Cell::text(study.label(variant)), solved];
            row.extend(cells(&Entry { set: place, variant, summary, comparison, names_threads }));
            rows.push(row);
        }
    }
    let first = [Column::names("set"), Column::names("variant"), Column::numbers("solved")];
    let mut table = Table::new(name, title, first.into_iter().chain(columns).collect(), rows);
    table.is_grouped = true;
    table.explain_marks(&[
        ('*', "Of the solved runs only, which are the easier ones."),
        ('<', "Timed once, which is too rough to say more. --repeat measures it."),
    ]);
    table.explain_marks(&Average::MARKS);
    let all = study.results.sets.iter().flat_map(|set| &set.runs).filter(|runs| !runs.is_empty()).count();
    table.note_cut(table.rows.len(), all, "rows; summary.csv has all");
    table
}

fn contest_columns(study: &Study, ratio: &str) -> [Column; 5] {
    let noun = study.noun();
    [
        Column::numbers(ratio).meaning(format!(
            "to the baseline, {}, as a geometric mean over the {noun}s that both solved",
            study.label(study.baseline)
        )),
        Column::numbers("n")
            .meaning(format!("the {noun}s in the ratio; an interval needs {FEWEST_FOR_INTERVAL}")),
        Column::numbers("95% interval"),
        Column::numbers("W/T/L").meaning("less, as much, more; +N? were undecided").detail(),
        Column::numbers("p").meaning("sign test, with Holm's correction in each set").detail(),
    ]
}

fn contest_cells(pair: &Comparison, contest: &Contest) -> [Cell; 5] {
    let score = contest.score.counts().map(|count| count.to_string()).join("/");
    let score = match pair.boards - contest.score.total() {
        0 => score,
        undecided => format!("{score} +{undecided}?"),
    };
    let mark = if contest.compared < pair.boards { "*" } else { "" };
    [
        Cell::number(contest.ratio, |ratio| format!("{mark}{}", short(ratio))),
        Cell::number(Some(contest.compared as f64), grouped),
        Cell::interval(contest.shown_interval()),
        Cell::number(Some(contest.score.wins as f64), |_| score),
        Cell::number(contest.p_holm, p_value),
    ]
}

fn baseline_cells() -> [Cell; 5] {
    let mut cells: [Cell; 5] = Default::default();
    cells[0] = Cell::number(Some(1.0), |_| "baseline".into());
    cells
}

/// Every variant on every set, against the baseline on the report's metric.
pub(super) fn results(study: &Study, analysis: &Analysis, extras: &[Extra]) -> Table {
    let metric = study.metric;
    let meaning = format!("{} of {}", study.statistic.noun(), metric.definition());
    let mut columns =
        vec![Column::numbers(if metric == Metric::Length { "cost" } else { metric.name() }).meaning(meaning)];
    columns.extend(contest_columns(study, "ratio"));
    columns.extend([
        Column::numbers("growth").meaning("of nodes from one iteration to the next").detail(),
        Column::numbers("time").meaning(study.statistic.noun()).detail(),
        Column::numbers("total cost").detail(),
    ]);
    columns.extend(extras.iter().map(|extra| Column::numbers(&extra.name).meaning(study.statistic.noun())));
    let cells = |entry: &Entry| {
        let (summary, is_ranked) = (entry.summary, study.ranks(entry.variant, metric));
        let mut cells = vec![study.average(entry.set, entry.variant)];
        cells.extend(match entry.comparison {
            None => baseline_cells(),
            Some(pair) if is_ranked && study.ranks(study.baseline, metric) => {
                let mut cells = contest_cells(pair, &pair.chosen);
                if let Some(estimated) = pair.estimated.filter(|_| metric == Metric::Nodes) {
                    cells[0] = Cell::number(Some(estimated.ratio), roughly);
                    cells[1] = Cell::number(Some(estimated.compared as f64), grouped);
                    cells[2] = Cell::text(Cell::UNKNOWN);
                }
                cells
            }
            Some(_) => [Cell::UNKNOWN; 5].map(Cell::text),
        });
        cells.push(Cell::number(summary.bound_growth, short));
        cells.push(entry.time(entry.summary.seconds.average(study.statistic)));
        cells.push(entry.average(summary.total_cost.map(|cost| cost as f64), grouped));
        cells.extend(
            extras.iter().map(|extra| entry.average(extra.averages[entry.set][entry.variant], short)),
        );
        cells
    };
    let mut table = table((study, analysis), ("results", "Results against the baseline"), columns, cells);
    if study.variants().any(|variant| study.has_rows(variant) && !study.ranks(variant, metric)) {
        table.notes.push(match metric {
            Metric::Nodes => {
                "A search that is not exact has no figure for nodes, which leave out the last iteration."
                    .into()
            }
            _ => format!("Some variants have no figure for {}.", metric.noun()),
        });
    }
    table.notes.extend(study.note_on_best());
    table
}

/// The arithmetic means in which papers on sliding tiles and pancakes report a heuristic.
pub(super) fn averages(study: &Study, analysis: &Analysis) -> Table {
    let columns = vec![
        Column::numbers("mean h").meaning("the heuristic's value at the root"),
        Column::numbers("mean cost"),
        Column::numbers("mean expanded").detail(),
        Column::numbers("mean generated").meaning("nodes, in all iterations"),
        Column::numbers("generated/s").detail(),
        Column::numbers("mean time"),
        Column::numbers("highest memory")
            .meaning("what the search counts, or the whole process of another program")
            .detail(),
    ];
    let cells = |entry: &Entry| {
        let summary = entry.summary;
        let mean_cost = summary.total_cost.map(|total| total as f64 / summary.solved as f64);
        vec![
            entry.average(summary.root_mean, |mean| format!("{mean:.2}")),
            entry.average(mean_cost, |mean| format!("{mean:.2}")),
            entry.average(summary.expanded.mean, short),
            entry.average(summary.generated_mean, short),
            Cell::number(summary.generated_per_second.filter(|_| !summary.is_brief), short),
            entry.time(summary.seconds.mean),
            entry.average(summary.peak_bytes.map(|peak| peak as f64), bytes),
        ]
    };
    table((study, analysis), ("means", "Arithmetic means"), columns, cells)
}

pub(super) fn time(study: &Study, analysis: &Analysis) -> Table {
    let mut columns = vec![
        Column::numbers("threads").meaning("the most common count, and the only one that is timed").detail(),
        Column::numbers("time").meaning(study.statistic.noun()),
        Column::numbers("CPU time").detail(),
        Column::numbers("noise").meaning("the range of a run's repeats, as a share of its time").detail(),
    ];
    columns.extend(contest_columns(study, "time ratio"));
    let cells = |entry: &Entry| {
        let summary = entry.summary;
        let mut cells = vec![
            Cell::number(summary.threads.map(f64::from), grouped),
            entry.time(summary.seconds.average(study.statistic)),
            entry.time(summary.cpu_seconds),
            Cell::number(summary.repeat_spread, percent),
        ];
        cells.extend(match entry.comparison {
            None => baseline_cells(),
            Some(pair) if pair.is_brief => [Cell::UNKNOWN; 5].map(Cell::text),
            Some(pair) => contest_cells(pair, &pair.time),
        });
        cells
    };
    table((study, analysis), ("time", "Time against the baseline"), columns, cells)
}

/// What the variants that are not exact give and take.
pub(super) fn quality(study: &Study, analysis: &Analysis) -> Option<Table> {
    let columns = vec![
        Column::numbers("expanded").meaning(format!("{} over all iterations", study.statistic.noun())),
        Column::numbers("time").meaning(study.statistic.noun()),
        Column::numbers("cost ratio")
            .meaning("the total, as a multiple of the cheapest that any variant found"),
    ];
    let cells = |entry: &Entry| {
        vec![
            entry.average(entry.summary.expanded.average(study.statistic), short),
            entry.time(entry.summary.seconds.average(study.statistic)),
            entry.average(entry.summary.cost_to_cheapest, |ratio| format!("{ratio:.3}")),
        ]
    };
    let has_inexact = study.variants().any(|variant| !study.is_exact(variant));
    has_inexact.then(|| table((study, analysis), ("quality", "Solution cost and effort"), columns, cells))
}
