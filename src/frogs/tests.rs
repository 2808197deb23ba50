use std::collections::BTreeMap;
use std::time::Duration;

use super::*;
use crate::Error;
use crate::random::Random;
use crate::search::{Clock, Limits, Status, Threads};

fn counted(puzzle: Puzzle) -> Count {
    count(&puzzle, &Limits::default(), &Threads::new(2)).unwrap()
}

fn shortest_length(puzzle: Puzzle) -> Option<usize> {
    counted(puzzle).histogram.first().map(|(length, _)| *length)
}

fn streamed(paths: &Paths, count: u64, threads: &Threads) -> Vec<String> {
    let mut text = Vec::new();
    let sink = &mut |lines: &[u8], _| {
        text.extend_from_slice(lines);
        Ok(())
    };
    paths.stream(count, false, Clock::start(&Limits::default()), threads, sink).unwrap();
    String::from_utf8(text).unwrap().lines().map(String::from).collect()
}

/// Every solution of at most `moves_left` more moves, by the rules on a plain array.
fn enumerate(
    puzzle: &Puzzle,
    cells: &mut [i32],
    moves_left: usize,
    path: &mut Vec<String>,
    found: &mut Vec<String>,
) {
    if cells.is_sorted_by_key(|piece| -piece.signum()) {
        return found.push(path.join(" "));
    }
    for from in (0..cells.len()).filter(|_| moves_left > 0) {
        let piece = cells[from];
        for (heading, suffix) in
            [(-piece.signum(), ""), (piece.signum(), "b")].into_iter().take(1 + usize::from(puzzle.backward))
        {
            for step in puzzle.steps().filter(|_| piece != 0) {
                let to = (from as i32 + heading * step as i32) as usize;
                let can_pass = |&other: &i32| other != 0 && (puzzle.jump == Jump::Any || other * piece < 0);
                if cells.get(to) == Some(&0) && cells[from.min(to) + 1..from.max(to)].iter().all(can_pass) {
                    cells.swap(from, to);
                    path.push(format!("{piece}{suffix}"));
                    enumerate(puzzle, cells, moves_left - 1, path, found);
                    path.pop();
                    cells.swap(from, to);
                }
            }
        }
    }
}

#[test]
fn every_row_of_the_oracle_holds() {
    let mut rows =
        csv::Reader::from_reader(include_str!("../../tests/fixtures/expected/frogs.csv").as_bytes());
    for row in rows.records().map(Result::unwrap) {
        let number = |text: &str| text.parse::<usize>().unwrap();
        let puzzle = Puzzle::new(number(&row[0]), number(&row[1]), number(&row[2])).unwrap();
        let puzzle = puzzle.with_steps(&row[4].split(' ').map(number).collect::<Vec<_>>()).unwrap();
        let puzzle = puzzle.with_jump(row[3].parse().unwrap()).with_backward(&row[5] == "both");
        let mut expected: Vec<&str> = row.iter().collect();
        // The oracle's optional `doomed` column.
        expected.remove(11);
        assert_eq!(rows::count_row(&puzzle, Some(&counted(puzzle)), "", 0), expected.join(",") + ",,0,,\n");
    }
}

#[test]
fn enumeration_counting_and_search_agree_with_the_plain_rules() {
    let mut random = Random::new([9, 0, 0, 0]);
    let limits = Limits::default();
    let (mut solvable, mut unsolvable) = (0, 0);
    for round in 0..400 {
        let threads = Threads::new([1, 2, 8][round % 3]);
        let (left, right, gaps) = (random.below(4), random.below(3), random.below(4));
        let steps = [&[1, 2][..], &[1, 2], &[2, 3], &[1, 2, 3], &[1, 3], &[2]][random.below(6)];
        let puzzle = Puzzle::new(left, right, gaps).unwrap().with_steps(steps).unwrap();
        let puzzle = puzzle
            .with_jump([Jump::Any, Jump::Opposite][random.below(2)])
            .with_backward(random.below(3) == 0);
        let (count, paths) =
            (count(&puzzle, &limits, &threads).unwrap(), Paths::new(&puzzle, &limits, &threads).unwrap());
        let least = count.histogram.first().map(|(length, _)| *length);
        let outcome = shortest(&puzzle, &limits, &threads).unwrap();
        assert_eq!(paths.total(), count.solutions(), "{puzzle}");
        assert_eq!(
            (outcome.moves.as_ref().map(Vec::len), paths.shortest().map(|moves| moves.len())),
            (least, least),
            "{puzzle}"
        );
        assert_eq!(outcome.status == Status::Unsolvable, least.is_none(), "{puzzle}");
        *if least.is_some() { &mut solvable } else { &mut unsolvable } += 1;

        let longest = if puzzle.backward { least.unwrap_or(6) } else { usize::MAX };
        if count.tree_nodes.as_ref().map_or(longest > 8, |nodes| nodes.bits() > 16) {
            continue;
        }
        let mut cells: Vec<i32> = (-(left as i32)..0).chain(vec![0; gaps]).chain(1..=right as i32).collect();
        let mut expected = Vec::new();
        enumerate(&puzzle, &mut cells, longest, &mut Vec::new(), &mut expected);
        assert_eq!(streamed(&paths, paths.total().try_into().unwrap(), &threads), expected, "{puzzle}");
        assert!(outcome.moves.is_none_or(|moves| expected.contains(&spell(&moves))), "{puzzle}");
        let mut histogram = BTreeMap::<usize, BigUint>::new();
        expected
            .iter()
            .for_each(|path| *histogram.entry(path.split_whitespace().count()).or_default() += 1u8);
        assert_eq!(count.histogram, Vec::from_iter(histogram), "{puzzle}");
    }
    assert!(solvable > 50 && unsolvable > 50);
}

