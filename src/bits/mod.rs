//! Fixed-width sets, and the choice of their width and of CPU features.

mod cpu;
mod family;
mod index;
mod set;
mod width;

pub(crate) use cpu::Cpu;
pub(crate) use family::Family;
pub(crate) use index::Index;
pub(crate) use set::{Bits, ones};
pub(crate) use width::{WidthJob, with_width};
