//! Whether a row is out of date, and which of two rows for one run is the one to keep.

use super::limits::RunLimits;
use super::rows::RunRow;
use super::sheet::Row;
use crate::lab::{RunStatus, UNCHECKED, limit_on_referee};

/// A search forgets only once it holds more than this share of its memory, provided that the memory is
/// far larger than the blocks in which it is taken.
const FORGETS_ABOVE_ONE_PART_IN: u64 = 4;
const AMPLE_MEMORY: u64 = 64 << 20;

/// The greater is kept. The fields count in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    /// Whether no limit stopped it.
    has_ended: bool,
    edition: u32,
    /// Whether the plan would give the same row, or a lesser one.
    pub is_up_to_date: bool,
    repeats: u16,
    /// The expansions of a run that was stopped.
    progress: u64,
    /// How many of its check, its estimate and its count it has had.
    later_steps: u8,
}

/// What the plan asks of a variant's rows.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    pub limits: RunLimits,
    pub repeats: usize,
    pub fills_memory: bool,
}

impl Merit {
    /// `limits_of` gives those of a row. The report will say what is wrong with a row that cannot be read.
    pub fn of_run(row: &Row, edition: u32, now: Demands, limits_of: &dyn Fn(&RunRow) -> RunLimits) -> Self {
        let later_steps = [
            row.text("note") != UNCHECKED,
            !row.text("estimated_nodes").is_empty(),
            !row.text("optimal_solutions").is_empty(),
        ];
        let merit = Self {
            has_ended: true,
            edition,
            is_up_to_date: true,
            repeats: row.text("repeats").parse().unwrap_or(1),
            progress: 0,
            later_steps: later_steps.into_iter().map(u8::from).sum(),
        };
        // This spares most rows of a large folder a full reading.
        let is_optimal = row.text("status") == RunStatus::Optimal.name();
        if is_optimal && !now.fills_memory && usize::from(merit.repeats) >= now.repeats {
            return merit;
        }
        RunRow::read(row).map_or(merit, |run| Self {
            has_ended: !run.status.is_stopped(),
            is_up_to_date: !is_out_of_date(&run, limits_of(&run), now),
            progress: run.expanded.filter(|_| run.status.is_stopped()).unwrap_or(0),
            ..merit
        })
    }

    pub fn of_frog_puzzle(row: &Row, was: RunLimits, now: RunLimits) -> Self {
        let limit = RunStatus::named(row.text("status"));
        Self {
            has_ended: limit.is_none(),
            is_up_to_date: limit.is_none_or(|limit| !now.exceeds(was, limit)),
            ..Self::default()
        }
    }
}

fn is_out_of_date(run: &RunRow, was: RunLimits, demands: Demands) -> bool {
    let now = demands.limits;
    let had_room = was.memory >= AMPLE_MEMORY
        && run.peak_bytes.is_some_and(|peak| peak < was.memory / FORGETS_ABOVE_ONE_PART_IN);
    // The system may have killed a program for memory, or an allocation may have failed.
    let has_lacked_memory = run.status == RunStatus::Failed || demands.fills_memory && !had_room;
    let limits_met =
        [Some(run.status), limit_on_referee(&run.note), has_lacked_memory.then_some(RunStatus::MemoryLimit)];
    let would_gain = limits_met.into_iter().flatten().any(|limit| now.exceeds(was, limit))
        || run.status.is_finished() && run.repeats.unwrap_or(1) < demands.repeats;

    let used = RunLimits::of_columns(run.expanded.or(Some(0)), Some(run.seconds), run.peak_bytes.or(Some(0)));
    let would_be_stopped_sooner = [RunStatus::NodeLimit, RunStatus::TimeLimit, RunStatus::MemoryLimit]
        .into_iter()
        .any(|limit| was.exceeds(now, limit) && used.is_some_and(|used| used.exceeds(now, limit)));
    would_gain && !would_be_stopped_sooner
}
