//! One instance's answer, in each kind of output.

use clap::ValueEnum;

use crate::Result;
use crate::calls::Solved;
use crate::cli::console;
use crate::cli::pictures::steps::Steps;
use crate::cli::pictures::terminal;
use crate::experiment::folder::rows::Lines;
use crate::lab::{OptimalSolutions, RunStatus, Stated};
use crate::words::counted;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Output {
    /// The length, the moves and the effort, and in a terminal the board
    Text,
    /// One optimum a line, or ? where a limit stopped the proof
    Lengths,
    /// One solution a line, in the instance's own symbols
    Moves,
    /// The rows of a sweep's runs.csv
    Csv,
    /// One figure with every step of the solution
    Svg,
    /// IDA*'s tree for each bound, as SVG
    Tree,
    /// Those trees for Graphviz
    Dot,
}

/// What an instance leaves behind, ready for its turn to be printed.
pub(super) struct Printed {
    /// The steps that `--show` plays before the output.
    pub frames: Vec<String>,
    pub output: Vec<u8>,
    /// The solutions to list after the output.
    pub listing: Option<OptimalSolutions>,
    pub note: Option<String>,
    pub length: usize,
    pub is_optimal: bool,
    pub is_stopped: bool,
    pub confirms_file: bool,
    pub contradicts_file: bool,
}

impl Solved<'_> {
    fn is_optimal(&self) -> bool {
        self.record.status == RunStatus::Optimal
    }

    fn confirms_file(&self) -> bool {
        self.is_optimal() && self.instance.stated().optimum == self.record.cost().map(|cost| cost as usize)
    }

    /// Why the answer is not proved.
    fn cause(&self) -> &str {
        match self.record.status {
            RunStatus::NodeLimit => "the node limit was reached",
            RunStatus::TimeLimit => "the time limit was reached",
            RunStatus::MemoryLimit => "the search outgrew its memory; raise --memory",
            RunStatus::Interrupted => "interrupted",
            _ if self.record.note.is_some() => self.record.note.as_deref().unwrap_or_default(),
            RunStatus::DeadEnd => "the search ran out of positions; if it is a beam, widen it",
            _ => "the variant is not exact",
        }
    }

    /// The length, and what is known about it.
    fn headline(&self) -> String {
        let (name, cause, lower) = (&self.name, self.cause(), self.record.lower_bound);
        let lower = lower.map(|bound| format!("; lower bound {bound}")).unwrap_or_default();
        let Some(solution) = &self.record.solution else {
            return match self.record.status {
                RunStatus::Unsolvable => format!("{name}: unsolvable"),
                _ => format!("{name}: no solution found ({cause}){lower}"),
            };
        };
        let (length, mut line) = (solution.length, format!("{name}: {}, ", counted(solution.length, "move")));
        if solution.cost as usize != length {
            line += &format!("cost {}, ", solution.cost);
        }
        line += &if self.is_optimal() {
            "optimal".into()
        } else {
            format!("not proved shortest ({cause}){lower}")
        };
        line.extend(
            self.record.optimal_solutions.as_ref().map(|total| format!(", in {}", counted(total, "way"))),
        );
        if self.confirms_file() {
            line += ", as the file states";
        }
        if let Some(limit) = self.instance.stated().move_limit {
            line += &match limit.checked_sub(length) {
                Some(0) => format!("; meets the move limit of {limit} exactly"),
                Some(margin) => format!("; beats the move limit of {limit} by {margin}"),
                None => format!("; exceeds the move limit of {limit} by {}", length - limit),
            };
        }
        line
    }

    /// The answer for people. A terminal in colour gets the instance too, unless it is `shown` step by step.
    fn text(&self, is_shown: bool) -> String {
        let mut moves = self.record.solution.as_ref().map(|solution| solution.moves.clone());
        let mut text = String::new();
        let overview =
            moves.as_deref().filter(|_| terminal::wants_color()).and_then(|it| self.instance.overview(it));
        if let Some([start, painted]) = overview.filter(|[start, _]| terminal::fits(start)) {
            moves = Some(terminal::text(&painted, true).trim_end().into());
            text.extend((!is_shown).then(|| terminal::text(&start, true)));
        }
        text += &format!("{}\n", self.headline());
        text.extend(
            self.instance
                .stated_options()
                .iter()
                .map(|(key, value)| format!("  {:<7} {value}\n", format!("{key}:"))),
        );
        text.extend(moves.map(|moves| format!("  moves:  {moves}\n")));
        text + &format!("  effort: {}\n", console::effort(&self.record))
    }

    /// A count that a limit has stopped gives no number. A list takes the place of the output.
    pub(super) fn add_count(self, printed: &mut Printed, lists: bool) {
        printed.is_stopped |= self.record.optimal_solutions.is_none();
        if lists {
            printed.output.clear();
            printed.note.get_or_insert_with(|| self.headline());
        }
        match self.counted {
            Some(Ok(solutions)) => printed.listing = lists.then_some(solutions),
            Some(Err(limit)) => {
                let stop =
                    format!("{}: the count of its optimal solutions ended with {}", self.name, limit.name());
                printed.note = Some(Vec::from_iter(printed.note.take().into_iter().chain([stop])).join("\n"));
            }
            None => {}
        }
    }

    /// `show` is whether to play the solution as well.
    pub(super) fn print(&self, output: Output, show: bool) -> Result<Printed> {
        let (instance, record) = (self.instance, &self.record);
        let is_stopped = !record.status.is_finished();
        let moves = record.solution.as_ref().map(|solution| &*solution.moves);
        let drawn = record.solution.as_ref().filter(|_| show || output == Output::Svg);
        let steps = drawn
            .map(|solution| Steps::new(instance, solution))
            .transpose()
            .map_err(|error| error.within(&self.name))?;
        let printed = match output {
            Output::Text => self.text(show).into(),
            Output::Lengths if is_stopped => "?\n".into(),
            Output::Lengths => record.cost().map_or("none\n".into(), |cost| format!("{cost}\n").into()),
            Output::Moves => {
                format!("{}\n", moves.map_or("?".into(), |moves| instance.moves_line(moves))).into()
            }
            Output::Svg => {
                steps.as_ref().map(|steps| steps.figure(&self.headline())).unwrap_or_default().into()
            }
            Output::Tree | Output::Dot => unreachable!("a tree is drawn without a run"),
            Output::Csv => Lines::of(|lines| self.row().write(lines)),
        };
        let stated @ Stated { move_limit, .. } = instance.stated();
        let contradiction = stated.check(record).err().map(|error| format!("error: {}: {error}", self.name));
        let is_unsaid = output != Output::Text && (!self.is_optimal() || move_limit.is_some());
        Ok(Printed {
            frames: steps.filter(|_| show).map(|steps| steps.frames()).unwrap_or_default(),
            output: printed,
            listing: None,
            length: record.solution.as_ref().map_or(0, |solution| solution.length),
            is_optimal: self.is_optimal(),
            is_stopped,
            confirms_file: self.confirms_file(),
            contradicts_file: contradiction.is_some(),
            note: contradiction.or_else(|| is_unsaid.then(|| self.headline())),
        })
    }
}
