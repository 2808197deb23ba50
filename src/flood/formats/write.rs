//! Writes random boards in any format.

use std::ops::RangeInclusive;

use super::file::BoardFile;
use super::format::Format;
use super::layout::ReadOptions;
use crate::Result;
use crate::error::refuse;
use crate::flood::beam::greedy_length;
use crate::flood::regions::Regions;
use crate::flood::{Board, MAX_COLORS};
use crate::text::MAX_FILE_BYTES;

/// One character for each of 64 colours, in ascending order.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzαβ";

/// The cells of a random board, whose symbols are numbers, as one character each.
fn characters(board: &Board) -> Vec<char> {
    let character = |symbol: &String| symbol.parse().ok().and_then(|value| ALPHABET.chars().nth(value));
    let characters: Vec<char> = board.symbols().iter().filter_map(character).collect();
    board.cells().iter().map(|&color| characters[usize::from(color)]).collect()
}

fn render(board: &Board, colors: usize, format: Format) -> String {
    let (rows, cols) = (board.rows(), board.cols());
    match format {
        Format::Hdu => format!("{rows}\n{board}"),
        Format::Compact => characters(board).into_iter().chain(['\n']).collect(),
        Format::Grid if colors > 10 && cols > 1 => board.to_string(),
        Format::Grid => characters(board).chunks(cols).flat_map(|row| row.iter().chain(&['\n'])).collect(),
        Format::Sized => format!("{rows} {cols} {colors}\n{board}0\n"),
        Format::Origin => format!("{rows} {cols}\n{} {}\n{board}", board.origin().0, board.origin().1),
        Format::Tatham => {
            let limit = greedy_length(&Regions::new(board));
            format!("{cols}x{rows}c{colors}:{},{limit}\n", String::from_iter(characters(board)))
        }
    }
}

fn check_square(rows: usize, cols: usize, format: Format) -> Result<()> {
    if rows != cols && matches!(format, Format::Hdu | Format::Compact) {
        refuse!("the format {format} holds only square boards, not {rows}x{cols}");
    }
    Ok(())
}

/// Any board as a file for another program, and the board that the file holds. Its colours keep their
/// order, and their symbols too if those are small numbers.
pub(crate) fn write_board(board: &Board, format: Format) -> Result<(String, Board)> {
    check_square(board.rows(), board.cols(), format)?;
    let (row, col) = board.origin();
    if (row, col) != (0, 0) && format != Format::Origin {
        refuse!("the format {format} cannot say that the flood starts at {row},{col}; use the format origin");
    }
    let own_numbers = board
        .symbols()
        .iter()
        .map(|symbol| symbol.parse().ok().filter(|&number| usize::from(number) < MAX_COLORS));
    let numbers: Vec<u8> =
        own_numbers.collect::<Option<_>>().unwrap_or_else(|| (0..board.symbols().len() as u8).collect());
    let cells = Vec::from_iter(board.cells().iter().map(|&color| numbers[usize::from(color)]));
    let numbered = Board::new(board.cols(), &cells)?.with_origin(row, col)?;
    let colors = usize::from(numbers[numbers.len() - 1]) + 1;
    let text = render(&numbered, colors, format) + if format == Format::Hdu { "0\n" } else { "" };
    let written =
        BoardFile::parse(text.clone(), ReadOptions { format: Some(format), ..ReadOptions::default() })?
            .entries()
            .next();
    Ok((text, written.map_or(numbered, |entry| entry.board)))
}

/// Some boards of a seed as a file, with a `# format:` line if the file would be
/// mistaken without one.
pub(crate) fn write_random(
    (rows, cols): (usize, usize),
    colors: usize,
    seed: u64,
    numbers: RangeInclusive<u64>,
    format: Format,
) -> Result<String> {
    check_square(rows, cols, format)?;
    write_file((rows, cols), numbers, format, |number| {
        Ok(render(&Board::random(rows, cols, colors, seed, number)?, colors, format))
    })
}

/// The same boards as `sized`, in the strict form of `99problems`: all cells on one line, and colours
/// from 1.
pub(crate) fn write_99problems(
    (rows, cols): (usize, usize),
    colors: usize,
    seed: u64,
    numbers: RangeInclusive<u64>,
) -> Result<String> {
    write_file((rows, cols), numbers, Format::Sized, |number| {
        let board = Board::random(rows, cols, colors, seed, number)?;
        let values: Vec<usize> = board.symbols().iter().filter_map(|symbol| symbol.parse().ok()).collect();
        let cells: Vec<String> =
            board.cells().iter().map(|&color| (values[usize::from(color)] + 1).to_string()).collect();
        Ok(format!("{rows} {cols} {colors}\n{}\n0\n", cells.join(" ")))
    })
}

/// A file of the boards that `render` gives for these numbers.
fn write_file(
    (rows, cols): (usize, usize),
    numbers: RangeInclusive<u64>,
    format: Format,
    render: impl Fn(u64) -> Result<String>,
) -> Result<String> {
    let mut text = String::new();
    let count = numbers.end() - numbers.start() + 1;
    for number in numbers {
        if !text.is_empty() && format == Format::Grid {
            text.push('\n');
        }
        text.push_str(&render(number)?);
        let at_least = (text.len() as u64).max(count.saturating_mul((rows * cols) as u64 + 1));
        if at_least + 64 > MAX_FILE_BYTES {
            refuse!("--boards {count} would pass the limit of {} MiB for a board file", MAX_FILE_BYTES >> 20);
        }
    }
    if format == Format::Hdu {
        text.push_str("0\n");
    }
    let reading = BoardFile::parse(text.clone(), ReadOptions::default());
    // A size above each lone cell looks like one column of cells, whether or not it reads as one.
    let is_column = format == Format::Hdu && cols == 1;
    if is_column || !reading.is_ok_and(|file| file.layout.is_plain(format)) {
        text.insert_str(0, &format!("# format: {format}\n"));
    }
    Ok(text)
}
