//! Measures the figures of `docs/performance.md`, and fails if one misses its target.
//!
//! `cargo bench --bench targets [-- NAME...]` needs GNU time, two cores and an idle machine.

mod measure;
mod plain_flood;
mod plain_frogs;

use std::fs::{self, File};
use std::io::Write;
use std::process::ExitCode;

use idalab::flood::{Board, solve};
use idalab::search::{Limits, Threads};
use measure::{column, cost_of, median, output_of, race, timed};

/// Each target, and whether it was met.
type Targets = Vec<(&'static str, bool)>;
type Benchmark = fn() -> Targets;

const BENCHMARKS: [(&str, Benchmark); 10] = [
    ("threads", threads),
    ("hard", hard_boards),
    ("weak", weak_heuristic),
    ("avx2", avx2),
    ("frog-paths", frog_paths),
    ("frog-count", frog_count),
    ("million", million_runs),
    ("junk", junk_file),
    ("beam", beam),
    ("sizes", sizes),
];

fn main() -> ExitCode {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let scratch = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&scratch).unwrap();
    let mut exit = ExitCode::SUCCESS;
    for (name, benchmark) in BENCHMARKS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            for (target, is_met) in benchmark() {
                println!("  {}: {target}", if is_met { "met" } else { "MISSED" });
                exit = if is_met { exit } else { ExitCode::FAILURE };
            }
        }
    }
    exit
}

fn generate(options: &str) {
    fs::write("boards", output_of(&format!("generate {options}"))).unwrap();
}

fn second_thread(label: &str, rounds: usize, command: &str) -> (f64, f64) {
    let on = |threads| cost_of(&format!("{command} --threads {threads}"), 0);
    race(&format!("{label}, 1 thread against 2"), rounds, || on(1), || on(2))
}

fn threads() -> Targets {
    let (sweep, _) =
        second_thread("sweep", 5, "sweep --size 8 --boards 80 --variants untouched,distance --out results");
    generate("--size 13 --seed 2");
    let (search, _) =
        second_thread("one `colors` search", 5, "solve boards --variant colors --parallel depth");
    vec![("a sweep gains 1.7", sweep >= 1.7), ("one search gains 1.7", search >= 1.7)]
}

fn hard_boards() -> Targets {
    let gains = ["--size 30 --colors 6", "--size 20 --colors 10"].map(|kind| {
        generate(&format!("{kind} --boards 10"));
        let command = "solve boards --parallel depth --output csv";
        let (gain, _) = second_thread(&format!("`best` on ten boards of {kind}"), 7, command);
        let nodes = |threads| {
            column(&output_of(&format!("{command} --threads {threads}")), "expanded").iter().sum::<f64>()
        };
        let alone = nodes(1);
        for workers in [2, 8, 16] {
            println!(
                "  {workers} workers expand {:+.0}% of {alone} nodes",
                100.0 * (nodes(workers) / alone - 1.0)
            );
        }
        ("a second thread gains 1.5", gain >= 1.5)
    });
    gains.into()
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

fn avx2() -> Targets {
    for kind in ["--size 14 --boards 1000", "--size 24 --boards 100"] {
        generate(kind);
        let solve = |flag| cost_of(&format!("solve boards --threads 1 --output lengths{flag}"), 0);
        race(&format!("`best` on {kind}, portable against AVX2"), 7, || solve(" --portable"), || solve(""));
    }
    Vec::new()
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
    let (second, peak) = second_thread("frog paths", 15, command);
    vec![
        ("5 times faster", gain >= 5.0),
        ("a second thread gains 1.5", second >= 1.5),
        ("under 50 MB", peak < 50.0),
    ]
}

fn frog_count() -> Targets {
    let (gain, peak) = second_thread("frog count", 5, "frogs 12 12 --gaps 2 --count");
    vec![("a second thread gains 1.5", gain >= 1.5), ("under 500 MB", peak < 500.0)]
}

fn million_runs() -> Targets {
    let sweep = |boards| {
        cost_of(
            &format!(
                "sweep --size 3 --colors 4 --boards {boards} --variants untouched,colors,max,best --out results"
            ),
            0,
        )
    };
    let (ratio, peak) = race("1,000,000 runs against 100,000", 3, || sweep(250_000), || sweep(25_000));
    println!("  the page of 100,000 runs has {} bytes", fs::metadata("results/report.html").unwrap().len());
    vec![("at most 12 times as long", ratio <= 12.0), ("under 300 MB", peak < 300.0)]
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

fn beam() -> Targets {
    generate("--size 100 --colors 10");
    let greedy = plain_flood::greedy_length(&Board::random(100, 100, 10, 1, 1).unwrap()) as f64;
    let answer = output_of("solve boards --time-limit 5s --output csv");
    let [length, bound] = ["length", "lower_bound"].map(|name| column(&answer, name)[0]);
    let peak = cost_of("solve boards --time-limit 5s", 3).megabytes;
    println!(
        "100x100c10 in 5 s: {length} moves against {greedy} greedy, lower bound {bound}, peak {peak:.0} MB"
    );
    generate("--size 128 --colors 64");
    let late = cost_of("solve boards --time-limit 2s", 3).seconds - 2.0;
    println!("128x128c64 with a limit of 2 s: ends {late:.2} s late");
    vec![
        ("25% shorter", length <= 0.75 * greedy),
        ("under 1 GB", peak < 1000.0),
        ("within a second", late < 1.0),
    ]
}

/// Grows the board until most take more than a minute.
fn sizes() -> Targets {
    for side in [10, 14, 18, 22, 26, 30].into_iter().chain((34..).step_by(2)) {
        generate(&format!("--size {side} --boards 5"));
        let answers = output_of("solve boards --threads 2 --parallel boards --time-limit 60s --output csv");
        let proved = answers.matches(",optimal,").count();
        println!(
            "{side}x{side}c6: {proved} of 5 proved, median {:.4} s",
            median(column(&answers, "seconds"))
        );
        if proved < 3 {
            break;
        }
    }
    Vec::new()
}
