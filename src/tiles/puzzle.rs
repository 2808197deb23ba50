//! The rules of sliding tiles.

use std::fmt;

use super::costs::{self, COSTS, Costs, UNIT_COSTS};
use super::goals::{self, BLANK_FIRST};
use super::notation::{is_direction, name_directions, tile_of_move};
pub(super) use super::places::PLACES;
use super::positions::Position;
use super::slides::{Blank, LastMove, Slides, TILE_BITS, windows};
use crate::lab::{Picture, Puzzle, Random, Reversible};
use crate::search::{Domain, Keyed};
use crate::{Error, Result};

/// A position. Cells are numbered row by row from 0, and tile 0 is the blank.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Five bits for each cell, in two halves, since a `u128` would double the padding.
    cells: [u64; 2],
    blank: Blank,
}

impl State {
    #[inline(always)]
    fn packed(&self) -> u128 {
        u128::from(self.cells[1]) << 64 | u128::from(self.cells[0])
    }

    /// The tile on a cell.
    #[inline(always)]
    pub fn tile(&self, cell: usize) -> usize {
        (self.packed() >> (TILE_BITS * cell)) as usize % PLACES
    }

    /// Writes the tiles of the first cells. That is several times as quick as asking for each.
    #[inline]
    pub fn copy_tiles(&self, tiles: &mut [u8]) {
        // A fixed number of groups lets the shifts be constants.
        for (group, tiles) in (0..4).zip(tiles.chunks_mut(8)) {
            // Spreads eight fields of five bits over eight bytes, halves first.
            let mut word = (self.packed() >> (8 * TILE_BITS * group)) as u64;
            word = word & 0xf_ffff | (word >> 20 & 0xf_ffff) << 32;
            word = word & 0x3ff_0000_03ff | (word >> 10 & 0x3ff_0000_03ff) << 16;
            word = word & 0x001f_001f_001f_001f | (word >> 5 & 0x001f_001f_001f_001f) << 8;
            match <&mut [u8; 8]>::try_from(&mut *tiles) {
                Ok(eight) => *eight = word.to_le_bytes(),
                Err(_) => tiles.iter_mut().zip(word.to_le_bytes()).for_each(|(tile, byte)| *tile = byte),
            }
        }
    }

    /// The cell of the blank.
    #[inline(always)]
    pub fn blank(&self) -> usize {
        self.last_move().from()
    }

    #[inline(always)]
    pub(super) fn last_move(&self) -> LastMove {
        self.blank.last_move
    }
}

#[inline(always)]
fn halves(packed: u128) -> [u64; 2] {
    [packed as u64, (packed >> 64) as u64]
}

fn pack(tiles: &[usize]) -> [u64; 2] {
    halves(tiles.iter().rev().fold(0, |packed, &tile| packed << TILE_BITS | tile as u128))
}

/// How an instance and its moves are written. That is no part of the instance itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Whether its text has its goal on a second line.
    pub shows_goal: bool,
    /// Whether a move is named by the way that the blank goes.
    pub moves_blank: bool,
}

/// A solvable position and its goal. A move is the tile that slides.
#[derive(Clone, Debug)]
pub struct Tiles {
    rows: usize,
    cols: usize,
    start: State,
    goal: [u64; 2],
    /// By tile, its cell in the goal.
    homes: [u8; PLACES],
    costs: Costs,
    style: Style,
    slides: &'static Slides,
}

impl Tiles {
    /// `tiles` and `goal` each hold every tile once. The one need not be reachable from the other.
    pub(super) fn new(
        (rows, cols): (usize, usize),
        tiles: &[usize],
        goal: &[usize],
        costs: Costs,
        style: Style,
    ) -> Self {
        let mut homes = [0; PLACES];
        goal.iter().enumerate().for_each(|(cell, &tile)| homes[tile] = cell as u8);
        let (slides, blank) =
            (Slides::of_size(rows, cols), tiles.iter().position(|&tile| tile == 0).unwrap_or_default());
        let start = State { cells: pack(tiles), blank: slides.blank(blank, blank) };
        Self { rows, cols, start, goal: pack(goal), homes, costs, style, slides }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// How many cells there are, the blank's included.
    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// The cell on which a tile belongs.
    pub fn home(&self, tile: usize) -> usize {
        self.homes[tile % PLACES].into()
    }

    /// What it costs to slide a tile one cell. The option `cost` decides that.
    #[inline(always)]
    pub fn cost(&self, tile: usize) -> u32 {
        self.costs[tile % PLACES]
    }

    pub(super) fn has_unit_costs(&self) -> bool {
        self.costs == UNIT_COSTS
    }

    /// The steps between two cells.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        (from / self.cols).abs_diff(to / self.cols) + (from % self.cols).abs_diff(to % self.cols)
    }

    /// For each cell, one bit for each cell beside it.
    pub(super) fn neighbors(&self) -> Vec<u32> {
        let beside = |cell| {
            self.slides
                .of(self.slides.blank(cell, cell))
                .iter()
                .map(|slide| 1 << slide.after.last_move.from())
                .sum()
        };
        (0..self.cells()).map(beside).collect()
    }

    pub(super) fn goal_tiles(&self) -> Vec<usize> {
        let goal = State { cells: self.goal, ..self.start };
        (0..self.cells()).map(|cell| goal.tile(cell)).collect()
    }

    fn position(&self, tiles: Vec<usize>) -> Position {
        Position { size: (self.rows, self.cols), tiles }
    }

    fn start_tiles(&self) -> Vec<usize> {
        (0..self.cells()).map(|cell| self.start.tile(cell)).collect()
    }

