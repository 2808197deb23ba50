//! `idalab frogs`.

use clap::{ArgGroup, Args, ValueEnum};
use num_bigint::BigUint;

use super::options::SearchOptions;
use super::{Exit, console};
use crate::error::refuse;
use crate::experiment::rows::or_empty;
use crate::frogs::rows::{COUNT_COLUMNS, PATH_COLUMNS, count_row, path_fields, puzzle_fields};
use crate::frogs::{Count, Jump, Move, Paths, Puzzle, check_clock, count_on, draw, shortest, spell};
use crate::lab::Record;
use crate::search::{Clock, Limits, Parallel, Status, Threads};
use crate::values::whole;
use crate::words::{counted, grouped};
use crate::{Error, Result};

/// More solutions than this are listed only on request.
const CAP: u64 = 10_000_000;
/// A sample is held in memory.
const LARGEST_SAMPLE: u64 = 1_000_000;
/// A sampled number's place in a tree and then in a list, and its block on the heap, besides its digits.
const BYTES_PER_SAMPLE: u64 = 96;
const DEFAULT_MEMORY: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    /// One solution a line, or the totals
    Text,
    /// The rows of frog_paths.csv, or with --count the row of frogs.csv
    Csv,
}

/// List, count or sample the solutions of a frog-swap puzzle
///
/// A solution is the list of pieces moved. Left pieces are -1, -2, … and right pieces 1, 2, …, counted
/// from the gap. A backward move ends in b.
#[derive(Args)]
#[command(group = ArgGroup::new("selection").conflicts_with_all(["count", "shortest"]))]
#[command(after_help = "Examples:
  idalab frogs
  idalab frogs 6 6 --gaps 2 --count
  idalab frogs 6 6 --gaps 2 --sample 5 --seed 1
  idalab frogs 4 4 --steps 1,2,3 --shortest --show")]
pub(super) struct Frogs {
    /// Pieces on the left
    #[arg(default_value_t = 3)]
    left: usize,
    /// Pieces on the right [default: as many]
    right: Option<usize>,
    /// Empty cells between them
    #[arg(long, value_name = "N", default_value_t = 1)]
    gaps: usize,
    /// What a piece may jump: any, or opposite for the other side's pieces only
    #[arg(long, value_name = "RULE", default_value = "any")]
    jump: Jump,
    /// The lengths that a move may have, in cells
    #[arg(long, value_name = "1,2", default_value = "1,2", value_delimiter = ',', value_parser = whole::<usize>)]
    steps: Vec<usize>,
    /// Allow backward moves, and count or list only the shortest solutions
    #[arg(long)]
    backward: bool,
    /// Print exact totals, without walking the paths
    #[arg(long)]
    count: bool,
    /// Find one shortest solution with A*, within any --node-limit, and print its node counts
    #[arg(long)]
    shortest: bool,
    /// List every solution, even past ten million
    #[arg(long, group = "selection")]
    all: bool,
    /// List the first N solutions
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    first: Option<u64>,
    /// List solution K, counted from 1
    #[arg(long, value_name = "K", group = "selection", value_parser = solution_number)]
    nth: Option<BigUint>,
    /// List N distinct solutions, chosen uniformly, in the order of the full list
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    sample: Option<u64>,
    /// The seed of the sample [default: 1]
    #[arg(long, value_name = "S", requires = "sample", value_parser = whole::<u64>)]
    seed: Option<u64>,
    /// Draw the chosen solutions, or else a shortest one, position by position
    #[arg(long)]
    show: bool,
    /// What to print
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    output: Output,
    #[command(flatten)]
    search: SearchOptions,
}

/// Digits, grouped or not, as `--count` prints them.
fn solution_number(text: &str) -> Result<BigUint> {
    match text.replace(',', "").parse().or_else(|_| whole::<u64>(text).map(BigUint::from))? {
        number if number == BigUint::ZERO => refuse!("solutions are numbered from 1"),
        number => Ok(number),
    }
}

