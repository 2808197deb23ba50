//! The rows of nested lists and objects. An innermost list is a row, and so is a string of cells.
//!
//! Of an object's keys, those are read that are likeliest to hold instances, and its goal. Its shape may stand anywhere
//! in it, or in an object around it.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::literal::{DEEPEST, OPENING, take_as_json};
use super::names::{Role, name_parts, stem};
use super::numbers::{shape, whole};
use super::skipped::Skipped;
use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

pub(crate) struct Row {
    pub line: usize,
    /// The key or the variable that holds it.
    pub label: String,
    /// The cells with tabs between them, or a string as it stands.
    pub text: String,
    pub is_string: bool,
    pub shape: Option<(usize, usize)>,
    /// Whether it lies in another list than the row before.
    pub starts_block: bool,
}

/// What only a puzzle can tell.
pub(crate) trait Dialect {
    /// Whether each of these strings holds several cells.
    fn are_rows(&self, strings: &[String]) -> bool;

    /// Why a key cannot be passed over, if it cannot. `value` is JSON.
    fn objection(&self, key: &str, value: &str) -> Option<&'static str>;
}

/// Where a line's first list opens. In `int board[4][4] = {` that is after the `=`.
pub(crate) fn start_of_list(line: &str) -> Option<usize> {
    let is_name = |&end: &usize| {
        line.trim_start().starts_with(char::is_alphabetic) && !line[..end].contains([',', '(', '{'])
    };
    let value = line.find('=').filter(is_name).unwrap_or(0);
    line[value..].find(OPENING).map(|at| value + at)
}

/// One level of a value. What lies within is parsed when it is asked for, so a long file takes little memory.
enum Node<'a> {
    Scalar(String),
    List(Vec<&'a RawValue>),
    /// In the order of the file.
    Object(Vec<(String, &'a RawValue)>),
}

impl<'a> Node<'a> {
    fn of(value: &'a RawValue) -> Self {
        let json = value.get();
        match json.as_bytes()[0] {
            b'[' => Self::List(serde_json::from_str(json).unwrap_or_default()),
            b'{' => {
                let mut entries = Vec::from_iter(
                    serde_json::from_str::<BTreeMap<String, &RawValue>>(json).unwrap_or_default(),
                );
                entries.sort_unstable_by_key(|(_, value)| value.get().as_ptr());
                Self::Object(entries)
            }
            _ => Self::Scalar(scalar(value)),
        }
    }
}

fn scalar(value: &RawValue) -> String {
    is_string(value)
        .then(|| serde_json::from_str(value.get()).ok())
        .flatten()
        .unwrap_or_else(|| value.get().into())
}

fn is_string(value: &RawValue) -> bool {
    value.get().starts_with('"')
}

fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(OPENING)
}

/// What the objects around a list say of its size.
#[derive(Clone, Copy, Default)]
struct Size {
    rows: Option<usize>,
    cols: Option<usize>,
    side: Option<usize>,
}

impl Size {
    /// Takes what a key says of it, and returns whether that was anything.
    fn hear(&mut self, key: &str, value: &RawValue) -> bool {
        let name = name_parts(key).pop().unwrap_or_else(|| key.to_lowercase());
        let is_size = Role::of(key) == Role::Size;
        match (name.trim_start_matches('n'), is_scalar(value).then(|| whole(&scalar(value))).flatten()) {
            ("rows" | "height" | "h", rows @ Some(_)) => self.rows = rows,
            ("cols" | "columns" | "width" | "w", cols @ Some(_)) => self.cols = cols,
            (rest, side @ Some(_)) if is_size || rest.is_empty() => self.side = side,
            _ if is_size => {
                let pair = match Node::of(value) {
                    Node::Object(entries) => {
                        return entries
                            .iter()
                            .filter(|(key, it)| is_scalar(it) && self.hear(key, it))
                            .count()
                            > 0;
                    }
                    Node::List(sides) => shape(&Vec::from_iter(sides.into_iter().map(scalar)).join("x")),
                    Node::Scalar(text) => shape(&text),
                };
                // Only a shape is known to give the rows first.
                let Some((rows, cols)) = pair.filter(|(rows, cols)| rows == cols || name.ends_with("shape"))
                else {
                    return false;
                };
                (self.rows, self.cols) = (Some(rows), Some(cols));
            }
            _ => return false,
        }
        true
    }

    fn shape_of(self, cells: usize) -> Option<(usize, usize)> {
        let other = |side: usize| (side < cells && cells.is_multiple_of(side)).then(|| cells / side);
        match self {
            Self { rows: Some(rows), cols, .. } => Some((rows, cols.or_else(|| other(rows))?)),
            Self { cols: Some(cols), .. } => Some((other(cols)?, cols)),
            Self { side, .. } => side.filter(|&side| other(side) == Some(side)).map(|side| (side, side)),
        }
    }
}

/// How likely a value is to hold instances.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    None,
    /// A pair, or a list of words.
    Slight,
    Lists,
    Named,
    Chosen,
}

