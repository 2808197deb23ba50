//! A program and all that it starts, found through `/proc`.
//!
//! A member is known by any of three marks, which it inherits: its process group, a variable that names
//! this run, and a number in its limit on file locks. The kernel has ignored that limit since 2.4.25
//! (`getrlimit(2)`), and it survives `setsid`, `env -i` and the death of a parent.

use std::collections::HashMap;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::io::Errno;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process, kill_process_group,
    prlimit, waitid,
};
use wait4::Wait4;

use crate::digest::word_of;

const MARK: &str = "IDALAB_INSTANCE";
/// Reading all of `/proc` takes a while, which would slow the program that is being timed.
const MEASURING_PERIOD: Duration = Duration::from_millis(20);
/// A member may start another while it is being ended.
const MOST_ROUNDS_OF_ENDING: usize = 20;

fn read_proc(pid: Pid, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{}/{file}", pid.as_raw_nonzero())).ok()?).into())
}

fn labelled_number(pid: Pid, file: &str, label: &str) -> Option<u64> {
    number_after(&read_proc(pid, file)?, label)
}

/// The first number after `label`, on the line that starts with it.
fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The fields of `/proc/PID/stat` that matter here. `proc_pid_stat(5)` numbers them.
#[derive(Clone, Copy)]
struct Stat {
    pid: Pid,
    is_zombie: bool,
    parent: u64,
    group: u64,
    own_ticks: u64,
    /// The CPU time of the children that it has waited for, and of theirs.
    children_ticks: u64,
    start_tick: u64,
    resident_pages: u64,
}

impl Stat {
    fn of(pid: Pid) -> Option<Self> {
        let text = read_proc(pid, "stat")?;
        // Field 2 is the program's name in brackets, which may hold anything.
        let fields = Vec::from_iter(text.rsplit_once(')')?.1.split_whitespace());
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            pid,
            is_zombie: *fields.first()? == "Z",
            parent: field(4)?,
            group: field(5)?,
            own_ticks: field(14)? + field(15)?,
            children_ticks: field(16)? + field(17)?,
            start_tick: field(22)?,
            resident_pages: field(24)?,
        })
    }

    fn number(&self) -> u64 {
        self.pid.as_raw_nonzero().get() as u64
    }

    /// A number may pass to another process, but not with the same start.
    fn identity(&self) -> (Pid, u64) {
        (self.pid, self.start_tick)
    }

    fn resident_bytes(&self) -> u64 {
        self.resident_pages * page_size() as u64
    }

    /// Its share of the pages that are no file's. Only its own family can share those with it, and each
    /// counts in equal parts for all who do (the kernel's `procfs-smaps_rollup`, since 5.3).
    fn share_of_anonymous_bytes(&self) -> u64 {
        let in_file = |file, labels: [&str; 2]| {
            let text = read_proc(self.pid, file)?;
            labels.iter().map(|label| number_after(&text, label)).sum::<Option<u64>>()
        };
        let share = in_file("smaps_rollup", ["Pss_Anon:", "Pss_Shmem:"]);
        share.or_else(|| in_file("status", ["RssAnon:", "RssShmem:"])).unwrap_or(0) << 10
    }
}

pub(super) struct Family {
    /// It is not waited for until the family has ended, so its number cannot pass to another process.
    leader: Pid,
    start_tick: u64,
    /// The variable as `/proc/PID/environ` has it.
    variable: String,
    lock_limit: u64,
    /// The members at the last look, zombies included.
    members: HashMap<(Pid, u64), Stat>,
    /// The ticks of members that have gone: those that no member can have waited for, and the own ones of all.
    orphans_ticks: u64,
    departed_ticks: u64,
    measured: Instant,
    peak_bytes: u64,
}

