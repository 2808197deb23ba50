//! Turns a text into lists, one for each line or each row of nested lists.

use super::cells::List;
use super::header::Header;
use super::words::{all_words, code_of, is_goal_heading, is_list, is_several_numbers, is_text};
use crate::Result;
use crate::input::{
    CLOSING, Comments, Dialect, Line, Lines, Nested, OPENING, Role, Row, Skipped, only_names_goal,
    start_of_list, stem,
};
use crate::lab::Options;
use crate::lab::input::check_length;

struct OfLists;

impl Dialect for OfLists {
    fn are_rows(&self, strings: &[String]) -> bool {
        strings.iter().all(|string| is_list(string))
    }

    fn objection(&self, key: &str, value: &str) -> Option<&'static str> {
        (only_names_goal(key) && value.starts_with('"'))
            .then_some("must hold a list; or remove it, and give the goal as an option")
    }
}

pub(super) struct Scanner<'a> {
    lines: Lines<'a>,
    key: Option<&'a str>,
    is_hash_a_cell: bool,
    /// For the next list.
    heading: String,
    /// That of the last heading.
    heading_stem: String,
    header: Option<Header>,
    /// The empty cells with which the last line of several cells began.
    margin: Option<usize>,
    /// Further rows of the last nested list.
    waiting: std::vec::IntoIter<Row>,
    starts_block: bool,
    /// Whether this block of lists lies below a heading such as `Output:`.
    is_in_answer: bool,
    title_lines: usize,
    has_lists: bool,
    pub skipped: Skipped,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, options: &'a Options, is_hash_a_cell: bool) -> Self {
        Self {
            lines: Lines::new(text, Comments::None),
            key: options.get("key"),
            is_hash_a_cell,
            heading: String::new(),
            heading_stem: String::new(),
            header: None,
            margin: None,
            waiting: Vec::new().into_iter(),
            starts_block: true,
            is_in_answer: false,
            title_lines: 0,
            has_lists: false,
            skipped: Skipped::default(),
        }
    }

    fn scan(&mut self) -> Result<Option<List>> {
        loop {
            let list = if let Some(row) = self.waiting.next() {
                self.starts_block |= row.starts_block;
                Some(List::of_row(row))
            } else {
                let Some(line) = self.lines.next() else { return Ok(None) };
                self.take_line(line)?
            };
            if let Some(list) = list.and_then(|list| self.placed(list)) {
                return Ok(Some(list));
            }
        }
    }

    fn take_line(&mut self, line: Line<'a>) -> Result<Option<List>> {
        self.starts_block |= line.after_blank;
        let column = self.header.as_ref().and_then(|header| header.cells_of(line.raw, &mut self.skipped));
        let whole = column
            .as_deref()
            .filter(|_| !code_of(line.raw, self.is_hash_a_cell).is_empty())
            .unwrap_or(line.raw);
        let text = code_of(whole, self.is_hash_a_cell);
        let comment = &whole[text.len()..];
        if !comment.is_empty() {
            if self.has_lists && only_names_goal(comment) || is_goal_heading(comment) {
                self.heading = comment.trim().into();
            } else if !comment.contains(char::is_alphabetic) && comment.contains(char::is_numeric) {
                self.skipped.add("without numbers in comments");
            }
        }
        if text.contains("/*") && !text.contains('"') {
            return Err(line.error("a comment in /* */ must be a line of its own; use // instead"));
        }
        if !text.contains(char::is_alphanumeric) && !text.contains(OPENING)
            || self.take_text(text).map_err(|error| line.error(error))?
        {
            return Ok(None);
        }
        let without_remark = without_remark(text);
        let Some(start) = start_of_list(text).filter(|_| without_remark.is_none()) else {
            check_length(line.raw).map_err(|error| line.error(error))?;
            let mut list = List::of_line(without_remark.as_deref().unwrap_or(text), &mut self.skipped);
            if list.filled().nth(1).is_some() {
                let indent = list.indent();
                list.margin = self.margin.replace(indent).map(|margin| margin.min(indent));
            }
            return Ok(Some(List { line: line.number, ..list }));
        };
        let mut nested = Nested::new(&OfLists, self.key, &mut self.skipped);
        let mut read = |text: &str| nested.read(text, start, line.number, false);
        if whole.len() == line.raw.len() {
            self.lines.read_on(read)?
        } else {
            read(whole).map(drop)?
        }
        self.waiting = nested.rows.into_iter();
        Ok(None)
    }

    /// Takes a line if it is a title, a header or a heading.
    fn take_text(&mut self, text: &str) -> Result<bool> {
        if !text.contains(char::is_alphabetic) {
            return Ok(false);
        }
        if !self.has_lists {
            let header = Header::of(text, self.key, is_text(text))?;
            if header.is_none() && !is_text(text) {
                return Ok(false);
            }
            (self.header, self.title_lines) = (header, self.title_lines + 1);
        } else if !is_text(text) || !self.is_heading(text) {
            return Ok(false);
        } else {
            self.skipped.add("without headings");
        }
        // A title that merely mentions a goal or an answer does not name one.
        let is_label =
            self.has_lists || only_names_goal(text) || !matches!(Role::of(text), Role::Goal | Role::Answer);
        self.heading = if is_label { text.trim().into() } else { String::new() };
        (self.heading_stem, self.starts_block) = (stem(text.trim()), true);
        Ok(true)
    }

    /// Below the title, text must show that it is a heading, or else it is taken for a damaged instance.
    fn is_heading(&self, text: &str) -> bool {
        let is_short = all_words(text).nth(2).is_none() && !text.contains('/');
        let role = Role::of(text.split([':', '=']).next().unwrap_or(text));
        text.trim_end().ends_with(':')
            || stem(text.trim()) == self.heading_stem
            || role == Role::Answer
            || is_short && (self.starts_block || role == Role::Goal)
    }

    /// Nothing, if the list is an answer to the instance before it.
    fn placed(&mut self, mut list: List) -> Option<List> {
        let heading = std::mem::take(&mut self.heading);
        list.starts_block = std::mem::take(&mut self.starts_block);
        let is_bare = !heading.contains([':', '=']) || heading.ends_with(':');
        let role = if is_bare { Role::of(&heading) } else { Role::Other };
        if list.starts_block || !list.label.is_empty() {
            self.is_in_answer = list.label.is_empty() && role == Role::Answer;
        }
        if self.has_lists && (self.is_in_answer || Role::of(&list.label) == Role::Answer) {
            self.skipped.add("without answers");
            return None;
        }
        if !std::mem::replace(&mut self.has_lists, true) {
            self.skipped.titles(self.title_lines);
        }
        // A title that merely mentions a size does not state one.
        if list.label.is_empty() && (role == Role::Goal || heading.ends_with(':')) {
            list.label = heading;
        }
        Some(list)
    }
}

/// In `(1) 3 1 2` and in `3 1 2 (4)`, the brackets hold only a remark.
fn without_remark(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(OPENING)?;
    let (inside, after) = rest.split_once(CLOSING)?;
    let is_remark = !rest.contains(OPENING)
        && !is_several_numbers(inside)
        && [before, after].into_iter().any(is_several_numbers);
    is_remark.then(|| format!("{before} {after}"))
}

impl Iterator for Scanner<'_> {
    type Item = Result<List>;

    /// It ends after an error.
    fn next(&mut self) -> Option<Result<List>> {
        let scanned = self.scan().transpose();
        if let Some(Err(_)) = scanned {
            self.lines = Lines::new("", Comments::None);
        }
        scanned
    }
}
