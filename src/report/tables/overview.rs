//! The tables that span all sets.

use crate::experiment::results::RunResult;
use crate::lab::RunStatus;
use crate::report::analysis::MOST_ROWS;
use crate::report::average::Average;
use crate::report::draw::table::{Cell, Column, LINE_WIDTH, Table};
use crate::report::effects::Effect;
use crate::report::frogs::FrogResult;
use crate::report::metric::{Metric, Reading};
use crate::report::numbers::{percent, roughly, short};
use crate::report::pool::Pooled;
use crate::report::study::Study;
use crate::report::threads::Family;
use crate::words::{capitalised, grouped, one_line};

/// Where each variant has a column, and where each set has a row.
const MOST_VARIANTS: usize = 24;
const MOST_SETS: usize = 100;
const HARDEST: usize = 10;

fn count(count: usize) -> Cell {
    Cell::number(Some(count as f64), grouped)
}

fn variant_columns(study: &Study) -> impl Iterator<Item = Column> {
    study.variants().take(MOST_VARIANTS).map(|variant| Column::numbers(study.label(variant)))
}

/// How many runs one variant has, and how many of them finished.
#[derive(Clone, Copy)]
struct Tally {
    runs: usize,
    finished: usize,
}

impl Tally {
    fn of<'a>(runs: impl Iterator<Item = &'a RunResult> + Clone) -> Self {
        Self { runs: runs.clone().count(), finished: runs.filter(|run| run.is_finished()).count() }
    }
}

fn coverage_row(name: String, instances: usize, tallies: &[Tally]) -> Vec<Cell> {
    let most = tallies.iter().map(|tally| tally.finished).max().unwrap_or(0);
    let differ = tallies.iter().any(|tally| tally.finished < most);
    let cell = |&Tally { runs, finished }: &Tally| {
        let spell = |_| if runs == instances { grouped(finished) } else { format!("{finished}/{runs}") };
        Cell {
            is_strong: differ && finished == most,
            ..Cell::number((runs > 0).then_some(finished as f64), spell)
        }
    };
    [Cell::text(name), count(instances)].into_iter().chain(tallies.iter().map(cell)).collect()
}

/// Sets by variants, or the other way round if only that fits a terminal.
pub(super) fn by_size(study: &Study) -> Table {
    let variants =
        Vec::from_iter(study.variants().filter(|&it| study.ranks(it, study.metric)).take(MOST_VARIANTS));
    let sets = 0..study.results.sets.len().min(MOST_SETS);
    let averages = Vec::from_iter(sets.clone().map(|set| {
        let mut cells = Vec::from_iter(variants.iter().map(|&variant| study.average(set, variant)));
        let least = cells.iter().filter_map(|cell| cell.value).reduce(f64::min);
        let is_lowest =
            |cell: &Cell| cell.value == least && !cell.text.starts_with(Cell::MARKS) && least.is_some();
        let differ = !cells.iter().all(is_lowest);
        cells.iter_mut().for_each(|cell| cell.is_strong = differ && is_lowest(cell));
        cells
    }));
    let title = capitalised(&format!("{} of {}", study.statistic.noun(), study.metric.noun()));
    let table = |corner, across: &[String], down: &[String], cell: &dyn Fn(usize, usize) -> Cell| {
        let columns = [Column::names(corner)].into_iter().chain(across.iter().map(Column::numbers));
        let row = |(row, name)| {
            [Cell::text(name)].into_iter().chain((0..across.len()).map(|it| cell(row, it))).collect()
        };
        Table::new("by-size", &title, columns.collect(), down.iter().enumerate().map(row).collect())
    };
    let labels = Vec::from_iter(variants.iter().map(|&variant| study.label(variant)));
    let names = Vec::from_iter(sets.map(|set| study.set_name(set)));
    let upright = table("set", &labels, &names, &|set, variant| averages[set][variant].clone());
    let turned = table("variant", &names, &labels, &|variant, set| averages[set][variant].clone());
    let mut table = if upright.width() <= LINE_WIDTH.max(turned.width()) { upright } else { turned };
    table.explain_marks(&Average::MARKS);
    table.note_cut(MOST_SETS, study.results.sets.len(), "sets");
    table.note_cut(
        MOST_VARIANTS,
        study.variants().filter(|&it| study.ranks(it, study.metric)).count(),
        "variants",
    );
    table
}

