use std::collections::{HashMap, HashSet};

use super::*;
use crate::lab::Puzzle as _;
use crate::random::Random;
use crate::search::{Clock, Domain, Limits, Threads};

#[test]
fn every_picture_of_the_oracle_holds() {
    let mut rows =
        csv::Reader::from_reader(include_str!("../../tests/fixtures/expected/frog-boards.csv").as_bytes());
    for row in rows.records().map(Result::unwrap) {
        let puzzle = Puzzle::of_picture(&row[0], None).unwrap();
        let puzzle = puzzle.with_jump(row[1].parse().unwrap()).with_backward(&row[2] == "both");
        let count = count(&puzzle, &Limits::default(), &Threads::new(2)).unwrap();
        let found = rows::count_row(&puzzle, Some(&count), "", 0);
        assert!(found.split(',').skip(6).take(5).eq(row.iter().skip(3)), "{puzzle}: {found}");
    }
}

/// The pictures after each move, by the rules on plain text.
fn moves_of(picture: &str, puzzle: &Puzzle) -> Vec<String> {
    let (cells, row, mut all) = (picture.as_bytes(), puzzle.cols() as i32 + 1, Vec::new());
    for (from, &piece) in (0..).zip(cells).filter(|(_, cell)| b"LR".contains(cell)) {
        let heading = if piece == b'L' { 1 } else { -1 };
        let strides = [heading, heading * row, -heading, -heading * row];
        for stride in strides.into_iter().take(if puzzle.backward { 4 } else { 2 }) {
            let cell =
                |step: usize| cells.get((from + stride * step as i32) as usize).copied().unwrap_or(b'#');
            let can_pass =
                |step| b"LR".contains(&cell(step)) && (puzzle.jump == Jump::Any || cell(step) != piece);
            for step in puzzle.steps().filter(|&step| cell(step) == b'.' && (1..step).all(can_pass)) {
                let mut after = cells.to_vec();
                after.swap(from as usize, (from + stride * step as i32) as usize);
                all.push(String::from_utf8(after).unwrap());
            }
        }
    }
    all
}

fn random_puzzle(random: &mut Random) -> Puzzle {
    let (rows, cols) = [(1, 7), (2, 4), (3, 3), (4, 2), (6, 1)][random.below(5)];
    let mut cells = Vec::from_iter((0..rows * cols).map(|_| b"LLRR.#"[random.below(6)]));
    cells[random.below(rows * cols)] = b'.';
    let picture = |cells: &[u8]| String::from_utf8(Vec::from_iter(cells.chunks(cols)).join(&b'/')).unwrap();
    let mut pieces = Vec::from_iter(cells.iter().copied().filter(|&cell| cell != b'#'));
    random.shuffle(&mut pieces);
    let goal =
        Vec::from_iter(cells.iter().map(|&cell| if cell == b'#' { cell } else { pieces.pop().unwrap() }));
    let puzzle = Puzzle::of_picture(&picture(&cells), Some(&picture(&goal))).unwrap();
    let puzzle = puzzle.with_steps([&[1, 2][..], &[1, 2, 3], &[1], &[1, 3]][random.below(4)]).unwrap();
    puzzle.with_jump([Jump::Any, Jump::Opposite][random.below(2)]).with_backward(random.below(2) == 0)
}

#[test]
fn random_pictures_agree_with_breadth_first_search() {
    let (mut random, limits, threads, mut solvable) =
        (Random::new([32, 0, 0, 0]), Limits::default(), Threads::new(2), 0);
    for _ in 0..500 {
        let puzzle = random_puzzle(&mut random);
        let (frogs, text) = (Frogs::new(puzzle), |position| puzzle.grid.picture(position));
        let (mut depths, mut order) = (HashMap::from([(puzzle.start, 0)]), vec![puzzle.start]);
        let mut next = 0;
        while let Some(&position) = order.get(next) {
            let mut children = Vec::new();
            frogs.children(&position, |_, child, _| children.push(child));
            assert!(children.iter().copied().map(text).eq(moves_of(&text(position), &puzzle)), "{puzzle}");
            let depth = depths[&position] + 1;
            order.extend(
                children
                    .into_iter()
                    .filter(|&it| !depths.contains_key(&it) && depths.insert(it, depth).is_none()),
            );
            next += 1;
        }
        let (count, paths) =
            (count(&puzzle, &limits, &threads).unwrap(), Paths::new(&puzzle, &limits, &threads).unwrap());
        let least = depths.get(&puzzle.goal).copied();
        assert_eq!(
            (count.positions, count.histogram.first().map(|it| it.0)),
            (order.len() as u64, least),
            "{puzzle}"
        );
        assert_eq!(shortest(&puzzle, &limits, &threads).unwrap().moves.map(|it| it.len()), least, "{puzzle}");
        let bounds =
            [Frogs::distance, Frogs::passes, Frogs::balance].map(|bound| bound(&frogs, &puzzle.start));
        assert!(bounds.iter().all(|&bound| bound as usize <= least.unwrap_or(usize::MAX)), "{puzzle}");
        assert_eq!(paths.total(), count.solutions(), "{puzzle}");

        let (wanted, mut listed) = (u64::try_from(paths.total()).unwrap().min(50), Vec::new());
        let sink = &mut |lines: &[u8], _| {
            listed.extend_from_slice(lines);
            Ok(())
        };
        paths.stream(wanted, false, Clock::start(&limits), &threads, sink).unwrap();
        let lines = HashSet::<_>::from_iter(str::from_utf8(&listed).unwrap().lines());
        assert_eq!(lines.len() as u64, wanted, "{puzzle}");
        assert!(
            lines.iter().all(|line| frogs.replay(&Vec::from_iter(line.split_whitespace())).is_ok()),
            "{puzzle}"
        );
        solvable += usize::from(least.is_some());
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn a_row_is_one_picture_and_a_bad_one_is_refused_for_its_cause() {
    for picture in ["LLL.RR", "g g g _ r r", ">>>.<<", "RRR_GG"] {
        assert_eq!(Puzzle::of_picture(picture, None).unwrap(), Puzzle::new(3, 2, 1).unwrap());
    }
    for (picture, goal, cause) in [
        ("LL./RR", None, "row 2 of the picture has 2 cells"),
        ("LLx.RR", None, "this has `L`, `X`, `R`"),
        ("LLRR", None, "no gap"),
        ("L.R#", None, "needs a goal"),
        ("L.R", Some("R.R"), "the goal has 0 and 2 pieces"),
        ("L.R#", Some("#R.L"), "other rows or walls"),
        (&"L.".repeat(33), None, "limit of 64 cells"),
        ("/", None, "empty"),
    ] {
        let error = Puzzle::of_picture(picture, goal).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
