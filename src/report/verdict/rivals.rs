//! The verdict's table. Whatever qualifies a figure is a mark, with one line below.

use super::ranking::{Duel, Ranking};
use crate::report::average::Average;
use crate::report::comparison::Contest;
use crate::report::draw::table::{Cell, Column, Table};
use crate::report::metric::Metric;
use crate::report::numbers::{listed, roughly, short};
use crate::report::study::Study;
use crate::words::{counted, grouped};

const MOST_RIVALS: usize = 15;
const MOST_OUTSIDERS: usize = 8;
/// Ratios of the two counts of nodes that differ by more than this factor tell different stories.
const DISAGREEMENT: f64 = 1.2;

pub(super) fn table(study: &Study, Ranking { leader, duels, outsiders }: &Ranking) -> Table {
    let (noun, metric) = (study.noun(), study.metric);
    let shown = Vec::from_iter(duels.iter().take(MOST_RIVALS).chain(outsiders.iter().take(MOST_OUTSIDERS)));
    let variants = || [*leader].into_iter().chain(shown.iter().map(|duel| duel.pair.variant));
    let mut table =
        Table::new("verdict", "The rivals of the first", Vec::new(), vec![Vec::new(); shown.len() + 1]);
    let mut add = |column: Column, cells: Vec<Cell>| {
        table.columns.push(column);
        table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    };
    let by_duel = |cell: &dyn Fn(&Duel) -> Cell| {
        [Cell::default()].into_iter().chain(shown.iter().map(|it| cell(it))).collect()
    };

    let is_outside = |variant| outsiders.iter().any(|duel| duel.pair.variant == variant);
    let most_shared = shown.iter().map(|duel| duel.pair.runs().count()).max();
    let ran_fewer = |variant| {
        shown.iter().any(|it| it.pair.variant == variant && Some(it.pair.runs().count()) < most_shared)
    };
    let has_beam = |variant: usize| {
        matches!(metric, Metric::Nodes | Metric::Expanded | Metric::Generated)
            && ["learn", "jump"].iter().all(|it| study.results.variants[variant].spelling.has_option(it))
    };
    let name = |variant| {
        let marks = [(has_beam(variant), '†'), (is_outside(variant), '‡'), (ran_fewer(variant), '§')];
        let marks = marks.into_iter().filter(|it| it.0);
        Cell::text(format!("{} {}", study.label(variant), String::from_iter(marks.map(|it| it.1))).trim_end())
    };
    add(Column::names("variant"), variants().map(name).collect());
    let solved = |variant| {
        Cell::number(Some(study.pool.coverage(variant) as f64), |it| {
            format!("{it}/{}", study.pool.of(variant).len())
        })
    };
    add(
        Column::numbers("solved").meaning("or proved unsolvable, of those that it ran"),
        variants().map(solved).collect(),
    );
    if study.results.sets.len() == 1 {
        let meaning = format!("{} of {}", study.statistic.noun(), metric.definition());
        add(
            Column::numbers(metric.name()).meaning(meaning),
            variants().map(|it| study.average(0, it)).collect(),
        );
    }
    let is_ranked = |duel: &Duel| study.ranks(duel.pair.variant, metric);
    let meaning =
        format!("{}, as a multiple of the first row's; a geometric mean over n {noun}s", metric.definition());
    let ratio = |duel: &Duel| match duel.estimated() {
        _ if !is_ranked(duel) => Cell::text(Cell::UNKNOWN),
        Some(estimated) => Cell::number(Some(estimated.ratio), roughly),
        None => ratio_cell(duel, &duel.on_metric, metric),
    };
    add(Column::numbers(format!("{} ratio", metric.name())).meaning(meaning), by_duel(&ratio));
    let interval = |it: &Duel| {
        Cell::interval(it.on_metric.shown_interval().filter(|_| is_ranked(it) && it.estimated().is_none()))
    };
    add(Column::numbers("95% interval"), by_duel(&interval));
    let compared = |duel: &Duel| duel.estimated().map_or(duel.pair.both_finished(), |it| it.compared);
    add(Column::numbers("n"), by_duel(&|duel| Cell::number(Some(compared(duel) as f64), grouped)));
    if let Some(other) = other_count(study, &shown) {
        let title = if other == Metric::Nodes { "before last" } else { "all iterations" };
        let is_fair = |duel: &Duel| study.ranks(duel.pair.variant, other) && duel.estimated().is_none();
        let cell = |duel: &Duel| {
            Cell::number(duel.pair.ratio(other).filter(|_| is_fair(duel)), |it| {
                partial(duel).to_owned() + &short(it)
            })
        };
        add(Column::numbers(title).meaning(format!("the ratio of {}", other.definition())), by_duel(&cell));
    }
    if metric != Metric::Seconds {
        let column =
            Column::numbers("time ratio").meaning("left out where both took under 1 ms and were timed once");
        add(column, by_duel(&|duel| ratio_cell(duel, &duel.on_time, Metric::Seconds)));
    }
    if metric != Metric::Length && variants().any(|variant| !study.is_exact(variant)) {
        let cell = |duel: &Duel| Cell::number(duel.pair.cost_ratio(), |it| format!("{it:.3}"));
        add(Column::numbers("cost ratio").meaning("of the total cost of the solutions"), by_duel(&cell));
    }
    table.drop_empty_columns();

    let open = shown.iter().filter(|duel| is_ranked(duel) && is_open(&duel.on_metric));
    let needed = open
        .filter(|duel| duel.on_metric.shown_interval().is_some())
        .filter_map(|duel| {
            duel.pair.instances_needed(metric).filter(|&it| it > duel.pair.runs().count() as u64)
        })
        .max();
    let needed =
        needed.map(|count| format!(" About {} would bring each interval within 5%.", study.instances(count)));
    table.explain_marks(&[
        ('*', &format!("Only over the {noun}s that both solved, which are the easier ones.")),
        ('?', &format!("The sign test does not settle it.{}", needed.unwrap_or_default())),
        ('≈', "Rough, since runs of under 1 ms were timed once. --repeat measures them."),
        ('†', "Its beam is not counted in its nodes. The metric `work` counts it."),
        ('‡', &format!("Not ranked: it is not exact, or has no figure for {} that compares.", metric.noun())),
        ('§', &format!("It ran on fewer {noun}s, so compare it with the first row only.")),
    ]);
    table.explain_marks(&Average::MARKS);
    table.note_cut(shown.len() + 1, duels.len() + outsiders.len() + 1, "variants");
    table.notes.extend(missing_rows(study));
    table
}

