//! Reads one of a sweep's CSV files by column name, also after a spreadsheet has saved it.

use std::io::{BufRead, Read};
use std::path::Path;

use csv::StringRecord;

use crate::error::{AtPath, refuse};
use crate::words::quote;
use crate::{Error, Result, text};

/// How far down the header may be.
const HEAD_BYTES: u64 = 1 << 16;

/// The columns to read.
pub(crate) struct Columns<'a> {
    pub needed: &'a [&'a str],
    /// All of them. Where a file lacks one that is not needed, it reads as empty.
    pub known: &'a [&'a str],
}

pub(crate) struct Row<'a> {
    pub record: &'a StringRecord,
    /// The columns that were asked for and that the file has, in the order asked, each with its place.
    pub columns: &'a [(&'a str, usize)],
    pub line: u64,
}

impl Row<'_> {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::Input(format!("line {}: {message}", self.line))
    }

    pub fn text(&self, column: &str) -> &str {
        let found = self.columns.iter().find(|(name, _)| *name == column);
        found.and_then(|&(_, place)| self.record.get(place)).unwrap_or_default().trim()
    }

    fn field<'a>(&'a self, column: &'a str) -> Field<'a> {
        Field { text: self.text(column), column, row: self }
    }

    /// For reading all the known columns in their order, without a search for each.
    pub fn fields(&self) -> Fields<'_> {
        Fields { row: self, columns: self.columns }
    }

    pub fn bad(&self, column: &str, expected: &str) -> Error {
        self.field(column).bad(expected)
    }

    pub fn whole<T: std::str::FromStr>(&self, column: &str) -> Result<T> {
        self.field(column).whole()
    }

    pub fn whole_or_empty<T: std::str::FromStr>(&self, column: &str) -> Result<Option<T>> {
        (!self.text(column).is_empty()).then(|| self.whole(column)).transpose()
    }
}

pub(crate) struct Fields<'a> {
    row: &'a Row<'a>,
    /// Those that have not been read.
    columns: &'a [(&'a str, usize)],
}

impl<'a> Fields<'a> {
    /// `column` is the next known one, which the file may lack.
    #[inline]
    pub fn next(&mut self, column: &'a str) -> Field<'a> {
        let mut text = "";
        if let [(name, place), rest @ ..] = self.columns
            && *name == column
        {
            (text, self.columns) = (self.row.record.get(*place).unwrap_or_default().trim(), rest);
        }
        Field { text, column, row: self.row }
    }
}

/// One value of a row.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    column: &'a str,
    row: &'a Row<'a>,
}

impl Field<'_> {
    pub fn bad(self, expected: &str) -> Error {
        self.row.error(format!("`{}` is {}, not {expected}", self.column, quote(self.text)))
    }

    /// A count, of any size that `T` holds. `1.000` and `1.2E+11` have lost their meaning.
    pub fn whole<T: std::str::FromStr>(self) -> Result<T> {
        let without_zeros =
            || [".0", ",0", ".00", ",00"].iter().find_map(|zeros| self.text.strip_suffix(zeros));
        let number = self.text.parse().ok().or_else(|| without_zeros()?.parse().ok());
        number.ok_or_else(|| self.bad("a whole number in plain digits; save the file without number formats"))
    }

    /// A number that is not negative, with a decimal point or comma.
    pub fn amount(self) -> Result<f64> {
        let amount = self.text.parse().or_else(|_| self.text.replace(',', ".").parse());
        amount
            .ok()
            .filter(|amount| (0.0..f64::MAX).contains(amount))
            .ok_or_else(|| self.bad("a number from 0 up"))
    }
}

/// Visits the rows of a file that has `columns`. A file that may still be growing may end in
/// half a row.
pub(crate) fn read(
    path: &Path,
    columns: &Columns,
    is_growing: bool,
    visit: &mut dyn FnMut(&Row) -> Result<()>,
) -> Result<()> {
    let mut source = text::stream(path)?;
    let Header { separator, columns, width, lines } =
        header(&mut source, columns).map_err(|error| error.within(path.display()))?;
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(source);
    let mut record = StringRecord::new();
    let last_needed = columns.iter().map(|&(_, index)| index).max().unwrap_or(0);
    let mut fault = None;
    loop {
        let more = reader.read_record(&mut record);
        let line = lines + record.position().map_or(reader.position().line(), csv::Position::line);
        let row = Row { record: &record, columns: &columns, line };
        let result = match more {
            Ok(false) => return fault.filter(|_| !is_growing).map_or(Ok(()), Err),
            Err(error) if error.is_io_error() => return Err(error).at(path),
            Err(_) => Err(row.error("this is not UTF-8 text; save the file as CSV UTF-8")),
            Ok(true) if record.iter().all(|field| field.trim().is_empty()) => continue,
            Ok(true)
                if record.len() <= last_needed
                    || is_growing && record.len() < width
                    || record.iter().skip(width).any(|field| !field.is_empty()) =>
            {
                Err(row.error(format!("{} fields, but the header has {width}", record.len())))
            }
            Ok(true) => visit(&row),
        };
        if let Some(fault) = fault {
            return Err(fault);
        }
        fault = result.err().map(|error| error.within(path.display()));
    }
}

struct Header<'a> {
    separator: u8,
    columns: Vec<(&'a str, usize)>,
    /// How many columns the file has.
    width: usize,
    /// How many lines were read, with the header's own.
    lines: u64,
}

/// Reads up to the first line that names every needed column.
fn header<'a>(source: &mut impl BufRead, columns: &Columns<'a>) -> Result<Header<'a>> {
    let wanted = columns.needed;
    let mut head = source.take(HEAD_BYTES);
    let mut missing = wanted.to_vec();
    for number in 1.. {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") && !line.ends_with(b"\r") {
            let mut byte = [0];
            let Ok(1) = head.read(&mut byte) else { break };
            line.extend(byte);
        }
        if line.is_empty() {
            break;
        }
        if line.ends_with(b"\r") && head.fill_buf().is_ok_and(|rest| rest.starts_with(b"\n")) {
            head.consume(1);
        }
        let line = String::from_utf8_lossy(&line).to_lowercase();
        for separator in [',', ';', '\t', '|'] {
            let names: Vec<&str> =
                line.split(separator).map(|name| name.trim().trim_matches('"').trim()).collect();
            let place = |&column: &&'a str| {
                Some((column, names.iter().position(|name| name.replace([' ', '-'], "_") == column)?))
            };
            let found: Vec<(&str, usize)> = wanted.iter().filter_map(place).collect();
            if found.len() == wanted.len() {
                return Ok(Header {
                    separator: separator as u8,
                    columns: columns.known.iter().filter_map(place).collect(),
                    width: names.len(),
                    lines: number,
                });
            }
            if wanted.len() - found.len() < missing.len() {
                missing = wanted.iter().copied().filter(|column| place(column).is_none()).collect();
            }
        }
    }
    refuse!("its header lacks the column `{}`", missing.join("`, `"))
}
