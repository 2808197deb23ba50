//! Pancake sorting, with up to 128 pancakes. This module uses only the crate's public interface, so
//! it is a model for a domain of your own.

mod gap;
mod goals;
mod instances;
mod puzzle;
mod sizes;

use gap::Gap;
pub use puzzle::{Pancakes, State};

use crate::lab::{Definition, Lab};

pub(crate) fn lab() -> Lab<Pancakes> {
    Lab::new("pancakes", "Sort a stack of pancakes by flipping its top")
        .words("stack", "pancakes")
        .free_option("goal", goals::SMALLEST_FIRST, goals::spell)
        .stated_unless_default("goal")
        .generator("12", instances::generate)
        .list_reader(instances::read)
        .file_option("sizes", &instances::SIZES)
        .plan(include_str!("../../data/plans/pancakes.toml"))
        .best("gap+order")
        .reversible()
        .define(Definition::new("gap", gap::DESCRIPTION, Gap::new).consistent())
        .define(Definition::new("gap-N", gap::WEAKENED, Gap::new).family(gap::spell).consistent())
        .admissible()
}
