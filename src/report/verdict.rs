//! What won and by how much, in sentences, over the boards of all sets together.

use super::analysis::Analysis;
use super::comparison::Comparison;
use super::numbers::{p_value, short};
use crate::text::{counted, grouped};

const SIGNIFICANT: f64 = 0.05;

/// Exact variants before the others, and within each kind the best first. Of two variants, the
/// better solved more of the boards that both ran, or else expanded fewer nodes.
fn ranking(analysis: &Analysis) -> Vec<usize> {
    let mut order = Vec::from_iter(0..analysis.results.variants.len());
    let mut beaten = vec![0; order.len()];
    for pair in Comparison::family(&analysis.results.sets, &order) {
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
    let [losses, ties, wins] = pair.score.map(grouped);
    parts.push(match pair.p_holm {
        Some(p) => format!("won {wins}, tied {ties} and lost {losses} (p = {})", p_value(p)),
        None => "has no board that decides".into(),
    });
    parts.join("; ")
}

/// The headline, and then the evidence.
pub(super) fn verdict(analysis: &Analysis) -> Vec<String> {
    let (results, order) = (&analysis.results, ranking(analysis));
    let Some(&best) = order.first().filter(|_| results.run_count() > 0) else { return Vec::new() };
    let (solved, runs) = analysis
        .summaries
        .iter()
        .fold((0, 0), |(solved, runs), set| (solved + set[best].solved, runs + set[best].runs));
    let name = &results.variants[best];
    let coverage = format!("solved {} of {}", grouped(solved), counted(runs, "board"));

    let mut rivals = Comparison::family(&results.sets, &order);
    rivals.retain(|pair| pair.against == best);
    let is_ahead =
        |pair: &Comparison| pair.score[2] > pair.score[0] && pair.p_holm.is_some_and(|p| p < SIGNIFICANT);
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
        let role = match pair.variant {
            variant if variant == analysis.baseline => "the baseline",
            variant if Some(variant) == runner_up => "the runner-up",
            variant if !analysis.is_exact(variant) => "the inexact",
            _ => continue,
        };
        pair.add_interval(&results.sets);
        let lengths = pair.length_ratio().filter(|_| !analysis.is_exact(pair.variant));
        let lengths =
            lengths.map(|ratio| format!(" That variant's solutions were {ratio:.3} times as long."));
        let other = &results.variants[pair.variant];
        sentences.push(format!(
            "Against {role} {other}, it {}.{}",
            margin(pair),
            lengths.unwrap_or_default()
        ));
    }
    sentences
}
