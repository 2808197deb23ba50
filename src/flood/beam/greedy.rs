//! The move limit that a generated game ID states.

use super::map::Map;
use crate::bits::ones;
use crate::flood::regions::Regions;

/// The moves that it takes to always leave the fewest regions unseen.
pub(crate) fn greedy_length(regions: &Regions) -> usize {
    let map = Map::new(regions);
    let (mut state, mut moves) = map.replay(&[]);
    let mut slack = 0;
    while !state.is_solved() {
        let child = |color| {
            let (mut child, mut finishing) = (state.clone(), Vec::new());
            map.play(&mut child, color, drop);
            map.close(&mut child, &mut finishing, drop);
            (child, finishing)
        };
        let children =
            ones(state.colors).map(child).filter(|(child, _)| child.unseen_count < state.unseen_count);
        let best = children.min_by_key(|(child, _)| child.unseen_count);
        let (child, finishing) = best.expect("some move uncovers a region");
        (state, slack) = (child, slack + 1);
        moves.extend(finishing);
    }
    slack + moves.len()
}
