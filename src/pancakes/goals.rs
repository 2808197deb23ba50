//! The orders that a stack can aim at.

use crate::lab::{Lists, Options};
use crate::{Error, Result};

pub(super) const SMALLEST_FIRST: &str = "smallest-first";
pub(super) const LARGEST_FIRST: &str = "largest-first";
/// Each start in a file is followed by its goal.
pub(super) const NEXT: &str = "next";

pub(super) fn chosen(options: &Options) -> &str {
    options.get("goal").unwrap_or(SMALLEST_FIRST)
}

/// The one spelling of a value of the option `goal`. That of a stack is its sizes from 0.
pub(super) fn spell(text: &str) -> Result<String> {
    match &*text.trim().to_lowercase() {
        SMALLEST_FIRST | "smallest-on-top" | "ascending" => Ok(SMALLEST_FIRST.into()),
        LARGEST_FIRST | "largest-on-top" | "descending" => Ok(LARGEST_FIRST.into()),
        NEXT => Ok(NEXT.into()),
        name if !name.contains(char::is_numeric) => Err(Error::Input(format!(
            "expected {SMALLEST_FIRST}, {LARGEST_FIRST}, {NEXT} or a stack such as \"2 4 1 3\""
        ))),
        _ => {
            let sizes = super::sizes::read(Lists::of(text, &Options::default()).goal()?.trimmed())?;
            Ok(spaced(&super::sizes::ranks(&sizes)))
        }
    }
}

pub(super) fn spaced(sizes: &[u8]) -> String {
    Vec::from_iter(sizes.iter().map(u8::to_string)).join(" ")
}

/// The sizes of a goal that has been [spelled](spell), for a stack of `count`.
pub(super) fn sizes_of(goal: &str, count: usize) -> Result<Vec<u8>> {
    match (goal, Vec::from_iter(goal.split(' ').filter_map(|size| size.parse().ok()))) {
        (SMALLEST_FIRST, _) => Ok((0..count as u8).collect()),
        (LARGEST_FIRST, _) => Ok((0..count as u8).rev().collect()),
        (NEXT, _) => {
            Err(Error::Input(format!("the goal `{NEXT}` is for files, and random stacks have none")))
        }
        (_, sizes) if sizes.len() == count => Ok(sizes),
        (_, sizes) => {
            Err(Error::Input(format!("the goal has {} pancakes, but the stack has {count}", sizes.len())))
        }
    }
}
