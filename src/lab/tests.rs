//! Holds every heuristic, algorithm and option of the generic lab to a plain search of the whole space.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::fmt;
use std::sync::Arc;

use super::guides::make;
use super::instance::{Context, PuzzleInstance};
use super::*;
use crate::bits::Cpu;
use crate::search::{Domain, Heuristic, Keyed, Limits, Threads};
use crate::{Error, Registry, pancakes, tiles};

const EXACT_OPTIONS: [&str; 9] =
    ["", "+order", "+table", "+order+table", "+bts", "+bts+order", "+astar", "+astar+batch=5", "+bae"];

fn with_bench<R>(limits: &Limits, threads: usize, work: impl FnOnce(Bench) -> R) -> R {
    work(Bench { limits, threads: &Threads::new(threads), cpu: Cpu::detect(), watcher: &() })
}

fn variant_of<P: Puzzle>(lab: &Lab<P>, text: &str) -> crate::Result<Variant> {
    lab.clone().erased().variant(text)
}

fn instance_of<P: Puzzle>(lab: &Lab<P>, puzzle: P) -> PuzzleInstance<P> {
    Context { text: "".into(), reverse: lab.reverse }.instance(puzzle)
}

fn heuristic_of<P: Puzzle>(lab: &Lab<P>, name: &str, goal: &P) -> Box<dyn Heuristic<P::State>> {
    let (variant, goal) = (variant_of(lab, name).unwrap(), Arc::new(goal.starting_at(&goal.start())));
    with_bench(&Limits::default(), 2, |bench| make(variant.recipe(), &goal, bench)).unwrap().into_part()
}

fn first_instance<P: Puzzle>(lab: &Lab<P>, text: &str, options: &Options) -> P {
    let instance = lab.read(text.into(), options).unwrap().instances().next().unwrap();
    Arc::into_inner((instance as Box<dyn std::any::Any>).downcast::<PuzzleInstance<P>>().ok().unwrap().puzzle)
        .unwrap()
}

/// Every position and its distance, nearest first, by Dijkstra's search from the goal. Each move can be undone.
fn whole_space<P: Puzzle>(goal: &P) -> Vec<(P::State, u32)> {
    let (mut states, mut queue) = (vec![goal.start()], BinaryHeap::from([Reverse((0, 0))]));
    let (mut positions, mut seen) = (Vec::new(), std::collections::HashSet::new());
    while let Some(Reverse((distance, place))) = queue.pop() {
        let state = states[place].clone();
        if seen.insert(goal.key(&state)) {
            goal.children(&state, |_, child, cost| {
                queue.push(Reverse((distance + cost, states.len())));
                states.push(child);
            });
            positions.push((state, distance));
        }
    }
    positions
}

/// Runs a variant in every way that its claims can be checked against a known optimum.
fn check_searches<P: Puzzle>(
    lab: &Lab<P>,
    heuristic: &str,
    puzzle: P,
    optimum: Option<u32>,
    random: &mut Random,
) {
    let instance = instance_of(lab, puzzle);
    let mut run = |options: &str, limits: &Limits| {
        let variant = variant_of(lab, &format!("{heuristic}{options}")).unwrap();
        let record =
            with_bench(limits, [1, 2, 8][random.below(3)], |bench| instance.run(&variant, bench)).unwrap();
        let context = format!("{} on {}: {record:?}", variant.spelling, instance.puzzle);
        assert!(optimum.is_none_or(|optimum| record.lower_bound.unwrap() <= optimum), "{context}");
        assert!(record.status != RunStatus::Optimal || record.cost() == optimum, "{context}");
        assert!(record.status != RunStatus::Unsolvable || optimum.is_none(), "{context}");
        (record, context)
    };
    let has_way_back = lab.reverse.is_some() && !heuristic.contains("pdb");
    assert_eq!(variant_of(lab, &format!("{heuristic}+bae")).is_ok(), has_way_back);
    for options in EXACT_OPTIONS.into_iter().filter(|&options| options != "+bae" || has_way_back) {
        let (record, context) = run(options, &Limits::default());
        assert_eq!(
            record.status,
            if optimum.is_some() { RunStatus::Optimal } else { RunStatus::Unsolvable },
            "{context}"
        );
        let (stopped, context) = run(options, &Limits { nodes: Some(3), memory: 2000, ..Limits::default() });
        assert!(stopped.status != RunStatus::NodeLimit || stopped.expanded == Some(3), "{context}");
    }
    for options in ["+weight=1.5", "+table+weight=1.5", "+astar+weight=1.5", "+astar+weight=1.5+batch=3"] {
        let (record, context) = run(options, &Limits::default());
        assert_eq!(record.cost().is_some(), optimum.is_some(), "{context}");
        assert!(
            record.cost().zip(optimum).is_none_or(|(cost, optimum)| 2 * cost <= 3 * optimum),
            "{context}"
        );
    }
    for options in ["+beam=1", "+beam=30", "+greedy", "+greedy+batch=4"] {
        assert_eq!(run(options, &Limits::default()).0.expanded_before_last, None);
    }
}

