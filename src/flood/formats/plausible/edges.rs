//! Tells a header, labels or a caption at the edge of a grid from its cells.

use std::collections::BTreeSet;

use crate::flood::Board;
use crate::flood::formats::lines::Line;
use crate::flood::formats::symbol::{Kind, counts_up, is_color_name, number};

/// A shorter count, such as `0 1 2 3`, is too often a true row.
const SHORTEST_COUNT: usize = 5;
/// In a table that has a head, a count is suspect sooner.
const SHORTEST_COUNT_IN_HEAD: usize = 3;
/// Fewer cells say too little about the colours.
const FEWEST_CELLS: usize = 4;

/// A row or column, and the rest of its board.
struct Edge<'a> {
    cells: Vec<&'a str>,
    /// Its colours that occur nowhere else.
    foreign: BTreeSet<&'a str>,
    other_colors: BTreeSet<&'a str>,
    other_cells: usize,
}

impl<'a> Edge<'a> {
    fn new(board: &'a Board, holds: impl Fn(usize) -> bool) -> Self {
        let (mut cells, mut other_colors) = (Vec::new(), BTreeSet::new());
        for (index, &color) in board.cells().iter().enumerate() {
            let symbol = board.symbols()[usize::from(color)].as_str();
            if holds(index) {
                cells.push(symbol);
            } else {
                other_colors.insert(symbol);
            }
        }
        let foreign = cells.iter().copied().filter(|cell| !other_colors.contains(cell)).collect();
        Self { other_cells: board.cells().len() - cells.len(), cells, foreign, other_colors }
    }

    /// Whether the other cells repeat their colours, so that a new one is a surprise.
    fn is_rest_settled(&self) -> bool {
        (1..=self.other_cells / 2).contains(&self.other_colors.len())
    }

    fn is_other_kind(&self, symbol: &str) -> bool {
        self.other_cells >= FEWEST_CELLS
            && self.other_colors.iter().all(|color| Kind::of(color) != Kind::of(symbol))
    }

    /// `A B C` beside numbers, `1 2 3` beside letters, a long count, or a name for each.
    fn is_labels(&self) -> bool {
        let is_count = counts_up(&self.cells);
        let is_name = |cell: &&str| Kind::of(cell) == Kind::Word || self.is_other_kind(cell);
        let are_names = self.foreign.len() == self.cells.len() && self.cells.iter().all(is_name);
        let is_long_count = is_count && self.cells.len() >= SHORTEST_COUNT && !self.foreign.is_empty();
        is_count && self.cells.iter().all(|cell| self.is_other_kind(cell))
            || self.is_rest_settled() && (is_long_count || are_names && self.cells.len() > 2)
    }

    /// A heading and notes, none of which is a colour elsewhere or by name.
    fn is_notes(&self) -> bool {
        let is_note =
            |cell: &&str| self.foreign.contains(cell) && Kind::of(cell) == Kind::Word && !is_color_name(cell);
        self.is_rest_settled()
            && self.cells.len() >= FEWEST_CELLS
            && self.foreign.len() > 1
            && self.cells.iter().all(is_note)
    }

    /// Words that happen to be as wide as the board.
    fn is_caption(&self, is_spaced: bool) -> bool {
        let text = self.cells.join(if is_spaced { " " } else { "" });
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        has_word && self.is_rest_settled() && self.foreign.len() >= self.cells.len().div_ceil(2).max(3)
    }

    /// Any two of these signs: it starts with the size of the board below, it has a symbol of another
    /// kind, and it has colours that the settled rest lacks.
    fn is_header(&self, rows_below: usize) -> bool {
        let size: Vec<usize> = self.cells.iter().take(2).filter_map(|cell| number(cell)).collect();
        let cols = self.cells.len();
        let is_size = size == [rows_below, cols] || size == [cols, rows_below];
        let has_other_kind = self.foreign.iter().any(|cell| self.is_other_kind(cell));
        let surprises = if self.is_rest_settled() { self.foreign.len() } else { 0 };
        // The first row of a tiny board often spells its size by chance.
        let is_tiny = cols <= 3 || rows_below <= 2;
        is_size && (has_other_kind || surprises > 0 && !is_tiny) || has_other_kind && surprises > 1
    }
}

/// What an edge of the board that starts at `first` looks like, if not like cells. `has_head` is
/// for a table with a rule below its first row.
pub(super) fn doubt(board: &Board, first: &Line, has_head: bool) -> Option<&'static str> {
    let (rows, cols) = (board.rows(), board.cols());
    let top = Edge::new(board, |index| index < cols);
    let bottom = Edge::new(board, |index| index / cols == rows - 1);
    let left = Edge::new(board, |index| index % cols == 0);
    let right = Edge::new(board, |index| index % cols == cols - 1);
    let is_numbered_head = has_head && cols >= SHORTEST_COUNT_IN_HEAD && counts_up(&top.cells);
    let is_spaced = first.is_spaced();
    if is_spaced && (top.is_labels() || is_numbered_head) {
        Some("the first row looks like labels, not cells; remove it")
    } else if is_spaced && (left.is_labels() || left.is_notes()) {
        Some("the first column looks like labels, not cells; remove it")
    } else if is_spaced && (right.is_labels() || right.is_notes()) {
        Some("the last column looks like labels, not cells; remove it")
    } else if top.is_caption(is_spaced) {
        Some("the first row looks like a caption; put `# ` before it")
    } else if bottom.is_caption(is_spaced) {
        Some("the last row of this board looks like a caption; put `# ` before it")
    } else if is_spaced && top.is_header(rows - 1) {
        Some("the first row looks like a header, not cells; put `# ` before it")
    } else {
        None
    }
}