impl Family {
    /// `instance` is a path that no other run has.
    pub fn start(command: &mut Command, instance: &Path) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).env(MARK, instance).spawn()?;
        let (leader, variable) = (Pid::from_child(&child), format!("{MARK}={}", instance.display()));
        let lock_limit = word_of(&variable) >> 2;
        // If this comes too late for an early child, or a hard limit forbids it, the other marks remain.
        let _ = prlimit(
            Some(leader),
            Resource::Locks,
            Rlimit { current: Some(lock_limit), ..getrlimit(Resource::Locks) },
        );
        let family = Self {
            leader,
            start_tick: Stat::of(leader).map_or(0, |stat| stat.start_tick),
            variable,
            lock_limit,
            members: HashMap::new(),
            orphans_ticks: 0,
            departed_ticks: 0,
            measured: Instant::now(),
            peak_bytes: 0,
        };
        Ok((child, family))
    }

    fn is_member(&self, stat: &Stat) -> bool {
        let has_variable = || {
            read_proc(stat.pid, "environ").is_some_and(|all| all.split('\0').any(|it| it == self.variable))
        };
        self.members.contains_key(&stat.identity())
            || stat.group == self.leader.as_raw_nonzero().get() as u64
            || labelled_number(stat.pid, "limits", "Max file locks") == Some(self.lock_limit)
            || has_variable()
    }

    /// Finds the members anew, and books the time of those that have gone.
    fn look(&mut self) {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all =
            entries.filter_map(|entry| Stat::of(Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?));
        let members = all.filter(|stat| stat.start_tick >= self.start_tick && self.is_member(stat));
        let members = HashMap::from_iter(members.map(|stat| (stat.identity(), stat)));
        let before = std::mem::replace(&mut self.members, members);
        for gone in before.values().filter(|stat| !self.members.contains_key(&stat.identity())) {
            self.departed_ticks += gone.own_ticks;
            if before.values().all(|parent| parent.number() != gone.parent || parent.is_zombie) {
                self.orphans_ticks += gone.own_ticks + gone.children_ticks;
            }
        }
    }

    fn living(&self) -> impl Iterator<Item = &Stat> {
        self.members.values().filter(|stat| !stat.is_zombie)
    }

    pub fn has_ended(&self, _: &mut Child) -> bool {
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), without_reaping), Ok(None))
    }

    /// Pages of files are shared with any process on the machine, so a share of them would depend on what
    /// else is running. They count in full, and once for each program among the members.
    fn bytes_together(&self) -> u64 {
        let mut by_program: HashMap<_, u64> = HashMap::new();
        for member in self.living() {
            let of_files =
                by_program.entry(fs::read_link(format!("/proc/{}/exe", member.number())).ok()).or_default();
            *of_files = (labelled_number(member.pid, "status", "RssFile:").unwrap_or(0) << 10).max(*of_files);
        }
        self.living().map(Stat::share_of_anonymous_bytes).chain(by_program.into_values()).sum()
    }

    /// The most memory that the members have been seen to hold together.
    pub fn measure(&mut self) -> u64 {
        if self.measured.elapsed() >= MEASURING_PERIOD {
            self.look();
            let mut bytes = self.living().map(Stat::resident_bytes).sum();
            // Shares take long to read, so only a new peak is worth it. They are read twice, because a
            // page counts twice while a member forks or ends.
            for _ in 0..2 {
                if bytes > self.peak_bytes && self.living().count() > 1 {
                    bytes = self.bytes_together().min(bytes);
                }
            }
            (self.peak_bytes, self.measured) = (self.peak_bytes.max(bytes), Instant::now());
        }
        self.peak_bytes
    }

    /// Unknown for a program that ended before it was measured.
    pub fn peak_bytes(&self) -> Option<u64> {
        Some(self.peak_bytes).filter(|&bytes| bytes > 0)
    }

    /// Ends the family, and returns the program's status and the CPU seconds of all members.
    pub fn finish(&mut self, child: &mut Child) -> io::Result<(ExitStatus, Option<f64>)> {
        // A dead leader waits for nobody, so no time moves to it after this look.
        let _ = kill_process(self.leader, Signal::KILL);
        self.look();
        let others = || self.members.values().filter(|stat| stat.pid != self.leader);
        let beyond_leader =
            self.orphans_ticks + others().map(|stat| stat.own_ticks + stat.children_ticks).sum::<u64>();
        // Children of a parent that ignores SIGCHLD pass their time to nobody (`times(2)`).
        let as_seen = self.departed_ticks + self.members.values().map(|stat| stat.own_ticks).sum::<u64>();
        self.end();
        let ended = match child.wait4() {
            // This process ignores SIGCHLD, so the system has kept nothing of the child (`wait(2)`). Its output decides.
            Err(error) if Errno::from_io_error(&error) == Some(Errno::CHILD) => {
                return Ok((ExitStatus::default(), None));
            }
            ended => ended?,
        };
        let seconds = |ticks: u64| ticks as f64 / clock_ticks_per_second() as f64;
        let waited_for = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        Ok((ended.status, Some((waited_for + seconds(beyond_leader)).max(seconds(as_seen)))))
    }

    pub fn end(&mut self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
        for _ in 0..MOST_ROUNDS_OF_ENDING {
            self.look();
            if self.living().next().is_none() {
                return;
            }
            for member in self.living() {
                let _ = kill_process(member.pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
