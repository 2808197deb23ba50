//! The sizes of a stack, as a file has them.

use crate::lab::Input;
use crate::{Error, Result};

pub(super) const MOST_PANCAKES: usize = 128;

pub(super) fn check_count(count: Option<usize>) -> Result<usize> {
    let count = count.filter(|count| (1..=MOST_PANCAKES).contains(count));
    count.ok_or_else(|| Error::Input(format!("a stack has from 1 to {MOST_PANCAKES} pancakes")))
}

/// They all differ.
pub(super) fn read(cells: &[String]) -> Result<Vec<f64>> {
    check_count(Some(cells.len()))?;
    let sizes = cells.iter().map(|cell| size(cell)).collect::<Result<Vec<_>>>()?;
    let Some(place) = (0..sizes.len()).find(|&place| sizes[..place].contains(&sizes[place])) else {
        return Ok(sizes);
    };
    let hint = if has_columns(&sizes) { format!("; {COLUMNS_HINT}") } else { String::new() };
    Err(Error::Input(format!(
        "size {} is repeated, and pancakes of equal sizes are not supported{hint}",
        sizes[place]
    )))
}

pub(super) const COLUMNS_HINT: &str =
    "if the line has a label or a further column, give --option skip=N and --size";

fn size(cell: &str) -> Result<f64> {
    let is_size =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let unmarked = cell.trim_matches(['-', '−', '+', '*', 'b', 'B', 'w', 'W', 'u', 'U', 'd', 'D']);
    match cell.parse() {
        Ok(size) if is_size(cell) => Ok(size),
        _ if is_size(unmarked) && !cell.starts_with('+') => {
            Err(Error::Input(format!("`{cell}` marks a burnt side, and burnt pancakes are not supported")))
        }
        _ => Input::number(cell).map(|size| size as f64),
    }
}

/// Each size as the number of smaller ones.
pub(super) fn ranks(sizes: &[f64]) -> Vec<u8> {
    sizes.iter().map(|size| sizes.iter().filter(|&other| other < size).count() as u8).collect()
}

/// Whether the sizes are the whole numbers from 0 or from 1.
pub(super) fn counts_up(sizes: &[f64]) -> bool {
    let largest = (sizes.len() - usize::from(sizes.contains(&0.0))) as f64;
    sizes.iter().zip(0..).all(|(&size, place)| {
        size == f64::from(size as u8) && size <= largest && !sizes[..place].contains(&size)
    })
}

/// Whether most of them count up, and the others stand before or behind those.
pub(super) fn has_columns(sizes: &[f64]) -> bool {
    let count = sizes.len();
    (1..count.div_ceil(2).min(5))
        .any(|columns| (0..=columns).any(|front| counts_up(&sizes[front..][..count - columns])))
}
