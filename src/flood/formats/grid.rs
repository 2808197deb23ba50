//! The formats without a header: `grid`, with blank lines between boards, and `compact`, with a square on each line.

use super::format::Entry;
use super::palette::Cells;
use super::symbol::{Kind, identity};
use crate::Result;
use crate::input::{Line, Lines, Skipped, counts_up};

/// A shorter line among others is taken for a row, not for a board.
pub(super) const SHORTEST_SQUARE_LINE: usize = 36;

pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}

pub(super) fn read_square(line: Line) -> Result<Entry> {
    let mut cells = Cells::new();
    let count = cells.add_row(&line)?;
    let side =
        side_of(count).ok_or_else(|| line.error(format!("{count} cells do not make a square board")))?;
    Ok(Entry::new(cells.into_board(side)?))
}

/// What stands above a grid's cells and before them.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub has_header: bool,
    pub columns: usize,
}

pub(super) fn read(lines: &mut Lines, chosen: Margins, skipped: &mut Skipped) -> Result<Entry> {
    let mut first = lines.require(|| "a board".into())?;
    let Margins { has_header, columns } = shown_margins(&first, lines).unwrap_or(chosen);
    if has_header {
        skipped.add("below a header");
        first = lines.require(|| "the first row".into())?;
    }
    if columns > 0 {
        skipped.add("after a label");
    }
    let (mut cells, mut below_rule) = (Cells::new(), None);
    let mut add_row = |line: &Line| match columns {
        0 => cells.add_row(line),
        _ => {
            let words = line.words().into_iter().skip(columns);
            let count = words.len();
            cells.add(words, line).map(|()| count)
        }
    };
    let cols = add_row(&first)?;
    while let Some(line) =
        lines.next_if(|line| !line.after_blank || columns > 0 && is_numbered_on(line, &first))
    {
        check_row(&line, add_row(&line)?, &first, cols)?;
        below_rule = below_rule.or(line.after_rule.then_some(line));
    }
    let board = cells.into_board(cols).map_err(|error| first.error(error))?;
    if let Some(line) = below_rule.filter(|_| board.symbols().iter().any(|symbol| symbol == "-")) {
        return Err(line.error("the line above could be a table's rule or a row of `-`; rename that colour"));
    }
    Ok(Entry::new(board))
}

/// Whether a row below an empty one has a label like that of `first`, but not the same.
fn is_numbered_on(row: &Line, first: &Line) -> bool {
    let (cells, others) = (row.words(), first.words());
    row.indent == first.indent && cells.len() == others.len() && cells[0] != others[0]
}

/// Those of a data frame with its index, or of a Markdown table whose head is `A B C` or the like.
fn shown_margins(head: &Line, below: &Lines) -> Option<Margins> {
    let second = below.peek().filter(|_| head.is_spaced())?;
    if let Some(columns) = head.index_columns(&second) {
        let labels = Vec::from_iter(
            below
                .clone()
                .take_while(|row| {
                    !row.after_blank || row.number == second.number || is_numbered_on(row, &second)
                })
                .filter_map(|row| row.words().into_iter().nth(columns - 1)),
        );
        return counts_up(&labels).then_some(Margins { has_header: true, columns });
    }
    let names =
        second.after_rule.then(|| head.cells()).filter(|names| names.len() > 1 && counts_up(names))?;
    let (kind, identities) = (Kind::of(&names[0]), Vec::from_iter(names.iter().map(|name| identity(name))));
    // Letters above other letters could be a row.
    let is_no_name =
        |cell: &str| (Kind::of(cell) != kind || kind == Kind::Word) && !identities.contains(&identity(cell));
    let has_header = kind != Kind::Number
        && below
            .clone()
            .take_while(|line| !line.after_blank)
            .flat_map(|line| line.cells())
            .all(|cell| is_no_name(&cell));
    has_header.then_some(Margins { has_header, columns: 0 })
}

fn check_row(line: &Line, found: usize, first: &Line, cols: usize) -> Result<()> {
    let top = first.number;
    Err(line.error(if found != cols {
        format!(
            "{found} cells, but line {top} has {cols}; remove any header, labels or notes, or put `# ` before them, and fill any empty cell"
        )
    } else if line.is_spaced() != first.is_spaced() {
        format!("only one of this line and line {top} has separators")
    } else if line.indent != first.indent {
        format!("this row starts in another column than line {top}")
    } else {
        return Ok(());
    }))
}
