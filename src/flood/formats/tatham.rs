//! Simon Tatham's Flood: a game ID, a link that ends in one, or a saved game.
//!
//! An ID is `WxH:cells,limit`. A square game may give `W` alone, and `c` and `m` parameters may come
//! before the colon.

use std::ops::RangeInclusive;

use super::body::Header;
use super::format::Entry;
use super::palette::Cells;
use crate::Result;
use crate::input::{Line, Lines, characters, number, words};
use crate::words::quote;

/// The numbers of colours that the game accepts.
const COLORS: RangeInclusive<usize> = 3..=10;

/// Why the game would reject the ID of such a board, if it would.
pub(crate) fn objection_of_game((rows, cols): (usize, usize), colors: usize) -> Option<String> {
    if !COLORS.contains(&colors) {
        Some(format!("it takes {} to {} colours, not {colors}", COLORS.start(), COLORS.end()))
    } else {
        (rows * cols < 2).then(|| "it takes at least two cells".into())
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((number(&text[..text.len() - rest.len()])?, rest))
}

/// The start of an ID.
struct Parameters<'a> {
    cols: usize,
    /// None for a square game that gives one side.
    rows: Option<usize>,
    rest: &'a str,
}

impl<'a> Parameters<'a> {
    fn parse(id: &'a str) -> Option<Self> {
        let (cols, rest) = leading_number(id)?;
        let height = rest.strip_prefix(['x', 'X']).and_then(leading_number);
        let rest = height.map_or(rest, |(_, rest)| rest);
        let rest = rest.trim_start_matches(|c| matches!(c, 'c' | 'm' | 'C' | 'M' | '0'..='9'));
        Some(Self { cols, rows: height.map(|(rows, _)| rows), rest: rest.trim_start() })
    }
}

/// The ID in a link to the game's page, where it follows `#` with its punctuation escaped.
fn id_in_link(text: &str) -> Option<String> {
    let (page, id) = text.split_once('#')?;
    let is_flood = page.contains(['/', '.']) && !page.contains(' ') && page.to_lowercase().contains("flood");
    let escapes = [("%23", "#"), ("%3A", ":"), ("%3a", ":"), ("%2C", ","), ("%2c", ",")];
    let id = is_flood.then(|| id.trim_end_matches(['>', ')']).to_owned())?;
    Some(escapes.iter().fold(id, |id, (escape, mark)| id.replace(escape, mark)))
}

fn is_saved_game(line: &Line) -> bool {
    line.text.starts_with("SAVEFILE:")
}

/// Whether a line starts a game, and goes on as no title, label or row would.
pub(super) fn is_game(line: &Line) -> bool {
    const FEWEST_CELLS: usize = 4;
    let starts_cells =
        |text: &str| text.bytes().take_while(u8::is_ascii_alphanumeric).count() >= FEWEST_CELLS;
    let is_id = Parameters::parse(line.text).is_some_and(|id| match id.rows {
        Some(_) => id.rest.starts_with([':', '#']) || id.rest.is_empty() && line.text.contains('c'),
        None => id.rest.strip_prefix(':').is_some_and(starts_cells),
    });
    is_id || is_saved_game(line) || id_in_link(line.text).is_some_and(|id| Parameters::parse(&id).is_some())
}

pub(super) fn read<'a>(line: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    if is_saved_game(&line) {
        return read_saved_game(line, lines);
    }
    read_id(id_in_link(line.text).as_deref().unwrap_or(line.text), line)
}

/// A saved game has a record on each line, as `KEY:length:value`. This gives the board as it was
/// dealt, without the moves played since.
fn read_saved_game<'a>(first: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    let (mut parameters, mut description) = (None, None);
    while let Some(line) = lines.next_if(|line| !is_saved_game(line)) {
        let [key, _, value] = line.text.splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err(line.error(format!("{} is not a record of a saved game", quote(line.text))));
        };
        match key.trim() {
            "GAME" if value != "Flood" => {
                return Err(line.error(format!("this is a saved game of {}, not of Flood", quote(value))));
            }
            // `PARAMS` are those of the next new game, and `CPARAMS` those of this one.
            "PARAMS" => parameters = parameters.or(Some(value)),
            "CPARAMS" => parameters = Some(value),
            "DESC" => description = Some((value, line)),
            _ => {}
        }
    }
    let (Some(parameters), Some((description, line))) = (parameters, description) else {
        return Err(first.error("this saved game lacks its size (`CPARAMS`) or its cells (`DESC`)"));
    };
    read_id(&format!("{parameters}:{description}"), line)
}

fn read_id(id: &str, line: Line) -> Result<Entry> {
    let malformed = || line.error(format!("expected `WxH:cells,limit`, found {}", quote(id)));
    let Parameters { cols, rows, rest } = Parameters::parse(id).ok_or_else(malformed)?;
    if rest.starts_with('#') {
        return Err(line.error(
            "this is a random seed, which does not hold the cells; copy the game ID (Game > Specific)",
        ));
    }
    let description = rest.strip_prefix(':').ok_or_else(malformed)?.replace('"', "");
    let Header { rows, cols, .. } = Header::new(rows.unwrap_or(cols), cols, line)?;
    let words = words(&description);
    let (symbols, move_limit) = match &words[..] {
        [symbols] => (symbols, None),
        [symbols, limit] if number(limit).is_some() => (symbols, number(limit)),
        _ => return Err(line.error("expected the cells, a comma and the move limit after the colon")),
    };
    let mut cells = Cells::new();
    cells.add(characters(symbols).iter(), &line)?;
    let (needed, found) = (rows * cols, cells.len());
    if found != needed {
        return Err(line.error(format!("a {cols}x{rows} game has {needed} cells, not {found}")));
    }
    Ok(Entry { move_limit, ..Entry::new(cells.into_board(cols)?) })
}
