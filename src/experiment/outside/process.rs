//! Runs a program under limits, and keeps what matters of its output.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::family::Family;
use crate::Result;
use crate::error::AtPath;
use crate::search::{Clock, Limits, Status};

pub(super) const MOST_OUTPUT: u64 = 64 << 20;
const LONGEST_LINE: u64 = 1 << 20;
const KEPT_BYTES: usize = 4096;
const KEYS: [&str; 3] = ["moves", "expanded", "generated"];
/// Limits are checked soon at first, and then ever less often, up to this period.
const LONGEST_PAUSE: Duration = Duration::from_millis(20);
/// How long to wait for the last output once the program and all that it started have ended.
const OUTPUT_GRACE: Duration = Duration::from_secs(1);

pub(super) enum Ending {
    Exited(ExitStatus),
    Late,
    TooLarge,
    Flooded,
    Cancelled,
}

pub(super) struct Finished {
    pub ending: Ending,
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// The end of both its streams.
    pub last_output: String,
    answers: HashMap<&'static str, String>,
}

impl Finished {
    /// The rest of the last line of standard output that started with this key and a colon.
    pub fn said(&self, key: &str) -> Option<&str> {
        self.answers.get(key).map(String::as_str)
    }
}

#[derive(Default)]
struct Output {
    bytes: u64,
    end: VecDeque<u8>,
    answers: HashMap<&'static str, String>,
}

impl Output {
    fn add(&mut self, line: &[u8], has_answers: bool) {
        self.bytes += line.len() as u64;
        self.end.extend(&line[line.len().saturating_sub(KEPT_BYTES)..]);
        self.end.drain(..self.end.len().saturating_sub(KEPT_BYTES));
        if has_answers
            && let Some((key, value)) = String::from_utf8_lossy(line).split_once(':')
            && let Some(key) = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))
        {
            self.answers.insert(key, value.trim().into());
        }
    }
}

/// Reads a stream to its end on a thread of its own, which drops `open` when it is done.
fn listen(
    stream: impl Read + Send + 'static,
    has_answers: bool,
    output: Arc<Mutex<Output>>,
    open: Sender<()>,
) -> io::Result<()> {
    let read = move || {
        let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
        while stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
            output.lock().expect("no listener panicked").add(&line, has_answers);
            line.clear();
        }
        drop(open);
    };
    std::thread::Builder::new().spawn(read).map(drop)
}

/// Ends a program and all that it started, however its run is left.
struct Running {
    child: Child,
    family: Family,
    /// From then on, its number may be another process's.
    is_reaped: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.family.end();
            let _ = self.child.wait();
        }
    }
}

/// Runs `words` in `folder`, with the file `input` as standard input.
pub(super) fn run(words: &[String], folder: &Path, input: &Path, limits: &Limits) -> Result<Finished> {
    // The standard library leaves open whether a relative program is found before or after the change of folder.
    let program = if words[0].contains(std::path::is_separator) {
        folder.join(&words[0])
    } else {
        words[0].clone().into()
    };
    let mut command = Command::new(&program);
    command
        .args(&words[1..])
        .current_dir(folder)
        .stdin(File::open(input).at(input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let clock = Clock::start(limits);
    let (child, family) = Family::start(&mut command, input).at(&program)?;
    let mut running = Running { child, family, is_reaped: false };

    let (output, (open, streams)) = (Arc::<Mutex<Output>>::default(), channel());
    if let (Some(out), Some(err)) = (running.child.stdout.take(), running.child.stderr.take()) {
        listen(out, true, output.clone(), open.clone())
            .and_then(|()| listen(err, false, output.clone(), open))
            .at(&program)?;
    }
    let has_flooded = || output.lock().expect("no listener panicked").bytes > MOST_OUTPUT;
    let ending = loop {
        let pause = (clock.elapsed() / 4).clamp(Duration::from_millis(1), LONGEST_PAUSE);
        // The streams close when the program ends, which times it closely.
        if streams.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
            std::thread::sleep(pause / 20);
        }
        match clock.stop() {
            Some(Status::Cancelled) => break Some(Ending::Cancelled),
            Some(_) => break Some(Ending::Late),
            None if has_flooded() => break Some(Ending::Flooded),
            None if running.family.has_ended(&mut running.child) => break None,
            None if running.family.measure() > limits.memory => break Some(Ending::TooLarge),
            None => {}
        }
    };
    let (seconds, peak_bytes) = (clock.elapsed().as_secs_f64(), running.family.peak_bytes());
    let (status, cpu_seconds) = running.family.finish(&mut running.child).at(&program)?;
    running.is_reaped = true;
    let ending = ending.unwrap_or(Ending::Exited(status));
    drop(running);
    let _ = streams.recv_timeout(OUTPUT_GRACE);

    let Output { mut end, answers, .. } = std::mem::take(&mut *output.lock().expect("no listener panicked"));
    let last_output = String::from_utf8_lossy(end.make_contiguous()).into();
    Ok(Finished { ending, seconds, cpu_seconds, peak_bytes, last_output, answers })
}
