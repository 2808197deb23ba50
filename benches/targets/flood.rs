//! The figures of `best`, of the beam for large boards, and of proofs.

use std::{env, fs};

use idalab::flood::Board;

use crate::measure::{
    Cost, Targets, column, cost_and_output_of, cost_of, generate, median, output_of, race, second_thread,
};
use crate::plain_flood;

/// No threshold was chosen with the boards of these seeds in view.
const UNTUNED_SEEDS: [u64; 3] = [3201, 3202, 3203];

/// The value of an environment variable. Without it the benchmark says that it is skipped.
fn setting(name: &str) -> Option<String> {
    let value = env::var(name).ok();
    if value.is_none() {
        println!("SKIPPED: {name} is not set");
    }
    value
}

/// Copies a public set to the file `boards`, and returns the options that read it.
fn public_set(folder: &str, name: &str) -> &'static str {
    fs::write("boards", fs::read(format!("{folder}/{name}.txt")).unwrap()).unwrap();
    if name == "floodtest" { "--format grid --origin center" } else { "--format compact" }
}

fn total(csv: &str, name: &str) -> f64 {
    column(csv, name).iter().sum()
}

pub fn fifty() -> Targets {
    generate("--size 50 --boards 5 --seed 777");
    let (cost, answers) = cost_and_output_of("solve boards --threads 1 --output csv", 0);
    let (lengths, expanded) = (column(&answers, "length"), total(&answers, "expanded"));
    println!("five 50x50c6 boards: {lengths:?} in {:.1?} s", column(&answers, "seconds"));
    println!("  {expanded} expansions, peak {:.0} MB", cost.megabytes);
    generate("--size 50 --seed 777");
    let (writing, checking) =
        (cost_of("solve boards --proof proof", 0), cost_of("verify boards --proof proof", 0));
    let megabytes = fs::metadata("proof").unwrap().len() / 1_000_000;
    println!(
        "  the first one's proof: {megabytes} MB, written in {:.1} s, verified in {:.1} s",
        writing.seconds, checking.seconds
    );
    vec![
        ("the known optima", lengths == [64.0, 57.0, 62.0, 59.0, 61.0]),
        ("at most 3.5 million expansions", expanded <= 3.5e6),
        ("at most 150 MB", cost.megabytes <= 150.0),
    ]
}

pub fn counting() -> Targets {
    generate("--size 36 --boards 8 --seed 777");
    let solve = |options| cost_of(&format!("solve boards --threads 1 {options}"), 0);
    let (ratio, _) =
        race("eight 36x36c6 boards, counting against solving", 3, || solve("--count"), || solve(""));
    vec![("at most 10 times as long", ratio <= 10.0)]
}

pub fn hard_boards() -> Targets {
    let kinds = [("--size 46 --boards 5", 0.9), ("--size 22 --colors 10 --boards 10", 0.85)];
    let targets = kinds.map(|(kind, wanted)| {
        let shares = UNTUNED_SEEDS.map(|seed| {
            generate(&format!("{kind} --seed {seed}"));
            let gains = second_thread(
                &format!("{kind} --seed {seed}"),
                3,
                "solve boards --parallel depth --output csv",
            );
            gains.by_thread / gains.by_process
        });
        (
            "on each seed, 90% of the gain of two processes, or 85% with 10 colours",
            shares.iter().all(|&it| it >= wanted),
        )
    });
    targets.into()
}

pub fn beam() -> Targets {
    let (mut moves, mut peak, mut latest) = (0.0, 0.0f64, 0.0f64);
    for colors in [10, 20] {
        generate(&format!("--size 100 --colors {colors} --boards 2 --seed 777"));
        let (cost, answers) = cost_and_output_of("solve boards --threads 1 --time-limit 5s --output csv", 3);
        let greedy = [1, 2]
            .map(|number| plain_flood::greedy_length(&Board::random(100, 100, colors, 777, number).unwrap()));
        let [lengths, bounds, seconds] =
            ["length", "lower_bound", "seconds"].map(|name| column(&answers, name));
        println!(
            "100x100c{colors} in 5 s each: {lengths:?} moves against {greedy:?} greedy, lower bounds {bounds:?}"
        );
        moves += lengths.iter().sum::<f64>();
        peak = peak.max(cost.megabytes);
        latest = seconds.iter().fold(latest, |latest, seconds| latest.max(seconds - 5.0));
    }
    println!("  {moves} moves in all, peak {peak:.0} MB");
    generate("--size 128 --colors 64");
    let late = cost_of("solve boards --time-limit 2s", 3).seconds - 2.0;
    println!("128x128c64 with a limit of 2 s: ends {late:.2} s late");
    vec![
        ("at most 890 moves", moves <= 890.0),
        ("under 1 GB", peak < 1000.0),
        ("within 0.2 s", latest.max(late) < 0.2),
    ]
}

