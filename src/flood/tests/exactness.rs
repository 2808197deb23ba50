use std::collections::HashMap;

use super::*;
use crate::bits::{Bits, ones};
use crate::flood::graph::{Flood, Graph};
use crate::flood::heuristics::{Compiled, Evaluator};
use crate::flood::{find_overestimate, solve};

const WIDTHS: [usize; 10] = [64, 128, 256, 384, 512, 768, 1024, 1792, 2560, 16_384];

#[test]
fn every_variant_finds_the_optimum_on_any_threads_width_cpu_and_memory() {
    let mut random = Random::new([1, 0, 0, 0]);
    let teams = [1, 2, 8].map(Threads::new);
    let variants = exact_variants();
    let mut optima = HashSet::new();
    for _ in 0..300 {
        let board = random_board(&mut random, 5, 6);
        let optimum = optimum(&board);
        optima.insert(optimum);
        for variant in &variants {
            let limits = memory([0, 2000, 1 << 20][random.below(3)]);
            let threads = &teams[random.below(3)];
            // The widest sets are slow, so they get the easier boards.
            let width = WIDTHS[random.below(if optimum < 8 { 10 } else { 6 })];
            let cpu = [Cpu::Portable, Cpu::detect()][random.below(2)];
            let answer = solve_on(&board, variant, &limits, threads, (width, cpu));
            let found = (length(&answer), answer.outcome.lower_bound as usize, answer.optimal);
            assert_eq!(
                found,
                (optimum, optimum, true),
                "{variant} {limits:?} {threads:?} {width} {cpu:?}\n{board:?}"
            );
        }
    }
    assert!((0..=8).all(|optimum| optima.contains(&optimum)));
}

#[test]
fn pruning_keeps_the_optimum_where_it_prunes_much() {
    let teams = [1, 2, 8].map(Threads::new);
    for number in 1..=40 {
        let board = Board::random(7, 7, 4 + number as usize % 2, 2, number).unwrap();
        let optimum = optimum(&board);
        for options in option_sets().skip(2) {
            for (name, threads, bytes) in
                [("layers", 0, 1 << 20), ("colors", 1, 5000), ("deadlines", 2, 1 << 20)]
            {
                let variant = format!("{name}{options}").parse().unwrap();
                let answer = solve(&board, &variant, &memory(bytes), &teams[threads]).unwrap();
                assert_eq!(length(&answer), optimum, "{variant} on board {number}");
            }
        }
    }
}

/// A board with exactly `regions` regions and few positions: a random head and a striped tail.
fn board_with_regions(regions: usize) -> Board {
    let mut cells = Board::random(4, 2, 4, 3, regions as u64).unwrap().cells().to_vec();
    loop {
        let board = Board::new(2, &cells).unwrap();
        if Regions::new(&board).len() == regions {
            return board;
        }
        let last = &cells[cells.len() - 2..];
        let stripe = (0..3).find(|color| !last.contains(color)).unwrap();
        cells.extend([stripe; 2]);
    }
}

#[test]
fn region_counts_around_each_word_boundary_are_exact() {
    for regions in [64, 128, 192, 256, 384, 512, 768].into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        let board = board_with_regions(regions);
        let optimum = optimum(&board);
        for options in option_sets() {
            let variant = format!("layers{options}").parse().unwrap();
            let answer = solve(&board, &variant, &Limits::default(), &Threads::new(1)).unwrap();
            assert_eq!(length(&answer), optimum, "{variant} on {regions} regions");
        }
    }
}

#[test]
fn the_longest_strips_overflow_nothing() {
    for cells in [1024, 1025, 1792, 1793, 2560, 2561, 16_384] {
        let strip: Vec<u8> = (0..cells).map(|cell| (cell % 3) as u8).collect();
        let board = Board::new(cells, &strip).unwrap();
        let answer = solve(&board, &"best".parse().unwrap(), &Limits::default(), &Threads::new(1)).unwrap();
        assert_eq!((length(&answer), answer.root_estimate as usize), (cells - 1, cells - 1));
    }
    // A perfect heuristic takes the plain kernel to the full depth in one iteration.
    let board = Board::new(1, &[0, 1].repeat(8192)).unwrap();
    let mut registry = Registry::default();
    registry
        .add("left", "", |position| position.region_count() as u32 - position.border().next().unwrap() as u32)
        .unwrap();
    let answer =
        solve(&board, &registry.variant("left").unwrap(), &Limits::default(), &Threads::new(2)).unwrap();
    assert_eq!((length(&answer), answer.outcome.expanded()), (16_383, 16_383));
}

