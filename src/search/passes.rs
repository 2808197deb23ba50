//! Depth-first passes under a bound, each on one thread or split among many.

use std::time::Instant;

use super::kernel::{Pass, PassEnd, Search, Walker};
use super::node::{CarryingNode, Expander};
use super::together::Together;
use super::{
    Carrying, Choices, Closing, Counts, Crew, Domain, Heuristic, Keyed, Limits, Memory, Parameter, Run,
    Space, Status, Table, Weight, split,
};

/// After a smaller iteration than this, cutting the next into packets costs more than batches gain.
const WORTH_BATCHES: u64 = 8192;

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
            hits_are_cuts: space.table_hits_are_cuts,
            in_batches: None,
        };
        Self::in_manner(space, manner)
    }

    /// Passes without options, which need no keys.
    pub(crate) fn plain<D: Domain<Move = M>>(space: &'a Space<D>) -> Self {
        Self::in_manner(
            space,
            Manner {
                weight: Weight::ONE,
                best_first: false,
                memory: None,
                hits_are_cuts: false,
                in_batches: None,
            },
        )
    }

    fn in_manner<D: Domain<Move = M>>(space: &'a Space<D>, manner: Manner<'a, D::State>) -> Self {
        // What a table holds depends on the order of work.
        let wants_batches = space.prefers_batches() && manner.memory.is_none();
        let manner = Manner { in_batches: wants_batches.then(|| space.heuristic()), ..manner };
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
        let Searched { end, counts, threads, table_hits } = self.kernel.search(pass, run.crew);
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

/// How the kernel is to search.
pub(crate) struct Manner<'a, State> {
    pub weight: Weight,
    /// Try children by least value, not in the domain's order.
    pub best_first: bool,
    pub memory: Option<Box<dyn Memory<State> + 'a>>,
    /// Whether a position that the memory refutes counts as cut just above the bound.
    pub hits_are_cuts: bool,
    /// The heuristic, if it is to get many positions in a call.
    pub in_batches: Option<&'a dyn Heuristic<State>>,
}

/// What one pass did.
pub(crate) struct Searched<M> {
    pub(super) end: PassEnd<M>,
    pub counts: Counts,
    pub threads: usize,
    pub table_hits: Option<u64>,
}

/// The depth-first search of one puzzle under one heuristic.
pub(crate) trait Kernel<M> {
    fn first_bound(&self) -> u32;

    fn search(&mut self, pass: Pass, crew: &Crew) -> Searched<M>;
}

struct Compiled<'a, D: Domain, H: Carrying<D::State>> {
    search: Search<'a, D, H>,
    root: CarryingNode<D, H>,
    walker: Walker<D, H>,
}

pub(super) fn compile<'a, D: Domain, H: Carrying<D::State> + Copy + 'a>(
    domain: &'a D,
    heuristic: H,
    Manner { weight, best_first, memory, hits_are_cuts, in_batches }: Manner<'a, D::State>,
) -> Box<dyn Kernel<D::Move> + 'a> {
    let expander = Expander { domain, heuristic, weight };
    let together = in_batches.map(|heuristic| Together { domain, heuristic, weight, best_first });
    let root = expander.root();
    Box::new(Compiled {
        search: Search { expander, best_first, memory, hits_are_cuts, together },
        root,
        walker: Walker::new(),
    })
}

impl<D: Domain, H: Carrying<D::State> + Copy> Kernel<D::Move> for Compiled<'_, D, H> {
    fn first_bound(&self) -> u32 {
        self.search.expander.weight.value(&self.root)
    }

    fn search(&mut self, pass: Pass, crew: &Crew) -> Searched<D::Move> {
        let Self { search, root, walker } = self;
        let is_split = crew.threads.should_split(pass.previous)
            || search.counts_in_batches() && pass.previous >= WORTH_BATCHES;
        let (searched, stack_bytes) = if is_split {
            split::search(search, crew, root, pass)
        } else {
            let (end, counts) =
                search.walk((walker, crew), root, pass, pass.stamp(0), &|_| crew.clock.stop());
            (Searched { end, counts, threads: 1, table_hits: None }, walker.bytes())
        };
        let memory = search.memory.as_deref();
        crew.meter.hold(stack_bytes + memory.map_or(0, Memory::bytes));
        Searched { table_hits: memory.map(Memory::take_hits), ..searched }
    }
}
