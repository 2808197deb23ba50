//! An empty folder in which to run `idalab`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub type Row = BTreeMap<String, String>;

/// The columns that depend on the machine, on the threads, or on when the row was made.
const VARYING: [&str; 12] = [
    "seconds",
    "threads",
    "work",
    "cpu_seconds",
    "peak_bytes",
    "seconds_min",
    "seconds_max",
    "root_estimate",
    "rules",
    "node_limit",
    "time_limit",
    "memory_limit",
];

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

/// A file of this package.
pub fn packaged(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of the package's examples, which `cargo test` builds.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_idalab")).with_file_name("examples").join(name)
}

pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column(rows: &[Row], name: &str) -> String {
    Vec::from_iter(rows.iter().map(|row| &*row[name])).join(" ")
}

pub fn wait_until(is_ready: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_ready() {
        assert!(started.elapsed().as_secs() < 120, "it hangs");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a folder here, under `name`.
    pub fn copy(&self, folder: &Path, name: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{name}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.copy(&entry.path(), &name);
            } else {
                self.write(&name, fs::read(entry.path()).unwrap());
            }
        }
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    /// Everything in a sweep's rows that must repeat: all but times and thread counts.
    pub fn results(&self, folder: &str) -> [Vec<Row>; 4] {
        ["runs", "iterations", "frogs", "frog_paths"].map(|file| {
            let name = format!("{folder}/{file}.csv");
            let is_absent = file.starts_with("frog") && !self.path(&name).exists();
            let mut rows = if is_absent { Vec::new() } else { self.rows(&name) };
            rows.iter_mut().for_each(|row| row.retain(|column, _| !VARYING.contains(&column.as_str())));
            rows
        })
    }

    /// Starts a line of `sh`, in which `idalab` is the program under test.
    pub fn shell(&self, line: &str) -> Child {
        let program = Path::new(env!("CARGO_BIN_EXE_idalab"));
        let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(&self.0)
            .env("PATH", path)
            .env("IDALAB_CACHE", self.path("cache"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("SLURM_CPUS_PER_TASK");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.shell(&format!("exec idalab {arguments}"))
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Ran {
        let ran = Ran::of(self.start(arguments));
        assert_eq!(ran.status, Some(status), "idalab {arguments}: {ran:#?}");
        ran
    }

    /// The output of a command that succeeds.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        self.expect(0, arguments).out
    }

    /// Expects exit status 2, no output, and a message with all these words.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let ran = self.expect(2, arguments);
        assert!(
            ran.out.is_empty() && words.iter().all(|word| ran.err.contains(word)),
            "idalab {arguments}: {ran:#?}"
        );
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in:\n{text}");
}

/// The text has these words, whatever the spaces and line breaks are.
#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert_has(&Vec::from_iter(text.split_whitespace()).join(" "), words);
}
