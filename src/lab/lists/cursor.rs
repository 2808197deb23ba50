//! Hands a file's lists to a domain's reader, under one reading.

use std::collections::{HashSet, VecDeque};

use super::List;
use super::reading::{Extra, KEYS, Reading, Top};
use super::scan::Scanner;
use crate::error::refuse;
use crate::lab::{Options, Puzzle};
use crate::words::{counted, quote};
use crate::{Error, Result};

pub(in crate::lab) type ReadLists<P> = dyn Fn(&mut Lists) -> Result<P> + Send + Sync;

/// No column is longer, and no reader need look further ahead.
const LONGEST_COLUMN: usize = 1000;

/// A line that states the size of instances, or their number.
#[derive(Clone)]
pub(super) struct Count {
    line: usize,
    /// One number, or rows and columns.
    pub numbers: Vec<usize>,
}

impl Count {
    pub fn of(list: &List, may_be_pair: bool) -> Option<Self> {
        let cells = Vec::from_iter(list.filled().flat_map(|cell| cell.split(['x', 'X', '×'])));
        let is_one_word = list.filled().nth(1).is_none();
        let numbers = cells.iter().map(|cell| cell.parse().ok()).collect::<Option<Vec<_>>>()?;
        (!list.is_nested && (numbers.len() == 1 || numbers.len() == 2 && (is_one_word || may_be_pair)))
            .then_some(Self { line: list.line, numbers })
    }

    /// Of a line with the number of instances and their size, that number.
    fn without(mut self, size: &str) -> Self {
        if let (2, Some(place)) =
            (self.numbers.len(), self.numbers.iter().position(|it| it.to_string() == size))
        {
            self.numbers.remove(place);
        }
        self
    }

    /// Whether it is the size, a square's side, or the number of its cells or of its tiles.
    fn describes(&self, size: &str) -> bool {
        let sides: Vec<usize> = size.split('x').filter_map(|side| side.parse().ok()).collect();
        match (&self.numbers[..], &sides[..]) {
            (&[count], &[rows, cols]) => [rows, cols] == [count; 2] || (rows * cols).wrapping_sub(count) <= 1,
            (numbers, sides) => numbers == sides,
        }
    }
}

/// The lists of a file, from the one on which an instance starts.
///
/// Titles, comments, counts and brackets are dealt with already, so `3 1 2`, `7: 3,1,2  # easy` and
/// `stack = [3, 1, 2]` all give the cells 3, 1 and 2. `docs/domains.md` has every form.
pub struct Lists<'a> {
    pub(super) scanner: Scanner<'a>,
    ahead: VecDeque<Result<List>>,
    options: &'a Options,
    reading: Reading,
    /// The first and the last line of the current instance.
    pub(super) lines: Option<(usize, usize)>,
    /// Those that stand before the current instance, or within it.
    counts: Vec<Count>,
    /// The file's first count, if it did not describe the first instance.
    stated_instances: Option<Count>,
    /// The last count that was not the number of instances.
    stated_size: Option<Count>,
    pub(super) instances: usize,
    pub(super) has_met_extra: bool,
    has_named_goal: bool,
}

impl<'a> Lists<'a> {
    /// The lists of a text that has no title, count or further column, such as an option's value.
    pub fn of(text: &'a str, options: &'a Options) -> Self {
        Self::new(text, options, Reading::PLAIN)
    }

    pub(super) fn new(text: &'a str, options: &'a Options, reading: Reading) -> Self {
        let mut lists = Self {
            scanner: Scanner::new(text),
            ahead: VecDeque::new(),
            options,
            reading,
            lines: None,
            counts: Vec::new(),
            stated_instances: None,
            stated_size: None,
            instances: 0,
            has_met_extra: false,
            has_named_goal: false,
        };
        if reading.top == Top::Header {
            lists.scanner.next();
        }
        lists
    }

