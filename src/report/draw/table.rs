//! What a table holds, and how a terminal shows it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// A terminal's notes are broken into lines of at most this many characters.
const NOTE_WIDTH: usize = 100;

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
    /// For the notes.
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

    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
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

    /// What the columns mean, and then the notes.
    pub fn explanation(&self) -> String {
        let meanings = self
            .columns
            .iter()
            .filter_map(|column| Some(format!("{}: {}.", column.title, column.meaning.as_ref()?)));
        Vec::from_iter(meanings.chain(self.notes.iter().cloned())).join(" ")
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
        let widest = |place: usize| lines.iter().map(|texts| texts[place].width()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..self.columns.len()).map(widest));
        for texts in &lines {
            let mut line = String::new();
            for ((text, column), width) in texts.iter().zip(&self.columns).zip(&widths) {
                let gap = " ".repeat(width - text.width());
                line += &if column.holds_names { format!("{text}{gap}  ") } else { format!("{gap}{text}  ") };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        wrapped(&self.explanation()).iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < NOTE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
