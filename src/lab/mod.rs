//! What a puzzle gives to experiments.

mod facts;

pub(crate) use facts::{DomainFacts, VariantFacts};
