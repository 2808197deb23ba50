//! A program and all that it starts, found through `/proc`.
//!
//! They share a process group, and inherit a variable that names this run. Either one identifies a
//! member, so a child that starts a session of its own, or clears its environment, is still found.

use std::collections::HashMap;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

const MARK: &str = "IDALAB_INSTANCE";
/// Reading all of `/proc` takes a while, which would slow the program that is being timed.
const MEASURING_PERIOD: Duration = Duration::from_millis(20);
/// A member may start another while it is being ended.
const MOST_ROUNDS_OF_ENDING: usize = 20;

/// The fields of `/proc/PID/stat` that matter here. `proc_pid_stat(5)` numbers them.
struct Stat {
    is_zombie: bool,
    group: u64,
    /// Its own, and those of the children that it has waited for.
    cpu_ticks: u64,
    start_tick: u64,
    resident_pages: u64,
}

impl Stat {
    fn of(pid: Pid) -> Option<Self> {
        let text = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        let text = String::from_utf8_lossy(&text);
        // Field 2 is the program's name in brackets, which may hold anything.
        let fields = Vec::from_iter(text.rsplit_once(')')?.1.split_whitespace());
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_zombie: *fields.first()? == "Z",
            group: field(5)?,
            cpu_ticks: (14..=17).filter_map(field).sum(),
            start_tick: field(22)?,
            resident_pages: field(24)?,
        })
    }
}

pub(super) struct Family {
    /// It is not waited for until the family has ended, so its number cannot pass to another process.
    leader: Pid,
    start_tick: u64,
    /// The variable as `/proc/PID/environ` has it.
    mark: Vec<u8>,
    is_marked: HashMap<(Pid, u64), bool>,
    measured: Instant,
    peak_bytes: u64,
    is_over: bool,
}

impl Family {
    /// `instance` is a path that no other run has.
    pub fn start(command: &mut Command, instance: &Path) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).env(MARK, instance).spawn()?;
        let (leader, mark) =
            (Pid::from_child(&child), [MARK.as_bytes(), instance.as_os_str().as_encoded_bytes()].join(&b'='));
        let start_tick = Stat::of(leader).map_or(0, |stat| stat.start_tick);
        Ok((
            child,
            Self {
                leader,
                start_tick,
                mark,
                is_marked: HashMap::new(),
                measured: Instant::now(),
                peak_bytes: 0,
                is_over: false,
            },
        ))
    }

    fn living_members(&mut self) -> Vec<(Pid, Stat)> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        let young = pids
            .filter_map(|pid| Some((pid, Stat::of(pid)?)))
            .filter(|(_, stat)| !stat.is_zombie && stat.start_tick >= self.start_tick);
        let has_mark = |pid: Pid| {
            let variables = fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero())).unwrap_or_default();
            variables.split(|&byte| byte == 0).any(|variable| variable == self.mark)
        };
        let is_member = |(pid, stat): &(Pid, Stat)| {
            let is_in_group = stat.group == self.leader.as_raw_nonzero().get() as u64;
            // Once a member, always one. A process that is still starting may not show its variables yet.
            let is_marked = self.is_marked.entry((*pid, stat.start_tick)).or_default();
            *is_marked = *is_marked || is_in_group || has_mark(*pid);
            *is_marked
        };
        young.filter(is_member).collect()
    }

    pub fn has_ended(&self, _: &mut Child) -> bool {
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), without_reaping), Ok(None))
    }

    /// The most memory that the members have been seen to hold together.
    pub fn measure(&mut self) -> u64 {
        if self.measured.elapsed() >= MEASURING_PERIOD {
            let pages: u64 = self.living_members().iter().map(|(_, stat)| stat.resident_pages).sum();
            (self.peak_bytes, self.measured) =
                (self.peak_bytes.max(pages * page_size() as u64), Instant::now());
        }
        self.peak_bytes
    }

    /// Unknown for a program that ended before it was measured.
    pub fn peak_bytes(&self) -> Option<u64> {
        Some(self.peak_bytes).filter(|&bytes| bytes > 0)
    }

    /// Unknown below one tick of the system's clock.
    pub fn cpu_seconds(&self) -> Option<f64> {
        let ticks = Some(Stat::of(self.leader)?.cpu_ticks).filter(|&ticks| ticks > 0)?;
        Some(ticks as f64 / clock_ticks_per_second() as f64)
    }

    pub fn end(&mut self) {
        if std::mem::replace(&mut self.is_over, true) {
            return;
        }
        let _ = kill_process_group(self.leader, Signal::KILL);
        for _ in 0..MOST_ROUNDS_OF_ENDING {
            let members = self.living_members();
            if members.is_empty() {
                return;
            }
            for (pid, _) in members {
                let _ = kill_process(pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
