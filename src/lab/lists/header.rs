//! What a header says about the columns below it.

use std::ops::Range;

use crate::Result;
use crate::error::refuse;
use crate::input::{
    Role, SEPARATORS, Skipped, counts_up, fields, names_start, number, only_names_goal, stem,
};

/// Such as 1 and 2 in `r1c2`.
fn numbers_in(name: &str) -> Vec<usize> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(number).collect()
}

pub(super) struct Header {
    separator: char,
    names: Vec<String>,
    /// The columns that hold the cells.
    cells: Range<usize>,
}

impl Header {
    /// The cells are the column `key`, or else the columns whose names differ only by a number, as in
    /// `id,p1,p2,p3,flips`, or else those whose names say so, or else those between the labels and the answers.
    pub fn of(line: &str, key: Option<&str>, is_text: bool) -> Result<Option<Self>> {
        let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator)).unwrap_or(' ');
        let names = Vec::from_iter(fields(line, separator).into_iter().map(String::from));
        let roles = Vec::from_iter(names.iter().map(|name| Role::of(name)));
        let labels = roles.iter().take_while(|role| matches!(role, Role::Label | Role::Size)).count();
        let answers = roles[labels..].iter().rev().take_while(|&&role| role == Role::Answer).count();
        let (between, is_table) = (labels..names.len() - answers, separator != ' ');
        if !is_text {
            // Such as `id,0,1,2,3`.
            let numbered = &names[between.clone()];
            let is_header = is_table
                && numbered.len() > 2
                && numbered.iter().all(|name| number(name).is_some())
                && counts_up(numbered);
            return Ok(is_header.then_some(Self { separator, names, cells: between }));
        }
        if is_table
            && names.iter().skip_while(|name| !only_names_goal(name)).skip(1).any(|name| names_start(name))
        {
            refuse!("this header has the goal before the start; swap those columns");
        }
        let (mut start, mut runs) = (0, Vec::new());
        for run in names.chunk_by(|one, other| one != other && stem(one) == stem(other)) {
            runs.extend((run.len() > 1 && !stem(&run[0]).is_empty()).then_some(start..start + run.len()));
            start += run.len();
        }
        if runs.iter().any(|run| run.len() > 2 && !names[run.clone()].is_sorted_by_key(|it| numbers_in(it))) {
            refuse!("the numbered columns of this header are out of order; sort them by their numbers");
        }
        let chosen = names.iter().position(|name| key.is_some_and(|key| key.eq_ignore_ascii_case(name)));
        let holds_cells = |role: &Role| matches!(role, Role::Cells | Role::Goal);
        let named = roles.iter().position(holds_cells).zip(roles.iter().rposition(holds_cells));
        let cells = match (chosen, &runs[..]) {
            (Some(column), _) => column..column + 1,
            (_, [run]) => run.clone(),
            (_, []) if is_table => named
                .filter(|_| roles.contains(&Role::Cells))
                .map_or(between, |(first, last)| first..last + 1),
            _ => return Ok(None),
        };
        Ok((!cells.is_empty()).then_some(Self { separator, names, cells }))
    }

    /// The part of a line that holds the cells, if it has the header's columns.
    pub fn cells_of(&self, line: &str, skipped: &mut Skipped) -> Option<String> {
        let fields = Some(fields(line, self.separator)).filter(|fields| fields.len() == self.names.len())?;
        let others = self.names[..self.cells.start].iter().chain(&self.names[self.cells.end..]);
        others.filter(|name| !name.is_empty()).for_each(|name| skipped.named(name));
        Some(fields[self.cells.clone()].join("\t"))
    }
}
