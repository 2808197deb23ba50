//! The rows of `frogs.csv` and `frog_paths.csv`. No field needs quoting.

use super::{BigUint, Count, Counts, Move, Puzzle, spell};
use crate::words::as_text;

pub(crate) const COUNT_COLUMNS: &str = "left,right,gaps,rule,steps,direction,min_length,shortest_count,states,solutions,dead_ends,tree_nodes,histogram,status,paths_listed,picture,goal";
pub(crate) const PATH_COLUMNS: &str = "left,right,gaps,rule,steps,direction,index,length,moves,picture,goal";

pub(crate) fn puzzle_fields(puzzle: &Puzzle) -> String {
    let (Counts { left, right, gaps }, Puzzle { jump, backward, .. }) = (puzzle.counts(), puzzle);
    let steps: Vec<String> = puzzle.steps().map(|step| step.to_string()).collect();
    format!("{left},{right},{gaps},{jump},{},{}", steps.join(" "), if *backward { "both" } else { "forward" })
}

/// The last two fields of a row, which are empty for the classic row.
pub(crate) fn picture_fields(puzzle: &Puzzle) -> String {
    puzzle.pictures().map(Option::unwrap_or_default).join(",")
}

/// The fields of a row of `frog_paths.csv`. What is not known is empty.
pub(crate) fn path_fields(puzzle: &Puzzle, number: Option<BigUint>, moves: Option<&[Move]>) -> String {
    let number = number.map(|number| number.to_string()).unwrap_or_default();
    let solution = moves.map_or(",".into(), |moves| format!("{},{}", moves.len(), as_text(&spell(moves))));
    format!("{},{number},{solution},{}", puzzle_fields(puzzle), picture_fields(puzzle))
}

/// A row of `frogs.csv`, with its line end. A puzzle that was not counted has only a status.
pub(crate) fn count_row(puzzle: &Puzzle, count: Option<&Count>, status: &str, paths_listed: u64) -> String {
    let mut fields: [String; 7] = Default::default();
    if let Some(count) = count {
        let shortest = count.histogram.first();
        fields[0] = shortest.map(|(length, _)| length.to_string()).unwrap_or_default();
        fields[1] = shortest.map_or("0".into(), |(_, count)| count.to_string());
        fields[2] = count.positions.to_string();
        if let Some(tree_nodes) = &count.tree_nodes {
            let bars: Vec<String> =
                count.histogram.iter().map(|(length, count)| format!("{length}:{count}")).collect();
            let forward = [
                count.solutions().to_string(),
                count.dead_ends.to_string(),
                tree_nodes.to_string(),
                bars.join(" "),
            ];
            fields[3..].clone_from_slice(&forward);
        }
    }
    format!(
        "{},{},{status},{paths_listed},{}\n",
        puzzle_fields(puzzle),
        fields.join(","),
        picture_fields(puzzle)
    )
}
