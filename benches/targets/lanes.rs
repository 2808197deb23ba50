//! IDA* on lanes, beside the search that takes one position at a time.

use idalab::Registry;
use idalab::flood::heuristics::{Bound, Floods, Mask, Number};
use idalab::flood::{Answer, Board, Variant, solve, solve_without_lanes};
use idalab::search::{Limits, Threads};

use crate::measure::{Targets, race, timed};

/// None of them served for tuning.
const SEEDS: [u64; 3] = [3001, 3002, 3003];
/// Hard boards vary a hundredfold, and the plain search would take minutes on some.
const NODES_PER_BOARD: u64 = 1_000_000;

type Solve = fn(&Board, &Variant, &Limits, &Threads) -> idalab::Result<Answer>;

#[derive(Clone, Copy)]
struct Workload {
    variant: &'static str,
    side: usize,
    colors: usize,
    boards: u64,
}

const fn eight(variant: &'static str, side: usize, colors: usize) -> Workload {
    Workload { variant, side, colors, boards: 8 }
}

const BARE: [Workload; 6] = [
    eight("layers", 16, 6),
    eight("layers", 12, 10),
    eight("deadlines", 16, 6),
    eight("distance", 10, 6),
    eight("colors", 11, 6),
    eight("untouched", 11, 6),
];

/// The built-in `layers` again, in another crate.
struct CopyOfLayers;

impl Bound for CopyOfLayers {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let mut moves = floods.colors_left();
        while floods.has_unseen().any() {
            moves.count(floods.advance());
        }
        moves
    }
}

impl Workload {
    /// The median ratio of the time of `slow` to that of `fast`, which must give the same rows.
    fn ratio(self, seed: u64, rounds: usize, slow: (Solve, &str), fast: (Solve, &str)) -> f64 {
        let Self { variant, side, colors, boards } = self;
        let mut registry = Registry::default();
        registry.add_lower_bound("copy", "", CopyOfLayers).unwrap();
        let (mut limits, threads) = (Limits::default(), Threads::new(1));
        limits.nodes = Some(NODES_PER_BOARD);
        let label = format!("{variant}, {boards} {side}x{side}c{colors} boards of seed {seed}");
        let boards =
            Vec::from_iter((1..=boards).map(|it| Board::random(side, side, colors, seed, it).unwrap()));
        let first_rows = std::cell::OnceCell::new();
        let cost = |(solve, variant): (Solve, &str)| {
            let (variant, mut rows) = (registry.variant(variant).unwrap(), Vec::new());
            let cost = timed(|| {
                let outcomes =
                    boards.iter().map(|it| solve(it, &variant, &limits, &threads).unwrap().outcome);
                rows.extend(outcomes.map(|it| (it.expanded(), it.generated(), it.moves)));
            });
            assert!(*first_rows.get_or_init(|| rows.clone()) == rows, "{label}: the rows differ");
            cost
        };
        race(&label, rounds, || cost(slow), || cost(fast)).0
    }

    fn gain(self, seed: u64, rounds: usize) -> f64 {
        self.ratio(seed, rounds, (solve_without_lanes, self.variant), (solve, self.variant))
    }
}

fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

pub fn large_trees() -> Targets {
    let gains = SEEDS.map(|seed| BARE.map(|workload| workload.gain(seed, 1)));
    let mean = least(gains.map(|gains| gains.iter().product::<f64>().powf(1.0 / BARE.len() as f64)));
    println!("the least geometric mean is {mean:.1}");
    let pruned = least(SEEDS.map(|seed| eight("layers+forced+order", 17, 6).gain(seed, 1)));
    vec![
        ("10 times as fast in the geometric mean", mean >= 10.0),
        ("each 6 times as fast", least(gains.concat()) >= 6.0),
        ("5 times as fast with `+forced+order`", pruned >= 5.0),
    ]
}

pub fn small_trees() -> Targets {
    let of_variant = |variant| [6, 7, 8, 9].map(|side| Workload { variant, side, colors: 6, boards: 1000 });
    let workloads = ["untouched", "colors", "layers"].map(of_variant).concat();
    vec![("small boards lose at most 5%", least(workloads.iter().map(|it| it.gain(SEEDS[0], 3))) >= 0.95)]
}

pub fn copy_of_layers() -> Targets {
    let ratio = BARE[0].ratio(SEEDS[0], 7, (solve, "copy"), (solve, "layers"));
    vec![("a copy in another crate takes at most 1.2 times as long", ratio <= 1.2)]
}