/// One puzzle, with what it may spend.
struct Job<'a> {
    options: &'a Frogs,
    puzzle: Puzzle,
    clock: Clock<'a>,
    threads: Threads,
}

impl Frogs {
    pub fn run(self) -> Result<Exit> {
        let puzzle = Puzzle::new(self.left, self.right.unwrap_or(self.left), self.gaps)?;
        let puzzle = puzzle.with_steps(&self.steps).map_err(|error| error.within("--steps"))?;
        let limits = self.search.limits(Limits { memory: DEFAULT_MEMORY, ..Limits::default() });
        if self.output == Output::Csv && (self.show || self.count && self.shortest) {
            refuse!(
                "--output csv prints one table, so it cannot go with --show, or with both --count and --shortest"
            );
        }
        if self.sample > Some(LARGEST_SAMPLE) {
            refuse!("--sample is past the limit of {}", grouped(LARGEST_SAMPLE));
        }
        if limits.nodes.is_some() && !self.shortest {
            refuse!("--node-limit is for --shortest; use --time-limit, --memory or --first");
        }
        let job = Job {
            options: &self,
            puzzle: puzzle.with_jump(self.jump).with_backward(self.backward),
            clock: Clock::start(&limits),
            threads: Threads::new(if self.search.parallel() == Parallel::Boards {
                1
            } else {
                self.search.threads()
            }),
        };
        if self.count {
            job.print_count()?;
        }
        if self.shortest {
            return job.search_shortest();
        }
        if !self.count || self.show {
            job.list()?;
        }
        Ok(Exit::Done)
    }
}