#[test]
fn many_batches_come_in_the_order_of_their_numbers() {
    let paths = Paths::new(&Puzzle::new(2, 3, 2).unwrap(), &Limits::default(), &Threads::new(1)).unwrap();
    let expected: Vec<String> =
        (0..82_901u32).map(|index| spell(&paths.get(&index.into()).unwrap())).collect();
    for threads in [1, 2, 8] {
        assert!(streamed(&paths, 82_901, &Threads::new(threads)) == expected);
    }
    assert_eq!(paths.get(&paths.total()), None);
}

#[test]
fn samples_are_distinct_uniform_and_repeatable() {
    let paths = Paths::new(&Puzzle::new(5, 1, 1).unwrap(), &Limits::default(), &Threads::new(1)).unwrap();
    let mut hits = [0; 13];
    for seed in 0..13_000 {
        let sample = paths.sample(3, seed);
        assert!(sample.len() == 3 && sample.is_sorted_by(|a, b| a < b));
        sample.iter().for_each(|index| hits[usize::try_from(index).unwrap()] += 1);
    }
    assert!(hits.iter().all(|hits| (2800..3200).contains(hits)), "{hits:?}");
    assert_eq!(paths.sample(99, 1).len(), 13);
    let many = Paths::new(&Puzzle::new(5, 5, 3).unwrap(), &Limits::default(), &Threads::new(1)).unwrap();
    assert_eq!(many.sample(1, 1)[0].to_string(), "247047723590823638815440987");
}

#[test]
fn published_results_hold() {
    let one_gap = |left, right| Puzzle::new(left, right, 1).unwrap();
    for (n, m) in (1..=6).flat_map(|n| (1..=6).map(move |m| (n, m))) {
        assert_eq!(shortest_length(one_gap(n, m)), Some(n * m + n + m));
    }
    let mut fibonacci = (1u64, 1u64);
    for n in 1..=62 {
        fibonacci = (fibonacci.1, fibonacci.0 + fibonacci.1);
        assert_eq!(counted(one_gap(n, 1)).solutions(), fibonacci.1.into());
    }
    for n in [3, 5, 7] {
        assert_eq!(shortest_length(one_gap(n, n).with_steps(&[2, 3]).unwrap()), None);
    }
    for (n, length) in (2..=9).zip([5, 10, 16, 24, 33, 44, 55, 68]) {
        assert_eq!(shortest_length(one_gap(n, n).with_steps(&[1, 2, 3]).unwrap()), Some(length));
    }
}

#[test]
fn the_edges_of_the_row_hold() {
    for (left, right, gaps) in [(64, 0, 0), (0, 64, 0), (0, 0, 64), (0, 0, 0), (1, 0, 63), (0, 1, 63)] {
        assert_eq!(counted(Puzzle::new(left, right, gaps).unwrap()).solutions(), 1u8.into());
    }
    assert_eq!(shortest_length(Puzzle::new(63, 0, 1).unwrap().with_steps(&[63]).unwrap()), Some(1));
    assert!(Puzzle::new(32, 32, 1).is_err() && Puzzle::new(usize::MAX, 2, 1).is_err());
    for steps in [&[][..], &[0], &[64], &[1, 1]] {
        assert!(Puzzle::new(1, 1, 1).unwrap().with_steps(steps).is_err());
    }
}

#[test]
fn a_limit_is_not_mistaken_for_no_solution() {
    let (puzzle, threads) = (Puzzle::new(20, 20, 3).unwrap(), Threads::new(2));
    let small = Limits { memory: 100_000, nodes: Some(100), ..Limits::default() };
    let late = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    assert!(matches!(count(&puzzle, &small, &threads), Err(Error::MemoryLimit(_))));
    assert!(matches!(Paths::new(&puzzle, &late, &threads), Err(Error::TimeLimit(_))));
    assert_eq!(shortest(&puzzle, &small, &threads).unwrap().status, Status::NodeLimit);
}

#[test]
fn a_solution_is_drawn_position_by_position() {
    let puzzle = Puzzle::new(1, 1, 1).unwrap();
    let moves = Paths::new(&puzzle, &Limits::default(), &Threads::new(1)).unwrap().shortest().unwrap();
    assert_eq!(draw(&puzzle, &moves), "   0  > _ <\n   1  _ > <   -1\n   2  < > _   1\n   3  < _ >   -1\n");
}
