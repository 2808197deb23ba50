//! lab
mod bits;
mod error;
pub mod experiment;
pub mod flood;
pub mod frogs;
mod random;
pub mod search;
mod text;
pub use error::{Error, Result};