#[test]
fn sixty_four_colours_fit() {
    let cells: Vec<u8> = (0..128).map(|cell| cell % 64).collect();
    let board = Board::new(128, &cells).unwrap();
    for variant in exact_variants() {
        let answer = solve(&board, &variant, &Limits::default(), &Threads::new(1)).unwrap();
        assert_eq!(length(&answer), 127, "{variant}");
    }
}

#[test]
fn a_weighted_search_proves_its_lower_bound_and_keeps_within_its_weight() {
    let mut random = Random::new([4, 0, 0, 0]);
    let teams = [1, 2].map(Threads::new);
    for _ in 0..150 {
        let board = random_board(&mut random, 6, 5);
        let optimum = optimum(&board);
        for options in option_sets().filter(|options| !options.contains("+l")) {
            let name = ["colors", "layers"][random.below(2)];
            let weight = [1.15, 1.5, 3.0][random.below(3)];
            let variant = format!("{name}{options}+weight={weight}").parse().unwrap();
            let limits = Limits { nodes: [None, Some(5)][random.below(2)], ..Limits::default() };
            let answer = solve(&board, &variant, &limits, &teams[random.below(2)]).unwrap();
            assert!(
                !answer.optimal && answer.outcome.lower_bound as usize <= optimum,
                "{variant}\n{board:?}"
            );
            let within = |moves: Vec<u8>| moves.len() as f64 <= weight * optimum as f64 + 1e-9;
            assert!(answer.outcome.moves.is_none_or(within), "{variant}\n{board:?}");
        }
    }
}

#[test]
fn a_stopped_search_brackets_the_optimum() {
    let mut random = Random::new([5, 0, 0, 0]);
    let mut unproved = 0;
    for _ in 0..200 {
        let board = random_board(&mut random, 6, 5);
        let optimum = optimum(&board);
        let variant = ["best", "colors"][random.below(2)].parse().unwrap();
        let limits = Limits { nodes: Some(random.below(8) as u64), ..Limits::default() };
        let answer = solve_with(WITH_BEAMS, &board, &variant, &limits, &Threads::new(1));
        let lower = answer.outcome.lower_bound as usize;
        assert!((lower..=length(&answer)).contains(&optimum));
        assert_eq!(answer.optimal, lower == length(&answer));
        unproved += usize::from(!answer.optimal);
    }
    assert!(unproved > 10);
}

/// The moves that are left, having held every heuristic to that at each position from here on.
fn check_positions(
    graph: &Graph<1>,
    flood: &Flood<1>,
    all: &[Evaluator<1>],
    known: &mut HashMap<Bits<1>, u32>,
) -> u32 {
    let outside = flood.unseen | flood.border;
    if let Some(&optimum) = known.get(&outside) {
        return optimum;
    }
    let children = ones(flood.colors).filter_map(|color| graph.play(flood, color));
    let optimum = 1 + children.map(|child| check_positions(graph, &child, all, known)).min().unwrap();
    let estimates = Vec::from_iter(all.iter().map(|heuristic| heuristic.estimate(graph, flood)));
    assert!(estimates.iter().all(|&estimate| estimate <= optimum), "{estimates:?} against {optimum}");
    known.insert(outside, optimum);
    optimum
}

#[test]
fn every_built_in_heuristic_is_admissible_on_all_positions_of_small_boards() {
    let bench =
        Bench { limits: &Limits::default(), threads: &Threads::new(1), cpu: Cpu::Portable, watcher: &() };
    let mut random = Random::new([6, 0, 0, 0]);
    for _ in 0..1500 {
        let board = random_board(&mut random, 5, 6);
        let make = |name: String| Compiled::make(&name.parse().unwrap(), &board, bench).unwrap().evaluator();
        let (regions, all) = (Regions::new(&board), Vec::from_iter(built_in_names().into_iter().map(make)));
        let graph = Graph::new(&regions, board.symbols().len(), bench.cpu);
        check_positions(&graph, &graph.start, &all, &mut HashMap::from([(Bits::EMPTY, 0)]));
    }
    let largest = format!("max({})", built_in_names().join(","));
    assert!(find_overestimate(&largest.parse().unwrap()).is_none());
}

#[test]
fn an_overestimate_comes_with_a_true_counterexample() {
    let mut registry = Registry::default();
    registry
        .add("regions", "", |position| (position.border().count() + position.unseen().count()) as u32)
        .unwrap();
    let found = find_overestimate(&registry.variant("regions").unwrap()).unwrap();
    assert!(found.estimate > found.optimum);
    assert!(optimum(&found.board) <= found.moves.len() + found.optimum as usize);
    assert!(registry.add("best", "", |_| 0).is_err() && registry.add("=x", "", |_| 0).is_err());
}
