//! Pancake sorting, with up to 128 pancakes. This module uses only the crate's public interface, so
//! it is a model for a domain of your own.

mod gap;
mod instances;
mod puzzle;

use gap::Gap;
pub use puzzle::{Pancakes, State};

use crate::lab::{Definition, Lab};

pub(crate) fn lab() -> Lab<Pancakes> {
    Lab::new("pancakes", "Sort a stack of pancakes by flipping its top")
        .words("stack", "pancakes")
        .generator("12", |size, _, random| Pancakes::random(size, random))
        .list_reader(instances::read)
        .file_option("sizes", &instances::SIZES)
        .plan(include_str!("../../data/plans/pancakes.toml"))
        .best("gap+order")
        .reversible()
        .define(Definition::new("gap", gap::DESCRIPTION, Gap::new).consistent())
        .define(Definition::new("gap-N", gap::WEAKENED, Gap::new).family(gap::spell).consistent())
        .admissible()
}
