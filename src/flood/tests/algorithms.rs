//! A*, beam search and `max(…)`.

use super::*;
use crate::flood::{Position, solve};
use crate::search::Status;

const HEURISTICS: [&str; 6] =
    ["zero", "colors", "untouched", "deadlines", "layers", "max(distance,untouched-minus-one)"];

/// `colors` or nothing, by turns: admissible, and far from consistent.
fn flickering(position: &Position) -> u32 {
    position.colors_left() * (position.unseen().count() as u32 % 2)
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add("flickering", "", flickering).unwrap();
    registry
}

#[test]
fn a_star_and_a_beam_that_drops_nothing_find_the_optimum() {
    let (mut random, registry, threads) = (Random::new([21, 0, 0, 0]), registry(), Threads::new(1));
    for _ in 0..150 {
        let board = random_board(&mut random, 5, 6);
        let optimum = optimum(&board);
        for name in HEURISTICS.into_iter().chain(["flickering", "max(flickering,distance)"]) {
            for options in [
                "+astar",
                "+forced+astar",
                "+astar+batch=6",
                "+bts",
                "+forced+order+bts",
                "+beam=1000000",
                "+forced+beam=1000000",
            ] {
                let variant = registry.variant(&format!("{name}{options}")).unwrap();
                let width = [64, 128, 384, 2560][random.below(4)];
                let cpu = [Cpu::Portable, Cpu::detect()][random.below(2)];
                let answer = solve_on(&board, &variant, &Limits::default(), &threads, (width, cpu));
                let is_proved = answer.outcome.lower_bound as usize == optimum;
                assert_eq!((length(&answer), answer.optimal), (optimum, is_proved), "{variant}\n{board:?}");
                assert!(is_proved || !variant.is_exact(), "{variant}\n{board:?}");
            }
        }
    }
}

#[test]
fn an_inexact_search_is_optimal_only_at_its_proved_bound_and_never_under_a_weight() {
    let (mut random, threads) = (Random::new([22, 0, 0, 0]), Threads::new(1));
    let (mut proved, mut too_long) = (0, 0);
    for _ in 0..150 {
        let board = random_board(&mut random, 6, 5);
        let optimum = optimum(&board);
        for options in ["+beam=1", "+forced+beam=2", "+astar+weight=2", "+forced+astar+weight=2", "+greedy"] {
            let variant = format!("{}{options}", HEURISTICS[random.below(6)]).parse().unwrap();
            let answer = solve(&board, &variant, &Limits::default(), &threads).unwrap();
            let (lower, length) = (answer.outcome.lower_bound as usize, length(&answer));
            assert!((lower..=length).contains(&optimum), "{variant}\n{board:?}");
            assert!(!options.contains("weight") || length <= 2 * optimum, "{variant}\n{board:?}");
            assert_eq!(
                answer.optimal,
                lower == length && !options.contains("weight"),
                "{variant}\n{board:?}"
            );
            proved += usize::from(answer.optimal);
            too_long += usize::from(length > optimum);
        }
    }
    assert!(proved > 10 && too_long > 10, "{proved} {too_long}");
}

#[test]
fn a_star_out_of_memory_has_a_proved_bound_and_a_solution() {
    let threads = Threads::new(1);
    for number in 1..=12 {
        let board = Board::random(6, 6, 6, 23, number).unwrap();
        let optimum = optimum(&board);
        let variant = ["colors+astar", "zero+forced+astar"][number as usize % 2].parse().unwrap();
        let answer = solve_with(WITH_BEAMS, &board, &variant, &memory(1500), &threads);
        assert_eq!(answer.outcome.status, Status::MemoryLimit);
        assert!((answer.outcome.lower_bound as usize..=length(&answer)).contains(&optimum));
        assert!(answer.outcome.lower_bound >= answer.root_estimate.max(1));
    }
}

#[test]
fn the_largest_of_two_searches_as_the_built_in_max_does_under_every_option() {
    for number in 1..=10 {
        let board = Board::random(6, 6, 5, 24, number).unwrap();
        let optimum = optimum(&board);
        for options in option_sets() {
            let [ours, built_in] = ["max(distance,colors)", "max"].map(|name| {
                let variant = format!("{name}{options}").parse().unwrap();
                let answer = solve(&board, &variant, &Limits::default(), &Threads::new(1)).unwrap();
                (length(&answer), answer.outcome.expanded())
            });
            assert_eq!(ours, (optimum, built_in.1), "{options} on board {number}");
        }
    }
}

#[test]
fn a_custom_part_brings_its_fingerprint_and_a_referee() {
    let registry = registry();
    let described = |text| registry.lab("flood").unwrap().variant(text).unwrap();
    let mixed = described("max(layers, flickering, colors)+astar");
    assert_eq!(mixed.spelling, "max(colors,flickering,layers)+astar");
    assert!(mixed.code().is_some());
    assert!(mixed.is_doubted);
    let trusted = described("max(colors,layers)+beam=3");
    assert!(!trusted.is_doubted && trusted.code().is_none());
    assert!(!trusted.facts.exact && !trusted.has_iterations());
}
