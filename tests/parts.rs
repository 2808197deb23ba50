//! Heuristics and algorithms that a program adds, through the public interface alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use idalab::experiment::{Plan, Rows, RunRow, Settings, sweep};
use idalab::flood::{Board, Position};
use idalab::lab::{Definition, RunStatus};
use idalab::search::{About, Algorithm, Carrying, Choices, Found, Heuristic, Keyed, Parameter, Run, Space};
use idalab::tiles::{State, Tiles};
use idalab::{Error, Registry, Result};

fn swept(registry: &Registry, domain: &str, size: u32, variants: &str) -> Result<Vec<RunRow>> {
    let plan =
        format!("domain = '{domain}'\nvariants = '{variants}'\nsets = [{{ size = {size}, boards = 4 }}]");
    let folder = tempfile::tempdir().unwrap();
    sweep(&Plan::parse(&plan, registry)?, &folder, &Settings::default())?;
    Ok(Rows::read(&folder)?.runs)
}

/// Holds the variants of `ours` to the rows of the same ones of `built_in`.
fn assert_same_rows(registry: &Registry, (domain, size): (&str, u32), ours: &str, built_in: &str) {
    for options in [
        "",
        "+order",
        "+weight=1.5",
        "+threads=3",
        "+order+threads=2",
        "+table",
        "+bts",
        "+astar",
        "+astar+batch=16",
        "+greedy+batch=4",
        "+beam=20",
    ] {
        let runs = swept(registry, domain, size, &format!("{ours}{options},{built_in}{options}")).unwrap();
        for pair in runs.chunks(2) {
            let [ours, theirs] =
                [&pair[0], &pair[1]].map(|run| (run.status, run.expanded, run.generated, &run.moves));
            assert_eq!(ours, theirs, "{}", pair[0].variant);
        }
    }
}

fn manhattan(tiles: &Tiles, state: &State) -> u32 {
    let cells = (0..tiles.cells()).filter(|&cell| cell != state.blank());
    cells.map(|cell| tiles.distance(cell, tiles.home(state.tile(cell))) as u32).sum()
}

/// Carries the position itself, and notes each time that it gets its parent's back.
struct Witness<F>(F, Arc<AtomicUsize>);

impl<F: Fn(&State) -> u32 + Sync> Carrying<State> for Witness<F> {
    type Carried = usize;

    fn estimate(&self, state: &State) -> (u32, usize) {
        (self.0(state), state.blank())
    }

    fn estimate_after(&self, parent: &State, before: u32, &blank: &usize, child: &State) -> (u32, usize) {
        assert_eq!((before, blank), self.estimate(parent));
        self.1.fetch_add(1, Relaxed);
        self.estimate(child)
    }
}

struct ColorsLeft(Arc<AtomicUsize>);

impl Carrying<Position<'_>> for ColorsLeft {
    type Carried = usize;

    fn estimate(&self, position: &Position) -> (u32, usize) {
        (position.colors_left(), position.unseen().count())
    }

    fn estimate_after(
        &self,
        parent: &Position,
        before: u32,
        &unseen: &usize,
        child: &Position,
    ) -> (u32, usize) {
        assert_eq!((before, unseen), self.estimate(parent));
        self.0.fetch_add(1, Relaxed);
        self.estimate(child)
    }
}

#[test]
fn a_carried_value_reaches_each_child() -> Result<()> {
    let (mut registry, [of_tiles, of_boards]) =
        (Registry::default(), [(); 2].map(|()| Arc::<AtomicUsize>::default()));
    let (tile_calls, board_calls) = (of_tiles.clone(), of_boards.clone());
    registry.define(Definition::new("carrier", "", move |tiles: &Tiles, _| {
        let tiles = tiles.clone();
        Ok(Witness(move |state: &State| manhattan(&tiles, state), tile_calls.clone()))
    }))?;
    registry
        .define(Definition::new("carrier", "", move |_: &Board, _| Ok(ColorsLeft(board_calls.clone()))))?;
    assert_same_rows(&registry, ("tiles", 3), "carrier", "manhattan");
    assert_same_rows(&registry, ("flood", 6), "carrier", "colors");
    assert!(of_tiles.load(Relaxed) > 1000 && of_boards.load(Relaxed) > 100);
    Ok(())
}

/// Notes the most positions that it got in one call.
struct InBatches<F>(F, Arc<AtomicUsize>);

impl<S, F: Fn(&S) -> u32 + Sync> Heuristic<S> for InBatches<F> {
    fn estimate(&self, state: &S) -> u32 {
        self.0(state)
    }

