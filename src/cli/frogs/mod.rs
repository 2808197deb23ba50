//! `idalab frogs`.

mod options;

use num_bigint::BigUint;

pub(super) use options::Frogs;
use options::Output;

use super::pictures::frog_graph::{self, MOST_POSITIONS};
use super::progress::Progress;
use super::{Context, Exit, console};
use crate::error::refuse;
use crate::experiment::folder::rows::or_empty;
use crate::frogs::graph::Graph;
use crate::frogs::rows::{COUNT_COLUMNS, PATH_COLUMNS, count_row, path_fields};
use crate::frogs::{Count, Move, Paths, Puzzle, check_clock, count_on, draw, shortest, spell};
use crate::lab::{Record, Watcher};
use crate::search::ways::LARGEST_SAMPLE;
use crate::search::{Clock, Limits, Parallel, Status, Threads};
use crate::words::{counted, grouped};
use crate::{Error, Result};

/// More solutions than this are listed only on request.
const CAP: u64 = 10_000_000;
/// A sampled number's place in a tree and then in a list, and its block on the heap, besides its digits.
const BYTES_PER_SAMPLE: u64 = 96;
const DEFAULT_MEMORY: u64 = 1 << 30;

/// One puzzle, with what it may spend.
struct Job<'a> {
    options: &'a Frogs,
    puzzle: Puzzle,
    clock: Clock<'a>,
    threads: Threads,
    progress: &'a Progress,
}

impl Frogs {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let puzzle = self.rules().puzzle()?;
        let budget = self.search.budget();
        let limits = budget.limits(&Limits { memory: DEFAULT_MEMORY, ..Limits::default() }, context.caller());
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
            puzzle,
            clock: Clock::start(&limits),
            threads: Threads::new(if budget.parallel == Parallel::Boards { 1 } else { budget.threads() }),
            progress: &context.progress,
        };
        if matches!(self.output, Output::Svg | Output::Dot) {
            return job.draw_graph().map(|()| Exit::Done);
        }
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
        self.progress.spin("counting", || count_on(&self.puzzle, self.clock, &self.threads))
    }

    /// With backward moves, only the shortest solutions are counted.
    fn solutions(&self, number: &BigUint) -> String {
        counted(number, if self.puzzle.backward { "shortest solution" } else { "solution" })
    }

    fn draw_graph(&self) -> Result<()> {
        let Frogs { count, shortest, show, output, .. } = *self.options;
        if count || shortest || show || self.has_selection() {
            refuse!("--output svg and --output dot draw the whole puzzle, so they take only its rules");
        }
        let positions = self.count()?.positions;
        if positions > MOST_POSITIONS {
            refuse!(
                "the puzzle has {} positions, and a graph of more than {MOST_POSITIONS} cannot be read",
                grouped(positions)
            );
        }
        let (graph, title) = (Graph::new(&self.puzzle), format!("frogs {}", self.puzzle));
        console::print(match output {
            Output::Dot => frog_graph::dot(&graph, &title, self.puzzle.backward),
            _ => frog_graph::svg(&graph, &title),
        })
    }

    fn has_selection(&self) -> bool {
        let Frogs { all, first, ref nth, sample, .. } = *self.options;
        all || first.is_some() || nth.is_some() || sample.is_some()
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
        let outcome =
            self.progress.spin("searching", || shortest(&self.puzzle, self.clock.limits, &self.threads))?;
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
        let Frogs { first, ref nth, sample, seed, show, .. } = *self.options;
        let has_selection = self.has_selection();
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
        let paths =
            self.progress.spin("mapping positions", || Paths::on(&self.puzzle, self.clock, &self.threads))?;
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
        self.progress.end();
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
        self.progress.start("solutions", &[count]);
        paths.stream(count, self.is_csv(), self.clock, &self.threads, &mut |text, lines| {
            self.progress.step(0, lines);
            self.progress.suspend(|| console::print(text))
        })
    }
}
