//! The move limit that a generated game ID states. A seed's IDs are fixed for good, and so is
//! every choice made here.

use super::map::{Map, State};
use crate::bits::{coarse_words, ones};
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
        let best = children.min_by_key(|(child, _)| (child.unseen_count, tie_break(child, regions.len())));
        let (child, finishing) = best.expect("some move uncovers a region");
        (state, slack) = (child, slack + 1);
        moves.extend(finishing);
    }
    slack + moves.len()
}

/// The value of `rustc-hash` 2.1 on a 64-bit machine for the unseen set, spelled out so that it
/// depends on neither.
fn tie_break(state: &State, regions: usize) -> u64 {
    const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
    const SEEDS: [u64; 3] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];
    let fold = |left: u64, right: u64| {
        let product = u128::from(left) * u128::from(right);
        product as u64 ^ (product >> 64) as u64
    };
    let words = state.unseen_words(regions, coarse_words(regions));
    let (body, tail) = words.split_at(words.len().saturating_sub(2));
    let [mut older, mut newer, offset] = SEEDS;
    for pair in body.chunks_exact(2) {
        (older, newer) = (newer, fold(older ^ pair[0], offset ^ pair[1]));
    }
    let count = words.len() as u64;
    let content = fold(older ^ tail[0], newer ^ tail[tail.len() - 1]) ^ (8 * count);
    count.wrapping_mul(MULTIPLIER).wrapping_add(content).wrapping_mul(MULTIPLIER).rotate_left(26)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flood::Board;

    #[test]
    fn a_seed_gives_the_same_move_limits_for_good() {
        let total = |(side, colors)| {
            let length =
                |number| greedy_length(&Regions::new(&Board::random(side, side, colors, 1, number).unwrap()));
            (1..=10).map(length).sum::<usize>()
        };
        assert_eq!(
            [(7, 6), (12, 6), (14, 10), (24, 6), (40, 8), (60, 6)].map(total),
            [113, 198, 337, 383, 870, 1017]
        );
    }
}
