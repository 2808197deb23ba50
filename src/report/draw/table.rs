//! What a table holds, and how a terminal shows it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::report::numbers::short;
use crate::words::grouped;

/// A terminal's text is broken into lines of at most this many characters.
pub(crate) const LINE_WIDTH: usize = 120;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// For its file, and for links to it.
    pub name: String,
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    /// A last row, which sorting leaves in its place.
    pub total: Option<Vec<Cell>>,
    /// Whether the first column names groups of rows, and is shown once for each.
    pub is_grouped: bool,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub title: String,
    /// Names stand at the left, and numbers at the right.
    pub holds_names: bool,
    /// A paper has no room for it.
    pub is_detail: bool,
    /// For a caption, or behind a fold.
    pub meaning: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// What it sorts by.
    pub value: Option<f64>,
    /// The best of its row.
    pub is_strong: bool,
}

impl Column {
    pub fn names(title: impl Into<String>) -> Self {
        Self { holds_names: true, ..Self::numbers(title) }
    }

    pub fn numbers(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn meaning(self, meaning: impl Into<String>) -> Self {
        Self { meaning: Some(meaning.into()), ..self }
    }

    pub fn detail(self) -> Self {
        Self { is_detail: true, ..self }
    }
}

impl Cell {
    pub const UNKNOWN: &str = "-";
    /// What may stand before a number, to qualify it.
    pub const MARKS: [char; 7] = ['~', '*', '≥', '≤', '<', '?', '≈'];

    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn interval(ends: Option<[f64; 2]>) -> Self {
        Self::number(ends.map(|[low, _]| low), |_| ends.unwrap_or_default().map(short).join("–"))
    }

    pub fn number(value: Option<f64>, spell: impl FnOnce(f64) -> String) -> Self {
        Self { value, ..Self::text(value.map_or(Self::UNKNOWN.into(), spell)) }
    }
}

impl Table {
    pub fn new(name: &str, title: &str, columns: Vec<Column>, rows: Vec<Vec<Cell>>) -> Self {
        Self { name: name.into(), title: title.into(), columns, rows, ..Self::default() }
    }

    pub fn keep_columns(&mut self, is_kept: impl Fn(usize, &Column) -> bool) {
        let kept =
            Vec::from_iter(self.columns.iter().enumerate().map(|(place, column)| is_kept(place, column)));
        fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
            let mut kept = kept.iter();
            items.retain(|_| kept.next() == Some(&true));
        }
        keep(&mut self.columns, &kept);
        self.rows.iter_mut().chain(&mut self.total).for_each(|row| keep(row, &kept));
    }

    /// Drops the columns in which nothing is known.
    pub fn drop_empty_columns(&mut self) {
        let is_known = |cell: &Cell| !cell.text.is_empty() && cell.text != Cell::UNKNOWN;
        let is_used = |place: usize| self.rows.iter().any(|row| is_known(&row[place]));
        let used = Vec::from_iter((0..self.columns.len()).map(is_used));
        self.keep_columns(|place, column| column.holds_names || used[place]);
    }

    /// Adds the note on each of these marks that some number has, or that follows some name.
    pub fn explain_marks(&mut self, marks: &[(char, &str)]) {
        let has = |mark: char| {
            self.rows.iter().flat_map(|row| row.iter().zip(&self.columns)).any(|(cell, column)| {
                let marks = match column.holds_names {
                    true => {
                        cell.text.rsplit(' ').next().filter(|last| last.chars().all(|it| "†‡".contains(it)))
                    }
                    false => cell.text.split(|it| !Cell::MARKS.contains(&it)).next(),
                };
                marks.is_some_and(|marks| marks.contains(mark))
            })
        };
        let notes = marks.iter().filter(|(mark, _)| has(*mark)).map(|(mark, note)| format!("{mark} {note}"));
        self.notes.extend(Vec::from_iter(notes));
    }

    /// Says that only the first `shown` are here.
    pub fn note_cut(&mut self, shown: usize, all: usize, what: &str) {
        if all > shown {
            self.notes.push(format!("These are the first {shown} of {} {what}.", grouped(all)));
        }
    }

    /// What the columns mean.
    pub fn definitions(&self) -> String {
        let meaning = |column: &Column| Some(format!("{}: {}.", column.title, column.meaning.as_ref()?));
        Vec::from_iter(self.columns.iter().filter_map(meaning)).join(" ")
    }

    /// In the characters of a terminal.
    pub fn width(&self) -> usize {
        self.widths().iter().map(|width| width + 2).sum::<usize>().saturating_sub(2)
    }

    fn widths(&self) -> Vec<usize> {
        let widest = |(place, column): (usize, &Column)| {
            let cells = self.rows.iter().chain(&self.total).map(|row| &row[place].text);
            cells.chain([&column.title]).map(|text| text.width()).max().unwrap_or(0)
        };
        self.columns.iter().enumerate().map(widest).collect()
    }

    /// Whether the row at this place is the first of its group.
    pub fn starts_group(&self, place: usize) -> bool {
        self.is_grouped && (place == 0 || self.rows[place][0].text != self.rows[place - 1][0].text)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![Vec::from_iter(self.columns.iter().map(|column| column.title.as_str()))];
        for (place, row) in self.rows.iter().chain(&self.total).enumerate() {
            let mut texts = Vec::from_iter(row.iter().map(|cell| cell.text.as_str()));
            if self.is_grouped && place < self.rows.len() && !self.starts_group(place) {
                texts[0] = "";
            }
            lines.push(texts);
        }
        let widths = self.widths();
        for texts in &lines {
            let mut line = String::new();
            for ((text, column), width) in texts.iter().zip(&self.columns).zip(&widths) {
                let gap = " ".repeat(width - text.width());
                line += &if column.holds_names { format!("{text}{gap}  ") } else { format!("{gap}{text}  ") };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        self.notes.iter().try_for_each(|note| f.write_str(&wrapped(note)))
    }
}

/// As lines for a terminal, each with its line end.
pub(crate) fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}