/// Collects the rows of a text's lists.
pub(crate) struct Nested<'a> {
    dialect: &'a dyn Dialect,
    /// The key that the user says holds the instances.
    key: Option<&'a str>,
    skipped: &'a mut Skipped,
    pub rows: Vec<Row>,
    line: usize,
    starts_block: bool,
}

impl<'a> Nested<'a> {
    pub fn new(dialect: &'a dyn Dialect, key: Option<&'a str>, skipped: &'a mut Skipped) -> Self {
        Self { dialect, key, skipped, rows: Vec::new(), line: 0, starts_block: false }
    }

    /// Reads the list that opens at `start`, and any others on the line where it closes, as in
    /// `a = array([…]).reshape(3, 3)`. Returns the bytes that it took of `text`, which begins with `line`.
    pub fn read(&mut self, text: &str, mut start: usize, line: usize, after_blank: bool) -> Result<usize> {
        let (mut rest, first_row) = (text, self.rows.len());
        (self.line, self.starts_block) = (line, self.starts_block || after_blank);
        loop {
            let (label, is_first) =
                (rest[..start].split('=').next().unwrap_or_default().trim(), rest.len() == text.len());
            rest = &rest[start..];
            let (mut values, literal) =
                (serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>(), &mut String::new());
            let value = if let Some(Ok(value)) = values.next() {
                rest = &rest[values.byte_offset()..];
                value
            } else {
                *literal = take_as_json(&mut rest, 0).map_err(|error| self.at_line(error))?;
                serde_json::from_str(literal)
                    .map_err(|error| self.at_line(Error::Input(error.to_string())))?
            };
            let mut size = Size::default();
            if !is_first && size.hear(label, value) {
                self.rows[first_row..].iter_mut().for_each(|row| row.shape = size.rows.zip(size.cols));
            } else if !is_first && (Role::of(label) == Role::Answer || !value.get().contains(',')) {
                self.skipped.add("before a further column");
                self.pass(value.get());
            } else {
                self.starts_block |= label.contains(char::is_alphabetic);
                self.walk(value, label, size, 0).map_err(|error| self.at_line(error))?;
            }
            start = rest.find(['\n', '#', '/', '[', '(', '{']).unwrap_or(rest.len());
            if !rest[start..].starts_with(OPENING) {
                if rest[..start].contains(char::is_alphanumeric) {
                    self.skipped.add("before a further column");
                }
                return Ok(text.len() - rest.len());
            }
        }
    }

    fn at_line(&self, error: Error) -> Error {
        error.within(format!("line {}", self.line))
    }

    fn pass(&mut self, json: &str) {
        self.line += memchr::memchr_iter(b'\n', json.as_bytes()).count();
    }

