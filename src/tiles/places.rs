//! The size of the tables that hold something for each cell or each tile.

/// It is a power of two, so that a masked index needs no bounds check.
pub(super) const PLACES: usize = 32;