/// Checks admissibility and updating on every position, and the searches on a sample of the nearer ones.
fn check_domain<P: Puzzle>(lab: &Lab<P>, goal: &P, heuristics: &[(&str, u32)]) -> usize {
    let (space, mut random) = (whole_space(goal), Random::new([1, 0, 0, 0]));
    for &(name, deepest) in heuristics {
        let heuristic = heuristic_of(lab, name, goal);
        let is_consistent =
            variant_of(lab, name).unwrap().recipe().heuristics.iter().all(|it| it.part.is_consistent);
        for (state, distance) in &space {
            let estimate = heuristic.estimate(state);
            assert!(estimate <= *distance, "{name} on {}", goal.starting_at(state));
            goal.children(state, |_, child, cost| {
                assert!(!is_consistent || estimate.abs_diff(heuristic.estimate(&child)) <= cost, "{name}");
                assert_eq!(
                    heuristic.estimate_after(state, estimate, &child),
                    heuristic.estimate(&child),
                    "{name}"
                );
            });
        }
        let near = space.partition_point(|&(_, distance)| distance <= deepest);
        for place in [0, 1].into_iter().chain(Vec::from_iter((0..10).map(|_| random.below(near)))) {
            let (state, distance) = &space[place];
            check_searches(lab, name, goal.starting_at(state), Some(*distance), &mut random);
        }
    }
    space.len()
}

#[test]
fn tiles_agree_with_breadth_first_search_over_the_whole_8_puzzle() {
    let lab = tiles::lab_with_cache(None);
    let goal = first_instance(&lab, "0 1 2 3 4 5 6 7 8", &Options::default());
    let heuristics = [
        ("zero", 12),
        ("misplaced", 17),
        ("manhattan", 31),
        ("conflicts", 31),
        ("pdb(1 2 3, 4 5 6 7 8)", 31),
        ("pdb(1 2 5, 3 4 6 7, mirror)", 31),
        ("pdb(1 2, 3, 4 5, 6, 7 8, mirror)", 25),
        ("max(misplaced,pdb(8 1))", 17),
    ];
    assert_eq!(check_domain(&lab, &goal, &heuristics), 181_440);
}

/// A puzzle of tiles that starts at a random goal.
fn random_goal(lab: &Lab<tiles::Tiles>, (rows, cols): (usize, usize), random: &mut Random) -> tiles::Tiles {
    let mut goal = Vec::from_iter((0..rows * cols).map(|tile| tile.to_string()));
    random.shuffle(&mut goal);
    let text = format!("{rows}x{cols}: {}", goal.join(" "));
    first_instance(lab, &format!("{text}\n{text}"), &Options::default().with("goal", "next"))
}

#[test]
fn random_goals_agree_on_square_and_oblong_boards() {
    let (lab, mut random) = (tiles::lab_with_cache(None), Random::new([4, 0, 0, 0]));
    let small = [("zero", 12), ("misplaced", 15), ("manhattan", 25), ("conflicts", 25), ("pdb(1 3, 2)", 15)];
    let large = [("misplaced", 15), ("manhattan", 25), ("conflicts", 25), ("pdb(1 2 5, 3 4 6 7)", 30)];
    let mirrored = [&large[1..], &[("pdb(1 2 5, 3 4 6 7, mirror)", 30)]].concat();
    for (size, goals, heuristics, positions) in [
        ((2, 2), 6, &small[..], 12),
        ((2, 3), 4, &small, 360),
        ((3, 2), 4, &small, 360),
        ((2, 4), 1, &large, 20_160),
        ((4, 2), 1, &large, 20_160),
        ((3, 3), 3, &mirrored, 181_440),
    ] {
        for _ in 0..goals {
            assert_eq!(check_domain(&lab, &random_goal(&lab, size, &mut random), heuristics), positions);
        }
    }
}

#[test]
fn tiles_of_unequal_costs_agree_with_dijkstra() {
    let lab = tiles::lab_with_cache(None);
    for (cost, unit) in [("heavy", 4), ("fraction", 900_000)] {
        let heuristics = [
            ("zero", 9 * unit),
            ("misplaced", 12 * unit),
            ("manhattan", 18 * unit),
            ("conflicts", 20 * unit),
        ];
        for text in ["2x4: 0 1 2 3 4 5 6 7", "3x2: 0 1 2 3 4 5"] {
            check_domain(
                &lab,
                &first_instance(&lab, text, &Options::default().with("cost", cost)),
                &heuristics,
            );
        }
    }
}