    /// A move swaps two cells and takes the blank one step. So the swaps that would sort the position
    /// and the blank's steps from home must be both even or both odd, and that is enough.
    pub(super) fn is_solvable(&self) -> bool {
        let homes = Vec::from_iter(self.start_tiles().into_iter().map(|tile| self.home(tile)));
        let later_and_lower = |cell: usize| homes[cell..].iter().filter(|&&home| home < homes[cell]).count();
        let inversions: usize = (0..homes.len()).map(later_and_lower).sum();
        (inversions + self.distance(self.start.blank(), self.home(0))).is_multiple_of(2)
    }
}

impl Domain for Tiles {
    type State = State;
    type Move = u8;

    fn start(&self) -> State {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        state.cells[0] == self.goal[0] && state.cells[1] == self.goal[1]
    }

    #[inline(always)]
    fn children(&self, state: &State, mut child: impl FnMut(u8, State, u32)) {
        let windows = windows(state.packed());
        for slide in self.slides.of(state.blank) {
            let (cells, blank) = slide.play(state.packed(), &windows);
            let tile = blank.last_move.tile();
            child(tile as u8, State { cells: halves(cells), blank }, self.cost(tile));
        }
    }
}

impl Keyed for Tiles {
    type Key = [u64; 2];

    fn key(&self, state: &State) -> [u64; 2] {
        state.cells
    }
}

impl Puzzle for Tiles {
    fn size(&self) -> String {
        format!("{}x{}", self.rows, self.cols)
    }

    fn starting_at(&self, state: &State) -> Self {
        Self {
            start: State { blank: self.slides.blank(state.blank(), state.blank()), ..*state },
            ..self.clone()
        }
    }

    /// A short random walk, which keeps it solvable. One in a few is long enough to leave a local peak.
    fn nudged(&self, random: &mut Random) -> Option<Self> {
        let mut state = self.start;
        for _ in 0..1 << random.below(5) {
            let mut children = Vec::new();
            self.children(&state, |_, child, _| children.push(child));
            state = *children.get(random.below(children.len().max(1)))?;
        }
        Some(self.starting_at(&state))
    }

    /// The same for a goal however it was given.
    fn hashed_text(&self) -> Option<String> {
        let rules = self.rules().filter(|rules| !rules.is_empty()).map(|rules| format!(", {rules}"));
        Some(format!("tiles{}\n{}", rules.unwrap_or_default(), self.position(self.start_tiles())))
    }

    fn rules(&self) -> Option<String> {
        let cost = COSTS[1..]
            .iter()
            .find(|name| costs::named(name) == self.costs)
            .map(|name| format!("cost {name}"));
        let goal = self.position(self.goal_tiles());
        let goal = match goals::name_of(&goal) {
            Some(BLANK_FIRST) => None,
            Some(name) => Some(format!("goal {name}")),
            None => Some(format!("goal {goal}")),
        };
        Some(Vec::from_iter(cost.into_iter().chain(goal)).join(", "))
    }

    fn spell(&self, moves: &[u8]) -> Vec<String> {
        match self.style.moves_blank {
            true => name_directions(self.start_tiles(), self.cols, moves),
            false => moves.iter().map(u8::to_string).collect(),
        }
    }

    fn moves_in_word<'a>(&self, word: &'a str) -> Vec<&'a str> {
        let letters = Vec::from_iter(word.split_inclusive(|_| true));
        if letters.iter().all(|letter| is_direction(letter)) { letters } else { vec![word] }
    }

    /// Tiles at home are green, and the others yellow.
    fn picture(&self, state: &State) -> Option<Picture> {
        const TILE_WIDTH: usize = 4;
        let (mut picture, yellow, green) = (Picture::new(TILE_WIDTH), 2, 3);
        for cell in 0..self.cells() {
            if cell % self.cols == 0 {
                picture.row();
            }
            match state.tile(cell) {
                0 => picture.gap(TILE_WIDTH, "·"),
                tile => picture.block(
                    TILE_WIDTH,
                    &tile.to_string(),
                    if self.home(tile) == cell { green } else { yellow },
                ),
            };
        }
        Some(picture)
    }

    /// On a plain array, where a move may also undo the one before.
    fn replay(&self, moves: &[&str]) -> Result<u32> {
        let (mut tiles, mut blank, mut cost) = (self.start_tiles(), self.start.blank(), 0u32);
        for (word, number) in moves.iter().zip(1..) {
            let tile = tile_of_move(word, &tiles, self.cols)
                .map_err(|error| Error::Check(format!("move {number}: {error}")))?;
            let cell =
                tiles.iter().position(|&other| other == tile).filter(|&cell| self.distance(cell, blank) == 1);
            let cell = cell
                .ok_or_else(|| Error::Check(format!("move {number}: tile {tile} is not beside the blank")))?;
            tiles.swap(cell, blank);
            (blank, cost) = (cell, cost.saturating_add(self.cost(tile)));
        }
        match tiles.iter().enumerate().all(|(cell, &tile)| self.home(tile) == cell) {
            true => Ok(cost),
            false => {
                Err(Error::Check(format!("tiles are out of place after move {}, the last", moves.len())))
            }
        }
    }
}

impl Reversible for Tiles {
    fn reversed(&self) -> Self {
        Self::new((self.rows, self.cols), &self.goal_tiles(), &self.start_tiles(), self.costs, self.style)
    }
}

/// The start on one line, and its goal on the next if the file had it so.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position(self.start_tiles()).fmt(f)?;
        if self.style.shows_goal { write!(f, "\n{}", self.position(self.goal_tiles())) } else { Ok(()) }
    }
}
