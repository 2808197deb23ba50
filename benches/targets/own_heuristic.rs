//! What it costs a heuristic to live in another crate.

use idalab::Registry;
use idalab::flood::heuristics::{LowerBound, View};
use idalab::flood::{Board, solve};
use idalab::search::{Limits, Threads};

use crate::measure::{Targets, race, timed};

/// `layers` alone would take hours on some 24×24 boards.
const NODES_PER_BOARD: u64 = 100_000;

struct CopyOfLayers;

impl LowerBound for CopyOfLayers {
    #[inline(always)]
    fn estimate(&self, mut view: impl View) -> u32 {
        let mut moves = view.finish();
        while !view.colors().is_empty() {
            view.step();
            moves += 1 + view.finish();
        }
        moves
    }
}

pub fn copy_of_layers() -> Targets {
    let mut registry = Registry::default();
    registry.add_lower_bound("copy", "", CopyOfLayers).unwrap();
    let (mut limits, threads) = (Limits::default(), Threads::new(1));
    limits.nodes = Some(NODES_PER_BOARD);

    let targets = [(14, 20), (24, 3)].map(|(side, count)| {
        let boards =
            Vec::from_iter((1..=count).map(|number| Board::random(side, side, 6, 1, number).unwrap()));
        let counts = |name| {
            let variant = registry.variant(name).unwrap();
            let outcomes =
                boards.iter().map(|board| solve(board, &variant, &limits, &threads).unwrap().outcome);
            let passes = outcomes.flat_map(|outcome| outcome.iterations);
            Vec::from_iter(passes.map(|pass| (pass.bound, pass.expanded, pass.generated)))
        };
        let label = format!("{count} {side}x{side}c6 boards, a copy of `layers` against the built-in one");
        let (ratio, _) =
            race(&label, 7, || timed(|| drop(counts("copy"))), || timed(|| drop(counts("layers"))));
        [("the same counts", counts("copy") == counts("layers")), ("at most 1.2 times as long", ratio <= 1.2)]
    });
    targets.concat()
}