#[test]
fn a_database_of_every_tile_is_the_true_distance() {
    let lab = tiles::lab_with_cache(None);
    let goal = first_instance(&lab, "2x4: 0 1 2 3 4 5 6 7", &Options::default());
    let heuristic = heuristic_of(&lab, "pdb(1 2 3 4 5 6 7)", &goal);
    assert!(whole_space(&goal).iter().all(|(state, distance)| heuristic.estimate(state) == *distance));
}

#[test]
fn groups_of_one_tile_give_the_manhattan_distance_in_both_kinds_of_lookup() {
    let (lab, mut random) = (tiles::lab_with_cache(None), Random::new([5, 0, 0, 0]));
    for _ in 0..3 {
        let goal = random_goal(&lab, (3, 3), &mut random);
        // Over four groups are looked up by rank.
        let [digits, ranked, manhattan] =
            ["pdb(1, 2, 3, 4)", "pdb(1, 2, 3, 4, 5, 6, 7, 8, mirror)", "manhattan"]
                .map(|name| heuristic_of(&lab, name, &goal));
        for (state, _) in whole_space(&goal).iter().step_by(50) {
            let steps = |cell| goal.distance(cell, goal.home(state.tile(cell))) as u32;
            let of_four: u32 = (0..9).filter(|&cell| (1..=4).contains(&state.tile(cell))).map(steps).sum();
            assert_eq!(
                (digits.estimate(state), ranked.estimate(state)),
                (of_four, manhattan.estimate(state))
            );
        }
    }
}

#[test]
fn the_named_databases_find_the_optimum_wherever_the_goal_has_its_blank() {
    let (lab, mut random) = (tiles::lab_with_cache(None), Random::new([2, 0, 0, 0]));
    // Two corners, a cell on each diagonal, and one on neither.
    for blank in [0, 15, 5, 9, 7] {
        let drawn = std::iter::repeat_with(|| random_goal(&lab, (4, 4), &mut random));
        let goal = drawn.into_iter().find(|goal| goal.home(0) == blank).unwrap();
        for _ in 0..10 {
            let mut state = goal.start();
            for _ in 0..40 {
                let mut children = Vec::new();
                goal.children(&state, |_, child, _| children.push(child));
                state = children[random.below(children.len())];
            }
            let instance = instance_of(&lab, goal.starting_at(&state));
            let cost = |name| {
                with_bench(&Limits::default(), 2, |bench| {
                    instance.run(&variant_of(&lab, name).unwrap(), bench)
                })
                .unwrap()
                .cost()
            };
            assert_eq!(cost("pdb555"), cost("conflicts"), "{}", instance.puzzle);
        }
    }
}

#[test]
fn pancakes_agree_with_breadth_first_search_over_all_stacks_of_seven() {
    let lab = pancakes::lab();
    let goal = first_instance(&lab, "1 2 3 4 5 6 7", &Options::default());
    assert_eq!(check_domain(&lab, &goal, &[("zero", 5), ("gap", 8), ("gap-1", 8), ("gap-2", 8)]), 5040);
}

/// A random directed graph with unequal costs. Node 0 is the goal.
#[derive(Clone)]
struct Maze {
    /// From each node, its targets and their costs.
    edges: Vec<Vec<(usize, u32)>>,
    /// Anything up to the true distance, so far from consistent.
    estimates: Vec<u32>,
    start: usize,
}

impl Maze {
    const NODES: usize = 9;

    fn random(random: &mut Random) -> Self {
        let mut edges_from = |_| {
            (0..random.below(4)).map(|_| (random.below(Self::NODES), 2 + random.below(6) as u32)).collect()
        };
        let edges = (0..Self::NODES).map(&mut edges_from).collect();
        let mut this = Self { edges, estimates: Vec::new(), start: Self::NODES - 1 };
        this.estimates = (0..Self::NODES)
            .map(|node| random.below(1 + this.dijkstra(node).unwrap_or(50) as usize) as u32)
            .collect();
        this
    }

    fn dijkstra(&self, from: usize) -> Option<u32> {
        let (mut queue, mut costs) = (BinaryHeap::from([Reverse((0, from))]), HashMap::new());
        while let Some(Reverse((cost, node))) = queue.pop() {
            if *costs.entry(node).or_insert(cost) == cost {
                queue.extend(self.edges[node].iter().map(|&(target, step)| Reverse((cost + step, target))));
            }
        }
        costs.get(&0).copied()
    }
}

impl Domain for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == 0
    }

    fn children(&self, node: &usize, mut child: impl FnMut(usize, usize, u32)) {
        self.edges[*node].iter().enumerate().for_each(|(edge, &(target, cost))| child(edge, target, cost));
    }

    fn cost_ceiling(&self) -> u32 {
        self.dijkstra(self.start).unwrap_or(0) + 8
    }
}

