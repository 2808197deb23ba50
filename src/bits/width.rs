//! Picks the narrowest set type for a board, once per solve.

/// Work that is generic over the number of words in a set.
pub(crate) trait WidthJob {
    type Output;

    fn run<const N: usize>(self) -> Self::Output;
}

/// Runs `job` on sets that hold `members` members. Each width costs compile time, so they
/// are close together only where boards can be proved.
pub(crate) fn with_width<J: WidthJob>(members: usize, job: J) -> J::Output {
    match members.div_ceil(64) {
        ..=1 => job.run::<1>(),
        2 => job.run::<2>(),
        3..=4 => job.run::<4>(),
        5..=6 => job.run::<6>(),
        7..=8 => job.run::<8>(),
        9..=12 => job.run::<12>(),
        13..=40 => job.run::<40>(),
        _ => job.run::<256>(),
    }
}