fn is_open(contest: &Contest) -> bool {
    !contest.is_won() && !contest.is_lost() && contest.score.ties < contest.score.total()
}

fn partial(duel: &Duel) -> &'static str {
    if duel.pair.both_finished() < duel.pair.runs().count() { "*" } else { "" }
}

fn ratio_cell(duel: &Duel, contest: &Contest, metric: Metric) -> Cell {
    let rough = if metric == Metric::Seconds && duel.pair.is_brief() { "≈" } else { "" };
    let open = if is_open(contest) { "?" } else { "" };
    Cell::number(contest.ratio, |ratio| format!("{}{open}{rough}{}", partial(duel), short(ratio)))
}

/// The count of nodes that is not the metric, if it tells another story about some rival.
fn other_count(study: &Study, duels: &[&Duel]) -> Option<Metric> {
    let other = match study.metric {
        Metric::Nodes => Metric::Expanded,
        Metric::Expanded => Metric::Nodes,
        _ => return None,
    };
    let disagrees = |duel: &&Duel| {
        let is_fair =
            |metric| [duel.pair.variant, duel.pair.against].iter().all(|&it| study.ranks(it, metric));
        let [chosen, ratio] =
            [study.metric, other].map(|metric| duel.pair.ratio(metric).filter(|_| is_fair(metric)));
        ratio.is_some_and(|ratio| {
            chosen.is_none_or(|it| {
                (ratio / it).ln().abs() > DISAGREEMENT.ln() || ratio.total_cmp(&1.0) != it.total_cmp(&1.0)
            })
        })
    };
    (study.ranks(duels.first()?.pair.against, other) && duels.iter().any(disagrees)).then_some(other)
}

/// Why the table has fewer variants or instances than the plan.
fn missing_rows(study: &Study) -> impl Iterator<Item = String> {
    let absent = listed(study.variants().filter(|&it| !study.has_rows(it)).map(|it| study.name(it)));
    let repeats =
        study.variants().map(|it| study.results.runs_of(it).count() - study.pool.of(it).len()).max();
    let repeats = repeats.filter(|&count| count > 0).map(|count| {
        format!("Comparisons take each {} once, and so leave out {}.", study.noun(), counted(count, "repeat"))
    });
    (!absent.is_empty()).then(|| format!("There are no rows of {absent}.")).into_iter().chain(repeats)
}