impl Keyed for Maze {
    type Key = usize;

    fn key(&self, node: &usize) -> usize {
        *node
    }
}

impl Puzzle for Maze {
    fn size(&self) -> String {
        Self::NODES.to_string()
    }

    fn starting_at(&self, &start: &usize) -> Self {
        Self { start, ..self.clone() }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.edges, self.estimates)
    }
}

fn maze_lab() -> Lab<Maze> {
    Lab::<Maze>::new("maze", "").generator("9", |_, _, random| Ok(Maze::random(random))).heuristic(
        "erratic",
        "",
        |maze, &node| maze.estimates[node],
    )
}

#[test]
fn unequal_costs_and_an_inconsistent_heuristic_agree_with_dijkstra() {
    let (lab, mut random, mut solvable) = (maze_lab().admissible(), Random::new([3, 0, 0, 0]), 0);
    for _ in 0..400 {
        let maze = Maze::random(&mut random);
        let optimum = maze.dijkstra(maze.start);
        // Without a solution, a weighted search goes round every cycle up to its ceiling.
        if optimum.is_some() || maze.estimates[maze.start] < 8 {
            solvable += u32::from(optimum.is_some());
            check_searches(&lab, "erratic", maze, optimum, &mut random);
        }
    }
    assert!(solvable > 100);
}

#[test]
fn a_star_expands_a_position_again_when_it_finds_a_cheaper_way_to_it() {
    // From 3, the cheap way to 1 leads through 2, whose estimate puts it off until 1 has been expanded.
    let edges = vec![vec![], vec![(0, 10)], vec![(1, 1)], vec![(1, 5), (2, 1)]];
    let instance = instance_of(&maze_lab(), Maze { edges, estimates: vec![0, 0, 11, 0], start: 3 });
    let record = with_bench(&Limits::default(), 1, |bench| {
        instance.run(&variant_of(&maze_lab(), "erratic+astar").unwrap(), bench)
    })
    .unwrap();
    assert_eq!((record.cost(), record.expanded, record.expanded_before_last), (Some(12), Some(4), Some(2)));
    assert_eq!(record.counters, [("reopened", 1)]);
}

#[test]
fn an_optimum_of_an_unproved_heuristic_is_checked_unless_a_limit_prevents_it() {
    let edges = vec![vec![], vec![(0, 1)], vec![(1, 1), (0, 5)]];
    let instance = instance_of(&maze_lab(), Maze { edges, estimates: vec![0, 9, 5], start: 2 });
    let checked = |limits: &Limits| {
        let variant = variant_of(&maze_lab(), "erratic").unwrap();
        with_bench(limits, 1, |bench| {
            let mut record = instance.run(&variant, bench).unwrap();
            assert_eq!((record.status, record.cost()), (RunStatus::Optimal, Some(5)));
            confirm(&mut record, &instance, &variant, bench).map(|()| record)
        })
    };
    assert!(matches!(checked(&Limits::default()), Err(Error::Check(fault)) if fault.contains("a cost of 2")));
    let unconfirmed = checked(&Limits { nodes: Some(1), ..Limits::default() }).unwrap();
    assert_eq!((unconfirmed.status, unconfirmed.lower_bound), (RunStatus::Solved, Some(2)));
    assert!(unconfirmed.note.unwrap().contains("node_limit"));
}

#[test]
fn a_variant_has_one_spelling_and_a_registered_heuristic_shadows_a_built_in_one() {
    let mut registry = Registry::default();
    registry.add_heuristic("gap", "", |_: &pancakes::Pancakes, _| 0).unwrap();
    registry.add("layers", "", |_| 0).unwrap();
    for (domain, typed, spelling) in [
        ("tiles", " Manhattan + threads=2+TABLE+order", "manhattan+order+table+threads=2"),
        (
            "tiles",
            "MAX(pdb(5 4,2 1), max(zero,conflicts), zero)+weight=2+astar",
            "max(conflicts,pdb(1 2, 4 5),zero)+astar+weight=2",
        ),
        ("pancakes", "gap", "gap"),
        ("pancakes", "best", "builtin.gap+order"),
        ("pancakes", "builtin.gap-02+beam=3", "gap-2+beam=3"),
        ("flood", "builtin.layers+table", "builtin.layers+forced+table"),
    ] {
        let lab = registry.lab(domain).unwrap();
        assert_eq!([typed, spelling].map(|text| lab.variant(text).unwrap().spelling), [spelling; 2]);
    }
    let is_doubted =
        |domain, variant| registry.lab(domain).unwrap().variant(variant).unwrap().referee.is_some();
    assert!(is_doubted("pancakes", "gap") && is_doubted("flood", "layers") && !is_doubted("flood", "best"));
    assert!(registry.add("layers", "", |_| 0).is_err());
}
