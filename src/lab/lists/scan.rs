//! Turns a text into lists, one for each line or each innermost pair of brackets.

use std::iter::Zip;
use std::ops::{Range, RangeFrom};
use std::str::Split;

use super::cells::List;
use super::words::{all_words, code_of, is_several_numbers, is_text, names_goal, only_names_goal, stem};
use crate::Result;
use crate::brackets::{Bracket, Brackets, CLOSING, OPENING};
use crate::error::refuse;
use crate::lab::input::{LONGEST_LINE, check_length};
use crate::words::quote;

/// Beside an instance, an object may hold lists under these keys.
const OTHER_KEYS: [&str; 7] = ["size", "shape", "reshape", "moves", "solution", "path", "flips"];
/// Deeper brackets are no file of instances.
const DEEPEST: usize = 64;

/// A pair of brackets that has not closed yet.
struct Open {
    mark: char,
    line: usize,
    /// What stood before it, or before the pair around it.
    label: String,
    has_lists: bool,
    /// If it is an object, the key of its last list.
    key: Option<String>,
}

/// What a header such as `id,p1,p2,p3,flips` says: the cells are the columns whose names differ only by a number.
struct NamedColumns {
    count: usize,
    cells: Range<usize>,
}

impl NamedColumns {
    fn of(header: &str) -> Option<Self> {
        let names = List::of_cells(header).cells;
        let are_alike = |one: &String, other: &String| one != other && stem(one) == stem(other);
        let (mut start, mut runs) = (0, Vec::new());
        for run in names.chunk_by(are_alike) {
            runs.extend((run.len() > 1 && !stem(&run[0]).is_empty()).then_some(start..start + run.len()));
            start += run.len();
        }
        let [cells] = <[_; 1]>::try_from(runs).ok()?;
        Some(Self { count: names.len(), cells })
    }
}

