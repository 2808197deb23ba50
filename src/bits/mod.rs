//! Fixed-width sets, lanes, and the choice of their width and of CPU features.

mod cpu;
mod family;
mod index;
mod lanes;
mod numbers;
mod set;
mod width;

pub(crate) use cpu::Cpu;
pub(crate) use family::Family;
pub(crate) use index::Index;
pub(crate) use lanes::{Block, transpose};
pub use lanes::{LANES, LaneSet};
pub use numbers::LaneNumbers;
pub(crate) use set::{Bits, ones, ones_from_top};
pub(crate) use width::{
    MOST_SAMPLED_MEMBERS, PerWidth, WidthJob, coarse_words, with_fine_width, with_finest_width,
    with_sampling_width, with_width,
};
