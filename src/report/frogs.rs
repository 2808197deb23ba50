//! `frogs.csv`, read back for the report.

use std::collections::HashMap;

use crate::Result;
use crate::experiment::folder::names::FROGS;
use crate::experiment::folder::sheet::{self, Columns, Row};
use crate::experiment::results::Source;
use crate::words::{grouped, one_line};

/// An older folder lacks the last two.
const COLUMNS: [&str; 14] = [
    "left",
    "right",
    "gaps",
    "rule",
    "steps",
    "direction",
    "status",
    "states",
    "min_length",
    "solutions",
    "paths_listed",
    "histogram",
    "picture",
    "goal",
];

pub(super) struct FrogResult {
    pub puzzle: String,
    /// The status, positions, shortest length, solutions and paths listed, as a table shows them.
    pub totals: [String; 5],
    /// Lengths, and how many solutions have each.
    pub histogram: Vec<(f64, f64)>,
}

impl FrogResult {
    fn read(row: &Row) -> Result<Self> {
        let mut puzzle = match row.text("picture") {
            "" => format!("{}+{}, gaps {}", row.text("left"), row.text("right"), row.text("gaps")),
            picture => picture.into(),
        };
        for (column, usual, label) in [
            ("goal", "", "goal "),
            ("rule", "any", "jump "),
            ("steps", "1 2", "steps "),
            ("direction", "forward", "direction "),
        ] {
            if !row.text(column).eq_ignore_ascii_case(usual) {
                puzzle += &format!(", {label}{}", row.text(column));
            }
        }
        let total = |column| match row.text(column) {
            "" => "-".into(),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => grouped(digits),
            text => one_line(text, 30),
        };
        let bar = |bar: &str| {
            let (length, count) = bar.split_once(':')?;
            Some((
                length.parse::<u32>().ok()?.into(),
                count.parse().ok().filter(|count: &f64| *count >= 1.0)?,
            ))
        };
        let histogram: Option<_> = row.text("histogram").split_whitespace().map(bar).collect();
        Ok(Self {
            puzzle,
            totals: ["status", "states", "min_length", "solutions", "paths_listed"].map(total),
            histogram: histogram.ok_or_else(|| row.bad("histogram", "a list of LENGTH:COUNT"))?,
        })
    }
}

/// The puzzles of all the folders. Of two rows for one puzzle, a counted one is kept.
pub(super) fn read(sources: &[Source]) -> Result<Vec<FrogResult>> {
    let mut frogs: Vec<FrogResult> = Vec::new();
    let mut places = HashMap::new();
    for source in sources {
        let path = source.folder.join(FROGS);
        if !path.exists() {
            continue;
        }
        sheet::read(
            &path,
            &Columns { needed: &COLUMNS[..12], known: &COLUMNS },
            source.is_growing(),
            &mut |row| {
                let frog = FrogResult::read(row)?;
                let place = *places.entry(frog.puzzle.clone()).or_insert(frogs.len());
                match frogs.get_mut(place) {
                    None => frogs.push(frog),
                    Some(known) if row.text("status") == "counted" => *known = frog,
                    Some(_) => {}
                }
                Ok(())
            },
        )?;
    }
    Ok(frogs)
}
