//! lab
mod bits;
pub mod cli;
mod error;
pub mod experiment;
pub mod flood;
pub mod frogs;
mod random;
pub mod report;
pub mod search;
mod text;
pub use error::{Error, Result};
