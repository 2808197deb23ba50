//! One board's answer, in each kind of output.

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

use crate::cli::{console, picture};
use crate::experiment::rows::RunRows;
use crate::flood::formats::{Entry, write_solution};
use crate::flood::{Answer, Color, Variant};
use crate::search::Status;
use crate::words::counted;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Output {
    /// The length, the moves and the effort, and in a terminal the board
    Text,
    /// One length a line, or ? where a limit stopped the proof
    Lengths,
    /// One solution a line, in the board's own symbols
    Moves,
    /// The rows of a sweep's runs.csv
    Csv,
}

pub(super) fn wants_colour() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

/// What a board leaves behind, ready for its turn to be printed.
pub(super) struct Record {
    pub output: Vec<u8>,
    pub note: Option<String>,
    pub certificate: Option<String>,
    pub length: usize,
    pub is_optimal: bool,
    pub is_stopped: bool,
    pub confirms_file: bool,
    pub contradicts_file: bool,
}

pub(super) struct Solved<'a> {
    pub name: String,
    pub set: String,
    pub number: u64,
    pub entry: &'a Entry,
    pub variant: &'a Variant,
    pub answer: &'a Answer,
}

impl Solved<'_> {
    fn moves(&self) -> &[Color] {
        self.answer.outcome.moves.as_deref().expect("a bounded answer has a solution")
    }

    /// The length, and what is known about it.
    fn headline(&self) -> String {
        let (outcome, length) = (&self.answer.outcome, self.moves().len());
        let mut line = format!("{}: {}, ", self.name, counted(length, "move"));
        if self.answer.optimal {
            line += "optimal";
        } else {
            let cause = match outcome.status {
                Status::NodeLimit => "the node limit was reached",
                Status::TimeLimit => "the time limit was reached",
                Status::MemoryLimit => "the proof outgrew its memory; raise --memory",
                Status::Cancelled => "interrupted",
                _ => "the variant is weighted",
            };
            line += &format!("not proved shortest ({cause}); lower bound {}", outcome.lower_bound);
        }
        if self.answer.optimal && self.entry.optimum == Some(length) {
            line += ", as the file states";
        }
        if let Some(limit) = self.entry.move_limit {
            line += &match limit.checked_sub(length) {
                Some(0) => format!("; meets the move limit of {limit} exactly"),
                Some(margin) => format!("; beats the move limit of {limit} by {margin}"),
                None => format!("; exceeds the move limit of {limit} by {}", length - limit),
            };
        }
        line
    }

    fn text(&self, is_painted: bool) -> String {
        let (board, moves) = (&self.entry.board, self.moves());
        let painted = is_painted.then(|| picture::paint(board, moves)).flatten();
        let (picture, moves) = painted.unwrap_or_else(|| (String::new(), board.spell(moves, " ")));
        let effort = console::effort(&self.answer.outcome);
        format!("{picture}{}\n  moves:  {moves}\n  effort: {effort}\n", self.headline())
    }

    pub fn record(&self, output: Output, is_painted: bool, certificate: Option<String>) -> Record {
        let Self { ref set, number, entry, variant, answer, .. } = *self;
        let (board, length) = (&entry.board, self.moves().len());
        let is_stopped = !answer.optimal && answer.outcome.status != Status::Solved;
        let printed = match output {
            Output::Text => self.text(is_painted).into(),
            Output::Lengths if is_stopped => "?\n".into(),
            Output::Lengths => format!("{length}\n").into(),
            Output::Moves => (write_solution(board, self.moves()) + "\n").into(),
            Output::Csv => RunRows { set, number, board, drawn_colors: None, variant, answer }.run(),
        };
        let contradiction = entry.check(answer).err().map(|error| format!("error: {}: {error}", self.name));
        let is_unsaid = output != Output::Text && (!answer.optimal || entry.move_limit.is_some());
        Record {
            output: printed,
            certificate,
            length,
            is_optimal: answer.optimal,
            is_stopped,
            confirms_file: answer.optimal && entry.optimum == Some(length),
            contradicts_file: contradiction.is_some(),
            note: contradiction.or_else(|| is_unsaid.then(|| self.headline())),
        }
    }
}
