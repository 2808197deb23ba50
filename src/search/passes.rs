//! Depth-first passes under a bound, each on one thread or split among many.

use std::time::Instant;

use super::pass::{Kernel, Manner, Pass, PassEnd, PassResult};
use super::{Choices, Closing, Domain, Keyed, Limits, Memory, Parameter, Run, Space, Status, Table, Weight};

/// How a pass ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Passed<M> {
    /// It met a solution within the bound: the first in the order of one thread.
    Solved {
        /// Its moves.
        moves: Vec<M>,
        /// Their cost, which may be below the bound.
        cost: u32,
    },
    /// There is none within the bound.
    Failed {
        /// The least value that was cut.
        next: u32,
    },
    /// It needed more expansions than its budget.
    OverBudget,
}

/// The iterations of IDA*, for any algorithm that only chooses their bounds. Each runs on all the
/// run's threads, and is recorded with the counts that one thread would have.
pub struct Passes<'a, M> {
    kernel: Box<dyn Kernel<M> + 'a>,
    weight: Weight,
    /// The bound past which the puzzle is unsolvable.
    ceiling: u32,
    done: u32,
}

/// The option `+order`.
pub const ORDER: Parameter = Parameter::switch("order", "Try the most promising child first");
/// The option `+table`. Only passes whose bounds never fall may use it.
pub const TABLE: Parameter =
    Parameter::switch("table", "Remember failed positions, within --memory").fills_memory();

impl<'a, M> Passes<'a, M> {
    /// Passes that follow the options [`ORDER`], [`TABLE`] and [`Weight::OPTION`], where they are chosen.
    pub fn new<D: Keyed<Move = M>>(space: &'a Space<D>, options: &Choices, run: &Run) -> Self {
        let (domain, bytes) = (space.domain(), run.crew.clock.limits.memory);
        let table = || Box::new(Table::new(bytes, |state| domain.key(state))) as Box<dyn Memory<_>>;
        let manner = Manner {
            weight: Weight::of(options),
            best_first: options.has(ORDER.name()),
            memory: options.has(TABLE.name()).then(table),

            in_batches: None,
            bulk: None,
        };
        Self::in_manner(space, manner)
    }

    /// Passes without options, which need no keys.
    pub(crate) fn plain<D: Domain<Move = M>>(space: &'a Space<D>) -> Self {
        Self::in_manner(
            space,
            Manner { weight: Weight::ONE, best_first: false, memory: None, in_batches: None, bulk: None },
        )
    }

    fn in_manner<D: Domain<Move = M>>(space: &'a Space<D>, manner: Manner<'a, D::State>) -> Self {
        // What a table holds depends on the order of work.
        let wants_batches = space.prefers_batches() && manner.memory.is_none();
        let bulk = space.bulk.filter(|_| manner.memory.is_none() && manner.weight == Weight::ONE);
        let manner = Manner { in_batches: wants_batches.then(|| space.heuristic()), bulk, ..manner };
        let (weight, ceiling) = (manner.weight, manner.weight.times(space.domain().cost_ceiling()));
        Self { kernel: space.kernel(manner), weight, ceiling: ceiling.min(u32::MAX - 1), done: 0 }
    }

    /// The value of the start, below which no pass need search.
    pub fn first_bound(&self) -> u32 {
        self.kernel.first_bound()
    }

    /// Searches every node whose value is at most `bound`, with at most `budget` expansions. A pass
    /// that fails [proves](Run::prove) what it has shown.
    ///
    /// # Errors
    /// The limit that the run has met, or [`Status::Unsolvable`] if no higher bound could help.
    pub fn search(&mut self, bound: u32, budget: Option<u64>, run: &mut Run) -> Result<Passed<M>, Status> {
        let (started, bound) = (Instant::now(), bound.max(self.first_bound()));
        let budget = budget.filter(|&budget| budget < run.allowance());
        let pass = Pass {
            bound: bound.min(self.ceiling.max(self.first_bound())),
            allowance: budget.unwrap_or(run.allowance()),
            previous: run.last_expansions(),
            number: self.done,
            stack_bytes: run.crew.clock.limits.memory.max(Limits::FREE_PATH_BYTES),
        };
        self.done += 1;
        let PassResult { end, counts, threads, table_hits } = self.kernel.search(pass, run.crew);
        let closing = match end {
            PassEnd::Failed(_) => Closing::Completed,
            PassEnd::Found { .. } => Closing::Answered,
            PassEnd::Stopped(_) => Closing::CutShort,
        };
        run.add_iteration(pass.bound, counts, started, closing);
        run.use_threads(threads);
        if let Some(hits) = table_hits {
            run.count("table_hits", hits);
        }
        match end {
            PassEnd::Found { moves, cost } => Ok(Passed::Solved { moves, cost }),
            PassEnd::Stopped(Status::NodeLimit) if budget.is_some() => Ok(Passed::OverBudget),
            PassEnd::Stopped(status) => Err(status),
            PassEnd::Failed(next) if next > self.ceiling => Err(Status::Unsolvable),
            PassEnd::Failed(next) => {
                run.prove(self.weight.proved_by(next));
                run.pause().map(|()| Passed::Failed { next })
            }
        }
    }
}
