//! What every call is given, and what those on a folder give back.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::Registry;
use crate::lab::Watcher;

/// Whoever makes the calls, which are its methods.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub registry: &'a Registry,
    pub watcher: &'a dyn Watcher,
    /// Set this from any thread to stop the call.
    pub cancel: &'a Arc<AtomicBool>,
}

/// What a sweep, a report or a diagnosis has shown.
pub struct Findings {
    pub folder: PathBuf,
    /// The tables and the verdict, laid out for people.
    pub text: String,
    /// The warnings and the verdict, a paragraph at a time.
    pub verdict: Vec<String>,
    /// A sentence that says what the folder has.
    pub contents: String,
    pub has_overestimate: bool,
}