pub(super) fn effects(study: &Study, (metric, effects): (Metric, &[Effect])) -> Table {
    let noun = study.noun();
    let columns = vec![
        Column::names("option"),
        Column::numbers("ratio")
            .meaning(format!("with it against without it, as a geometric mean over the {noun}s of all sets")),
        Column::numbers("95% interval"),
        Column::numbers("pairs").meaning("of variants that differ in nothing else"),
        Column::numbers("n").meaning(format!("the {noun}s in the ratio")),
    ];
    let row = |effect: &Effect| {
        let ratio = Cell::number(Some(effect.ratio), |it| {
            format!("{}{}", if effect.stopped > 0 { "*" } else { "" }, short(it))
        });
        let label = Cell::text(one_line(&effect.contrast.label(), 60));
        vec![
            label,
            ratio,
            Cell::interval(effect.shown_interval()),
            count(effect.pairs),
            count(effect.instances),
        ]
    };
    let title = format!("What each option does to {}", metric.noun());
    let mut table =
        Table::new("effects", &title, columns, effects.iter().take(MOST_VARIANTS).map(row).collect());
    table.explain_marks(&[('*', "Without the runs that a limit stopped, which are the harder ones.")]);
    table.note_cut(MOST_VARIANTS, effects.len(), "rows; effects.csv has all, by set");
    table
}

/// How many instances each variant solved in each set.
pub(super) fn coverage(study: &Study) -> Table {
    let (sets, noun) = (&study.results.sets, study.noun());
    let variants = || study.variants().take(MOST_VARIANTS);
    let boards = |set: usize| sets[set].runs.iter().map(Vec::len).max().unwrap_or(0);
    let row = |set: usize| {
        let tallies = Vec::from_iter(variants().map(|variant| Tally::of(sets[set].runs[variant].iter())));
        coverage_row(study.set_name(set), boards(set), &tallies)
    };
    let columns =
        [Column::names("set"), Column::numbers(format!("{noun}s"))].into_iter().chain(variant_columns(study));
    let rows = (0..sets.len()).take(MOST_SETS).map(row).collect();
    let mut table = Table::new("coverage", "Coverage", columns.collect(), rows);
    let totals = Vec::from_iter(variants().map(|variant| Tally::of(study.pool.runs(variant))));
    table.total = Some(coverage_row("total".into(), study.pool.instances, &totals));

    table.notes.push(format!("The {noun}s that each variant solved."));
    if study.variants().any(|variant| study.pool.runs(variant).any(|run| run.status == RunStatus::Unsolvable))
    {
        table.notes.push("A proof that there is no solution counts too.".into());
    }
    if (0..sets.len()).map(boards).sum::<usize>() > study.pool.instances {
        table.notes.push(format!("Some {noun}s occur twice, and the total counts each once."));
    }
    table.notes.extend(study.note_on_best());
    table.note_cut(MOST_SETS, sets.len(), "sets");
    table.note_cut(MOST_VARIANTS, study.variants().len(), "variants");
    table
}

/// Each variant's runs by status, unless all of them are solved.
pub(super) fn endings(study: &Study) -> Option<Table> {
    let runs = |variant| study.results.runs_of(variant);
    if study.variants().flat_map(runs).all(RunResult::is_solved) {
        return None;
    }
    let row = |variant: usize| {
        let counts = RunStatus::STORED.map(|status| runs(variant).filter(|run| run.status == status).count());
        let cells = counts.map(|runs| if runs == 0 { Cell::text("") } else { count(runs) });
        [Cell::text(study.label(variant))].into_iter().chain(cells).collect()
    };
    let columns = [Column::names("variant")]
        .into_iter()
        .chain(RunStatus::STORED.map(|status| Column::numbers(status.name())));
    Some(Table::new(
        "endings",
        "How the runs ended",
        columns.collect(),
        study.variants().take(MOST_ROWS).map(row).collect(),
    ))
}