    /// What the user chose for this file.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// Whether nothing is left.
    pub fn is_empty(&mut self) -> bool {
        self.look_ahead(1);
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
                "{} names a goal, which is no instance; remove it, or for tiles give --goal next",
                quote(&list.label)
            );
        }
        Ok(list)
    }

    /// Like [`position`](Self::position), for one that the file may [call a goal](List::is_goal).
    ///
    /// # Errors
    /// If the file ends, or is damaged there.
    pub fn goal(&mut self) -> Result<List> {
        let is_heading_for_column = |list: &List| !list.label.is_empty() && list.filled().nth(1).is_none();
        let mut has_column = self.stated_size.is_some() || !self.counts.is_empty();
        has_column &= self.peek(0).is_some_and(is_heading_for_column);
        while self.reading.top == Top::Count && !has_column {
            let is_first = self.instances == 0 && self.lines.is_none() && self.counts.is_empty();
            // `3 3` may come before each grid, but `3 2` could be a row of one.
            let stated = self.stated_shape().filter(|&(rows, cols)| cols != 2 || rows == 2);
            let may_be_pair = is_first || stated.is_some();
            let Some(count) = self.peek(0).and_then(|list| Count::of(list, may_be_pair)) else { break };
            self.ahead.pop_front();
            self.counts.push(count);
            has_column = self.lone_cells(2).len() == 2;
            if self.counts.len() > 2 {
                self.lines.get_or_insert((self.counts[0].line, self.counts[2].line));
                refuse!("these lines hold counts, but no instance");
            }
        }
        let mut list = self.row()?;
        self.has_named_goal |= list.is_goal();
        if has_column {
            self.add_column(&mut list)?;
        }
        // A column of a matrix, as in `[[3], [1], [2]]`.
        let is_lone = |list: &List| list.is_nested && list.cells.len() == 1 && list.cells[0].len() <= 3;
        if is_lone(&list) {
            while list.cells.len() < LONGEST_COLUMN
                && self.peek(0).is_some_and(|next| is_lone(next) && !next.starts_block)
            {
                list.cells.append(&mut self.row()?.cells);
            }
        }
        Ok(list)
    }

    /// Takes the next list as it stands, as a further row of a position.
    ///
    /// # Errors
    /// If the file ends, or is damaged there.
    pub fn row(&mut self) -> Result<List> {
        self.look_ahead(1);
        let Some(list) = self.ahead.pop_front() else {
            refuse!("the file ends in the middle of an instance")
        };
        let line = list.as_ref().map_or(self.scanner.line(), |list| list.line);
        self.lines = Some((self.lines.map_or(line, |(first, _)| first), line));
        list
    }

    /// Up to `most` of the next lists, as far as a blank line, a heading or the end of the brackets around them.
    pub fn following(&mut self, most: usize) -> Vec<List> {
        self.look_ahead(most);
        let lists = self.ahead.iter().take(most).map_while(|list| list.as_ref().ok());
        lists.take_while(|list| !list.starts_block).cloned().collect()
    }

    /// The rows and columns that a line above has stated, such as `3x4`.
    pub fn stated_shape(&self) -> Option<(usize, usize)> {
        match self.counts.last().or(self.stated_size.as_ref())?.numbers[..] {
            [rows, cols] => Some((rows, cols)),
            _ => None,
        }
    }

    /// The `length` cells of a list that has more. Nothing, unless the user has said which columns to
    /// skip, or there is just one more: a label in front, or a column behind.
    pub fn without_columns<'l>(
        &mut self,
        list: &List,
        cells: &'l [String],
        length: usize,
    ) -> Option<&'l [String]> {
        if self.has_chosen_columns() {
            return cells.get(..length);
        }
        self.has_met_extra |= cells.len() == length + 1;
        match self.reading.extra {
            _ if cells.len() != length + 1 => None,
            Extra::Label => Some(&cells[1..]).filter(|_| cells[0].contains(char::is_alphanumeric)),
            Extra::Column => Some(&cells[..length]).filter(|_| !list.has_label_gap),
        }
    }

    /// Whether the file has called any position so far a goal.
    pub fn has_named_goal(&self) -> bool {
        self.has_named_goal
    }

    /// How many instances came before this one.
    pub fn instances_before(&self) -> usize {
        self.instances
    }

    /// Whether the user has said where the cells begin, so that any which are left over are further columns.
    pub fn has_chosen_columns(&self) -> bool {
        self.options.get(KEYS[1]).is_some()
    }

    fn look_ahead(&mut self, count: usize) {
        while self.ahead.len() < count
            && let Some(list) = self.scanner.next()
        {
            self.ahead.push_back(list.map(|list| list.skipping(self.reading.skipped)));
        }
    }

    fn peek(&mut self, place: usize) -> Option<&List> {
        self.look_ahead(place + 1);
        self.ahead.get(place)?.as_ref().ok()
    }

    /// The cells of up to `most` lists that have one each, and that no heading parts.
    fn lone_cells(&mut self, most: usize) -> Vec<String> {
        let mut lone_cell = |place| {
            let list = self.peek(place).filter(|list| place == 0 || list.label.is_empty())?;
            list.filled()
                .next()
                .filter(|cell| cell.len() <= 3 && list.filled().nth(1).is_none())
                .map(String::from)
        };
        (0..most.min(LONGEST_COLUMN)).map_while(&mut lone_cell).collect()
    }

    /// Joins to its first cell a list that has a line for each, as many as the last count says.
    fn add_column(&mut self, list: &mut List) -> Result<()> {
        let Some(count) = self.counts.last().or(self.stated_size.as_ref()).cloned() else { return Ok(()) };
        let mut length = count.numbers.iter().fold(1usize, |product, &number| product.saturating_mul(number));
        list.cells.retain(|cell| !cell.is_empty());
        // One number may be the side of a square.
        let square = length.saturating_mul(length);
        let cells = HashSet::<_>::from_iter(
            self.lone_cells(square.saturating_sub(1)).into_iter().chain(list.cells.clone()),
        );
        if count.numbers.len() == 1 && cells.len() == square {
            length = square;
        }
        for cell in self.lone_cells(length.saturating_sub(1)) {
            self.row()?;
            list.cells.push(cell);
        }
        Ok(())
    }

    /// Reads the next instance, and holds it to the counts.
    pub(super) fn next_instance<P: Puzzle>(&mut self, read: &ReadLists<P>) -> Option<Result<P>> {
        if self.is_empty() || self.is_at_closing_zero() {
            let Count { line, numbers } =
                self.stated_instances.take().filter(|it| it.numbers != [self.instances])?;
            let (stated, found) = (
                Vec::from_iter(numbers.iter().map(usize::to_string)).join(" "),
                counted(self.instances, "instance"),
            );
            return Some(Err(Error::Input(format!(
                "line {line}: {stated} is neither the size of the first instance nor their number, since the file has {found}"
            ))));
        }
        self.lines = None;
        let puzzle = read(self).map_err(|error| match self.lines.unwrap_or((self.scanner.line(), 0)) {
            (first, last) if first >= last => error.within(format!("line {first}")),
            (first, last) => error.within(format!("lines {first} to {last}")),
        });
        Some(puzzle.and_then(|puzzle| self.check_counts(&puzzle.size()).map(|()| puzzle)))
    }

    /// Contest files end so.
    fn is_at_closing_zero(&mut self) -> bool {
        let is_zero =
            self.peek(0).is_some_and(|list| list.cells.len() <= 2 && list.filled().all(|cell| cell == "0"));
        self.reading.top == Top::Count && self.instances > 0 && is_zero && {
            self.look_ahead(2);
            self.ahead.len() == 1
        }
    }

    fn check_counts(&mut self, size: &str) -> Result<()> {
        for (place, count) in std::mem::take(&mut self.counts).into_iter().enumerate() {
            if count.describes(size) {
                self.stated_size = Some(count);
            } else if self.instances == 0 && place == 0 {
                self.stated_instances = Some(count.without(size));
            } else {
                refuse!(
                    "line {}: this count does not fit the instance below it, whose size is {size}",
                    count.line
                );
            }
        }
        self.instances += 1;
        Ok(())
    }
}
