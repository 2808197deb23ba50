//! What won and by how much, in sentences, over the boards of all sets together.

use super::analysis::Analysis;
use super::comparison::Comparison;
use super::numbers::{p_value, short};
use crate::experiment::results::SetResults;
use crate::words::{counted, grouped};

const SIGNIFICANT: f64 = 0.05;

/// Exact variants before the others, and within each kind the best first. Of two variants, the
/// better solved more of the boards that both ran, or else expanded fewer nodes.
fn ranking(analysis: &Analysis, sets: &[&SetResults]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..analysis.results.variants.len());
    let mut beaten = vec![0; order.len()];
    for pair in Comparison::family(sets, &order) {
        if (pair.solved[0], 1.0) > (pair.solved[1], pair.ratio.unwrap_or(1.0)) {
            beaten[pair.against] += 1;
        } else {
            beaten[pair.variant] += 1;
        }
    }
    order.sort_by_key(|&variant| (!analysis.is_exact(variant), beaten[variant]));
    order
}

/// How the pair's `against` did, which is the variant ranked higher.
fn margin(pair: &Comparison) -> String {
    let mut parts = Vec::new();
    if pair.solved[0] != pair.solved[1] {
        parts.push(format!("solved {} to {}", counted(pair.solved[1], "board"), grouped(pair.solved[0])));
    }
    if let Some(ratio) = pair.ratio {
        let (direction, factor, ends) = match pair.interval {
            ends if ratio >= 1.0 => ("fewer", ratio, ends),
            ends => ("more", 1.0 / ratio, ends.map(|[low, high]| [1.0 / high, 1.0 / low])),
        };
        let interval = ends.map(|ends| format!(" (95% interval {})", ends.map(short).join(" to ")));
        let nodes = match short(factor).as_str() {
            "1" => "as many nodes".into(),
            factor => format!("{factor} times {direction} nodes"),
        };
        let boards = counted(pair.compared, "board");
        parts.push(format!(
            "expanded {nodes}{} on the {boards} that both solved",
            interval.unwrap_or_default()
        ));
    }
    let [wins, ties, losses] = [pair.score.losses, pair.score.ties, pair.score.wins].map(grouped);
    parts.push(match pair.p_holm {
        Some(p) => format!("won {wins}, tied {ties} and lost {losses} (p = {})", p_value(p)),
        None => "has no board that decides".into(),
    });
    parts.join("; ")
}

/// What a weighted variant gives and takes. It tends to end in its first iteration, so only the
/// nodes of all iterations say anything.
fn trade(pair: &Comparison, exact: &str) -> String {
    let coverage = format!("It solved {} of {}", grouped(pair.solved[0]), counted(pair.boards, "board"));
    let Some((nodes, lengths)) = pair.expanded_ratio.zip(pair.length_ratio()) else { return coverage + "." };
    format!(
        "{coverage}. On the {} that {exact} solved too, it expanded {} times as many nodes in all iterations, for solutions {lengths:.3} times as long.",
        grouped(pair.compared),
        short(nodes)
    )
}

/// The headline, and then the evidence.
pub(super) fn verdict(analysis: &Analysis) -> Vec<String> {
    let (results, sets) = (&analysis.results, &analysis.results.distinct_sets());
    let order = ranking(analysis, sets);
    let Some(&best) = order.first().filter(|_| results.run_count() > 0) else { return Vec::new() };
    let own_runs = sets.iter().flat_map(|set| &set.runs[best]);
    let (runs, solved) = (own_runs.clone().count(), own_runs.filter(|run| run.is_solved()).count());
    let name = &results.variants[best];
    let coverage = format!("solved {} of {}", grouped(solved), counted(runs, "board"));

    let mut rivals = Comparison::family(sets, &order);
    rivals.retain(|pair| pair.against == best);
    let is_ahead = |pair: &Comparison| {
        pair.score.losses > pair.score.wins && pair.p_holm.is_some_and(|p| p < SIGNIFICANT)
    };
    let are_alike = |pair: &&Comparison| analysis.is_exact(pair.variant) == analysis.is_exact(best);
    let mut peers = rivals.iter().filter(are_alike).peekable();
    let runner_up = peers.peek().map(|pair| pair.variant);
    let mut sentences = vec![match runner_up {
        None => format!("{name} {coverage}."),
        Some(_) if solved == 0 => "No variant won: the limits stopped the runs.".into(),
        Some(_) if peers.all(is_ahead) => format!("{name} won: it {coverage}, and beat each rival on nodes."),
        Some(_) => format!(
            "No clear winner: {name} ranks first and {coverage}, but does not beat every other in the sign test."
        ),
    }];

    for pair in &mut rivals {
        let other = &results.variants[pair.variant];
        if analysis.is_exact(pair.variant) != analysis.is_exact(best) {
            sentences.push(format!("{other} is not exact. {}", trade(pair, name)));
        } else if pair.variant == analysis.baseline || Some(pair.variant) == runner_up {
            let role = if pair.variant == analysis.baseline { "baseline" } else { "runner-up" };
            pair.add_interval(sets);
            sentences.push(format!("Against the {role} {other}, {name} {}.", margin(pair)));
        }
    }
    sentences
}
