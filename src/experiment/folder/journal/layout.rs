//! The files of a journal, and where a result lies in them.

use std::ops::Range;

use csv::StringRecord;

use crate::experiment::folder::sheet::Row;

/// The files, in the order in which they are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Extras,
    Details,
    Rows,
}

pub(crate) struct CsvFile {
    pub name: &'static str,
    pub header: &'static str,
    /// Every release has written the columns up to this one. An older file lacks some of the others.
    pub last_of_first_release: &'static str,
}

impl CsvFile {
    /// Where a stored file with this header has each of today's columns. Nothing, if no release wrote such a file.
    pub(super) fn places_in(&self, stored: &StringRecord) -> Option<Vec<(&'static str, usize)>> {
        let columns = || self.header.split(',');
        let place = |column| Some((column, stored.iter().position(|name| name == column)?));
        let needed = columns().position(|column| column == self.last_of_first_release)?;
        let places = Vec::from_iter(columns().filter_map(place));
        let has_needed = columns().take(needed + 1).all(|column| place(column).is_some());
        (has_needed && places.len() == stored.len()).then_some(places)
    }

    pub(super) fn is_current(&self, stored: &StringRecord) -> bool {
        stored.iter().eq(self.header.split(','))
    }
}

pub(crate) struct Layout {
    pub extras: Option<CsvFile>,
    pub details: CsvFile,
    pub rows: CsvFile,
    /// The column of a row that counts its details.
    pub count_column: &'static str,
}

impl Layout {
    pub fn files(&self) -> impl Iterator<Item = (Part, &CsvFile)> {
        let extras = self.extras.iter().map(|file| (Part::Extras, file));
        extras.chain([(Part::Details, &self.details), (Part::Rows, &self.rows)])
    }
}

pub(crate) struct Journal<'a> {
    pub layout: &'static Layout,
    /// The place in plan order of the result that a line belongs to, if the sweep has such a result.
    pub place_of: &'a dyn Fn(&Row) -> Option<u64>,
}

/// A whole result in one of several folders.
pub(crate) struct Stored<T> {
    /// What the scan's caller made of its row.
    pub found: T,
    /// In its own folder's order.
    pub(super) place: u64,
    /// Which of the folders holds it.
    pub folder: u32,
    /// Whether its row has other columns than today's.
    pub has_other_columns: bool,
    pub(super) detail_lines: u64,
    /// Its bytes in each file, by [`Part`].
    pub(super) bytes: [Range<u64>; 3],
}