pub fn proofs() -> Targets {
    let Some(folder) = setting("IDALAB_PUBLIC_BOARDS") else { return Vec::new() };
    let options = public_set(&folder, "b24c6");
    let run = |command| cost_of(&format!("{command} boards --proof proof {options}"), 0);
    let (ratio, _) =
        race("b24c6 on all CPUs, writing proofs against checking them", 3, || run("solve"), || run("verify"));
    println!("  they fill {} MB", fs::metadata("proof").unwrap().len() / 1_000_000);
    vec![("checking takes at most 3 times as long", ratio >= 1.0 / 3.0)]
}

/// The peak and the lateness of a search that fills its memory, on ever more threads.
pub fn memory() -> Targets {
    const MEBIBYTES: f64 = 16.0;
    let mut targets = Vec::new();
    // A time limit leaves such a board to the beams, and a node limit to the search.
    for (kind, limit, seconds) in [
        ("--size 128", "--time-limit 2s", Some(2.0)),
        ("--size 128", "--node-limit 30000", None),
        ("--size 50", "--node-limit 300000", None),
    ] {
        generate(kind);
        let costs: [Cost; 4] = [1, 8, 128, 1024].map(|threads| {
            let cost =
                cost_of(&format!("solve boards --memory {MEBIBYTES}MiB {limit} --threads {threads}"), 3);
            println!(
                "{kind} {limit}, {MEBIBYTES} MiB, {threads} threads: {:.2} s, peak {:.0} MB",
                cost.seconds, cost.megabytes
            );
            cost
        });
        // The last is left out, since the stacks of so many threads alone take more.
        let growth = costs[1].megabytes.max(costs[2].megabytes) - costs[0].megabytes;
        targets.push(("up to 128 threads add under 64 MB, as the manual says", growth < 64.0));
        if let Some(limit) = seconds {
            targets.push(("1,024 threads end within a second", costs[3].seconds < limit + 1.0));
        }
    }
    targets
}

pub fn avx2() -> Targets {
    let cases = [
        ("best", "--size 14 --boards 1000"),
        ("best", "--size 24 --boards 100"),
        ("deadlines+learn", "--size 14 --boards 300"),
    ];
    let targets = cases.map(|(variant, kind)| {
        generate(kind);
        let solve = |flag| {
            cost_of(&format!("solve boards --variant {variant} --threads 1 --output lengths{flag}"), 0)
        };
        let label = format!("`{variant}` on {kind}, portable against AVX2");
        ("AVX2 is no slower", race(&label, 7, || solve(" --portable"), || solve("")).0 >= 1.0)
    });
    targets.into()
}

pub fn sizes() -> Targets {
    grow(6, [10, 14, 18, 22, 26, 30, 36, 42].into_iter().chain((46..).step_by(4)));
    grow(10, [10, 14, 18, 22].into_iter().chain((26..).step_by(2)));
    Vec::new()
}

/// Grows the board until most take more than a minute.
fn grow(colors: usize, sides: impl Iterator<Item = usize>) {
    for side in sides {
        generate(&format!("--size {side} --colors {colors} --boards 5"));
        let answers = output_of("solve boards --threads 2 --parallel boards --time-limit 60s --output csv");
        let (proved, seconds) = (answers.matches(",optimal,").count(), median(column(&answers, "seconds")));
        println!("{side}x{side}c{colors}: {proved} of 5 proved, median {seconds:.4} s");
        if proved < 3 {
            break;
        }
    }
}
