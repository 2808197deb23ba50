//! The tables of a diagnosis, and the sentences that say why the winner wins.

use super::examine::{Findings, positions_of};
use super::tally::{Accuracy, Dominance, mean};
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

/// The two heuristics that the diagnosis is about: those with the smallest trees, where they never overestimate.
pub(super) fn rivals(findings: &Findings) -> Option<[usize; 2]> {
    let nodes =
        Vec::from_iter((0..findings.names.len()).map(|it| Accuracy::of(&findings.instances, it).nodes));
    let mut order = Vec::from_iter(0..nodes.len());
    order.arrange_by(|&a, &b| nodes[a].unwrap_or(f64::MAX).total_cmp(&nodes[b].unwrap_or(f64::MAX)));
    order.first_chunk().copied()
}

/// The finding comes first: a heuristic that overestimates, or else why the winner wins.
pub(super) fn verdict(findings: &Findings, rivals: Option<[usize; 2]>) -> Vec<String> {
    let names = &findings.names;
    let all = Vec::from_iter((0..names.len()).map(|heuristic| Accuracy::of(&findings.instances, heuristic)));
    let faulty = listed(all.iter().zip(names).filter(|(of, _)| of.overestimates > 0).map(|(_, name)| name));
    let Accuracy { positions, unknown, dead_ends, .. } = all[0];
    let known = counted(positions - unknown - dead_ends, "position");
    let mut sentences = rivals.and_then(|pair| why(findings, pair, &all)).unwrap_or_default();
    if faulty.is_empty() {
        sentences.push(format!(
            "No overestimate was found on {known} of known distance. That is evidence, and not a proof."
        ));
    } else {
        sentences.insert(0, format!("Not admissible, and so not ranked by nodes: {faulty}. The sample has {known} of known distance."));
        let mut by_error = Vec::from_iter(
            all.iter().zip(names).filter_map(|(of, name)| Some((of.mean_absolute_error?, name))),
        );
        by_error.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let errors = listed(by_error.iter().map(|&(error, name)| format!("{} for {name}", short(error))));
        sentences.insert(1, format!("The mean absolute error is {errors}."));
    }
    if unknown > 0 {
        sentences.push(format!("A limit left the distance of {} unknown.", counted(unknown, "position")));
    }
    sentences
}

/// By how much the first is higher, how often, what that does to the tree, and what it costs.
fn why(findings: &Findings, [first, second]: [usize; 2], all: &[Accuracy]) -> Option<Vec<String>> {
    let (winner, rival) = (findings.names[first], findings.names[second]);
    let (ratio, cost) =
        (all[second].nodes? / all[first].nodes?, all[first].nanoseconds? / all[second].nanoseconds?);
    let pair = Dominance::of(&findings.instances, first, second);
    let gains = positions_of(&findings.instances).map(|position| position.difference([first, second]));
    let higher = match mean(gains.filter(|&gain| gain > 0).map(|gain| gain as f64)) {
        Some(gain) => format!(
            "is higher than {rival} on {} of the positions, by {} on average",
            percent(pair.share(pair.higher)),
            short(gain)
        ),
        None if pair.lower == 0 => format!("agrees with {rival} on every position"),
        None => format!("is never higher than {rival} on the positions that were sampled"),
    };
    let time = format!("an evaluation takes {} times as long", roughly(cost));
    let headline = match ratio >= LEAST_CLEAR_RATIO {
        true => {
            format!("{winner} wins: it {higher}. Its trees are {} times smaller, and {time}.", roughly(ratio))
        }
        false => format!("No clear winner: {winner} {higher}. Their trees are too near in size, and {time}."),
    };
    let dominance = match (pair.higher, pair.lower) {
        (0, _) => None,
        (_, 0) => Some(format!("{winner} dominates {rival} here: it is never lower.")),
        (_, lower) => Some(format!(
            "Neither dominates: {winner} is lower on {} of the positions, so max({winner},{rival}) would expand no more than either.",
            percent(pair.share(lower))
        )),
    };
    Some([headline].into_iter().chain(dominance).collect())
}
