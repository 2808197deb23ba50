//! The options of a variant that are asked about at every node.

use crate::lab::Variant;
use crate::search::Parameter;

/// Every algorithm takes this option, since it only changes what a move is.
pub(super) const FORCED: Parameter =
    Parameter::switch("forced", "Finish a colour as soon as possible, and skip moves that uncover nothing");

#[derive(Clone, Copy, Debug)]
pub(super) struct Switches {
    pub forced: bool,
    pub order: bool,
    pub sleep: bool,
    pub learn: bool,
    pub lazy: bool,
    pub jump: bool,
    pub climb: bool,
    pub forget: bool,
    pub shrink: bool,
    pub meet: bool,
    pub frugal: bool,
    pub tally: bool,
}

impl Switches {
    pub fn of(variant: &Variant) -> Self {
        // An added algorithm may have options of these names that mean something else.
        let has = |name| !variant.algorithm.is_added && variant.options.has(name);
        Self {
            forced: variant.options.has(FORCED.name()),
            order: has("order"),
            sleep: has("sleep"),
            learn: has("learn"),
            lazy: has("lazy"),
            jump: has("jump"),
            climb: has("climb"),
            forget: has("forget"),
            shrink: has("shrink"),
            meet: has("meet"),
            frugal: has("frugal"),
            tally: has("tally"),
        }
    }
}
