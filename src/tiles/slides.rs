//! The moves of each board size as a table, so that a child costs a few instructions.
//!
//! A position packs five bits for each cell into 128. Shifting so many by a variable amount is slow,
//! so a tile is read from one of three 64-bit windows, and moved by one multiplication.

use std::sync::OnceLock;

pub(super) const TILE_BITS: usize = 5;
pub(super) const LONGEST_SIDE: usize = 5;
const CELLS_PER_WINDOW: usize = 12;

/// A tile and the two cells of its move, five bits each, so that one lookup finds what the move changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastMove(u16);

impl LastMove {
    pub const KINDS: usize = 1 << (3 * TILE_BITS);

    pub fn new(tile: usize, from: usize, to: usize) -> Self {
        Self((tile | from << TILE_BITS | to << (2 * TILE_BITS)) as u16)
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.0) % Self::KINDS
    }

    #[inline(always)]
    fn field(self, index: usize) -> usize {
        usize::from(self.0) >> (index * TILE_BITS) & ((1 << TILE_BITS) - 1)
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        self.field(0)
    }

    /// The cell that the tile has left, where the blank now is.
    #[inline(always)]
    pub fn from(self) -> usize {
        self.field(1)
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.field(2)
    }
}

/// Where the blank is, and which moves it has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blank {
    /// Its part of [`Slides::all`]. Moving back never helps, so that move
    /// is left out.
    first: u16,
    count: u16,
    /// Before the first move, both of its cells are the blank's.
    pub last_move: LastMove,
}

#[derive(Debug)]
pub(super) struct Slide {
    /// What the packed cells gain for each unit of the tile's number.
    change: u128,
    window: u8,
    shift: u8,
    /// With no tile in its last move yet.
    pub after: Blank,
}

impl Slide {
    /// The packed cells and the blank after this move.
    #[inline(always)]
    pub fn play(&self, packed: u128, windows: &[u64; 4]) -> (u128, Blank) {
        let tile = windows[usize::from(self.window) % 4] >> self.shift & ((1 << TILE_BITS) - 1);
        let blank = Blank { last_move: LastMove(self.after.last_move.0 | tile as u16), ..self.after };
        (packed.wrapping_add(self.change.wrapping_mul(tile.into())), blank)
    }
}

/// The fourth only spares a bounds check.
#[inline(always)]
pub(super) fn windows(packed: u128) -> [u64; 4] {
    let window = |index: usize| (packed >> (index * CELLS_PER_WINDOW * TILE_BITS)) as u64;
    [window(0), window(1), window(2), 0]
}

#[derive(Debug)]
pub(super) struct Slides {
    all: Vec<Slide>,
    /// One for each cell and each way of coming there.
    blanks: Vec<Blank>,
}

impl Slides {
    pub fn of_size(rows: usize, cols: usize) -> &'static Self {
        const SIDES: usize = LONGEST_SIDE + 1;
        static TABLES: [[OnceLock<Slides>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        TABLES[rows][cols].get_or_init(|| Self::new(rows, cols))
    }

    fn new(rows: usize, cols: usize) -> Self {
        // In the order of the cells' numbers, which is up, left, right and down.
        let beside = |cell: usize| {
            let is_beside = move |other: &usize| {
                (cell / cols).abs_diff(other / cols) + (cell % cols).abs_diff(other % cols) == 1
            };
            (0..rows * cols).filter(is_beside)
        };
        let targets = |cell, came_from| beside(cell).filter(move |&target| target != came_from);
        let (mut this, mut first) = (Self { all: Vec::new(), blanks: Vec::new() }, 0);
        for cell in 0..rows * cols {
            for came_from in beside(cell).chain([cell]) {
                let count = targets(cell, came_from).count() as u16;
                this.blanks.push(Blank { first, count, last_move: LastMove::new(0, cell, came_from) });
                first += count;
            }
        }
        let unit = |cell: usize| 1u128 << (TILE_BITS * cell);
        let slide = |cell: usize, target: usize| Slide {
            change: unit(cell).wrapping_sub(unit(target)),
            window: (target / CELLS_PER_WINDOW) as u8,
            shift: (target % CELLS_PER_WINDOW * TILE_BITS) as u8,
            after: this.blank(target, cell),
        };
        let slides_of = |blank: &Blank| {
            let cell = blank.last_move.from();
            targets(cell, blank.last_move.to()).map(move |target| slide(cell, target))
        };
        let all = this.blanks.iter().flat_map(slides_of).collect();
        Self { all, ..this }
    }

    pub fn blank(&self, cell: usize, came_from: usize) -> Blank {
        let found = self
            .blanks
            .iter()
            .find(|blank| (blank.last_move.from(), blank.last_move.to()) == (cell, came_from));
        *found.expect("the blank came from its own cell or one beside it")
    }

    #[inline(always)]
    pub fn of(&self, blank: Blank) -> &[Slide] {
        &self.all[usize::from(blank.first)..usize::from(blank.first) + usize::from(blank.count)]
    }
}
