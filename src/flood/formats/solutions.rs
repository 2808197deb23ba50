//! Files of solutions: one on each line, among the lengths and totals that solvers print with them.
//!
//! `6` may be a solution or a length. A line is taken for anything but a solution only while more
//! lines than boards are left, and every stated length and total is checked.

use super::moves::MoveReader;
use crate::flood::Board;
use crate::input::{Comments, Line, Lines, number};

/// Words that make the one number on their line a number of moves.
const LENGTH_WORDS: [&str; 6] = ["move", "moves", "steps", "length", "optimum", "total"];

fn says(line: &Line, wanted: &str) -> bool {
    line.text.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(wanted))
}

/// The number in a line such as `6`, `6 moves` or `Total Moves = 16`.
fn stated_number(line: &Line) -> Option<usize> {
    if !LENGTH_WORDS.iter().any(|word| says(line, word)) {
        return number(line.text);
    }
    // Thousands may be grouped, and of `Board 2: 6 moves` only the last number counts.
    let ungrouped = line.text.replace(',', "");
    let last_part = ungrouped.rsplit(':').find(|part| part.contains(|c: char| c.is_ascii_digit()))?;
    let mut numbers = last_part.split(|c: char| !c.is_ascii_digit()).filter_map(number);
    numbers.next().filter(|_| numbers.next().is_none())
}

fn is_comment(line: &Line) -> bool {
    Comments::WithSpace.include(line.text)
}

/// The solutions of a file, handed out board by board.
pub(crate) struct Solutions<'a> {
    lines: Lines<'a>,
    /// The lines not yet taken, without remarks and the closing total.
    lines_left: u64,
    boards_left: u64,
    /// Whether the file has a line, perhaps empty, for each board and no other.
    has_line_per_board: bool,
    /// A last line that calls itself the total.
    closing: Option<Line<'a>>,
    asked: usize,
    /// The sum of the lengths so far, or none after a failure.
    total: Option<usize>,
}

impl<'a> Solutions<'a> {
    pub fn new(text: &'a str, boards: u64) -> Self {
        let mut all = Lines::new(text, Comments::None);
        // Without a word, `# 1 2` may be a solution that starts with the colour `#`.
        let counted = all.by_ref().filter(|line| !is_comment(line) || !line.has_word());
        let (count, last) = counted.fold((0, None), |(count, _), line| (count + 1, Some(line)));
        let closing = last.filter(|line| says(line, "total") && stated_number(line).is_some());
        let lines_left = count - u64::from(closing.is_some());
        let lines_above = closing.map_or(all.read, |line| line.number - 1);
        Self {
            lines: Lines::new(text, Comments::None),
            lines_left,
            boards_left: boards,
            has_line_per_board: lines_left < boards && lines_above as u64 == boards,
            closing,
            asked: 0,
            total: Some(0),
        }
    }

    /// Replays the next board's solution, and returns its length or what is wrong with it.
    pub fn replay(&mut self, board: &Board) -> Result<usize, String> {
        self.asked += 1;
        let result = self.replay_next(board);
        self.boards_left = self.boards_left.saturating_sub(1);
        self.total = self.total.zip(result.as_ref().ok()).map(|(total, length)| total + length);
        result
    }

    fn replay_next(&mut self, board: &Board) -> Result<usize, String> {
        let reader = MoveReader::new(board);
        let is_solved = board.symbols().len() == 1;
        let nothing = || if is_solved { Ok(0) } else { Err("there is no solution for it".into()) };
        if self.has_line_per_board && self.peek(&reader).is_none_or(|line| line.number > self.asked) {
            return nothing();
        }
        let stated = self.take_heading(&reader, is_solved);
        // A board of one colour needs no line, and takes one only if the other boards can spare it.
        let is_own = |line: &Line| {
            let can_spare = self.has_line_per_board || self.lines_left >= self.boards_left;
            !is_solved || can_spare && reader.read(line).is_ok()
        };
        let Some(line) = self.peek(&reader).filter(is_own) else { return nothing() };
        self.take(&line);
        let at_line = |fault: String| format!("{fault} (line {})", line.number);
        let length = reader.replay(&line).map_err(at_line)?;
        match stated {
            Some(stated) if stated != length => {
                Err(at_line(format!("it has {length} moves, not the {stated} stated")))
            }
            Some(_) => Ok(length),
            None => {
                let below = self.peek(&reader).filter(|below| stated_number(below) == Some(length));
                if let Some(below) = below.filter(|_| self.lines_left >= self.boards_left) {
                    self.take(&below);
                }
                Ok(length)
            }
        }
    }

    /// Takes the titles and the length above a solution, and returns that length.
    fn take_heading(&mut self, reader: &MoveReader, is_solved: bool) -> Option<usize> {
        loop {
            let line = self.peek(reader)?;
            let can_spare = self.lines_left > self.boards_left;
            if let Some(length) = stated_number(&line)
                && if is_solved { length == 0 } else { can_spare && self.is_length(length, reader) }
            {
                self.take(&line);
                return Some(length);
            }
            if !(can_spare && line.has_word() && reader.is_mostly_foreign(&line)) {
                return None;
            }
            self.take(&line);
        }
    }

    /// Whether the next line, which states `length`, does so for the line below it.
    fn is_length(&self, length: usize, reader: &MoveReader) -> bool {
        let mut ahead = self.ahead(reader);
        let (Some(line), Some(below)) = (ahead.next(), ahead.next()) else { return false };
        reader.read(&below).is_ok_and(|moves| moves.len() == length) || reader.replay(&line).is_err()
    }

    /// The lines to come. One that starts with `#` is no comment if it spells moves.
    fn ahead(&self, reader: &MoveReader) -> impl Iterator<Item = Line<'a>> {
        let end = self.closing.map_or(usize::MAX, |line| line.number);
        let lines = self.lines.clone().take_while(move |line| line.number < end);
        lines.filter(|line| !is_comment(line) || reader.has_mark('#') && reader.read(line).is_ok())
    }

    fn peek(&self, reader: &MoveReader) -> Option<Line<'a>> {
        self.ahead(reader).next()
    }

    fn take(&mut self, line: &Line) {
        self.lines.find(|taken| taken.number == line.number);
        self.lines_left = self.lines_left.saturating_sub(1);
    }

    /// The line of the first solution that no board asked for.
    pub fn spare_line(&self) -> Option<usize> {
        let mut rest = self.lines.clone().filter(|line| !is_comment(line));
        let first = rest.next()?;
        let is_sum = self.total.is_some() && stated_number(&first) == self.total;
        let is_closing = self.closing.is_some_and(|closing| closing.number == first.number);
        let spare = if is_sum || is_closing { rest.next()? } else { first };
        Some(spare.number)
    }

    /// What is wrong with the closing total, once every board has been replayed.
    pub fn fault_of_total(&self) -> Option<String> {
        let (line, total) = (self.closing?, self.total?);
        let stated = stated_number(&line).filter(|&stated| stated != total)?;
        Some(format!("line {}: the total length is {total}, not the {stated} stated", line.number))
    }
}
