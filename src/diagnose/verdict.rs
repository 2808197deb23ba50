//! The tables of a diagnosis, and the sentences that say why the winner wins.

use super::examine::Findings;
use super::tally::{Accuracy, Dominance};
use crate::report::draw::table::{Cell, Column, Table};
use crate::report::numbers::{listed, percent, roughly, short};
use crate::sorting::Arrange;
use crate::words::{counted, grouped};

/// Rough estimates cannot tell trees apart that differ by less.
const LEAST_CLEAR_RATIO: f64 = 1.25;

pub(super) fn accuracy_table(findings: &Findings) -> Table {
    let columns = vec![
        Column::names("set"),
        Column::names("heuristic"),
        Column::numbers("positions").detail(),
        Column::numbers("unknown").meaning("positions whose distance a limit left unknown").detail(),
        Column::numbers("over").meaning("overestimates"),
        Column::numbers("inconsistent")
            .meaning("positions where a move lowers it by more than its cost")
            .detail(),
        Column::numbers("exact").detail(),
        Column::numbers("error")
            .meaning("how far the unrounded estimate is from the true distance, either way, on average"),
        Column::numbers("ns").meaning("one evaluation"),
        Column::numbers("nodes").meaning("before the last iteration, as a geometric mean of rough estimates"),
    ];
    let mut rows = Vec::new();
    for (set, instances) in findings.by_set() {
        for (heuristic, &name) in findings.names.iter().enumerate() {
            let of = Accuracy::of(instances, heuristic);
            let mut row = vec![Cell::text(set), Cell::text(name)];
            let counts = [of.positions, of.unknown, of.overestimates, of.inconsistencies, of.exact];
            row.extend(counts.map(|count| Cell::text(grouped(count))));
            row.extend([of.mean_absolute_error, of.nanoseconds].map(|value| Cell::number(value, short)));
            row.push(Cell::number(of.nodes, roughly));
            rows.push(row);
        }
    }
    Table { is_grouped: true, ..Table::new("accuracy", "Accuracy", columns, rows) }
}

pub(super) fn dominance_table(findings: &Findings) -> Table {
    let names = &findings.names;
    let columns = [Column::names("heuristic")].into_iter().chain(names.iter().copied().map(Column::numbers));
    let row = |heuristic: usize| {
        let cell = |against| {
            let pair = Dominance::of(&findings.instances, heuristic, against);
            let cell = Cell::number((heuristic != against).then(|| pair.share(pair.higher)), percent);
            Cell { is_strong: pair.higher > 0 && pair.lower == 0, ..cell }
        };
        [Cell::text(names[heuristic])].into_iter().chain((0..names.len()).map(cell)).collect()
    };
    let mut table =
        Table::new("dominance", "Dominance", columns.collect(), (0..names.len()).map(row).collect());
    table
        .notes
        .push("How often the row's heuristic is higher than the column's. Bold: it is never lower.".into());
    table
}

/// The finding comes first: a heuristic that overestimates, or else the winner.
pub(super) fn verdict(findings: &Findings) -> Vec<String> {
    let names = &findings.names;
    let all = Vec::from_iter((0..names.len()).map(|heuristic| Accuracy::of(&findings.instances, heuristic)));
    let (mut sound, faulty): (Vec<usize>, Vec<usize>) =
        (0..names.len()).partition(|&it| all[it].overestimates == 0);
    let Accuracy { positions, unknown, dead_ends, .. } = all[0];
    let known = counted(positions - unknown - dead_ends, "position");
    let mut sentences = vec![match faulty.is_empty() {
        true => format!(
            "No overestimate was found on {known} of known distance. That is evidence, and not a proof."
        ),
        false => format!(
            "Not admissible, and so not ranked by nodes: {}. The sample has {known} of known distance.",
            listed(faulty.iter().map(|&heuristic| names[heuristic]))
        ),
    }];
    let mut by_error =
        Vec::from_iter(all.iter().zip(names).filter_map(|(of, name)| Some((of.mean_absolute_error?, name))));
    by_error.arrange_by(|a, b| a.0.total_cmp(&b.0));
    if !faulty.is_empty() && !by_error.is_empty() {
        let errors = listed(by_error.iter().map(|&(error, name)| format!("{} for {name}", short(error))));
        sentences.push(format!("The mean absolute error is {errors}."));
    }
    if unknown > 0 {
        sentences.push(format!("A limit left the distance of {} unknown.", counted(unknown, "position")));
    }
    let nodes = |heuristic: usize| all[heuristic].nodes.unwrap_or(f64::INFINITY);
    sound.arrange_by(|&a, &b| nodes(a).total_cmp(&nodes(b)));
    let [first, second, ..] = sound[..] else { return sentences };
    let (winner, rival, ratio) = (names[first], names[second], nodes(second) / nodes(first));
    let figures = |of: &Accuracy| Some([short(of.mean_absolute_error?), short(of.nanoseconds?)]);
    let (Some([error, time]), Some([rival_error, rival_time]), true) =
        (figures(&all[first]), figures(&all[second]), ratio.is_finite())
    else {
        return sentences;
    };
    let place = if faulty.is_empty() { 0 } else { sentences.len() };
    sentences.insert(place, match ratio >= LEAST_CLEAR_RATIO {
        true => format!(
            "{winner} wins on nodes before the last iteration: the trees of the next, {rival}, are {} times as large.",
            roughly(ratio)
        ),
        false => format!("{winner} and {rival} have the smallest trees, too near in size to name a winner."),
    });
    let pair = Dominance::of(&findings.instances, first, second);
    let higher = percent(pair.share(pair.higher));
    sentences.push(match (pair.higher, pair.lower) {
        (0, 0) => "They agree on every position.".into(),
        (_, 0) => format!("{winner} dominates {rival} here: it is higher on {higher} of the positions, and never lower."),
        (0, _) => format!("Yet {winner} is never the higher on the positions that were sampled."),
        (_, lower) => format!(
            "Neither dominates: {winner} is higher on {higher} of the positions and lower on {}, so max({winner},{rival}) would expand no more than either.",
            percent(pair.share(lower))
        ),
    });
    sentences.push(format!(
        "On average it falls short of the true distance by {error}, against {rival_error}. One evaluation takes {time} ns, against {rival_time} ns."
    ));
    sentences
}
