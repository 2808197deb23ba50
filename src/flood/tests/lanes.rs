//! Lanes against the plain search, row for row.

use super::*;
use crate::flood::heuristics::{Bound, Deadlines, Distance, Floods, Layers, Mask, Number, Untouched};
use crate::lab::Definition;
use crate::search::Status;

/// Uses every method, between any others. It overestimates, and is far from consistent.
struct Medley;

impl Bound for Medley {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let mut least = F::Number::from(u32::MAX);
        for color in 0..floods.palette().min(3) {
            let mut child = floods.clone();
            let legal = child.play(color);
            child.step();
            let after = Distance.value(&mut child.clone()) + Untouched.value(&mut child) + child.finish();
            least = least.min(after.select(legal, least));
        }
        let mut value = least.min(Deadlines.value(&mut floods.clone()) + 1).less(1.into());
        floods.step();
        value.count(floods.advance() & !floods.has_unseen() | !floods.has_border() & floods.unsolved());
        value.max(floods.unseen_colors())
    }
}

/// Some of its values, or of those on the way to them, are too large for a lane.
struct Huge {
    less: u32,
}

impl Bound for Huge {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let is_near = floods.clone().finish().less(1.into());
        let mut large = F::Number::from(0);
        while floods.has_unseen().any() {
            large += F::Number::from(40).select(floods.advance(), 0.into());
        }
        (large + is_near)
            .less(self.less.into())
            .min(Layers.value(floods) + 9 + 300u32.saturating_sub(self.less))
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.define(Definition::new("huge", "", |_: &Board, _| Ok(Huge { less: 0 })).inadmissible()).unwrap();
    registry
        .define(Definition::new("shrunk", "", |_: &Board, _| Ok(Huge { less: 300 })).inadmissible())
        .unwrap();
    registry.define(Definition::new("wild", "", |_: &Board, _| Ok(Medley)).inadmissible()).unwrap();
    registry
}

/// All of an answer that must repeat.
fn rows(Answer { outcome, .. }: &Answer) -> impl PartialEq + std::fmt::Debug + use<> {
    let iterations = Vec::from_iter(
        outcome.iterations.iter().map(|it| (it.bound, it.completed, it.expanded, it.generated)),
    );
    (outcome.status, outcome.moves.clone(), outcome.lower_bound, iterations)
}

/// Returns the plain search's answer, and whether lanes did any work of their own.
fn compare(board: &Board, variant: &Variant, limits: &Limits, threads: &Threads, cpu: Cpu) -> (Answer, bool) {
    let plain =
        solve_with(Method { has_lanes: false, ..Method::USUAL }, board, variant, limits, &Threads::new(1));
    let on_lanes = solve_by(
        Method { small_tree: Some(100), ..Method::USUAL },
        board,
        variant,
        Bench { limits, threads, cpu, watcher: &() },
    )
    .unwrap();
    assert_eq!(rows(&on_lanes), rows(&plain), "{variant} {limits:?} {threads:?} {cpu:?}\n{board:?}");
    let has_used_lanes = on_lanes.record.peak_bytes > plain.record.peak_bytes;
    (plain, has_used_lanes)
}

fn within(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

#[test]
fn every_heuristic_and_option_gives_the_rows_of_the_plain_search() {
    let cases = std::env::var("IDALAB_SEEDS").map_or(300, |count| count.parse().unwrap());
    let (mut random, registry, teams) = (Random::new([30, 0, 0, 0]), registry(), [1, 2, 5].map(Threads::new));
    let names =
        [built_in_names(), ["max(untouched,distance)", "wild", "huge", "shrunk"].map(String::from).into()]
            .concat();
    let options = ["", "+order", "+forced", "+forced+order", "+bts", "+forced+order+bts", "+sleep"];
    let (mut on_lanes, mut solved_on_lanes) = (0, 0);
    for case in 0..cases {
        let colors = [2, 3, 4, 5, 6, 6, 8, 12, 17, 64][random.below(10)];
        let cells = (40 + random.below(60)) * [1, 1, 3][random.below(3)] * 16
            / Ord::max(Ord::min(colors, 20) * Ord::min(colors, 4), 8);
        let rows = [1, 2, 3, cells.isqrt(), cells.isqrt(), cells.isqrt()][random.below(6)];
        let board = Board::random(rows, cells / rows, colors, 30, case).unwrap();
        let board = board.with_origin(random.below(rows), random.below(cells / rows)).unwrap();
        let variant = format!("{}{}", names[random.below(names.len())], options[random.below(options.len())]);
        let (limits, cpu) =
            (within(500 + random.below(40_000) as u64), [Cpu::Portable, Cpu::detect()][random.below(2)]);
        let (plain, has_used_lanes) =
            compare(&board, &registry.variant(&variant).unwrap(), &limits, &teams[random.below(3)], cpu);
        on_lanes += u64::from(has_used_lanes);
        solved_on_lanes += u64::from(has_used_lanes && plain.outcome.status == Status::Solved);
    }
    assert!(on_lanes > cases / 3 && solved_on_lanes > cases / 10, "{on_lanes} {solved_on_lanes}");
}

#[test]
fn threads_share_a_large_pass_and_a_node_limit_stops_it_at_the_same_node() {
    let teams = [1, 2, 7].map(Threads::new);
    for (variant, side, number) in
        [("colors", 11, 1), ("untouched+forced+order", 12, 2), ("zero+forced", 9, 3)]
    {
        let (board, variant) = (Board::random(side, side, 6, 31, number).unwrap(), variant.parse().unwrap());
        let (whole, _) = compare(&board, &variant, &within(150_000), &teams[2], Cpu::detect());
        let (before, all) = (whole.outcome.expanded_before_last(), whole.outcome.expanded());
        assert!(before > 10_000, "{variant}: {before}");
        for (nodes, threads) in [before - 1, before, before + 1, (before + all) / 2, all - 1, all]
            .into_iter()
            .zip(teams.iter().cycle())
        {
            compare(&board, &variant, &within(nodes), threads, Cpu::detect());
        }
    }
}

#[test]
fn lanes_find_the_optimum_of_breadth_first_search() {
    for number in 1..=12 {
        let board = Board::random(6, 7, 6, 32, number).unwrap();
        let optimum = optimum(&board);
        for variant in ["zero", "untouched-minus-one+order", "distance+forced"] {
            let (plain, _) = compare(
                &board,
                &variant.parse().unwrap(),
                &Limits::default(),
                &Threads::new(1),
                Cpu::detect(),
            );
            assert_eq!(length(&plain), optimum);
        }
    }
}

#[test]
fn a_time_limit_and_a_cancel_end_a_pass_that_would_take_years() {
    let (board, variant) = (Board::random(30, 30, 8, 33, 1).unwrap(), "layers".parse().unwrap());
    let timed = Limits { time: Some(std::time::Duration::from_millis(50)), ..Limits::default() };
    assert_eq!(
        solve_with(Method::USUAL, &board, &variant, &timed, &Threads::new(2)).outcome.status,
        Status::TimeLimit
    );
    let limits = Limits::default();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(timed.time.unwrap());
            limits.cancel.store(true, std::sync::atomic::Ordering::Relaxed);
        });
        let stopped = solve_with(Method::USUAL, &board, &variant, &limits, &Threads::new(2));
        assert_eq!(stopped.outcome.status, Status::Cancelled);
    });
}
