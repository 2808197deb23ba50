//! Hands a file's lists to a domain's reader, under one reading.

use std::collections::{HashSet, VecDeque};

use super::List;
use super::count::Count;
use super::reading::{Reading, Top};
use super::scan::Scanner;
use crate::error::refuse;
use crate::lab::{Census, Options, Puzzle};
use crate::words::{counted, quote};
use crate::{Error, Result};

pub(in crate::lab) type ReadLists<P> = dyn Fn(&mut Lists) -> Result<P> + Send + Sync;

/// No column is longer, and no reader need look further ahead.
const LONGEST_COLUMN: usize = 1000;

/// The lists of a file, from the one on which an instance starts.
///
/// Titles, comments, counts and brackets are dealt with already, so `3 1 2`, `7: 3,1,2  # easy` and
/// `stack = [3, 1, 2]` all give the cells 3, 1 and 2. `docs/files.md` has every form.
pub struct Lists<'a> {
    pub(super) scanner: Scanner<'a>,
    ahead: VecDeque<Result<List>>,
    options: &'a Options,
    reading: Reading,
    /// The first and the last line of the current instance. A fault in the text itself has its own.
    pub(super) lines: Option<(usize, usize)>,
    /// Those that stand before the current instance, or within it.
    counts: Vec<Count>,
    /// The file's first count, if it did not describe the first instance.
    stated_instances: Option<Count>,
    /// The last count that was not the number of instances.
    stated_size: Option<Count>,
    pub(super) census: Census,
    pub(super) has_met_extra: bool,
    has_named_goal: bool,
}

impl<'a> Lists<'a> {
    /// The lists of a text that has no title, count or further column, such as an option's value.
    pub fn of(text: &'a str, options: &'a Options) -> Self {
        Self::new(text, options, Reading { is_hash_a_cell: true, ..Reading::default() })
    }

    pub(in crate::lab) fn new(text: &'a str, options: &'a Options, reading: Reading) -> Self {
        let mut scanner = Scanner::new(text, options, reading.is_hash_a_cell);
        if reading.top == Top::Header {
            scanner.next();
            scanner.skipped.add("below a header");
        }
        let (ahead, lines, counts, stated_instances, stated_size, census, has_met_extra, has_named_goal) =
            Default::default();
        Self {
            scanner,
            ahead,
            options,
            reading,
            lines,
            counts,
            stated_instances,
            stated_size,
            census,
            has_met_extra,
            has_named_goal,
        }
    }

    /// What the user chose for this file.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// Whether nothing is left.
    pub fn is_empty(&mut self) -> bool {
        self.peek(0);
        self.ahead.is_empty()
    }

    /// Takes the list with which a position starts.
    ///
    /// # Errors
    /// If the file ends, or is damaged there, or calls that list a goal.
    pub fn position(&mut self) -> Result<List> {
        let list = self.goal()?;
        if list.is_goal() {
            refuse!(
                "{} names a goal, which is no instance; remove it, or give --goal next",
                quote(&list.label)
            );
        }
        Ok(list)
    }

