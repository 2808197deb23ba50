//! The kernel for any puzzle: it walks a pass on one thread, or splits it.

use super::batches::Batches;
use super::expander::Expander;
use super::kernel::{Search, Walker};
use super::node::CarryingNode;
use super::pass::{Kernel, Manner, Pass, PassResult};
use super::{Carrying, Crew, Domain, Memory, split};

/// After a smaller iteration than this, cutting the next into packets costs more than a counter gains.
const WORTH_COUNTING: u64 = 8192;

struct DepthFirst<'a, D: Domain, H: Carrying<D::State>> {
    search: Search<'a, D, H>,
    root: CarryingNode<D, H>,
    walker: Walker<D, H>,
}

pub(super) fn compile<'a, D: Domain, H: Carrying<D::State> + Copy + 'a>(
    domain: &'a D,
    heuristic: H,
    Manner { weight, best_first, memory, in_batches }: Manner<'a, D::State>,
) -> Box<dyn Kernel<D::Move> + 'a> {
    let expander = Expander { domain, heuristic, weight };
    let batches = in_batches.map(|heuristic| Batches { domain, heuristic, weight, best_first });
    let root = expander.root();
    Box::new(DepthFirst {
        search: Search { expander, best_first, memory, batches },
        root,
        walker: Walker::new(),
    })
}

impl<D: Domain, H: Carrying<D::State> + Copy> Kernel<D::Move> for DepthFirst<'_, D, H> {
    fn first_bound(&self) -> u32 {
        self.search.expander.weight.value(&self.root)
    }

    fn search(&mut self, pass: Pass, crew: &Crew) -> PassResult<D::Move> {
        let Self { search, root, walker } = self;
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
