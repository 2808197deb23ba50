//! Flood-It on plain arrays of cells, as baselines.

use idalab::flood::Board;

const SIDE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Untouched,
    Beside,
    Flooded,
}

type Cells = [[Cell; SIDE]; SIDE];

/// IDA* with the `untouched` bound on an 8×8 board, as a contestant would write it.
struct Contestant {
    colors: [[u8; SIDE]; SIDE],
    expanded: u64,
}

impl Contestant {
    fn flood(&self, cells: &mut Cells, row: usize, col: usize) {
        cells[row][col] = Cell::Flooded;
        for (r, c) in [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        {
            if r < SIDE && c < SIDE && cells[r][c] != Cell::Flooded {
                if self.colors[r][c] == self.colors[row][col] {
                    self.flood(cells, r, c);
                } else {
                    cells[r][c] = Cell::Beside;
                }
            }
        }
    }

    /// The colours of the cells that are untouched, and of those beside the flood.
    fn colors_left(&self, cells: &Cells) -> [u32; 2] {
        let mut found = [0; 3];
        for (&cell, color) in cells.as_flattened().iter().zip(self.colors.as_flattened()) {
            found[cell as usize] |= 1 << color;
        }
        [found[0], found[1]]
    }

    fn search(&mut self, cells: &Cells, budget: u32) -> bool {
        let [untouched, beside] = self.colors_left(cells);
        if beside == 0 || untouched.count_ones().max(1) > budget {
            return beside == 0;
        }
        self.expanded += 1;
        (0..6).filter(|color| beside >> color & 1 == 1).any(|color| {
            let mut child = *cells;
            for row in 0..SIDE {
                for col in 0..SIDE {
                    if child[row][col] == Cell::Beside && self.colors[row][col] == color {
                        self.flood(&mut child, row, col);
                    }
                }
            }
            self.search(&child, budget - 1)
        })
    }
}

/// The nodes that the plain search expands to solve an 8×8 board of up to 6 colours.
pub fn expansions(board: &Board) -> u64 {
    let colors = std::array::from_fn(|row| std::array::from_fn(|col| board.cells()[row * SIDE + col]));
    let (mut solver, mut cells) = (Contestant { colors, expanded: 0 }, [[Cell::Untouched; SIDE]; SIDE]);
    solver.flood(&mut cells, 0, 0);
    (0..).find(|&bound| solver.search(&cells, bound));
    solver.expanded
}

/// The moves of a player who always takes the most cells.
pub fn greedy_length(board: &Board) -> usize {
    let (colors, cols) = (board.cells(), board.cols());
    let play = |flooded: &[bool], color: u8| {
        let mut flooded = flooded.to_vec();
        let mut pending = Vec::from_iter((0..flooded.len()).filter(|&cell| flooded[cell]));
        while let Some(cell) = pending.pop() {
            let (left, right) = (cell - (cell % cols).min(1), cell + usize::from(cell % cols + 1 < cols));
            for beside in [cell.wrapping_sub(cols), left, right, cell + cols] {
                if colors.get(beside) == Some(&color) && !std::mem::replace(&mut flooded[beside], true) {
                    pending.push(beside);
                }
            }
        }
        flooded
    };
    let first = play(&Vec::from_iter((0..colors.len()).map(|cell| cell == 0)), colors[0]);
    let next = |flooded: &Vec<bool>| {
        let children = (0..board.symbols().len() as u8).map(|color| play(flooded, color));
        children.max_by_key(|child| child.iter().filter(|&&is| is).count()).filter(|child| child != flooded)
    };
    std::iter::successors(Some(first), next).count() - 1
}