    /// Like [`position`](Self::position), for one that the file may call a goal.
    ///
    /// # Errors
    /// If the file ends, or is damaged there.
    pub fn goal(&mut self) -> Result<List> {
        let is_heading_for_column = |list: &List| !list.label.is_empty() && list.lone_cell().is_some();
        let mut has_column = self.last_count().is_some() && self.peek(0).is_some_and(is_heading_for_column);
        while self.reading.top == Top::Count && !has_column {
            let is_first = self.census.count == 0 && self.lines.is_none() && self.counts.is_empty();
            // `3 3` may come before each grid, but `3 2` could be a row of one.
            let may_be_pair =
                is_first || self.stated_shape().is_some_and(|(rows, cols)| cols != 2 || rows == 2);
            let Some(count) = self.peek(0).and_then(|list| Count::of(list, may_be_pair)) else { break };
            self.ahead.pop_front();
            self.scanner.skipped.add("below a count");
            self.counts.push(count);
            has_column = self.lone_cells(2).len() == 2;
            if let [first, _, last] = &self.counts[..] {
                self.lines.get_or_insert((first.line, last.line));
                refuse!("these lines hold counts, but no instance");
            }
        }
        let mut list = self.row()?;
        self.has_named_goal |= list.is_goal();
        // A list may have a line for each cell below its count, or brackets around each, as in `[[3], [1], [2]]`.
        let further_cells = match self.last_count().filter(|_| has_column).cloned() {
            Some(count) => self.column_length(&count, &list).saturating_sub(1),
            None if list.is_nested && list.lone_cell().is_some() => self.following(LONGEST_COLUMN).len(),
            None => return Ok(list),
        };
        list.cells.retain(|cell| !cell.is_empty());
        for cell in self.lone_cells(further_cells) {
            self.row()?;
            list.cells.push(cell);
        }
        Ok(list)
    }

    /// A start and its goal, for `--goal next`. The goal is the second, unless the file calls `first` so. `read`
    /// makes a position from its first list, and gets the other one if that has been read.
    ///
    /// # Errors
    /// If either is missing or damaged.
    pub fn pair<T>(
        &mut self,
        first: &List,
        read: impl Fn(&List, Option<&T>, &mut Self) -> Result<T>,
    ) -> Result<[T; 2]> {
        let one = read(first, None, self)?;
        if self.is_empty() {
            refuse!("under the goal `next` each start is followed by its goal, and this one is not");
        }
        let second = if first.is_goal() { self.position() } else { self.goal() }?;
        let other = read(&second, Some(&one), self)?;
        if self.has_named_goal && !first.is_goal() && !second.is_goal() {
            refuse!(
                "the file calls an earlier position a goal, but neither of these; if all have that goal, move it to --goal"
            );
        }
        Ok(if first.is_goal() { [other, one] } else { [one, other] })
    }

    /// Takes the next list as it stands, as a further row of a position.
    ///
    /// # Errors
    /// If the file ends, or is damaged there.
    pub fn row(&mut self) -> Result<List> {
        self.peek(0);
        let Some(list) = self.ahead.pop_front() else {
            refuse!("the file ends in the middle of an instance")
        };
        self.lines =
            list.as_ref().ok().map(|list| (self.lines.map_or(list.line, |(first, _)| first), list.line));
        list
    }

    /// Up to `most` of the next lists, as far as a blank line, a heading or the end of the brackets around them.
    pub fn following(&mut self, most: usize) -> Vec<List> {
        (0..most).map_while(|place| self.peek(place).filter(|list| !list.starts_block).cloned()).collect()
    }

    /// The rows and columns that a line above has stated, such as `3x4`.
    pub fn stated_shape(&self) -> Option<(usize, usize)> {
        <[usize; 2]>::try_from(&self.last_count()?.numbers[..]).ok().map(Into::into)
    }

