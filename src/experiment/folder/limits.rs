//! The limits that a row ran under.

use std::fmt;
use std::time::Duration;

use crate::lab::RunStatus;
use crate::search::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RunLimits {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub memory: u64,
}

impl RunLimits {
    /// From the three columns. A row of an older format has none, and every other has its memory.
    pub fn of_columns(nodes: Option<u64>, seconds: Option<f64>, memory: Option<u64>) -> Option<Self> {
        let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        Some(Self { nodes, time, memory: memory? })
    }

    pub fn seconds(self) -> Option<f64> {
        self.time.map(|time| time.as_secs_f64())
    }

    /// Whether the limit that gives this status is higher than in `other`.
    pub fn exceeds(self, other: Self, limit: RunStatus) -> bool {
        match limit {
            RunStatus::NodeLimit => self.nodes.unwrap_or(u64::MAX) > other.nodes.unwrap_or(u64::MAX),
            RunStatus::TimeLimit => self.time.unwrap_or(Duration::MAX) > other.time.unwrap_or(Duration::MAX),
            RunStatus::MemoryLimit => self.memory > other.memory,
            _ => false,
        }
    }

    /// The lower of each.
    pub fn least(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.into_iter().chain(other.nodes).min(),
            time: self.time.into_iter().chain(other.time).min(),
            memory: self.memory.min(other.memory),
        }
    }

    /// The higher of each, apart from the one that gave `status`. A run would end the same under these.
    pub fn widened(self, other: Self, status: RunStatus) -> Self {
        let choose = |limit| if limit != status && other.exceeds(self, limit) { other } else { self };
        Self {
            nodes: choose(RunStatus::NodeLimit).nodes,
            time: choose(RunStatus::TimeLimit).time,
            memory: choose(RunStatus::MemoryLimit).memory,
        }
    }
}

impl From<&Limits> for RunLimits {
    fn from(&Limits { nodes, time, memory, .. }: &Limits) -> Self {
        Self { nodes, time, memory }
    }
}

impl fmt::Display for RunLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = self.nodes.map_or("none".into(), |nodes| nodes.to_string());
        let time = self.time.map_or("none".into(), |time| humantime::format_duration(time).to_string());
        write!(f, "node limit {nodes}, time limit {time}, {} bytes", self.memory)
    }
}
