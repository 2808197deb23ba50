use std::process::Child;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::sandbox::{Ran, Sandbox, assert_has, signal, wait_until};

pub const PLAN: &str = "variants = ['untouched', 'layers+table', 'best']\n[[sets]]\nsize = [5, 6]\nboards = 6\n[[frogs]]\nleft = [1, 2, 3]\n";
/// Its first run is quick and its second never ends.
const ENDLESS: &str = "sweep --size 14 --boards 1 --variants best,zero --threads 1 --out results";

/// Starts a sweep that never ends, and returns once its only row is stored.
pub fn start_endless_sweep(here: &Sandbox) -> Child {
    let child = here.start(ENDLESS);
    let has_a_row = |runs: String| runs.matches('\n').count() == 2;
    wait_until(|| std::fs::read_to_string(here.path("results/runs.csv")).is_ok_and(has_a_row));
    child
}

fn size(here: &Sandbox, file: &str) -> u64 {
    here.path(file).metadata().map_or(0, |file| file.len())
}

#[test]
fn twenty_kills_lose_and_repeat_nothing() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN.replace("boards = 6", "boards = 350"));
    here.run("sweep plan.toml --out plain");
    let (mut random, mut interrupted) = (ChaCha8Rng::seed_from_u64(1), 0);
    for round in 1..=20 {
        let mut child = here.start("sweep plan.toml --out killed");
        // Most kills come amid the runs, and the others while the folder is made or repaired.
        if round % 4 != 1 {
            wait_until(|| size(&here, "killed/runs.csv") > size(&here, "plain/runs.csv") * round / 24);
        }
        std::thread::sleep(Duration::from_micros(
            random.next_u64() % if round % 4 == 1 { 30_000 } else { 2000 },
        ));
        child.kill().unwrap();
        interrupted += u32::from(child.wait().unwrap().code().is_none());
    }
    assert!(interrupted > 0);
    here.run("sweep plan.toml --out killed");
    assert!(here.results("killed") == here.results("plain"));
}

#[test]
fn any_file_may_be_torn_anywhere() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN);
    here.run("sweep plan.toml --out results");
    let whole = here.results("results");
    for file in ["runs", "iterations", "frogs", "frog_paths"].map(|file| format!("results/{file}.csv")) {
        for tenths in [0, 1, 6, 9] {
            let text = here.read(&file);
            here.write(&file, &text[..text.len() * tenths / 10]);
            here.run("sweep plan.toml --out results");
            assert_eq!(here.results("results"), whole, "{file}");
        }
    }
}

#[test]
fn a_full_disk_is_an_error_and_the_sweep_resumes() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN);
    let ran = Ran::of(here.shell("trap '' XFSZ; ulimit -f 4; exec idalab sweep plan.toml --out full"));
    assert_eq!(ran.status, Some(1), "{ran:?}");
    assert_has(&here.expect(0, "sweep plan.toml --out full").err, "Resuming");
    here.run("sweep plan.toml --out plain");
    assert_eq!(here.results("full"), here.results("plain"));
}

#[test]
fn a_running_sweep_is_locked_can_be_reported_and_stops_on_a_signal() {
    for name in ["INT", "TERM"] {
        let here = Sandbox::new();
        let child = start_endless_sweep(&here);
        let (second, report) = (Ran::of(here.start(ENDLESS)), Ran::of(here.start("report results")));
        signal(&child, name);
        assert_eq!((Ran::of(child).status, second.status), (Some(130), Some(2)));
        assert_has(&second.err, "in use");
        assert_has(&report.out, "unfinished: 1 of its 2 runs");
        assert_has(&here.read("results/report.html"), "unfinished");
        assert_eq!(here.rows("results/runs.csv").len(), 1);
    }
}

#[test]
fn a_plan_that_only_adds_extends_the_folder() {
    let here = Sandbox::new();
    here.run("sweep --size 5 --boards 3 --variants max --out grown");
    let before = here.rows("grown/runs.csv");
    for folder in ["grown", "plain"] {
        here.run(&format!("sweep --size 4,5 --boards 5 --variants colors,max --out {folder}"));
    }
    assert_eq!(here.results("grown"), here.results("plain"));
    assert!(before.iter().all(|row| here.rows("grown/runs.csv").contains(row)), "even the times are kept");
}

#[test]
fn a_changed_sweep_is_refused_with_what_differs() {
    let here = Sandbox::new();
    here.write("boards", "0112\n");
    let sweep = "sweep --input boards --size 4 --variants colors,max --seed 1 --boards 3 --node-limit 99 --out results";
    here.run(sweep);
    let before = here.read("results/runs.csv");
    here.refuses(&sweep.replace("seed 1", "seed 2"), &["seed 2"]);
    here.write("boards", "0221\n");
    here.refuses(sweep, &["set `boards`", "SHA-256"]);
    here.write("boards", "0112\n");
    let manifest = here.read("results/manifest.toml");
    here.write("results/manifest.toml", manifest.replace("search_version = ", "search_version = 9"));
    here.run("report results");
    here.write("results/manifest.toml", manifest.replace("format_version = ", "format_version = 9"));
    here.refuses("report results", &["newer idalab"]);
    assert_eq!(here.read("results/runs.csv"), before);
}

#[test]
fn missing_or_sorted_iterations_are_refused_and_cost_no_run() {
    let here = Sandbox::new();
    let sweep = "sweep --size 5 --boards 3 --variants zero,colors --out results";
    here.run(sweep);
    let kept = || ["runs.csv", "manifest.toml"].map(|file| here.read(&format!("results/{file}")));
    let (before, iterations) = (kept(), here.read("results/iterations.csv"));
    let mut lines = Vec::from_iter(iterations.split_inclusive('\n'));
    lines[1..].sort_by_key(|line| line.split(',').nth(3));
    here.write("results/iterations.csv", lines.concat());
    here.refuses(sweep, &["iterations.csv: line"]);
    std::fs::remove_file(here.path("results/iterations.csv")).unwrap();
    here.refuses(&sweep.replace("boards 3", "boards 4"), &["iterations.csv is missing"]);
    assert_eq!(kept(), before);
}
