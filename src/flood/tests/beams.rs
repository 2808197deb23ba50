//! The beam for boards too large to prove.

use std::time::Duration;

use super::*;
use crate::flood::beam::{Improver, greedy_length};
use crate::search::Crew;

#[test]
fn a_beam_solves_any_board_and_a_wide_one_finds_the_optimum_of_small_ones() {
    let mut random = Random::new([16, 0, 0, 0]);
    let (limits, threads) = (Limits::default(), Threads::new(1));
    for _ in 0..200 {
        let board = random_board(&mut random, 6, 6);
        let (regions, crew) = (Regions::new(&board), Crew::new(&limits, &threads));
        let improver = Improver::new(&regions, Cpu::detect(), &crew);
        for width in [1, 4096] {
            improver.attempt(width);
            let moves = improver.solution().unwrap();
            assert!(board.is_solved_by(&moves) && improver.length() == Some(moves.len()), "{board:?}");
        }
        assert_eq!(improver.length(), Some(optimum(&board)), "{board:?}");
    }
}

#[test]
fn landmarks_beat_counting_regions_by_the_same_moves_on_every_instruction_set() {
    let board = Board::random(60, 60, 12, 1, 1).unwrap();
    let (regions, limits, threads) = (Regions::new(&board), Limits::default(), Threads::new(1));
    let [portable, fastest] = [Cpu::Portable, Cpu::detect()].map(|cpu| {
        let crew = Crew::new(&limits, &threads);
        let improver = Improver::new(&regions, cpu, &crew);
        improver.attempt(4);
        improver.solution().unwrap()
    });
    assert_eq!(portable, fastest);
    assert!(board.is_solved_by(&fastest) && 5 * fastest.len() < 4 * greedy_length(&regions));
}

#[test]
fn attempts_on_many_threads_come_within_a_move_of_the_optimum() {
    let (limits, threads) = (memory(1 << 24), Threads::new(3));
    for number in 1..=10 {
        let board = Board::random(16, 16, 6, 1, number).unwrap();
        let shortest =
            length(&crate::flood::solve(&board, &"best".parse().unwrap(), &limits, &threads).unwrap());
        let (regions, crew) = (Regions::new(&board), Crew::new(&limits, &threads));
        let improver = Improver::new(&regions, Cpu::detect(), &crew);
        improver.improve_until(Duration::from_secs(600), &|length| length <= shortest);
        let moves = improver.solution().unwrap();
        assert!(board.is_solved_by(&moves) && (shortest..=shortest + 1).contains(&moves.len()));
    }
}