    fn estimate_all(&self, states: &[S], estimates: &mut [f64]) {
        self.1.fetch_max(states.len(), Relaxed);
        states.iter().zip(estimates).for_each(|(state, estimate)| *estimate = self.0(state).into());
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}

#[test]
fn many_positions_are_estimated_in_one_call() -> Result<()> {
    let (mut registry, [of_tiles, of_boards]) =
        (Registry::default(), [(); 2].map(|()| Arc::<AtomicUsize>::default()));
    let (tile_batch, board_batch) = (of_tiles.clone(), of_boards.clone());
    registry.define(Definition::new("batched", "", move |tiles: &Tiles, _| {
        let tiles = tiles.clone();
        Ok(InBatches(move |state: &State| manhattan(&tiles, state), tile_batch.clone()))
    }))?;
    let colors_left = |position: &Position| position.colors_left();
    registry.define(Definition::new("batched", "", move |_: &Board, _| {
        Ok(InBatches(colors_left, board_batch.clone()))
    }))?;
    assert_same_rows(&registry, ("tiles", 3), "max(batched,misplaced)", "manhattan");
    assert_same_rows(&registry, ("flood", 6), "max(batched,zero)", "colors");
    assert!(of_tiles.load(Relaxed) > 30 && of_boards.load(Relaxed) > 30);
    Ok(())
}

#[test]
fn batches_stop_at_any_node_limit_where_the_kernel_does() {
    use idalab::search::{Domain, Limits, Threads, ida_star};
    /// Reach 23 from 1.
    struct Numbers;
    impl Domain for Numbers {
        type State = u32;
        type Move = u32;
        fn start(&self) -> u32 {
            1
        }
        fn is_goal(&self, number: &u32) -> bool {
            *number == 23
        }
        fn children(&self, number: &u32, mut child: impl FnMut(u32, u32, u32)) {
            (1..=3).for_each(|factor| child(factor, number * factor + 1, 1 + factor / 3));
        }
    }
    let (plain, mut limits) = (|number: &u32| number % 2, Limits::default());
    let batched = InBatches(plain, Arc::default());
    for threads in [1, 3].map(Threads::new) {
        for nodes in 0..=ida_star(&Numbers, &plain, &Limits::default(), &threads).expanded() + 1 {
            limits.nodes = Some(nodes);
            let outcomes = [
                ida_star(&Numbers, &plain, &limits, &threads),
                ida_star(&Numbers, &batched, &limits, &threads),
            ];
            let [ours, theirs] =
                outcomes.map(|it| (it.status, it.expanded(), it.generated(), it.lower_bound, it.moves));
            assert_eq!(ours, theirs, "within {nodes}");
        }
    }
}

/// Always takes a best child, and calls that exact if it is told to.
#[derive(Clone)]
struct Descent {
    name: &'static str,
    claims_exact: bool,
}

impl Algorithm for Descent {
    fn about(&self) -> About {
        let about = About::new(self.name, "").option(Parameter::whole("beam", "", 1..=9).usually(1.0));
        if self.claims_exact { about.exact() } else { about }
    }

    fn run<D: Keyed>(&self, space: &Space<D>, _: &Choices, run: &mut Run) -> Found<D::Move> {
        let (mut node, mut moves) = (space.root(), Vec::new());
        while !node.is_goal {
            let mut children = Vec::new();
            run.expand(space, &node, |child| children.push(child))?;
            node = children.into_iter().min_by_key(|child| child.value()).unwrap();
            moves.extend(node.step);
        }
        Ok(moves)
    }
}

#[test]
fn an_algorithm_is_not_exact_unless_it_says_so_and_then_it_is_refereed() -> Result<()> {
    let mut registry = Registry::default();
    registry.add_algorithm(Descent { name: "modest", claims_exact: false })?;
    registry.add_algorithm(Descent { name: "boastful", claims_exact: true })?;
    let runs = swept(&registry, "flood", 8, "zero+beam=2+modest,zero+greedy")?;
    assert_eq!([&*runs[0].variant, &*runs[1].variant], ["zero+modest+beam=2", "zero+greedy"]);
    assert!(runs.iter().all(|run| run.status == RunStatus::Solved && run.expanded_before_last.is_none()));
    let refuted = swept(&registry, "flood", 8, "zero+boastful");
    assert!(matches!(refuted, Err(Error::Check(fault)) if fault.contains("`zero+boastful` claims")));
    assert!(registry.add_algorithm(Descent { name: "greedy", claims_exact: false }).is_err());
    Ok(())
}

#[test]
fn another_stated_version_is_run_afresh() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let sweep_with = |version| {
        let mut registry = Registry::default();
        registry.define(Definition::new("mine", "", |_: &Tiles, _| Ok(|_: &State| 1u32)).version(version))?;
        let plan = Plan::parse("domain = 'tiles'\nvariants = 'mine'\nsets = [{ size = 2 }]", &registry)?;
        sweep(&plan, &folder, &Settings::default())
    };
    assert_eq!((sweep_with("1")?.added, sweep_with("1")?.added), (20, 0));
    assert_eq!(sweep_with("2")?.added, 20);
    Ok(())
}
