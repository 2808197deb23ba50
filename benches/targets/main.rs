//! Measures the figures of `docs/performance.md`, and fails if one misses its target.
//!
//! `cargo bench --bench targets [-- NAME...]` needs GNU time, two cores and an idle machine.
//! `proofs` reads the sets in the folder `IDALAB_PUBLIC_BOARDS`. Give it as an absolute path.

mod algorithms;
mod flood;
mod lanes;
mod lock_step;
mod measure;
mod plain_flood;
mod plain_frogs;
mod sampling;
mod tiles;

use std::fs::{self, File};
use std::io::Write;
use std::process::ExitCode;

use idalab::flood::{Board, solve};
// The copied algorithms look for `search` at the root of their crate.
use idalab::search::{self, Limits, Threads};
use measure::{Targets, cost_of, generate, output_of, race, second_thread, timed};

type Benchmark = fn() -> Targets;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("plans", built_in_plans),
    ("korf", tiles::korfs_hundred),
    ("pdb-nodes", tiles::pattern_nodes),
    ("algorithms", algorithms::against_hog2),
    ("own-algorithm", algorithms::copies),
    ("threads", threads),
    ("weak", weak_heuristic),
    ("lanes", lanes::large_trees),
    ("small-trees", lanes::small_trees),
    ("own-heuristic", lanes::copy_of_layers),
    ("frog-paths", frog_paths),
    ("frog-count", frog_count),
    ("million", million_runs),
    ("junk", junk_file),
    ("estimates", sampling::estimates),
    ("dry-run", sampling::dry_runs),
    ("fifty", flood::fifty),
    ("count", flood::counting),
    ("hard", flood::hard_boards),
    ("lock-step", lock_step::many_workers),
    ("beam", flood::beam),
    ("proofs", flood::proofs),
    ("memory", flood::memory),
    ("avx2", flood::avx2),
    ("sizes", flood::sizes),
];

fn main() -> ExitCode {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let scratch = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&scratch).unwrap();
    let mut exit = ExitCode::SUCCESS;
    for &(name, benchmark) in BENCHMARKS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            for (target, is_met) in benchmark() {
                println!("  {}: {target}", if is_met { "met" } else { "MISSED" });
                exit = if is_met { exit } else { ExitCode::FAILURE };
            }
        }
    }
    exit
}

fn threads() -> Targets {
    let sweep = second_thread(
        "a sweep",
        5,
        "sweep --size 9 --boards 80 --variants untouched,distance --node-limit 3e6",
    );
    generate("--size 15 --seed 2");
    let search = second_thread("one `max` search", 5, "solve boards --variant max --parallel depth");
    vec![
        ("a sweep gains 1.7", sweep.by_thread >= 1.7),
        ("one search gains 90% of what two processes do", search.by_thread >= 0.9 * search.by_process),
    ]
}

fn weak_heuristic() -> Targets {
    let boards = Vec::from_iter((1..=100).map(|number| Board::random(8, 8, 6, 1, number).unwrap()));
    let (variant, limits, threads) = ("untouched".parse().unwrap(), Limits::default(), Threads::new(1));
    let ours = || {
        boards
            .iter()
            .map(|board| solve(board, &variant, &limits, &threads).unwrap().outcome.expanded())
            .sum::<u64>()
    };
    let (nodes, plain) = (ours(), || boards.iter().map(plain_flood::expansions).sum::<u64>());
    let label = format!("`untouched`, {nodes} nodes, cell arrays against bitsets");
    let (gain, _) =
        race(&label, 7, || timed(|| assert_eq!(plain(), nodes)), || timed(|| assert_eq!(ours(), nodes)));
    vec![("10 times faster", gain >= 10.0)]
}

fn frog_paths() -> Targets {
    let command = "frogs 3 3 --gaps 2 --output csv";
    let mut expected = Vec::new();
    plain_frogs::enumerate(&mut expected).unwrap();
    assert!(output_of(command).as_bytes() == expected, "both write the same file");
    drop(expected);
    let plain = || timed(|| plain_frogs::enumerate(File::create("/dev/null").unwrap()).unwrap());
    let (gain, _) = race("frog paths, plain against 1 thread", 7, plain, || {
        cost_of(&format!("{command} --threads 1"), 0)
    });
    let second = second_thread("frog paths", 15, command);
    vec![
        ("5 times faster", gain >= 5.0),
        ("a second thread gains 1.5", second.by_thread >= 1.5),
        ("under 50 MB", second.megabytes < 50.0),
    ]
}

fn frog_count() -> Targets {
    let second = second_thread("frog count", 3, "frogs 12 12 --gaps 2 --count");
    vec![("a second thread gains 1.5", second.by_thread >= 1.5), ("under 500 MB", second.megabytes < 500.0)]
}

fn million_runs() -> Targets {
    let command =
        |boards| format!("sweep --size 3 --colors 4 --boards {boards} --variants untouched,colors,max,best");
    let sweep = |boards| cost_of(&command(boards), 0);
    let (ratio, peak) = race("1,000,000 runs against 100,000", 3, || sweep(250_000), || sweep(25_000));
    cost_of(&format!("{} --out results", command(25_000)), 0);
    println!("  the page of 100,000 runs has {} bytes", fs::metadata("results/report.html").unwrap().len());
    vec![("at most 12 times as long", ratio <= 12.0), ("under 300 MB", peak < 300.0)]
}

fn built_in_plans() -> Targets {
    let targets = ["flood", "tiles", "pancakes", "frogs"].map(|domain| {
        let cost = cost_of(&format!("sweep --domain {domain}"), 0);
        println!("the built-in plan of {domain}: {:.1} s, peak {:.0} MB", cost.seconds, cost.megabytes);
        ("under 20 s", cost.seconds < 20.0)
    });
    targets.into()
}

fn junk_file() -> Targets {
    let megabyte =
        Vec::from_iter((0..1_000_000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 24) as u8));
    let mut file = File::create("junk").unwrap();
    (0..1000).for_each(|_| file.write_all(&megabyte).unwrap());
    let cost = cost_of("solve junk", 2);
    fs::remove_file("junk").unwrap();
    println!("1 GB of junk: refused in {:.2} s, peak {:.0} MB", cost.seconds, cost.megabytes);
    vec![("under 2 s", cost.seconds < 2.0), ("under 300 MB", cost.megabytes < 300.0)]
}
