//! Stacks of pancakes, read from a file.

use super::puzzle::{Pancakes, check_count};
use crate::lab::{Input, Lists};
use crate::{Error, Result};

/// The values of the option `sizes`. Under `any`, sizes that nearly count from 0 or 1 are not taken for a slip.
pub(super) const SIZES: [&str; 2] = ["auto", "any"];

pub(super) fn read(lists: &mut Lists) -> Result<Pancakes> {
    let (list, options) = (lists.position()?, lists.options());
    let mut cells = list.trimmed();
    if let Some(expected) =
        options.get("size").map(Input::number).transpose()?.filter(|&size| size != cells.len())
    {
        let fault = || Error::Input(format!("the line has {} pancakes, not {expected}", cells.len()));
        cells = lists.without_columns(&list, cells, expected).ok_or_else(fault)?;
    }
    check_count(Some(cells.len()))?;
    let sizes = cells.iter().map(|cell| size(cell)).collect::<Result<Vec<_>>>()?;
    let hint = "if the line has a label or a further column, give --option skip=N and --size";
    if let Some(place) = (0..sizes.len()).find(|&place| sizes[..place].contains(&sizes[place])) {
        return Err(Error::Input(format!("size {} is repeated; {hint}", sizes[place])));
    }
    if options.get("sizes").is_none() && !counts_up(&sizes) {
        let (count, any) = (sizes.len(), "if these are the true sizes, give --option sizes=any");
        if !list.groups().is_empty() {
            return Err(Error::Input(format!(
                "semicolons are mixed with other separators; write decimals with a point, or {any}"
            )));
        }
        // A line that has lost a number or two looks just like a stack of other sizes.
        let unusual = sizes.iter().filter(|&&size| size.fract() != 0.0 || size > (count + 2) as f64).count();
        let is_whole = sizes.iter().all(|size| size.fract() == 0.0);
        let could_be_count = count == 1 || count == 2 && is_whole;
        if unusual == 0 || could_be_count {
            let missing = (1..).find(|&size| !sizes.contains(&f64::from(size))).unwrap_or(0);
            return Err(Error::Input(format!(
                "the line is short, or has a wrong size: it has no {missing}; {any}"
            )));
        }
        let before = lists.instances_before();
        if [before, before + 1, count - 1].map(|label| label as f64).contains(&sizes[0])
            && list.label().is_empty()
            && !lists.has_chosen_columns()
        {
            return Err(Error::Input(format!(
                "{} may be the stack's number or its length; then give --option skip=1, or {any}",
                sizes[0]
            )));
        }
        // One large size among small ones may be two that have lost their space.
        if is_whole && unusual == 1 && count > 3
            || (1..count.div_ceil(2))
                .any(|columns| (0..=columns).any(|front| counts_up(&sizes[front..][..count - columns])))
        {
            return Err(Error::Input(format!(
                "only some of these sizes count up from 0 or 1; {hint}, or {any}"
            )));
        }
    }
    Ok(Pancakes::of(sizes.iter().map(|size| sizes.iter().filter(|&other| other < size).count())))
}

fn size(cell: &str) -> Result<f64> {
    let decimal = cell.parse().ok().filter(|_| cell.chars().all(|c| c.is_ascii_digit() || c == '.'));
    decimal.map_or_else(|| Input::number(cell).map(|size| size as f64), Ok)
}

/// Whether distinct sizes are the whole numbers from 0 or from 1.
fn counts_up(sizes: &[f64]) -> bool {
    let largest = sizes.len() - usize::from(sizes.contains(&0.0));
    sizes.iter().all(|&size| size.fract() == 0.0 && size <= largest as f64)
}
