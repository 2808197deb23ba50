//! Picks the narrowest set type for a board, once per solve.

use std::any::Any;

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

/// [`with_width`] for the one search that proves boards of over 768 regions: as many widths, but
/// more of them wide.
pub(crate) fn with_fine_width<J: WidthJob>(members: usize, job: J) -> J::Output {
    match members.div_ceil(64) {
        ..=2 => job.run::<2>(),
        3..=4 => job.run::<4>(),
        5..=6 => job.run::<6>(),
        7..=8 => job.run::<8>(),
        9..=16 => job.run::<16>(),
        17..=28 => job.run::<28>(),
        29..=40 => job.run::<40>(),
        _ => job.run::<256>(),
    }
}

/// [`with_fine_width`] with two more widths, among the largest boards that can be proved.
pub(crate) fn with_finest_width<J: WidthJob>(members: usize, job: J) -> J::Output {
    match members.div_ceil(64) {
        17..=24 => job.run::<24>(),
        41..=48 => job.run::<48>(),
        _ => with_fine_width(members, job),
    }
}

pub(crate) const MOST_SAMPLED_MEMBERS: usize = 40 * 64;

/// [`with_width`] with few widths, for sampling, which expands few nodes. Nothing past the widest.
pub(crate) fn with_sampling_width<J: WidthJob>(members: usize, job: J) -> Option<J::Output> {
    match members.div_ceil(64) {
        ..=2 => Some(job.run::<2>()),
        3..=6 => Some(job.run::<6>()),
        _ => (members <= MOST_SAMPLED_MEMBERS).then(|| job.run::<40>()),
    }
}

/// Runs `job` on sets of exactly `words` words, if any choice above has that width.
fn with_words<J: WidthJob>(words: usize, job: J) -> J::Output {
    let members = 64 * words;
    if coarse_words(members) == words { with_width(members, job) } else { with_finest_width(members, job) }
}

/// Code that is compiled for each width, so that a solve can pick its own. It comes from a job whose
/// output is that code, of a type that depends on the width.
pub(crate) struct PerWidth(Box<dyn Fn(usize) -> Box<dyn Any> + Send + Sync>);

impl PerWidth {
    /// For the widths of [`with_width`].
    pub fn coarse(job: impl WidthJob<Output = Box<dyn Any>> + Clone + Send + Sync + 'static) -> Self {
        Self(Box::new(move |words| with_width(64 * words, job.clone())))
    }

    /// For those of [`with_finest_width`] too.
    pub fn all(job: impl WidthJob<Output = Box<dyn Any>> + Clone + Send + Sync + 'static) -> Self {
        Self(Box::new(move |words| with_words(words, job.clone())))
    }

    pub fn get<Code: Any>(&self, words: usize) -> Code {
        *self.0(words).downcast().expect("every width in use is compiled")
    }
}

/// The number of words that [`with_width`] picks.
pub(crate) fn coarse_words(members: usize) -> usize {
    struct Words;

    impl WidthJob for Words {
        type Output = usize;

        fn run<const N: usize>(self) -> usize {
            N
        }
    }
    with_width(members, Words)
}
