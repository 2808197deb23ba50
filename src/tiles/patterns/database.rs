//! One group's table, and how a position is turned to look it up.

use std::sync::Arc;

use super::table::Table;
use super::view::View;

pub(super) const IMAGES: usize = 2;

pub(super) struct Database {
    pub view: View,
    pub table: Arc<Table>,
}
