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

/// A board's one-coloured regions, under the numbers that a [`Position`](super::Position) gives them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionGraph {
    /// The region of each cell, row by row.
    pub labels: Vec<u16>,
    /// The colour of each region.
    pub colors: Vec<Color>,
    /// For each region, those that touch it, in ascending order.
    pub neighbors: Vec<Vec<u16>>,
}

impl RegionGraph {
    /// Merges the cells of a board.
    pub fn of(board: &Board) -> Self {
        let (regions, mut by_first_cell) = (Regions::new(board), vec![0; board.cells().len()]);
        regions
            .first_cells
            .iter()
            .zip(0..)
            .for_each(|(&cell, region)| by_first_cell[usize::from(cell)] = region);
        Self {
            labels: first_cells(board).into_iter().map(|cell| by_first_cell[usize::from(cell)]).collect(),
            neighbors: (0..regions.len()).map(|region| regions.neighbors(region).into()).collect(),
            colors: regions.colors,
        }
    }
}

/// Ends a list of cells, or stands for a number not yet given.
const NONE: u16 = u16::MAX;

/// For each cell, the first cell of its region in reading order. This is union-find, in which
/// each cell points to an earlier one of its region.
fn first_cells(board: &Board) -> Vec<u16> {
    let (colors, cols) = (board.cells(), board.cols());
    let mut first = vec![0; colors.len()];
    let root = |first: &[u16], mut cell: u16| {
        while first[usize::from(cell)] != cell {
            cell = first[usize::from(cell)];
        }
        cell
    };
    for row_start in (0..colors.len()).step_by(cols) {
        for cell in row_start..row_start + cols {
            // The cell itself stands in for an edge, and for a neighbour of another colour.
            let left = if cell > row_start { cell - 1 } else { cell };
            let above = if row_start > 0 { cell - cols } else { cell };
            first[cell] = cell as u16;
            let link =
                |other: usize| select_unpredictable(colors[other] == colors[cell], first[other], cell as u16);
            let (left_link, above_link) = (link(left), link(above));
            first[cell] = left_link.min(above_link);
            let joins_two_parts = (left_link.max(above_link) != cell as u16) & (left_link != above_link);
            if joins_two_parts {
                let (left_root, above_root) = (root(&first, left_link), root(&first, above_link));
                first[usize::from(left_root.max(above_root))] = left_root.min(above_root);
            }
        }
    }
    // One step is enough, since every earlier cell already points to its root.
    for cell in 0..first.len() {
        first[cell] = first[usize::from(first[cell])];
    }
    first
}

/// The regions before they are numbered, when each is known by its first cell.
struct Unnumbered {
    origin: u16,
    /// For each region, the start of a linked list of its cells.
    heads: Vec<u16>,
    /// For each cell, the next in its list.
    next: Vec<u16>,
    /// For each cell, the regions on its four sides.
    sides: Vec<[u16; 4]>,
}

impl Unnumbered {
    fn new(board: &Board) -> Self {
        let (size, cols, first) = (board.cells().len(), board.cols(), first_cells(board));
        let (mut heads, mut next, mut sides) = (vec![NONE; size], vec![NONE; size], Vec::with_capacity(size));
        for row_start in (0..size).step_by(cols) {
            for cell in row_start..row_start + cols {
                next[cell] = std::mem::replace(&mut heads[usize::from(first[cell])], cell as u16);
                let above = if row_start > 0 { cell - cols } else { cell };
                let below = if row_start + cols < size { cell + cols } else { cell };
                let left = if cell > row_start { cell - 1 } else { cell };
                let right = if cell + 1 < row_start + cols { cell + 1 } else { cell };
                sides.push([first[above], first[left], first[right], first[below]]);
            }
        }
        let (row, col) = board.origin();
        Self { origin: first[row * cols + col], heads, next, sides }
    }
}

/// Numbers regions in the order in which they are met.
struct Numbering {
    /// By first cell.
    numbers: Vec<u16>,
    /// The first cells by number, which is the queue of the breadth-first search. It has a spare place.
    queue: Vec<u16>,
    count: u16,
}

impl Numbering {
    /// A region's number, which is the next one if it has none yet. To do without a branch, every
    /// region is written to the end of the queue, and only a new one moves that end.
    #[inline(always)]
    fn number(&mut self, first_cell: u16) -> u16 {
        self.queue[usize::from(self.count)] = first_cell;
        let number = &mut self.numbers[usize::from(first_cell)];
        // `NONE` is above the count, and every number that was given is below it.
        *number = self.count.min(*number);
        let is_new = *number == self.count;
        self.count += u16::from(is_new);
        *number
    }
}

impl Regions {
    pub fn new(board: &Board) -> Self {
        let size = board.cells().len();
        let Unnumbered { origin, heads, next, sides } = Unnumbered::new(board);
        let mut numbering = Numbering { numbers: vec![NONE; size], queue: vec![origin; size + 1], count: 0 };
        numbering.number(origin);

        // One loop takes all the cells, region by region, since an inner loop's end cannot be predicted.
        let (mut cells, mut starts) = (Vec::with_capacity(size), vec![0; size + 1]);
        let (mut region, mut cell) = (0, heads[usize::from(origin)]);
        for cells_done in 1..=size {
            let mut sides = sides[usize::from(cell)];
            for side in &mut sides {
                *side = numbering.number(*side);
            }
            cells.push(Cell { region: region as u16, sides });
            starts[region + 1] = cells_done as u16;
            let following = next[usize::from(cell)];
            let is_region_done = following == NONE;
            region += usize::from(is_region_done);
            // After the last region this reads the queue's spare place, and nothing uses the result.
            cell =
                select_unpredictable(is_region_done, heads[usize::from(numbering.queue[region])], following);
        }
        let mut first_cells = numbering.queue;
        first_cells.truncate(region);
        let colors = first_cells.iter().map(|&cell| board.cells()[usize::from(cell)]).collect();
        Self { colors, first_cells, cells, starts, neighbors: OnceLock::new() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.colors.len()
    }

    /// Each region's first cell in reading order.
    pub fn first_cells(&self) -> &[u16] {
        &self.first_cells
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
