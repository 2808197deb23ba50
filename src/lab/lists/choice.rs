//! The choice between the readings of a file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::List;
use super::cursor::{Count, Lists, ReadLists};
use super::reading::{Extra, KEYS, Reading, Top};
use super::scan::Scanner;
use crate::error::refuse;
use crate::lab::{Options, Puzzle};
use crate::words::counted;
use crate::{Error, Result};

/// What came of reading a whole file in one way.
struct Attempt {
    reading: Reading,
    /// Of all its instances.
    hash: u64,
    fault: Option<Error>,
    /// The instances that were read, and the last line that was taken.
    progress: (usize, usize),
    has_met_extra: bool,
    title_lines: usize,
}

impl Reading {
    pub const TOPS: [&str; 4] = ["auto", "instance", "count", "header"];

    pub fn instances<'a, P: Puzzle>(
        self,
        text: &'a str,
        options: &'a Options,
        read: Arc<ReadLists<P>>,
    ) -> impl Iterator<Item = Result<P>> + Send + 'a {
        let mut lists = Lists::new(text, options, self);
        std::iter::from_fn(move || lists.next_instance(&*read))
    }

    /// The one reading under which the whole file holds, and what to tell the user about it.
    pub fn choose<P: Puzzle>(text: &str, options: &Options, read: &ReadLists<P>) -> Result<(Self, String)> {
        let mut attempts = Vec::new();
        for reading in Self::candidates(text, options) {
            attempts.push(reading.attempt(text, options, read));
            if attempts.last().is_some_and(|attempt| attempt.has_met_extra) {
                attempts.push(Self { extra: Extra::Column, ..reading }.attempt(text, options, read));
            }
        }
        let mut valid = attempts.iter().filter(|attempt| attempt.fault.is_none());
        if let Some(first) = valid.next() {
            return match valid.find(|other| other.hash != first.hash) {
                Some(second) => refuse!("{}", first.reading.dilemma(second.reading, text)),
                None => Ok((first.reading, first.remarks())),
            };
        }
        // The reading that got furthest is most likely the one that was meant.
        let furthest = attempts.into_iter().rev().max_by_key(|attempt| attempt.progress);
        Err(furthest.and_then(|attempt| attempt.fault).expect("there is a candidate, and none is valid"))
    }

    fn candidates(text: &str, options: &Options) -> Vec<Self> {
        let skipped = options.get(KEYS[1]).and_then(|columns| columns.parse().ok());
        let mut lists = Scanner::new(text).map_while(Result::ok);
        let (first, second) = (lists.next().unwrap_or_default(), lists.next());
        let counts_up = first.filled().zip(0..).all(|(cell, number)| cell.parse() == Ok(number));
        let numbers_columns = counts_up && first.filled().nth(1).is_some() && second.is_some();
        let index_columns =
            second.as_ref().filter(|_| numbers_columns).and_then(|row| index_columns(&first, row));
        // `1 2` is a stack of pancakes, and would be a pointless count.
        let is_count = |count: Count| {
            count.numbers.len() == 1
                || count.numbers.iter().all(|&number| number > 1)
                || count.numbers.iter().any(|&number| number > 2)
        };
        let with = |top| {
            let own_columns = index_columns.filter(|_| top == Top::Header).unwrap_or(0);
            Self { top, skipped: skipped.unwrap_or(own_columns), ..Self::PLAIN }
        };
        let tops = match options.get(KEYS[0]) {
            Some("instance") => &[Top::Instance][..],
            Some("count") => &[Top::Count],
            Some(_) => &[Top::Header],
            None if index_columns.is_some() => &[Top::Header],
            None if numbers_columns && first.is_exported => &[Top::Instance, Top::Header],
            None if second.is_some() && Count::of(&first, true).is_some_and(is_count) => {
                &[Top::Instance, Top::Count]
            }
            None => &[Top::Instance],
        };
        tops.iter().copied().map(with).collect()
    }

    fn attempt<P: Puzzle>(self, text: &str, options: &Options, read: &ReadLists<P>) -> Attempt {
        let (mut lists, mut hasher) = (Lists::new(text, options, self), DefaultHasher::new());
        let mut instances = std::iter::from_fn(|| lists.next_instance(read));
        let fault = instances.try_for_each(|puzzle| puzzle.map(|it| it.to_string().hash(&mut hasher))).err();
        Attempt {
            reading: self,
            hash: hasher.finish(),
            fault,
            progress: (lists.instances, lists.lines.map_or(0, |(_, last)| last)),
            has_met_extra: lists.has_met_extra,
            title_lines: lists.scanner.title_lines,
        }
    }

    /// Names two readings, and the option that chooses each.
    fn dilemma(self, other: Self, text: &str) -> String {
        let line = Scanner::new(text).find_map(Result::ok).map_or(1, |list| list.line);
        let describe = |reading: Self| match (self.top == other.top, reading.top, reading.extra) {
            (true, _, Extra::Label) => "a label before each instance (--option skip=1)",
            (true, _, Extra::Column) => "a further column after each (--option skip=0)",
            (_, Top::Instance, _) => "an instance on this line (--option top=instance)",
            (_, Top::Count, _) => "a count on this line (--option top=count)",
            (_, Top::Header, _) => "a header that numbers the columns (--option top=header)",
        };
        format!(
            "line {line}: the file has two readings, so choose one: {}, or {}",
            describe(self),
            describe(other)
        )
    }
}

/// The columns before the cells, if `header` is that of a data frame, which has nothing above its index.
fn index_columns(header: &List, row: &List) -> Option<usize> {
    let is_printed = header.starts_with_space
        && row.cells.len() == header.cells.len() + 1
        && row.cells.first().is_some_and(|index| index == "0");
    (header.indent() > row.indent()).then_some(header.indent()).or(is_printed.then_some(1))
}

impl Attempt {
    /// What was read as something other than cells, for the note on the file.
    fn remarks(&self) -> String {
        let titles =
            (self.title_lines > 0).then(|| format!(", below {}", counted(self.title_lines, "title line")));
        let top = match self.reading.top {
            Top::Instance => "",
            Top::Count => ", below a count",
            Top::Header => ", below a header",
        };
        let extra = match self.reading.extra {
            _ if !self.has_met_extra => "",
            Extra::Label => ", after a label",
            Extra::Column => ", before a further column",
        };
        titles.unwrap_or_default() + top + extra
    }
}