/// The instances that the most variants left unsolved, and then those that took the most effort.
/// Also returns the set and the number of each.
pub(super) fn hardest(study: &Study) -> (Table, Vec<(usize, u32)>) {
    #[derive(Clone, Copy, Default)]
    struct Hardness<'a> {
        unsolved: u32,
        log_effort: f32,
        lower_bound: u32,
        first_run: Option<&'a Pooled<'a>>,
    }
    let metric = study.metric;
    let variants =
        Vec::from_iter(study.variants().filter(|&variant| study.ranks(variant, metric)).take(MOST_VARIANTS));
    let mut instances = vec![Hardness::default(); study.pool.instances];
    for pooled in variants.iter().flat_map(|&variant| study.pool.of(variant)) {
        let hardness = &mut instances[pooled.place as usize];
        // Where a limit stopped a run is chance, so of the runs that it stopped only the bound is used.
        let effort = metric.measured_or_estimated(pooled.run);
        hardness.lower_bound = hardness.lower_bound.max(pooled.run.lower_bound.unwrap_or(0));
        hardness.unsolved += u32::from(pooled.run.is_stopped());
        hardness.log_effort += effort.map_or(0.0, |effort| metric.shifted(effort).ln() as f32);
        hardness.first_run.get_or_insert(pooled);
    }
    instances.sort_unstable_by(|a, b| {
        let place = |hardness: &Hardness| hardness.first_run.map(|pooled| pooled.place);
        b.unsolved
            .cmp(&a.unsolved)
            .then(b.log_effort.total_cmp(&a.log_effort))
            .then(b.lower_bound.cmp(&a.lower_bound))
            .then(place(a).cmp(&place(b)))
    });

    let row = |&Pooled { place, set, run }: &Pooled| {
        let optimum = study.results.optimum(set as usize, run.board);
        let mut row = vec![
            Cell::text(study.set_name(set as usize)),
            Cell::number(Some(run.board.into()), |board| board.to_string()),
            Cell::number(optimum.map(f64::from), grouped),
        ];
        row.extend(variants.iter().map(|&variant| effort_cell(metric, study.pool.run(variant, place))));
        row
    };
    let hardest = Vec::from_iter(instances.iter().filter_map(|hardness| hardness.first_run).take(HARDEST));
    let rows = hardest.iter().copied().map(row).collect();
    let mut columns = vec![Column::names("set"), Column::numbers(study.noun()), Column::numbers("optimum")];
    columns.extend(variants.iter().map(|&variant| Column::numbers(study.label(variant))));
    let mut table = Table::new("hardest", &format!("The hardest {}s", study.noun()), columns, rows);
    table.notes.push(format!("Each variant's figure is {}.", metric.definition()));
    table.explain_marks(&[
        ('≥', "A limit stopped the run."),
        ('~', "A sampled estimate, where a limit stopped the run."),
    ]);
    (table, hardest.iter().map(|pooled| (pooled.set as usize, pooled.run.board)).collect())
}

fn effort_cell(metric: Metric, run: Option<&RunResult>) -> Cell {
    if let Some(estimate) = run.and_then(|run| metric.estimated(run)) {
        return Cell::number(Some(estimate), roughly);
    }
    match run.map(|run| metric.read(run)) {
        Some(Reading::Measured(value)) => Cell::number(Some(value), |value| metric.spell(value)),
        Some(Reading::AtLeast(value)) => {
            Cell::number(Some(value), |value| format!("≥{}", metric.spell(value)))
        }
        _ => Cell::text(Cell::UNKNOWN),
    }
}

pub(super) fn threads(families: &[Family]) -> Table {
    let columns = vec![
        Column::names("variant"),
        Column::numbers("threads"),
        Column::numbers("n").meaning("the runs that both this and one thread solved, in all sets"),
        Column::numbers("speed-up").meaning("geometric mean"),
        Column::numbers("95% interval").detail(),
        Column::numbers("of total").meaning("the speed-up of the total time").detail(),
        Column::numbers("efficiency").meaning("speed-up for each thread"),
        Column::numbers("overhead").meaning("work beyond that of one thread"),
    ];
    let mut rows = Vec::new();
    for family in families {
        for member in &family.members[1..] {
            let (scaling, interval) = (&member.scaling, member.scaling.time.shown_interval());
            rows.push(vec![
                Cell::text(one_line(&family.search, 80)),
                count(member.threads as usize),
                count(scaling.time.compared as usize),
                Cell::number(scaling.time.ratio, short),
                Cell::interval(interval),
                Cell::number(scaling.total_speedup, short),
                Cell::number(scaling.efficiency, percent),
                Cell::number(scaling.overhead, percent),
            ]);
        }
    }
    rows.truncate(MOST_ROWS);
    Table { is_grouped: true, ..Table::new("threads", "Speed-up on threads", columns, rows) }
}

pub(super) fn frogs(frogs: &[FrogResult]) -> Table {
    let row = |frog: &FrogResult| {
        [&one_line(&frog.puzzle, 80)].into_iter().chain(&frog.totals).map(Cell::text).collect()
    };
    let mut columns = vec![Column::names("frogs"), Column::names("status")];
    columns.extend(["positions", "shortest", "solutions"].map(Column::numbers));
    columns.push(Column::numbers("listed").detail());
    let mut table =
        Table::new("frogs", "Frog puzzles", columns, frogs.iter().take(MOST_ROWS).map(row).collect());
    table.note_cut(MOST_ROWS, frogs.len(), "rows; frogs.csv has all");
    table
}
