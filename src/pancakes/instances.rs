//! Stacks of pancakes, drawn at random or read from a file.

use super::goals::{self, NEXT};
use super::puzzle::Pancakes;
use super::sizes::{self, COLUMNS_HINT, check_count, counts_up, has_columns, ranks};
use crate::lab::{Input, List, Lists, Options, Random};
use crate::{Error, Result};

/// The values of the option `sizes`. Under `any`, sizes that nearly count from 0 or 1 are not taken for a slip.
pub(super) const SIZES: [&str; 2] = ["auto", "any"];

pub(super) fn generate(size: &str, options: &Options, random: &mut Random) -> Result<Pancakes> {
    let mut start = Vec::from_iter(0..check_count(size.parse().ok())? as u8);
    random.shuffle(&mut start);
    Ok(Pancakes::new(&start, &goals::sizes_of(goals::chosen(options), start.len())?, false))
}

pub(super) fn read(lists: &mut Lists) -> Result<Pancakes> {
    let goal = goals::chosen(lists.options());
    if goal != NEXT {
        let start = ranks(&stack(&lists.position()?, lists)?);
        return Ok(Pancakes::new(&start, &goals::sizes_of(goal, start.len())?, false));
    }
    let first = lists.goal()?;
    let (front, back) = first.trimmed().split_at(first.trimmed().len() / 2);
    let [start, goal] = match front.len() == back.len() && back.iter().all(|cell| front.contains(cell)) {
        true => [sizes::read(front)?, sizes::read(back)?],
        false => lists.pair(&first, |list, _, lists| stack(list, lists))?,
    };
    if start.len() != goal.len() || !goal.iter().all(|size| start.contains(size)) {
        return Err(Error::Input("the goal has other pancakes than its start".into()));
    }
    Ok(Pancakes::new(&ranks(&start), &ranks(&goal), true))
}

fn stack(list: &List, lists: &mut Lists) -> Result<Vec<f64>> {
    let (mut cells, options) = (list.trimmed(), lists.options());
    if let Some(expected) =
        options.get("size").map(Input::number).transpose()?.filter(|&size| size != cells.len())
    {
        let fault = || Error::Input(format!("the line has {} pancakes, not {expected}", cells.len()));
        cells = lists.without_columns(list, cells, expected).ok_or_else(fault)?;
    }
    let sizes = sizes::read(cells)?;
    match (options.get("sizes").is_none() && !counts_up(&sizes)).then(|| doubt(&sizes, list, lists)).flatten()
    {
        Some(doubt) => {
            Err(Error::Input(format!("{doubt}; if these are the true sizes, give --option sizes=any")))
        }
        None => Ok(sizes),
    }
}

/// What else sizes that do not count up may be.
fn doubt(sizes: &[f64], list: &List, lists: &Lists) -> Option<String> {
    let (count, before) = (sizes.len(), lists.instances_before());
    let unusual = sizes.iter().filter(|&&size| size.fract() != 0.0 || size > (count + 2) as f64).count();
    let is_whole = sizes.iter().all(|size| size.fract() == 0.0);
    let may_be_label = list.label().is_empty() && !lists.has_chosen_columns();
    Some(if !list.groups().is_empty() {
        "two kinds of separator are mixed, so write decimals with a point".into()
    } else if unusual == 0 || count == 1 || count == 2 && is_whole {
        // A line that has lost a number or two looks just like a stack of other sizes.
        let missing = (1..).find(|&size| !sizes.contains(&f64::from(size))).unwrap_or(0);
        format!("the line is short, or has a wrong size: it has no {missing}")
    } else if may_be_label && [before, before + 1, count - 1].map(|label| label as f64).contains(&sizes[0]) {
        format!("{} may be the stack's number or its length, which --option skip=1 leaves out", sizes[0])
    } else if is_whole && unusual == 1 && count > 3 || has_columns(sizes) {
        // One large size among small ones may be two that have lost their space.
        format!("only some of these sizes count up from 0 or 1; {COLUMNS_HINT}")
    } else {
        return None;
    })
}
