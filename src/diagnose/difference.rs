//! The position on which two heuristics differ most.

use std::cmp::Reverse;

use super::examine::Findings;
use crate::Result;
use crate::lab::Picture;

pub(super) struct Difference {
    /// Where it is, and what the two say there.
    pub lines: [String; 2],
    /// Unless the domain draws nothing.
    pub picture: Option<Picture>,
    /// The moves that lead to it.
    pub moves: String,
}

/// Of equals it takes the one nearest the goal, which is the easiest to understand.
pub(super) fn greatest(findings: &Findings, pair: [usize; 2], noun: &str) -> Result<Option<Difference>> {
    let all = findings
        .instances
        .iter()
        .flat_map(|instance| instance.positions.iter().map(move |it| (instance, it)));
    let known = all.filter_map(|(instance, position)| Some((instance, position, position.distance?)));
    let differing = known.filter(|(_, position, _)| position.difference(pair) != 0);
    let Some((examined, position, distance)) =
        differing.min_by_key(|&(_, position, distance)| (Reverse(position.difference(pair).abs()), distance))
    else {
        return Ok(None);
    };
    let (set, moves) = (&findings.sets[examined.set], position.sampled.moves.clone());
    let instance = set.instances(|number| number == examined.number).next().transpose()?;
    let [first, second] = pair.map(|it| format!("{} says {}", findings.names[it], position.estimate(it)));
    let lines = [
        format!("{first}, {second}, and the true distance is {distance}."),
        format!(
            "Set {}, {noun} {}, at a cost of {} from its start.",
            set.name, examined.number, position.sampled.depth
        ),
    ];
    Ok(Some(Difference { lines, picture: instance.and_then(|(_, it)| it.pictures(&moves)?.pop()), moves }))
}
