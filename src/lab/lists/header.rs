//! What a header says about the columns below it.

use std::ops::Range;

use super::words::{SEPARATORS, names_start, only_names_goal, stem};
use crate::Result;
use crate::error::refuse;

/// A column of one of these names stands before the cells.
const LABELS: [&str; 7] = ["id", "index", "no", "number", "name", "label", "case"];
/// What goes by one of these names says how an instance is solved.
const ANSWERS: [&str; 9] =
    ["moves", "solution", "path", "flips", "length", "cost", "depth", "optimum", "optimal"];

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.trim_matches([' ', '"', '.']).eq_ignore_ascii_case(known))
}

pub(super) fn names_answer(name: &str) -> bool {
    is_among(name, &ANSWERS)
}

/// Such as 1 and 2 in `r1c2`.
fn numbers_in(name: &str) -> Vec<usize> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Where a line's fields lie: between separators outside quotes, or else between spaces.
fn fields(line: &str) -> Vec<Range<usize>> {
    let (is_spaced, mut is_quoted, mut start) = (!line.contains(SEPARATORS), false, 0);
    let mut fields = Vec::new();
    for (at, c) in line.char_indices() {
        is_quoted ^= c == '"';
        if !is_quoted && (SEPARATORS.contains(&c) || is_spaced && c.is_whitespace()) {
            fields.push(std::mem::replace(&mut start, at + c.len_utf8())..at);
        }
    }
    fields.push(start..line.len());
    fields.retain(|field| !(is_spaced && field.is_empty()));
    fields
}

pub(super) struct Header {
    columns: usize,
    /// Those that hold the cells.
    cells: Range<usize>,
}

impl Header {
    /// In `id,p1,p2,p3,flips` the cells are the columns whose names differ only by a number. Without such
    /// names they are those between the labels and the answers.
    pub fn of(line: &str) -> Result<Option<Self>> {
        let names = Vec::from_iter(fields(line).into_iter().map(|field| line[field].trim()));
        let is_table = line.contains(SEPARATORS);
        let from_goal = names.iter().skip_while(|name| !only_names_goal(name));
        if is_table && from_goal.skip(1).any(|name| names_start(name)) {
            refuse!("this header has the goal before the start; swap those columns");
        }
        let are_alike = |one: &&str, other: &&str| one != other && stem(one) == stem(other);
        let (mut start, mut runs) = (0, Vec::new());
        for run in names.chunk_by(are_alike) {
            let is_named = stem(run[0]).contains(|c| c != '"');
            runs.extend((run.len() > 1 && is_named).then_some(start..start + run.len()));
            start += run.len();
        }
        if runs.iter().any(|run| run.len() > 2 && !names[run.clone()].is_sorted_by_key(|it| numbers_in(it))) {
            refuse!("the numbered columns of this header are out of order; sort them by their numbers");
        }
        let labels = names.iter().take_while(|name| is_among(name, &LABELS)).count();
        let answers = names.iter().rev().take_while(|name| names_answer(name)).count();
        let cells = match &runs[..] {
            [run] => run.clone(),
            [] if is_table => labels..names.len() - answers,
            _ => return Ok(None),
        };
        Ok((!cells.is_empty()).then_some(Self { columns: names.len(), cells }))
    }

    /// The part of a line that holds the cells. That is all of it, unless it has the header's columns.
    pub fn cells_of<'a>(&self, line: &'a str) -> &'a str {
        match fields(line) {
            fields if fields.len() == self.columns => {
                &line[fields[self.cells.start].start..fields[self.cells.end - 1].end]
            }
            _ => line,
        }
    }
}
