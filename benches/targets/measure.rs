//! Times work by turns, so that a noisy machine slows every side alike.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_idalab");

/// Each target, and whether it was met.
pub type Targets = Vec<(&'static str, bool)>;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

pub fn timed(work: impl FnOnce()) -> Cost {
    let started = Instant::now();
    work();
    Cost { seconds: started.elapsed().as_secs_f64(), megabytes: 0.0 }
}

/// Runs `idalab` under GNU time with its output discarded, and expects this exit status.
pub fn cost_of(arguments: &str, status: i32) -> Cost {
    cost_with(arguments, status, Stdio::null())
}

/// [`cost_of`], and the output.
pub fn cost_and_output_of(arguments: &str, status: i32) -> (Cost, String) {
    let cost = cost_with(arguments, status, fs::File::create("output").unwrap().into());
    (cost, fs::read_to_string("output").unwrap())
}

/// [`cost_of`] for any build and any destination of the output.
fn cost_with(arguments: &str, status: i32, output: Stdio) -> Cost {
    // Each sweep starts afresh: in `results` if its files are wanted, or else in a folder of its own.
    let _ = fs::remove_dir_all("results");
    let folder = tempfile::tempdir_in(".").unwrap();
    let peak = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new("time");
    command
        .args(["--quiet", "--format=%M", "--output"])
        .arg(peak.path())
        .arg(PROGRAM)
        .args(arguments.split_whitespace());
    if arguments.starts_with("sweep") && !arguments.contains("--out ") {
        command.arg("--out").arg(folder.path());
    }
    command.env("IDALAB_CACHE", "cache").stdout(output).stderr(Stdio::null());
    let cost = timed(|| {
        assert_eq!(command.status().expect("GNU time is installed").code(), Some(status), "{arguments}")
    });
    let kibibytes: f64 = fs::read_to_string(peak).unwrap().trim().parse().unwrap();
    Cost { megabytes: kibibytes * 1024.0 / 1e6, ..cost }
}

/// Writes random boards to the file `boards`.
pub fn generate(options: &str) {
    fs::write("boards", output_of(&format!("generate {options}"))).unwrap();
}

pub fn output_of(arguments: &str) -> String {
    String::from_utf8(Command::new(PROGRAM).args(arguments.split_whitespace()).output().unwrap().stdout)
        .unwrap()
}

/// One column of CSV whose fields hold no commas.
pub fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut rows = csv.lines().map(|line| line.split(','));
    let index = rows.next().unwrap().position(|title| title == name).unwrap();
    rows.map(|mut row| row.nth(index).unwrap().parse().unwrap()).collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}

/// Runs `slow` and `fast` by turns, and prints their costs. Returns the median ratio of their
/// times, and the highest peak in megabytes.
pub fn race(label: &str, rounds: usize, slow: impl Fn() -> Cost, fast: impl Fn() -> Cost) -> (f64, f64) {
    let pairs = Vec::from_iter((0..rounds).map(|_| [slow(), fast()]));
    let [slow, fast] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side].seconds).collect()));
    let ratio = median(pairs.iter().map(|[slow, fast]| slow.seconds / fast.seconds).collect());
    let peak = pairs.as_flattened().iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    println!("{label}: {slow:.3} s against {fast:.3} s, ratio {ratio:.2}, peak {peak:.0} MB");
    (ratio, peak)
}

/// What a second thread gains, beside a second process: the most that this machine has to give.
pub struct Gains {
    pub by_thread: f64,
    pub by_process: f64,
    pub megabytes: f64,
}

pub fn second_thread(label: &str, rounds: usize, command: &str) -> Gains {
    let on = |threads| cost_of(&format!("{command} --threads {threads}"), 0);
    let two_processes = || {
        std::thread::scope(|scope| {
            scope.spawn(|| on(1));
            on(1);
        })
    };
    let (mut alone, mut by_thread, mut by_process, mut megabytes) =
        (Vec::new(), Vec::new(), Vec::new(), 0.0f64);
    for _ in 0..rounds {
        let (one, two) = (on(1), on(2));
        alone.push(one.seconds);
        by_thread.push(one.seconds / two.seconds);
        by_process.push(2.0 * one.seconds / timed(two_processes).seconds);
        megabytes = megabytes.max(two.megabytes);
    }
    let [alone, by_thread, by_process] = [alone, by_thread, by_process].map(median);
    println!("{label}: {alone:.3} s on one thread, peak {megabytes:.0} MB on two");
    println!("  two threads gain {by_thread:.2}, and two processes {by_process:.2}");
    Gains { by_thread, by_process, megabytes }
}
