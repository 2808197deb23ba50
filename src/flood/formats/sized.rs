//! `rows cols colours`, the cells, then perhaps the known optimum (0 for unknown).

use super::lines::{Line, Lines, number};
use super::{Entry, read_words};
use crate::Result;
use crate::words::quote;

pub(super) fn read<'a>(header: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    let words = header.words();
    let sizes: Option<Vec<usize>> = words.iter().take(3).map(|word| number(word)).collect();
    let Some(&[rows, cols, colors]) = sizes.as_deref() else {
        return Err(header.error(format!("expected `rows cols colours`, found {}", quote(header.text))));
    };
    let (board, last, spare) = read_words((rows, cols), header, words[3..].to_vec(), lines)?;
    if board.symbols().len() > colors {
        return Err(header
            .error(format!("{colors} colours are declared, but the cells have {}", board.symbols().len())));
    }
    let optimum = match (spare.as_slice(), lines.peek().and_then(|line| line.numbers())) {
        ([], None) => 0,
        ([], Some([optimum])) => {
            lines.next();
            optimum
        }
        ([word], _) if number(word).is_some() => number(word).unwrap_or_default(),
        _ => {
            return Err(
                last.error(format!("there are more cells than the {rows}x{cols} of line {}", header.number))
            );
        }
    };
    Ok(Entry { optimum: (optimum > 0).then_some(optimum), ..Entry::new(board) })
}