impl Job<'_> {
    fn is_csv(&self) -> bool {
        self.options.output == Output::Csv
    }

    fn count(&self) -> Result<Count> {
        let _spinner = console::progress(None, "counting");
        count_on(&self.puzzle, self.clock, &self.threads)
    }

    /// With backward moves, only the shortest solutions are counted.
    fn solutions(&self, number: &BigUint) -> String {
        counted(number, if self.puzzle.backward { "shortest solution" } else { "solution" })
    }

    fn print_count(&self) -> Result<()> {
        let count = self.count()?;
        if self.is_csv() {
            return console::print(format!(
                "{COUNT_COLUMNS}\n{}",
                count_row(&self.puzzle, Some(&count), "counted", 0)
            ));
        }
        let mut text = match count.histogram.first() {
            None => "no solution\n".into(),
            Some((length, ways)) => {
                format!(
                    "{}\nshortest: {}, in {}\n",
                    self.solutions(&count.solutions()),
                    counted(length, "move"),
                    counted(ways, "way")
                )
            }
        };
        text += &format!("positions: {}\n", grouped(count.positions));
        if let Some(nodes) = &count.tree_nodes {
            text += &format!(
                "dead ends: {}\nsearch tree: {}\n",
                grouped(count.dead_ends),
                counted(nodes, "node")
            );
            text.extend(
                count.histogram.iter().map(|(length, ways)| format!("length {length}: {}\n", grouped(ways))),
            );
        }
        console::print(text)
    }

    fn search_shortest(&self) -> Result<Exit> {
        let spinner = console::progress(None, "searching");
        let outcome = shortest(&self.puzzle, self.clock.limits, &self.threads)?;
        drop(spinner);
        let effort = console::effort(&Record::of(&outcome));
        if let Status::NodeLimit | Status::TimeLimit = outcome.status {
            let flag = if outcome.status == Status::NodeLimit { "--node-limit" } else { "--time-limit" };
            console::note(format!(
                "stopped: {flag} was reached; a solution has at least {} moves\n{effort}",
                outcome.lower_bound
            ));
            return Ok(Exit::Limit);
        }
        let moves = outcome.moves.as_deref();
        console::print(match moves {
            _ if self.is_csv() => format!(
                "{PATH_COLUMNS},expanded,generated,expanded_before_last\n{},{},{},{}\n",
                path_fields(&self.puzzle, None, moves),
                outcome.expanded(),
                or_empty(outcome.generated()),
                outcome.expanded_before_last()
            ),
            Some(moves) => {
                format!("{}shortest: {}\neffort: {effort}\n", self.text(moves), counted(moves.len(), "move"))
            }
            None => format!("no solution: the puzzle is unsolvable\neffort: {effort}\n"),
        })?;
        Ok(Exit::Done)
    }

    fn text(&self, moves: &[Move]) -> String {
        spell(moves) + "\n" + &if self.options.show { draw(&self.puzzle, moves) } else { String::new() }
    }

    fn list(&self) -> Result<()> {
        let Frogs { all, first, ref nth, sample, seed, show, .. } = *self.options;
        let has_selection = all || first.is_some() || nth.is_some() || sample.is_some();
        if !has_selection && !show {
            let total = self.count()?.solutions();
            if total > CAP.into() {
                refuse!(
                    "there are {}, past the cap of {}; try --count, --first N or --sample N, or lift the cap with --all",
                    self.solutions(&total),
                    grouped(CAP)
                );
            }
        }
        let spinner = console::progress(None, "mapping positions");
        let paths = Paths::on(&self.puzzle, self.clock, &self.threads)?;
        drop(spinner);
        let total = paths.total();
        if nth.as_ref().is_some_and(|nth| *nth > total) {
            refuse!("--nth is past the end: the puzzle has {}", self.solutions(&total));
        }
        let sampled = sample.map_or(0, |count| u64::try_from(&total).map_or(count, |total| total.min(count)));
        let needed = paths.bytes() + sampled * (BYTES_PER_SAMPLE + total.bits().div_ceil(64) * 8);
        if sampled > 0 && needed > self.clock.limits.memory {
            let needed = needed.div_ceil(1 << 20);
            return Err(Error::MemoryLimit(format!(
                "this sample needs {needed} MiB; raise --memory, or draw fewer"
            )));
        }
        if self.is_csv() {
            console::print(format!("{PATH_COLUMNS}\n"))?;
        }
        let wanted = u64::try_from(&total).unwrap_or(u64::MAX).min(first.unwrap_or(u64::MAX));
        match (nth, sample) {
            (Some(nth), _) => self.print_each(&paths, [nth - 1u8])?,
            (_, Some(count)) => self.print_each(&paths, paths.sample(count, seed.unwrap_or(1)))?,
            _ if !show => self.stream(&paths, wanted)?,
            _ if has_selection => self.print_each(&paths, (0..wanted).map(BigUint::from))?,
            _ => console::print(paths.shortest().map(|moves| self.text(&moves)).unwrap_or_default())?,
        }
        console::note(match paths.shortest() {
            Some(moves) => format!(
                "{}; a shortest has {}: {}",
                self.solutions(&total),
                counted(moves.len(), "move"),
                spell(&moves)
            ),
            None => "no solution: the puzzle is unsolvable".into(),
        });
        Ok(())
    }

    fn print_each(&self, paths: &Paths, indices: impl IntoIterator<Item = BigUint>) -> Result<()> {
        indices.into_iter().try_for_each(|index| {
            check_clock(&self.clock)?;
            let moves =
                paths.get(&index).ok_or_else(|| Error::Check(format!("solution {index} is missing")))?;
            console::print(if self.is_csv() {
                path_fields(&self.puzzle, Some(index + 1u8), Some(&moves)) + "\n"
            } else {
                self.text(&moves)
            })
        })
    }

    fn stream(&self, paths: &Paths, count: u64) -> Result<()> {
        let (bar, prefix) = (console::progress(Some(count), "solutions"), puzzle_fields(&self.puzzle));
        paths.stream(
            count,
            self.is_csv().then_some(&prefix),
            self.clock,
            &self.threads,
            &mut |text, lines| {
                bar.inc(lines);
                bar.suspend(|| console::print(text))
            },
        )
    }
}
