//! A board merged into one-coloured regions.
//!
//! An easy board is solved in the time of a few thousand mispredicted branches, so the loops over
//! cells here avoid branching on colours.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::{Board, Color};

/// A cell's own region, and the regions on its four sides. Its own stands in for an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub region: u16,
    pub sides: [u16; 4],
}

/// A board's regions, numbered breadth-first from the origin's, so that a higher number is
/// never nearer.
#[derive(Debug)]
pub(crate) struct Regions {
    colors: Vec<Color>,
    /// Each region's first cell in reading order.
    first_cells: Vec<u16>,
    /// Region by region.
    cells: Vec<Cell>,
    /// Where each region's cells start, and where the last one's end.
    starts: Vec<u16>,
    /// Only custom heuristics ask for these.
    neighbors: OnceLock<Vec<Vec<u16>>>,
}

/// For each cell, the first cell of its region in reading order. This is union-find.
fn first_cells(board: &Board) -> Vec<u16> {
    let (colors, cols) = (board.cells(), board.cols());
    let mut first = vec![0; colors.len()];
    let root = |first: &[u16], mut cell: u16| {
        while first[usize::from(cell)] != cell {
            cell = first[usize::from(cell)];
        }
        cell
    };
    for row in (0..colors.len()).step_by(cols) {
        for cell in row..row + cols {
            let left = if cell > row { cell - 1 } else { cell };
            let above = if row > 0 { cell - cols } else { cell };
            first[cell] = cell as u16;
            let link =
                |other: usize| select_unpredictable(colors[other] == colors[cell], first[other], cell as u16);
            let (left, above) = (link(left), link(above));
            first[cell] = left.min(above);
            if (left.max(above) != cell as u16) & (left != above) {
                let (left, above) = (root(&first, left), root(&first, above));
                first[usize::from(left.max(above))] = left.min(above);
            }
        }
    }
    for cell in 0..first.len() {
        first[cell] = first[usize::from(first[cell])];
    }
    first
}

impl Regions {
    pub fn new(board: &Board) -> Self {
        const NONE: u16 = u16::MAX;
        let (size, cols) = (board.cells().len(), board.cols());
        let first = first_cells(board);
        // Each region's cells as a linked list, and each cell's sides as first cells.
        let (mut head, mut next) = (vec![NONE; size], vec![NONE; size]);
        let mut sides = Vec::with_capacity(size);
        for row in (0..size).step_by(cols) {
            for cell in row..row + cols {
                next[cell] = std::mem::replace(&mut head[usize::from(first[cell])], cell as u16);
                let above = if row > 0 { cell - cols } else { cell };
                let below = if row + cols < size { cell + cols } else { cell };
                let (left, right) = (cell.max(row + 1) - 1, (cell + 1).min(row + cols - 1));
                sides.push([first[above], first[left], first[right], first[below]]);
            }
        }

        let (row, col) = board.origin();
        let mut queue = vec![first[row * cols + col]; size + 1];
        let mut number = vec![NONE; size];
        number[usize::from(queue[0])] = 0;
        let (mut cells, mut starts) = (Vec::with_capacity(size), vec![0; size + 1]);
        let (mut region, mut count, mut cell) = (0, 1, head[usize::from(queue[0])]);
        for done in 1..=size {
            let mut sides = sides[usize::from(cell)];
            for side in &mut sides {
                queue[usize::from(count)] = *side;
                let number = &mut number[usize::from(*side)];
                *number = count.min(*number);
                count += u16::from(*number == count);
                *side = *number;
            }
            cells.push(Cell { region: region as u16, sides });
            starts[region + 1] = done as u16;
            let following = next[usize::from(cell)];
            region += usize::from(following == NONE);
            cell = select_unpredictable(following == NONE, head[usize::from(queue[region])], following);
        }
        queue.truncate(region);
        let colors = queue.iter().map(|&cell| board.cells()[usize::from(cell)]).collect();
        Self { colors, first_cells: queue, cells, starts, neighbors: OnceLock::new() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.colors.len()
    }

    #[inline(always)]
    pub fn color(&self, region: usize) -> Color {
        self.colors[region]
    }

    /// All cells, region by region.
    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline(always)]
    pub fn cells_of(&self, region: usize) -> &[Cell] {
        &self.cells[usize::from(self.starts[region])..usize::from(self.starts[region + 1])]
    }

    /// Each region's number if they were numbered by their first cells, as in a proof.
    pub fn places_in_reading_order(&self) -> Vec<usize> {
        let mut sorted = self.first_cells.clone();
        sorted.sort_unstable();
        self.first_cells.iter().map(|cell| sorted.partition_point(|other| other < cell)).collect()
    }

    /// The other regions that touch a region, each once.
    pub fn neighbors(&self, region: usize) -> &[u16] {
        let list = |region| {
            let mut list: Vec<u16> = self.cells_of(region).iter().flat_map(|cell| cell.sides).collect();
            list.retain(|&side| usize::from(side) != region);
            list.sort_unstable();
            list.dedup();
            list
        };
        &self.neighbors.get_or_init(|| (0..self.len()).map(list).collect())[region]
    }
}
