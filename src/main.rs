//! The `idalab` command, with the built-in heuristics.

use std::process::ExitCode;

fn main() -> ExitCode {
    idalab::cli::main(&idalab::Registry::default())
}
