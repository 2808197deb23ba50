//! Pancake sorting, with up to 128 pancakes. This module uses only the crate's public interface, so
//! it is a model for a domain of your own.

mod gap;
mod puzzle;

use gap::Gap;
pub use puzzle::{Pancakes, State};

use crate::lab::{Definition, Lab};

pub(crate) fn lab() -> Lab<Pancakes> {
    Lab::new("pancakes", "Sort a stack of pancakes by flipping its top")
        .words("stack", "pancakes")
        .generator("12", |size, _, random| Pancakes::random(size, random))
        .reader(|input| Pancakes::from_sizes(&input.numbers()?, input.options().get("size")))
        .plan(include_str!("../../data/plans/pancakes.toml"))
        .best("gap+order")
        .reversible()
        .define(Definition::new("gap", gap::DESCRIPTION, Gap::new).consistent())
        .define(Definition::new("gap-N", gap::WEAKENED, Gap::new).family(gap::spell).consistent())
        .admissible()
}
