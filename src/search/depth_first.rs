//! The kernel for any puzzle: it counts a pass in bulk, walks it on one thread, or splits it.

use super::batches::Batches;
use super::bulk::{InBulk, Spent};
use super::expander::Expander;
use super::kernel::{Search, Walker};
use super::node::CarryingNode;
use super::pass::{Kernel, Manner, Pass, PassResult};
use super::{Bulk, Carrying, Crew, Domain, Memory, split};

/// After a smaller iteration than this, cutting the next into packets costs more than a counter gains.
const WORTH_COUNTING: u64 = 8192;

struct DepthFirst<'a, D: Domain, H: Carrying<D::State>> {
    search: Search<'a, D, H>,
    bulk: Option<&'a dyn Bulk<D::State>>,
    root: CarryingNode<D, H>,
    walker: Walker<D, H>,
}

pub(super) fn compile<'a, D: Domain, H: Carrying<D::State> + Copy + 'a>(
    domain: &'a D,
    heuristic: H,
    Manner { weight, best_first, memory, in_batches, bulk }: Manner<'a, D::State>,
) -> Box<dyn Kernel<D::Move> + 'a> {
    let expander = Expander { domain, heuristic, weight };
    let batches = in_batches.map(|heuristic| Batches { domain, heuristic, weight, best_first });
    let root = expander.root();
    Box::new(DepthFirst {
        search: Search { expander, best_first, memory, batches },
        bulk,
        root,
        walker: Walker::new(),
    })
}

impl<D: Domain, H: Carrying<D::State> + Copy> Kernel<D::Move> for DepthFirst<'_, D, H> {
    fn first_bound(&self) -> u32 {
        self.search.expander.weight.value(&self.root)
    }

    fn search(&mut self, pass: Pass, crew: &Crew) -> PassResult<D::Move> {
        let Self { search, bulk, root, walker } = self;
        if let Some(bulk) = bulk.filter(|bulk| pass.bound <= bulk.highest_bound()) {
            let mut in_bulk = InBulk { search, bulk, crew, walker, spent: Spent::default() };
            let (ended, Spent { expansions, threads, bytes }) = (in_bulk.search(root, pass), in_bulk.spent);
            crew.meter.add_uncounted(expansions - ended.as_ref().map_or(0, |(_, counts)| counts.expanded));
            crew.meter.hold(bytes + walker.bytes());
            if let Some((end, counts)) = ended {
                return PassResult { end, counts, threads: threads.max(1), table_hits: None };
            }
        }
        let is_split =
            crew.threads.should_split(pass.previous) || search.may_count() && pass.previous >= WORTH_COUNTING;
        let (searched, stack_bytes) = if is_split {
            split::search(search, crew, root, pass)
        } else {
            let (end, counts) =
                search.walk((walker, crew), root, pass, pass.stamp(0), &|_| crew.clock.stop());
            (PassResult { end, counts, threads: 1, table_hits: None }, walker.bytes())
        };
        let memory = search.memory.as_deref();
        crew.meter.hold(stack_bytes + memory.map_or(0, Memory::bytes));
        PassResult { table_hits: memory.map(Memory::take_hits), ..searched }
    }
}
