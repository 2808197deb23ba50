//! A TOML table whose every complaint names a line.
//!
//! Each value is read as text, by the function that reads the flag of the same name. So
//! `8`, `"8"` and `[8]` mean the same, and so do `"4,6"` and `[4, 6]`.

use std::cell::Cell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::words::unknown;
use crate::{Error, Result, grid};

type Value<'a> = Spanned<DeValue<'a>>;

fn line_at(text: &str, span: Range<usize>) -> String {
    format!("line {}", 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count())
}

pub(super) fn error_at(text: &str, span: Range<usize>, message: impl std::fmt::Display) -> Error {
    Error::Input(format!("{}: {message}", line_at(text, span)))
}

pub(super) struct Fields<'a> {
    text: &'a str,
    span: Range<usize>,
    values: Vec<(String, &'a Value<'a>)>,
}

impl<'a> Fields<'a> {
    /// Refuses any key but `keys`, which match in any letter case and with `-` for `_`.
    /// `outer` are the keys of the top table, which TOML wants above all others.
    pub fn new(
        text: &'a str,
        table: &'a DeTable,
        span: Range<usize>,
        keys: &[&str],
        outer: &[&str],
    ) -> Result<Self> {
        let mut values: Vec<(String, &Value)> = Vec::new();
        for (key, value) in table {
            let name = key.get_ref().to_lowercase().replace('-', "_");
            let complaint = if values.iter().any(|(known, _)| *known == name) {
                format!("`{name}` is given twice")
            } else if keys.contains(&name.as_str()) {
                values.push((name, value));
                continue;
            } else if outer.contains(&name.as_str()) {
                format!("`{name}` belongs at the top, above every [[sets]], [[frogs]] and [[solvers]]")
            } else {
                let message = unknown("key", &name, keys.iter().chain(outer).copied());
                format!("{message} (the keys here are {})", keys.join(", "))
            };
            return Err(error_at(text, key.span(), complaint));
        }
        Ok(Self { text, span, values })
    }

    /// An error about the table as a whole.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        error_at(self.text, self.span.clone(), message)
    }

    pub fn mentions(&self, key: &str) -> bool {
        self.values.iter().any(|(name, _)| name == key)
    }

    /// Such as `line 3`.
    pub fn line_of(&self, key: &str) -> String {
        line_at(self.text, self.items(key).first().map_or(self.span.clone(), |value| value.span()))
    }

    /// A key's value, or the items of its array.
    fn items(&self, key: &str) -> Vec<&'a Value<'a>> {
        let Some(&(_, value)) = self.values.iter().find(|(name, _)| name == key) else { return Vec::new() };
        value.get_ref().as_array().map_or_else(|| vec![value], |array| array.iter().collect())
    }

    /// Each item as a whole, for text that may hold commas.
    pub fn each<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let read = |value: &Value| {
            let parsed = match value.get_ref() {
                DeValue::String(text) => parse(text),
                DeValue::Array(_) | DeValue::Table(_) => Err(Error::Input("expected a plain value".into())),
                _ => parse(&self.text[value.span()]),
            };
            parsed.map_err(|error| error_at(self.text, value.span(), format!("{key}: {error}")))
        };
        let items = self.items(key);
        match self.values.iter().find(|(name, _)| name == key) {
            Some((_, value)) if items.is_empty() => {
                Err(error_at(self.text, value.span(), format!("{key}: the list is empty")))
            }
            _ => items.into_iter().map(read).collect(),
        }
    }

    pub fn list<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<Vec<T>>> {
        let lists = self.each(key, |text| grid::list(text, &parse))?;
        Ok(self.mentions(key).then(|| lists.into_iter().flatten().collect()))
    }

    /// A list of variants, which is not spelled out if it is too long.
    pub fn variants<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Option<Vec<T>>> {
        const KEY: &str = "variants";
        let count = Cell::new(0);
        let lists = self.each(KEY, |list| {
            let names = grid::variants(&[list.into()])?;
            count.set(count.get() + names.len());
            grid::check_variants(count.get())?;
            names.iter().map(|name| parse(name)).collect::<Result<Vec<T>>>()
        })?;
        Ok(self.mentions(KEY).then(|| lists.into_iter().flatten().collect()))
    }

    pub fn one<T>(&self, key: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        match self.items(key).get(1) {
            Some(second) => {
                Err(error_at(self.text, second.span(), format!("{key}: expected one value, not a list")))
            }
            None => Ok(self.each(key, parse)?.pop()),
        }
    }

    /// A `[key]` table of texts, whose own keys are free.
    pub fn pairs<T>(&self, key: &str, parse: impl Fn(&str, &str) -> Result<T>) -> Result<Vec<T>> {
        let mut pairs = Vec::new();
        for value in self.items(key) {
            let DeValue::Table(table) = value.get_ref() else {
                return Err(error_at(self.text, value.span(), format!("expected a [{key}] table")));
            };
            for (name, value) in table {
                let text =
                    value.get_ref().as_str().ok_or_else(|| Error::Input("expected text in quotes".into()));
                let pair = text.and_then(|text| parse(name.get_ref(), text));
                pairs.push(
                    pair.map_err(|error| error_at(self.text, value.span(), format!("{key}: {error}")))?,
                );
            }
        }
        Ok(pairs)
    }

    /// The `[[key]]` tables.
    pub fn tables(&self, key: &str, keys: &[&str], outer: &[&str]) -> Result<Vec<Self>> {
        let table = |value: &'a Value<'a>| match value.get_ref() {
            DeValue::Table(table) => Self::new(self.text, table, value.span(), keys, outer),
            _ => Err(error_at(self.text, value.span(), format!("expected a [[{key}]] table"))),
        };
        self.items(key).into_iter().map(table).collect()
    }
}