    /// Takes the rows of `value`, and goes on to the line where it ends.
    fn walk(&mut self, value: &RawValue, label: &str, mut size: Size, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            refuse!("these brackets are nested past the limit of {DEEPEST}");
        }
        let parts: Vec<(String, &RawValue)> = match Node::of(value) {
            Node::List(items) if !items.iter().copied().all(is_scalar) => {
                if items.iter().copied().any(is_scalar) {
                    self.skipped.add("without what stands beside its lists");
                }
                items.into_iter().filter(|item| !is_scalar(item)).map(|item| (String::new(), item)).collect()
            }
            Node::List(items) => {
                self.take_cells(&items, label, size);
                self.pass(value.get());
                return Ok(());
            }
            Node::Scalar(text) => {
                self.take_strings(text.lines(), label, size);
                return Ok(());
            }
            Node::Object(mut entries) => {
                entries.retain(|(key, value)| !size.hear(key, value));
                self.choose(entries, depth)?
            }
        };
        let (json, mut passed) = (value.get(), 0);
        self.starts_block = true;
        for (key, part) in parts {
            let start = part.get().as_ptr().addr() - json.as_ptr().addr();
            self.pass(&json[passed..start]);
            self.starts_block |= !key.is_empty();
            let label = if key.is_empty() || Role::of(label) == Role::Goal { label } else { &key };
            self.walk(part, label, size, depth + 1)?;
            passed = start + part.get().len();
        }
        self.pass(&json[passed..]);
        self.starts_block = true;
        Ok(())
    }

    /// The entries of an object that are to be read.
    fn choose<'v>(
        &mut self,
        entries: Vec<(String, &'v RawValue)>,
        depth: usize,
    ) -> Result<Vec<(String, &'v RawValue)>> {
        let promises = Vec::from_iter(entries.iter().map(|(key, value)| self.promise(key, value, depth)));
        let is_goal = |key: &str| Role::of(key) == Role::Goal;
        let most = entries
            .iter()
            .zip(&promises)
            .filter(|((key, _), _)| !is_goal(key))
            .map(|(_, &promise)| promise)
            .max();
        let (mut chosen, mut first_list) = (Vec::new(), None::<String>);
        for ((key, value), promise) in entries.into_iter().zip(promises) {
            if promise == Promise::None
                || if is_goal(&key) { promise == Promise::Slight } else { Some(promise) != most }
            {
                if let Some(objection) = self.dialect.objection(&key, value.get()) {
                    refuse!("{} {objection}", quote(&key));
                }
                self.skipped.named(&key);
                continue;
            }
            // An object names its own cells, but nothing says that two bare lists are of one kind.
            if !is_goal(&key)
                && !value.get().contains('{')
                && stem(first_list.get_or_insert_with(|| key.clone())) != stem(&key)
            {
                let first = quote(&first_list.unwrap_or_default());
                refuse!(
                    "{first} and {} both hold lists; name the one with the instances by --option key=NAME",
                    quote(&key)
                );
            }
            chosen.push((key, value));
        }
        Ok(chosen)
    }

    fn promise(&self, key: &str, value: &RawValue, depth: usize) -> Promise {
        let role = Role::of(key);
        let of_lists = if role == Role::Cells { Promise::Named } else { Promise::Lists };
        match Node::of(value) {
            _ if self.key.is_some_and(|chosen| chosen.eq_ignore_ascii_case(key)) => Promise::Chosen,
            _ if matches!(role, Role::Answer | Role::Size) => Promise::None,
            _ if depth > DEEPEST => Promise::Lists,
            Node::Scalar(text) => {
                let is_cells = is_string(value) && role != Role::Label && self.dialect.are_rows(&[text]);
                if is_cells { of_lists } else { Promise::None }
            }
            Node::Object(entries) => entries
                .iter()
                .map(|(key, it)| self.promise(key, it, depth + 1))
                .max()
                .unwrap_or(Promise::None),
            Node::List(items) => match items.iter().find(|item| !is_scalar(item)) {
                Some(first) if first.get().contains('{') => self.promise(key, first, depth + 1),
                None if items.is_empty() => Promise::None,
                None if items.len() <= 2 && !is_string(items[0]) => Promise::Slight,
                None if role != Role::Cells && !value.get().contains(char::is_numeric) => Promise::Slight,
                _ => of_lists,
            },
        }
    }

    fn take_cells(&mut self, items: &[&RawValue], label: &str, size: Size) {
        let cells = Vec::from_iter(items.iter().copied().map(scalar));
        if items.iter().copied().all(is_string) && self.dialect.are_rows(&cells) {
            return self.take_strings(cells.iter().map(String::as_str), label, size);
        }
        // MATLAB parts the rows of a matrix so.
        for row in cells.split(|cell| cell == ";") {
            let text = row.join("\t");
            self.push(text, label, size.shape_of(row.len()), false);
        }
    }

    fn take_strings<'s>(&mut self, strings: impl Iterator<Item = &'s str>, label: &str, size: Size) {
        self.starts_block = true;
        for text in strings.filter(|text| !text.trim().is_empty()) {
            let cells = super::Line::new(0, text).cells().len();
            self.push(text.into(), label, size.shape_of(cells), true);
        }
        self.starts_block = true;
    }

    fn push(&mut self, text: String, label: &str, shape: Option<(usize, usize)>, is_string: bool) {
        let (line, starts_block) = (self.line, std::mem::take(&mut self.starts_block));
        let label = crate::words::one_line(label, 80);
        self.rows.push(Row { line, label, text, is_string, shape, starts_block });
    }
}
