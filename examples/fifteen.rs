//! The 15-puzzle on the generic search, which brings parallel IDA* and its counters.
//!
//! `cargo run --release --example fifteen`

use idalab::search::{Domain, Limits, Threads, ida_star};

/// Tile `n` belongs on cell `n`, and 0 is the blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tiles {
    cells: [u8; 16],
    blank: u8,
    /// Where the blank came from. Moving it back there never helps.
    previous: Option<u8>,
}

struct Fifteen([u8; 16]);

fn distance(a: u8, b: u8) -> u32 {
    ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)).into()
}

fn manhattan(tiles: &Tiles) -> u32 {
    (0..).zip(tiles.cells).filter(|&(_, tile)| tile != 0).map(|(cell, tile)| distance(cell, tile)).sum()
}

impl Domain for Fifteen {
    type State = Tiles;
    /// The tile that slides.
    type Move = u8;

    fn start(&self) -> Tiles {
        let blank = self.0.iter().position(|&tile| tile == 0).expect("there is a blank");
        Tiles { cells: self.0, blank: blank as u8, previous: None }
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        tiles.cells.is_sorted()
    }

    fn children(&self, tiles: &Tiles, mut child: impl FnMut(u8, Tiles, u32)) {
        let from = tiles.blank;
        for to in [from.wrapping_sub(4), from.wrapping_sub(1), from + 1, from + 4] {
            if to < 16 && distance(from, to) == 1 && tiles.previous != Some(to) {
                let mut cells = tiles.cells;
                cells.swap(from.into(), to.into());
                child(cells[usize::from(from)], Tiles { cells, blank: to, previous: Some(from) }, 1);
            }
        }
    }
}

fn main() {
    let puzzle = Fifteen([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]);
    let outcome = ida_star(&puzzle, &manhattan, &Limits::default(), &Threads::new(2));
    for pass in &outcome.iterations {
        println!("bound {}: {} expanded", pass.bound, pass.expanded);
    }
    let moves = outcome.moves.expect("the puzzle is solvable");
    println!("{} moves in {:.3} s: {moves:?}", moves.len(), outcome.seconds);
}

#[test]
fn lengths_equal_those_of_breadth_first_search() {
    let goal: [u8; 16] = std::array::from_fn(|cell| cell as u8);
    let (mut seen, mut layer) = (std::collections::HashSet::from([goal]), vec![goal]);
    let threads = [1, 2, 8].map(Threads::new);
    for depth in 0..=15 {
        for (&cells, threads) in layer.iter().step_by(layer.len() / 60 + 1).zip(threads.iter().cycle()) {
            let moves = ida_star(&Fifteen(cells), &manhattan, &Limits::default(), threads).moves.unwrap();
            let slide =
                |cells: [u8; 16], &tile| cells.map(|at| if at == 0 || at == tile { tile - at } else { at });
            assert_eq!((moves.len(), moves.iter().fold(cells, slide)), (depth, goal));
        }
        let mut next = Vec::new();
        for cells in layer {
            let puzzle = Fifteen(cells);
            puzzle.children(&puzzle.start(), |_, tiles, _| {
                next.extend(seen.insert(tiles.cells).then_some(tiles.cells))
            });
        }
        layer = next;
    }
}
