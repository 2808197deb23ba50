//! How a sweep uses the machine.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::folder::Shard;
use crate::bits::Cpu;
use crate::search::{Parallel, Threads};

/// How a sweep uses the machine and its folder. None of it changes a row, apart from times and thread counts,
/// and the node counts of `+table` and `+learn` under [`Parallel::Depth`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// By default the CPUs that Slurm allocated, or else those of the machine.
    pub threads: usize,
    /// How they are shared.
    pub parallel: Parallel,
    /// Set this from any thread to stop. The same call then resumes.
    pub cancel: Arc<AtomicBool>,
    /// Whether the `[[solvers]]` of a plan may start other programs. They may not by default.
    pub run_solvers: bool,
    /// Variants to run afresh. The old rows of `V` stay in the folder as `V@1`, then `V@2`.
    pub redo: Vec<String>,
    /// Variants whose stored rows hold, whatever has changed in their code.
    pub keep: Vec<String>,
    pub(crate) shard: Option<Shard>,
    pub(crate) cpu: Cpu,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: Threads::available(),
            parallel: Parallel::Auto,
            cancel: Arc::default(),
            run_solvers: false,
            redo: Vec::new(),
            keep: Vec::new(),
            shard: None,
            cpu: Cpu::detect(),
        }
    }
}
