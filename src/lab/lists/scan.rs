//! Turns a text into lists, one for each line or each innermost pair of brackets.

use std::collections::VecDeque;
use std::iter::Zip;
use std::ops::RangeFrom;
use std::str::Split;

use super::cells::List;
use super::header::{Header, names_answer};
use super::keys;
use super::words::{
    all_words, code_of, is_goal_heading, is_several_numbers, is_text, names_goal, only_names_goal, stem,
};
use crate::Result;
use crate::brackets::{Bracket, Brackets, CLOSING, OPENING};
use crate::error::refuse;
use crate::lab::input::{LONGEST_LINE, check_length};
use crate::words::quote;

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
    /// If it is an object, the shape that it has stated so far.
    shape: Option<String>,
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
    header: Option<Header>,
    /// The empty cells with which the last line of several cells began.
    margin: Option<usize>,
    /// Further lists from the last pair of brackets.
    waiting: VecDeque<List>,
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
            header: None,
            margin: None,
            waiting: VecDeque::new(),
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
            if let Some(list) = self.waiting.pop_front() {
                return Ok(Some(list));
            }
            let more = || {
                self.open.last()?;
                self.lines.next().map(|(text, number)| (number, code_of(text)))
            };
            if let Some(bracket) = self.brackets.next(more) {
                self.line = bracket.line;
                self.take_bracket(bracket)?;
                continue;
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
        if text.trim_start_matches('"').starts_with("sep=") || text.starts_with("```") {
            return Ok(None);
        }
        if text.contains("/*") {
            refuse!("a comment in /* */ must be a line of its own; use // instead");
        }
        let comment = &whole[text.len()..];
        if self.has_lists && only_names_goal(comment) || is_goal_heading(comment) {
            self.heading = comment.trim().into();
        }
        if !text.contains(char::is_alphanumeric) && !text.contains(OPENING) {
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
                self.header = Header::of(text)?;
            }
            return Ok(None);
        }
        let text = self.header.as_ref().map_or(text, |header| header.cells_of(text));
        if !text.contains(OPENING) {
            let mut list = List::of_line(text);
            if names_answer(&list.label) && self.has_lists {
                return Ok(None);
            }
            if list.filled().nth(1).is_some() {
                let indent = list.indent();
                list.margin = self.margin.replace(indent).map(|margin| margin.min(indent));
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

    fn take_bracket(&mut self, Bracket { mark, before, line }: Bracket<usize>) -> Result<()> {
        if before.len() > LONGEST_LINE || self.open.len() > DEEPEST {
            refuse!("these brackets hold too much to be an instance");
        }
        let fields = before.split([',', '\n']).filter_map(|field| field.split_once(':'));
        if let Some((key, _)) =
            fields.into_iter().find(|(key, value)| only_names_goal(key) && !value.trim().is_empty())
        {
            refuse!("{} must hold a list; or remove it, and give the goal as an option", quote(key.trim()));
        }
        if let Some((object, shape)) = self.open.last_mut().zip(keys::shape_in(&before)) {
            object.shape = Some(shape);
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
            self.open.push(Open { mark, line, label, has_lists: false, key: None, shape: None });
            return Ok(());
        }
        let Some(open) = self.open.pop() else { refuse!("this `{mark}` closes no list") };
        self.starts_block |= open.has_lists;
        if let (true, Some(object), [rows, cols]) =
            (keys::names_shape(&open.label), self.open.last_mut(), &List::of_cells(&before).cells[..])
        {
            object.shape = Some(format!("{rows}x{cols}"));
        }
        if open.has_lists || keys::is_aside(&open.label) || !before.contains(char::is_alphanumeric) {
            return Ok(());
        }
        // In `int goal[9] = …` and in `let goal: [u8; 9] = …`, the brackets belong to the label.
        let after = self.brackets.current.map_or("", |(_, rest)| rest);
        if self.open.is_empty()
            && after.trim_start_matches(|c: char| c.is_numeric() || "[] ".contains(c)).starts_with('=')
        {
            self.heading += &open.label;
            return Ok(());
        }
        self.take_cells(&open, &before)
    }

    /// Takes what an innermost pair of brackets holds: one list, or strings with a list each.
    fn take_cells(&mut self, open: &Open, text: &str) -> Result<()> {
        let (mut lists, mut is_nested) = (keys::lists_in_strings(text), !self.open.is_empty());
        if lists.is_empty() && text.contains(':') {
            refuse!("expected the cells as a list, such as [3, 1, 2], and found {}", quote(text.trim()));
        }
        if lists.is_empty() {
            lists.push((None, text));
        }
        is_nested |= lists.len() > 1;
        let shape = self.open.iter().chain([open]).rev().find_map(|pair| pair.shape.clone());
        for (key, cells) in lists {
            let label = format!("{} {}", shape.as_deref().unwrap_or_default(), key.unwrap_or(&open.label));
            let list = self.placed(List { label: label.trim().into(), is_nested, ..List::of_cells(cells) });
            self.waiting.push_back(list);
        }
        Ok(())
    }

    /// An object holds one instance, so a second list in it is something that this grammar does not know.
    fn check_key(&mut self, key: &str) -> Result<()> {
        self.starts_block = true;
        let Some(object) = self.open.last_mut().filter(|_| !keys::is_known(key)) else { return Ok(()) };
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
