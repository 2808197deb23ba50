//! Tells a header, labels or a caption at the edge of a grid from its cells.

use std::collections::HashSet;

use crate::flood::Board;
use crate::flood::formats::symbol::{Kind, is_color_name};
use crate::input::{Line, counts_up, number};

/// A shorter count, such as `0 1 2 3`, is too often a true row.
const SHORTEST_COUNT: usize = 5;
/// A spreadsheet or a table numbers its rows and columns, so a count is suspect sooner there.
const SHORTEST_COUNT_IN_TABLE: usize = 4;
/// Fewer cells say too little about the colours.
const FEWEST_CELLS: usize = 4;

/// A row or column, and the rest of its board.
struct Edge<'a> {
    cells: Vec<&'a str>,
    /// Its colours that occur nowhere else.
    foreign: HashSet<&'a str>,
    other_colors: HashSet<&'a str>,
    other_cells: usize,
}

impl<'a> Edge<'a> {
    fn new(board: &'a Board, holds: impl Fn(usize) -> bool) -> Self {
        let (mut cells, mut other_colors) = (Vec::new(), HashSet::new());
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

    /// `A B C` beside numbers, `1 2 3` beside letters, a count that chance would seldom give, or a name for each.
    fn is_labels(&self, is_in_table: bool) -> bool {
        let is_count = counts_up(&self.cells);
        let is_name = |cell: &&str| Kind::of(cell) == Kind::Word || self.is_other_kind(cell);
        let are_names = self.foreign.len() == self.cells.len() && self.cells.iter().all(is_name);
        let shortest = match number(self.cells[0]) {
            Some(0 | 1) if is_in_table || self.other_cells == self.cells.len().pow(2) => {
                SHORTEST_COUNT_IN_TABLE
            }
            Some(0 | 1) => SHORTEST_COUNT,
            _ if self.is_rest_settled() && !self.foreign.is_empty() => SHORTEST_COUNT,
            _ => usize::MAX,
        };
        is_count && (self.cells.len() >= shortest || self.cells.iter().all(|cell| self.is_other_kind(cell)))
            || self.is_rest_settled() && are_names && self.cells.len() > 2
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

/// What an edge of the board that starts at `first` looks like, if not like cells. In a file of many boards some edge
/// looks odd by chance, so only the first board's are compared with the rest of it.
pub(super) fn doubt(board: &Board, first: &Line) -> Option<&'static str> {
    let (rows, cols) = (board.rows(), board.cols());
    let top = Edge::new(board, |index| index < cols);
    let bottom = Edge::new(board, |index| index / cols == rows - 1);
    let left = Edge::new(board, |index| index % cols == 0);
    let right = Edge::new(board, |index| index % cols == cols - 1);
    let is_spaced = first.is_spaced();
    // Lists have no labels.
    let may_have_labels = is_spaced && !first.text.starts_with('[');
    let is_in_table = first.is_from_sheet() || first.text.contains('|');
    // People type small squares that begin so, but hardly other boards.
    let is_narrow_frame = is_in_table && rows != cols && top.cells == ["0", "1", "2"];
    if may_have_labels && (top.is_labels(is_in_table) || is_narrow_frame) {
        Some("the first row may be labels, such as a data frame's header; skip it with --option top=header")
    } else if may_have_labels && (left.is_labels(is_in_table) || left.is_notes()) {
        Some("the first column may be labels; skip it with --option skip=1")
    } else if may_have_labels && (right.is_labels(false) || right.is_notes()) {
        Some("the last column looks like labels, not cells; remove it")
    } else if top.is_caption(is_spaced) {
        Some("the first row looks like a caption; put `# ` before it")
    } else if bottom.is_caption(is_spaced) {
        Some("the last row of this board looks like a caption; put `# ` before it")
    } else if may_have_labels && top.is_header(rows - 1) {
        Some("the first row looks like a header, not cells; skip it with --option top=header")
    } else {
        None
    }
}
