//! Holds every variant, thread mode, set width and instruction set to breadth-first search.

mod algorithms;
mod beams;
mod exactness;
mod lanes;
mod learning;
mod proofs;
mod repeatability;
mod views;

use std::collections::HashSet;

use super::learn::{ProofLog, Tuning};
use super::solve::solve_by;
use super::solver::Method;
use super::{Answer, Board, Regions, Variant};
use crate::Registry;
use crate::bits::Cpu;
use crate::lab::Bench;
use crate::random::Random;
use crate::search::{Limits, Threads};

/// Thresholds at which even the smallest boards jump, forget, shrink, meet and call for threads.
const EAGER: Tuning = Tuning {
    nogoods_before_meeting: 0,
    longest_list: 6,
    uses_before_shrinking: 1,
    expansions_per_trial: 5,
    expansions_per_beam_node: 1,
    expansions_before_sharing: 0,
    ..Tuning::MEASURED
};

const WITH_BEAMS: Method = Method { has_beams: true, ..Method::USUAL };

fn solve_with(
    method: Method,
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
) -> Answer {
    solve_by(method, board, variant, Bench { limits, threads, cpu: Cpu::detect(), watcher: &() }).unwrap()
}

/// Breadth-first search that repaints the plain grid, as the game does.
fn optimum(board: &Board) -> usize {
    let (rows, cols) = (board.rows(), board.cols());
    let repaint = |cells: &Vec<u8>, color: u8| {
        let mut cells = cells.clone();
        let mut pending = vec![board.origin()];
        let old = cells[pending[0].0 * cols + pending[0].1];
        while let Some((row, col)) = pending.pop() {
            if row < rows && col < cols && cells[row * cols + col] == old && old != color {
                cells[row * cols + col] = color;
                pending.extend([
                    (row.wrapping_sub(1), col),
                    (row + 1, col),
                    (row, col.wrapping_sub(1)),
                    (row, col + 1),
                ]);
            }
        }
        cells
    };
    let mut seen = HashSet::new();
    let (mut level, mut moves) = (vec![board.cells().to_vec()], 0);
    while !level.iter().any(|cells| cells.iter().all(|&cell| cell == cells[0])) {
        let children = level
            .iter()
            .flat_map(|cells| (0..board.symbols().len() as u8).map(|color| repaint(cells, color)));
        level = children.filter(|child| seen.insert(child.clone())).collect();
        moves += 1;
    }
    moves
}

/// A board of up to `side` a side and `colors` colours, with any origin.
fn random_board(random: &mut Random, side: usize, colors: usize) -> Board {
    let (rows, cols) = (1 + random.below(side), 1 + random.below(side));
    let board = Board::random(rows, cols, 1 + random.below(colors), random.word().into(), 1).unwrap();
    board.with_origin(random.below(rows), random.below(cols)).unwrap()
}

/// Every permitted exact combination of options, each once.
fn option_sets() -> impl Iterator<Item = String> {
    let pruning = [
        "",
        "+forced",
        "+sleep",
        "+table",
        "+sleep+table",
        "+learn",
        "+lazy",
        "+lazy+climb+forget+shrink+frugal",
        "+lazy+climb+meet+frugal+tally",
    ];
    pruning.into_iter().flat_map(|pruning| [pruning.to_owned(), format!("{pruning}+order")])
}

fn built_in_names() -> Vec<String> {
    super::heuristics::built_in().map(|part| part.usage).collect()
}

fn exact_variants() -> Vec<Variant> {
    built_in_names()
        .into_iter()
        .flat_map(|name| option_sets().map(move |options| format!("{name}{options}").parse().unwrap()))
        .collect()
}

fn memory(bytes: u64) -> Limits {
    Limits { memory: bytes, ..Limits::default() }
}

/// Solves on sets of at least `width` members, with the lowered thresholds.
fn solve_on(
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
    (width, cpu): (usize, Cpu),
) -> Answer {
    let method = Method { least_width: width, tuning: &EAGER, ..Method::USUAL };
    solve_by(method, board, variant, Bench { limits, threads, cpu, watcher: &() }).unwrap()
}

fn length(answer: &Answer) -> usize {
    answer.outcome.moves.as_ref().unwrap().len()
}
