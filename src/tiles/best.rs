//! What `best` stands for, by the size, the costs and the memory.

use super::Tiles;
use super::goals::{self, BLANK_FIRST, BLANK_LAST};
use crate::lab::Puzzle;

/// Up to here a search takes milliseconds, and a database would take longer to build.
const MOST_CELLS_WITHOUT_DATABASES: usize = 12;

/// Each with its size and the mebibytes that it needs.
const NAMED_DATABASES: [(&str, &str, u64); 3] =
    [("4x4", "pdb663", 20), ("4x4", "pdb555", 5), ("5x5", "pdb6666", 379)];
/// The mebibytes that groups of five tiles need, by the most cells.
const FOR_GROUPS_OF_FIVE: [(usize, u64); 3] = [(15, 5), (20, 20), (25, 64)];

/// The best first.
pub(super) fn variants(tiles: &Tiles, memory: u64) -> Vec<String> {
    // Under unequal costs, IDA* gains too few nodes from each bound, and databases do not apply.
    let for_any_cost = "conflicts+bts".to_owned();
    if !tiles.has_unit_costs() {
        return vec![for_any_cost];
    }
    let fits = |mebibytes: u64| tiles.cells() > MOST_CELLS_WITHOUT_DATABASES && mebibytes << 20 <= memory;
    let named = NAMED_DATABASES.iter().filter(|&&(size, _, needed)| size == tiles.size() && fits(needed));
    let has_room = FOR_GROUPS_OF_FIVE.iter().any(|&(cells, needed)| tiles.cells() <= cells && fits(needed));
    let databases =
        named.map(|(_, name, _)| name.to_string()).chain(has_room.then(|| groups_of_five(tiles)).flatten());
    databases.chain(["conflicts".into(), for_any_cost]).collect()
}

/// Tiles that follow each other in the goal. Another goal for each instance would need databases of its own.
fn groups_of_five(tiles: &Tiles) -> Option<String> {
    let goal = tiles.goal_tiles();
    let is_goal = |name| goals::tiles_of(name, (tiles.rows(), tiles.cols())).is_ok_and(|named| named == goal);
    let numbers = Vec::from_iter((1..tiles.cells()).map(|tile| tile.to_string()));
    let groups = Vec::from_iter(numbers.chunks(5).map(|group| group.join(" ")));
    (is_goal(BLANK_FIRST) || is_goal(BLANK_LAST)).then(|| format!("pdb({})", groups.join(", ")))
}
