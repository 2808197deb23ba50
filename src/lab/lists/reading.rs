//! What the grammar leaves open about a file.

/// The options that decide: what the first line is, and how many columns come before the cells.
pub(in crate::lab) const KEYS: [&str; 2] = ["top", "skip"];

/// What the first line below any title is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Top {
    Instance,
    Count,
    /// The numbers of the columns, as pandas writes them.
    Header,
}

/// What a line's one number too many is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Label,
    Column,
}

#[derive(Clone, Copy)]
pub(in crate::lab) struct Reading {
    pub(super) top: Top,
    pub(super) extra: Extra,
    /// The columns before the cells.
    pub(super) skipped: usize,
}

impl Reading {
    pub(super) const PLAIN: Self = Self { top: Top::Instance, extra: Extra::Label, skipped: 0 };
}
