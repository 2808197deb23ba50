//! Holds every heuristic, algorithm and option of the generic lab to a plain search of the whole space.

mod maze;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::Arc;

use super::guides::make;
use super::instance::{Context, PuzzleInstance};
use super::*;
use crate::bits::Cpu;
use crate::search::{Domain, Heuristic, Keyed, Limits, Threads};
use crate::{Registry, pancakes, tiles};

const EXACT_OPTIONS: [&str; 9] =
    ["", "+order", "+table", "+order+table", "+bts", "+bts+order", "+astar", "+astar+batch=5", "+bae"];

fn with_bench<R>(limits: &Limits, threads: usize, work: impl FnOnce(Bench) -> R) -> R {
    work(Bench { limits, threads: &Threads::new(threads), cpu: Cpu::detect(), watcher: &() })
}

fn variant_of<P: Puzzle>(lab: &Lab<P>, text: &str) -> crate::Result<Variant> {
    lab.clone().erased().variant(text)
}

fn instance_of<P: Puzzle>(lab: &Lab<P>, puzzle: P) -> PuzzleInstance<P> {
    Arc::new(Context { text: "".into(), stated: Vec::new(), reverse: lab.reverse, choose_best: None })
        .instance(puzzle)
}

fn heuristic_of<P: Puzzle>(lab: &Lab<P>, name: &str, goal: &P) -> Box<dyn Heuristic<P::State>> {
    let (variant, goal) = (variant_of(lab, name).unwrap(), Arc::new(goal.starting_at(&goal.start())));
    with_bench(&Limits::default(), 2, |bench| make(&variant, &goal, bench)).unwrap().into_part()
}

fn first_instance<P: Puzzle + Clone>(lab: &Lab<P>, text: &str, options: &Options) -> P {
    let mut options = options.clone();
    options.assumes_defaults = true;
    let instance = lab.read(text.into(), &options).unwrap().instances().next().unwrap();
    instance.puzzle().downcast_ref::<P>().unwrap().clone()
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
        let is_consistent = variant_of(lab, name).unwrap().heuristics.iter().all(|it| it.part.is_consistent);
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

#[test]
fn a_variant_has_one_spelling_and_a_name_has_one_meaning() {
    let mut registry = Registry::default();
    registry.add_heuristic("mine", "", |_: &pancakes::Pancakes, _| 0).unwrap();
    registry.add("mine", "", |_| 0).unwrap();
    for (domain, typed, spelling) in [
        ("tiles", " Manhattan + threads=2+TABLE+order", "manhattan+order+table+threads=2"),
        (
            "tiles",
            "MAX(pdb(5 4,2 1), max(zero,conflicts), zero)+weight=2+astar",
            "max(conflicts,pdb(1 2, 4 5),zero)+astar+weight=2",
        ),
        ("pancakes", "best", "gap+order"),
        ("pancakes", "gap-02+beam=3", "gap-2+beam=3"),
        ("flood", "mine+table", "mine+forced+table"),
    ] {
        let lab = registry.lab(domain).unwrap();
        assert_eq!([typed, spelling].map(|text| lab.variant(text).unwrap().spelling), [spelling; 2]);
    }
    let is_doubted = |domain, variant| registry.lab(domain).unwrap().variant(variant).unwrap().is_doubted;
    assert!(is_doubted("pancakes", "mine") && is_doubted("flood", "mine") && !is_doubted("flood", "best"));
    for name in ["zero", "gap", "gap-3", "mine", "best"] {
        let refusal = registry.add_heuristic(name, "", |_: &pancakes::Pancakes, _| 0).unwrap_err();
        assert!(refusal.to_string().contains(&format!("such as `my-{name}`")), "{refusal}");
    }
}