pub(super) struct Scanner<'a> {
    lines: Zip<Split<'a, char>, RangeFrom<usize>>,
    line: usize,
    brackets: Brackets<'a, usize>,
    open: Vec<Open>,
    /// For the next list.
    heading: String,
    /// That of the last heading.
    heading_stem: String,
    columns: Option<NamedColumns>,
    starts_block: bool,
    pub title_lines: usize,
    has_lists: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            lines: text.split('\n').zip(1..),
            line: 0,
            brackets: Brackets { current: None },
            open: Vec::new(),
            heading: String::new(),
            heading_stem: String::new(),
            columns: None,
            starts_block: true,
            title_lines: 0,
            has_lists: false,
        }
    }

    /// The last line that it has looked at.
    pub fn line(&self) -> usize {
        self.line
    }

    fn scan(&mut self) -> Result<Option<List>> {
        loop {
            let more = || {
                self.open.last()?;
                self.lines.next().map(|(text, number)| (number, code_of(text)))
            };
            if let Some(bracket) = self.brackets.next(more) {
                self.line = bracket.line;
                match self.take_bracket(bracket)? {
                    Some(list) => return Ok(Some(list)),
                    None => continue,
                }
            }
            if let Some(open) = self.open.pop() {
                self.line = open.line;
                refuse!("this `{}` is never closed", open.mark);
            }
            self.brackets.current = None;
            let Some((text, number)) = self.lines.next() else { return Ok(None) };
            self.line = number;
            if let Some(list) = self.take_line(text)? {
                return Ok(Some(list));
            }
        }
    }

    fn take_line(&mut self, whole: &'a str) -> Result<Option<List>> {
        check_length(whole)?;
        let text = code_of(whole);
        let has_brackets = text.contains(OPENING);
        if text.trim_start_matches('"').starts_with("sep=") || text.starts_with("```") {
            return Ok(None);
        }
        if text.contains("/*") {
            refuse!("a comment in /* */ must be a line of its own; use // instead");
        }
        let comment = &whole[text.len()..];
        if self.has_lists && only_names_goal(comment) {
            self.heading = comment.trim().into();
        }
        if !text.contains(char::is_alphanumeric) && !has_brackets {
            // A comment or a table's rule parts nothing, but an empty row does.
            self.starts_block |= text.len() == whole.len() && !text.contains(['-', '=']);
            return Ok(None);
        }
        if is_text(text) && (!self.has_lists || self.is_heading(text)) {
            self.title_lines += usize::from(!self.has_lists);
            (self.heading_stem, self.starts_block) = (stem(text.trim()), true);
            let is_plain_title = !self.has_lists && names_goal(text) && !only_names_goal(text);
            self.heading = if is_plain_title { String::new() } else { text.trim().into() };
            if !self.has_lists {
                self.columns = NamedColumns::of(text);
            }
            return Ok(None);
        }
        if !has_brackets {
            let mut list = List::of_line(text);
            if let Some(columns) = self.columns.as_ref().filter(|columns| columns.count == list.cells.len()) {
                list.cells = list.cells[columns.cells.clone()].to_vec();
            }
            return Ok(Some(self.placed(list)));
        }
        // In `(1) 3 1 2` and in `3 1 2 (4)`, the brackets hold only a remark.
        let (before, rest) = text.split_once(OPENING).unwrap_or_default();
        if let Some((inside, after)) = rest.split_once(CLOSING)
            && !inside.contains(OPENING)
            && !after.contains(OPENING)
            && !is_several_numbers(inside)
            && [before, after].into_iter().any(is_several_numbers)
        {
            return Ok(Some(self.placed(List::of_line(&format!("{before} {after}")))));
        }
        self.brackets.current = Some((self.line, text));
        Ok(None)
    }

    /// Below the title, text must show that it is a heading, or else it is taken for a damaged instance.
    fn is_heading(&self, text: &str) -> bool {
        let is_short = all_words(text).nth(2).is_none() && !text.contains('/');
        text.trim_end().ends_with(':')
            || stem(text.trim()) == self.heading_stem
            || is_short && (self.starts_block || names_goal(text))
    }

    fn placed(&mut self, mut list: List) -> List {
        let heading = std::mem::take(&mut self.heading);
        (list.line, list.starts_block) = (self.line, std::mem::take(&mut self.starts_block));
        self.has_lists = true;
        // A title that merely mentions a size does not state one.
        if list.label.is_empty() && (names_goal(&heading) || heading.ends_with(':')) {
            list.label = heading;
        }
        list
    }

    fn take_bracket(&mut self, Bracket { mark, before, line }: Bracket<usize>) -> Result<Option<List>> {
        if before.len() > LONGEST_LINE || self.open.len() > DEEPEST {
            refuse!("these brackets hold too much to be an instance");
        }
        let fields = before.split([',', '\n']).filter_map(|field| field.split_once(':'));
        if let Some((key, _)) =
            fields.into_iter().find(|(key, value)| only_names_goal(key) && !value.trim().is_empty())
        {
            refuse!("{} must hold a list; or remove it, and give the goal as an option", quote(key.trim()));
        }
        if OPENING.contains(&mark) {
            let own = before.rsplit([',', '\n']).find(|part| part.contains(char::is_alphanumeric));
            let own = own.filter(|own| self.open.is_empty() || own.contains([':', '=']));
            let label = own.map(|own| Vec::from_iter(all_words(own)).join(" "));
            if let Some(key) = &label {
                self.check_key(key)?;
            }
            let label = label.or_else(|| Some(self.open.last()?.label.clone())).unwrap_or_default();
            // The first list within a pair begins a block.
            self.starts_block |=
                self.open.last_mut().is_some_and(|outer| !std::mem::replace(&mut outer.has_lists, true));
            self.open.push(Open { mark, line, label, has_lists: false, key: None });
            return Ok(None);
        }
        let Some(open) = self.open.pop() else { refuse!("this `{mark}` closes no list") };
        self.starts_block |= open.has_lists;
        let is_other =
            OTHER_KEYS.iter().any(|key| open.label.trim_start_matches('.').eq_ignore_ascii_case(key));
        if open.has_lists || is_other || !before.contains(char::is_alphanumeric) {
            return Ok(None);
        }
        // In `int goal[9] = …` and in `let goal: [u8; 9] = …`, the brackets belong to the label.
        let after = self.brackets.current.map_or("", |(_, rest)| rest);
        if self.open.is_empty()
            && after.trim_start_matches(|c: char| c.is_numeric() || "[] ".contains(c)).starts_with('=')
        {
            self.heading += &open.label;
            return Ok(None);
        }
        if before.contains(':') {
            refuse!("expected the cells as a list, such as [3, 1, 2], and found {}", quote(before.trim()));
        }
        let list = List { label: open.label, is_nested: !self.open.is_empty(), ..List::of_cells(&before) };
        Ok(Some(self.placed(list)))
    }

    /// An object holds one instance, so a second list in it is something that this grammar does not know.
    fn check_key(&mut self, key: &str) -> Result<()> {
        self.starts_block = true;
        let is_known = OTHER_KEYS.iter().any(|other| key.eq_ignore_ascii_case(other)) || names_goal(key);
        let Some(object) = self.open.last_mut().filter(|_| !is_known) else { return Ok(()) };
        match object.key.replace(key.into()) {
            Some(first) if stem(&first) != stem(key) => {
                refuse!(
                    "{} and {} both hold lists; keep only the one with the instances",
                    quote(&first),
                    quote(key)
                )
            }
            _ => Ok(()),
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Result<List>;

    /// It ends after an error.
    fn next(&mut self) -> Option<Result<List>> {
        let scanned = self.scan().transpose();
        if let Some(Err(_)) = scanned {
            *self = Self { line: self.line, ..Self::new("") };
            self.lines.next();
        }
        scanned
    }
}
