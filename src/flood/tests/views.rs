//! The interface for heuristics, against the plain region graph.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::flood::heuristics::{ColorSet, Layers, LowerBound, RegionSet, View};
use crate::flood::{Color, find_overestimate, solve};

fn plain(set: impl RegionSet) -> BTreeSet<usize> {
    let mut members = BTreeSet::new();
    set.for_each(|region| assert!(members.insert(region)));
    members
}

fn plain_colors(colors: ColorSet) -> BTreeSet<Color> {
    colors.iter().collect()
}

/// Checks every view that a search shows it, and counts them.
struct Inspector(Arc<AtomicUsize>);

impl LowerBound for Inspector {
    fn estimate(&self, view: impl View) -> u32 {
        let position = view.position();
        let (border, unseen): (BTreeSet<_>, BTreeSet<_>) =
            (position.border().collect(), position.unseen().collect());
        let outside = &border | &unseen;
        let colors_of = |set: &BTreeSet<usize>| BTreeSet::from_iter(set.iter().map(|&r| position.color(r)));
        let around = |set: &BTreeSet<usize>| {
            &set.iter().flat_map(|&r| position.neighbors(r)).collect::<BTreeSet<_>>() - set
        };

        assert_eq!(
            (plain(view.outside()), view.outside().last()),
            (outside.clone(), outside.last().copied())
        );
        assert_eq!(plain(view.neighbors(view.border())), around(&border));
        assert_eq!(plain_colors(view.colors()), colors_of(&outside));
        assert_eq!(plain_colors(view.finishable()), &colors_of(&border) - &colors_of(&unseen));
        let even = BTreeSet::from_iter((0..position.region_count()).step_by(2));
        assert_eq!(plain_colors(view.colors_in(view.set_of(even.clone()))), colors_of(&(&even & &outside)));

        for color in (0..8).chain([64, 255]) {
            let regions =
                BTreeSet::from_iter(outside.iter().copied().filter(|&r| position.color(r) == color));
            assert_eq!(plain(view.of_color(color)), regions);
            let taken = &regions & &border;
            let expected = (!taken.is_empty()).then(|| (&outside - &taken, &unseen - &around(&taken)));
            assert_eq!(
                view.after(color).map(|child| (plain(child.outside()), plain(child.unseen()))),
                expected
            );
        }

        let (mut stepped, mut finished, mut by_hand, mut moves) = (view, view, view, 0);
        stepped.step();
        assert_eq!((plain(stepped.border()), stepped.colors()), (&around(&border) & &unseen, view.colors()));
        while let Some(color) = by_hand.finishable().iter().next() {
            (by_hand, moves) = (by_hand.after(color).unwrap(), moves + 1);
        }
        assert_eq!((finished.finish(), finished.outside()), (moves, by_hand.outside()));
        self.0.fetch_add(1, Ordering::Relaxed);
        Layers.estimate(view)
    }
}

#[test]
fn a_view_agrees_with_the_region_graph_at_every_width() {
    let (mut random, mut registry, seen) =
        (Random::new([31, 0, 0, 0]), Registry::default(), Arc::new(AtomicUsize::new(0)));
    registry.add_lower_bound("inspector", "", Inspector(seen.clone())).unwrap();
    for width in [64, 128, 256, 384, 512, 768, 1024, 1792, 2560, 16_384] {
        for options in ["", "+astar", "+learn"] {
            for cpu in [Cpu::Portable, Cpu::detect()] {
                let board = random_board(&mut random, 6, 6);
                let variant = registry.variant(&format!("inspector{options}")).unwrap();
                let answer = solve_on(&board, &variant, &Limits::default(), &Threads::new(1), (width, cpu));
                assert_eq!(length(&answer), optimum(&board), "{variant} {width}\n{board:?}");
            }
        }
    }
    assert!(seen.load(Ordering::Relaxed) > 200);
}

/// Admissible on every board that is small enough to search whole.
struct Greedy;

impl LowerBound for Greedy {
    fn estimate(&self, view: impl View) -> u32 {
        Layers.estimate(view) + view.unseen().len() / 20
    }
}

#[test]
fn an_overestimate_that_needs_a_larger_board_is_found() {
    let mut registry = Registry::default();
    registry.add_lower_bound("greedy", "", Greedy).unwrap();
    let found = find_overestimate(&registry.variant("max(greedy,colors)").unwrap()).unwrap();
    assert!(found.estimate > found.optimum && found.board.rows() > 5);
    let answer =
        solve(&found.board, &"layers".parse().unwrap(), &Limits::default(), &Threads::new(1)).unwrap();
    assert!(length(&answer) <= found.moves.len() + found.optimum as usize);
}
