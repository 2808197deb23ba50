//! The thresholds of the learning search. None of them affects which length it finds.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// `+forget` halves a list of this many nogoods. Longer lists save nodes and slow each lookup.
    pub longest_list: usize,
    /// `+shrink` takes up a nogood once it has been a reason this often. Shrinking costs about as
    /// much as a hundred nodes, which only a nogood in steady use repays.
    pub uses_before_shrinking: u16,
    /// The expansions that `+shrink` spends on one region, and `+meet` on one near miss.
    pub expansions_per_trial: u64,
    /// `+meet` takes a nogood that has at most this many seen regions.
    pub most_regions_missed: u32,
    /// `+meet` begins once a run has stored this many nogoods. On easier boards it costs more than it saves.
    pub nogoods_before_meeting: u64,
    /// `+jump` skips at most this many bounds. Each one skipped saves its iteration, and is lost
    /// from the lower bound if a limit stops the run.
    pub longest_jump: usize,
    /// A beam gets one expansion for this many that the next iteration is expected to take.
    pub expansions_per_beam_node: u64,
    /// An iteration calls for other threads after this many expansions.
    pub expansions_before_sharing: u64,
    /// Lets a benchmark step the workers of a team.
    pub pace: Option<fn(Pace)>,
}

/// What a worker of a team is about to do.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Pace {
    Expand { seat: usize, members: usize },
    Disband,
}

impl Tuning {
    /// The fastest on random boards from 14×14 to 50×50.
    pub const MEASURED: Self = Self {
        longest_list: 4096,
        uses_before_shrinking: 35,
        expansions_per_trial: 20,
        most_regions_missed: 3,
        nogoods_before_meeting: 5_000,
        longest_jump: 5,
        expansions_per_beam_node: 8,
        expansions_before_sharing: 200,
        pace: None,
    };
}
