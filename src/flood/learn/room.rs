//! The first capacity of the search's many small vectors.

/// A vector that an easy board never regrows, and that stays small when the sets are wide.
pub(super) fn roomy<T>() -> Vec<T> {
    Vec::with_capacity(2048 / size_of::<T>())
}
