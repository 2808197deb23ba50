//! The files of a journal, and where a result lies in them.

use std::ops::Range;

use csv::StringRecord;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::experiment) enum Part {
    Details,
    Rows,
}

pub(in crate::experiment) struct CsvFile {
    pub name: &'static str,
    pub header: &'static str,
    /// The header of format 1, if that had fewer columns.
    pub former_header: Option<&'static str>,
}

impl CsvFile {
    pub fn column(&self, name: &str) -> usize {
        self.header.split(',').position(|column| column == name).expect("the column is in the header")
    }
}

pub(in crate::experiment) struct Layout {
    pub details: CsvFile,
    pub rows: CsvFile,
    /// The column of a row that counts its details.
    pub count_column: &'static str,
}

impl Layout {
    pub fn file(&self, part: Part) -> &CsvFile {
        if part == Part::Details { &self.details } else { &self.rows }
    }
}

type PlaceOf<'a> = dyn Fn(Part, &StringRecord) -> Option<u64> + 'a;

pub(in crate::experiment) struct Journal<'a> {
    pub layout: &'static Layout,
    /// The place in plan order of the result that a line belongs to, if the sweep has such a result.
    pub place_of: Box<PlaceOf<'a>>,
}

/// A whole result in one of several folders.
pub(in crate::experiment) struct Stored {
    pub place: u64,
    /// Which of the folders holds it.
    pub folder: u32,
    /// Whether its row has the columns of format 1.
    pub is_format_1: bool,
    /// Whether a limit stopped it that has since been raised.
    pub is_superseded: bool,
    pub(super) detail_lines: u64,
    /// Byte ranges in the two files.
    pub(super) details: Range<u64>,
    pub(super) row: Range<u64>,
}