    /// The `length` cells of a list that has more. Nothing, unless the user has said which columns to
    /// skip, or there is just one more: a label in front, or a column behind.
    pub fn without_columns<'l>(
        &mut self,
        list: &List,
        cells: &'l [String],
        length: usize,
    ) -> Option<&'l [String]> {
        let has_one_more = !self.has_chosen_columns() && cells.len() == length + 1;
        self.has_met_extra |= has_one_more;
        if has_one_more && !self.reading.is_extra_last {
            self.scanner.skipped.add("after a label");
            return Some(&cells[1..]).filter(|_| cells[0].contains(char::is_alphanumeric));
        }
        self.scanner.skipped.add("before a further column");
        cells.get(..length).filter(|_| self.has_chosen_columns() || has_one_more && !list.has_label_gap())
    }

    /// How many instances came before this one.
    pub fn instances_before(&self) -> usize {
        self.census.count as usize
    }

    /// Whether the user has said where the cells begin, so that any which are left over are further columns.
    pub fn has_chosen_columns(&self) -> bool {
        self.options.get("skip").is_some()
    }

    fn last_count(&self) -> Option<&Count> {
        self.counts.last().or(self.stated_size.as_ref())
    }

    fn peek(&mut self, place: usize) -> Option<&List> {
        while self.ahead.len() <= place
            && let Some(list) = self.scanner.next()
        {
            if self.reading.skipped > 0 {
                self.scanner.skipped.add("after a label");
            }
            self.ahead.push_back(list.map(|list| list.skipping(self.reading.skipped)));
        }
        self.ahead.get(place)?.as_ref().ok()
    }

    /// The cells of up to `most` lists that have one each, and that no heading parts.
    fn lone_cells(&mut self, most: usize) -> Vec<String> {
        let is_unparted = |list: &&List, place| place == 0 || list.label.is_empty() || list.is_nested;
        let mut lone_cell =
            |place| self.peek(place).filter(|list| is_unparted(list, place))?.lone_cell().map(String::from);
        (0..most.min(LONGEST_COLUMN)).map_while(&mut lone_cell).collect()
    }

    /// How many cells a count promises to the column that begins with `first`. One number may be the side of a square.
    fn column_length(&mut self, count: &Count, first: &List) -> usize {
        let length = count.numbers.iter().fold(1usize, |product, &number| product.saturating_mul(number));
        let square = length.saturating_mul(length);
        let cells = HashSet::<_>::from_iter(
            self.lone_cells(square.saturating_sub(1)).into_iter().chain(first.lone_cell().map(String::from)),
        );
        if count.numbers.len() == 1 && cells.len() == square { square } else { length }
    }

    /// Reads the next instance, and holds it to the counts.
    pub(in crate::lab) fn next_instance<P: Puzzle>(&mut self, read: &ReadLists<P>) -> Option<Result<P>> {
        if self.is_empty() || self.is_at_closing_zero() {
            let Count { line, numbers } =
                self.stated_instances.take().filter(|it| it.numbers != [self.instances_before()])?;
            let (stated, found) = (
                Vec::from_iter(numbers.iter().map(usize::to_string)).join(" "),
                counted(self.census.count, "instance"),
            );
            return Some(Err(Error::Input(format!(
                "line {line}: {stated} is neither the size of the first instance nor their number, since the file has {found}"
            ))));
        }
        self.lines = None;
        let puzzle = read(self).map_err(|error| {
            match self.lines.or(self.counts.last().map(|count| (count.line, count.line))) {
                Some((first, last)) if first < last => error.within(format!("lines {first} to {last}")),
                Some((line, _)) => error.within(format!("line {line}")),
                None => error,
            }
        });
        Some(puzzle.and_then(|puzzle| self.check_counts(puzzle.size()).map(|()| puzzle)))
    }

    /// A judge's file ends so. After instances of one cell, it is one more of those.
    fn is_at_closing_zero(&mut self) -> bool {
        let is_closing =
            self.peek(0).is_some_and(List::is_zero) && self.census.sizes.iter().any(|size| size != "1");
        let is_last = is_closing && self.peek(1).is_none() && self.ahead.len() == 1;
        if is_last {
            self.scanner.skipped.add("without a closing 0");
        }
        is_last
    }

    fn check_counts(&mut self, size: String) -> Result<()> {
        for (place, count) in std::mem::take(&mut self.counts).into_iter().enumerate() {
            if count.describes(&size) {
                self.stated_size = Some(count);
            } else if self.census.count == 0 && place == 0 {
                self.stated_instances = Some(count.without(&size));
            } else {
                refuse!(
                    "line {}: this count does not fit the instance below it, whose size is {size}",
                    count.line
                );
            }
        }
        self.census.add(size);
        Ok(())
    }
}
