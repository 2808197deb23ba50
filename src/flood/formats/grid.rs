//! Rows of characters or words, with blank lines between boards.

use super::entry::Entry;
use super::lines::{Line, Lines};
use super::palette::Cells;
use super::symbol::{Kind, counts_up, identity};
use crate::Result;

pub(super) fn read<'a>(mut first: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    if let Some(below) = lines.peek().filter(|below| below.after_rule && !below.after_blank)
        && names_columns(&first, lines)
    {
        first = below;
        lines.next();
    }
    let mut cells = Cells::new();
    let cols = cells.add_row(&first)?;
    let mut below_rule = None;
    while let Some(line) = lines.next_if(|line| !line.after_blank) {
        check_row(&line, cells.add_row(&line)?, &first, cols)?;
        below_rule = below_rule.or(line.after_rule.then_some(line));
    }
    let board = cells.into_board(cols)?;
    if let Some(line) = below_rule.filter(|_| board.symbols().iter().any(|symbol| symbol == "-")) {
        return Err(line.error("the line above could be a table's rule or a row of `-`; rename that colour"));
    }
    Ok(Entry::new(board))
}

/// Whether the head of a Markdown table is `A B C` or the like, none of which is a colour below it.
fn names_columns(head: &Line, lines: &Lines) -> bool {
    let names = head.cells();
    let is_name = |name: &str| Kind::of(name) != Kind::Number;
    if names.len() < 2 || !counts_up(&names) || !names.iter().all(|name| is_name(name)) {
        return false;
    }
    let identities: Vec<String> = names.iter().map(|name| identity(name)).collect();
    let mut below = lines.clone().take_while(|line| !line.after_blank).flat_map(|line| line.cells());
    // Letters above other letters could be a row.
    let is_other_kind = |cell: &str| Kind::of(cell) != Kind::of(&names[0]) || Kind::of(cell) == Kind::Word;
    below.all(|cell| is_other_kind(&cell) && !identities.contains(&identity(&cell)))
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
