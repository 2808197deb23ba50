//! The command line, for the `idalab` binary and for yours.

mod console;
mod context;
mod diagnose;
mod extreme;
mod frogs;
mod generate;
mod heuristics;
mod instances;
mod interrupt;
mod look;
mod options;
mod pictures;
mod plan_flags;
mod progress;
mod report;
mod slurm;
mod solve;
mod sweep;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::console::Exit;
use self::context::Context;
use self::interrupt::Interrupt;
use crate::{Error, Registry, Result};

const ABOUT_ALL: &str = "Examples:
  idalab sweep
  idalab generate --size 14 | idalab solve
  idalab frogs 6 6 --gaps 2 --count

Exit status: 0 done, 1 a failure or a failed check, 2 bad usage or input, 3 stopped by a limit, 130 interrupted.";

/// A lab for heuristic search: exact Flood-It, frogs, sliding tiles and pancakes, under IDA*, A* and beam search
#[derive(Parser)]
#[command(name = "idalab", version, after_help = ABOUT_ALL, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Sweep(Box<sweep::Sweep>),
    Solve(solve::Solve),
    Frogs(frogs::Frogs),
    Generate(generate::Generate),
    Verify(verify::Verify),
    Report(report::Report),
    Diagnose(diagnose::Diagnose),
    Extreme(extreme::Extreme),
    Merge(report::Merge),
    Slurm(slurm::Slurm),
    Heuristics(heuristics::Heuristics),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(idalab completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// Runs the command in this process's arguments, with the domains and heuristics of `registry`.
/// Call it as the last thing in your `main`: it takes over Ctrl-C and SIGTERM.
pub fn main(registry: &Registry) -> ExitCode {
    ExitCode::from(main_as(registry, &[], std::env::args_os().skip(1)))
}

/// [`main`] for a program that has taken some arguments for itself, and returns the exit status. `program` is
/// the words that start it again with this registry, as a Slurm script must. If empty, it is this executable.
#[doc(hidden)]
pub fn main_as(registry: &Registry, program: &[String], arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let name = std::env::args_os().next().filter(|_| program.is_empty()).unwrap_or("idalab".into());
    let command = Arguments::parse_from(std::iter::once(name).chain(arguments)).command;
    let outcome = Interrupt::install().and_then(|interrupt| {
        run(command, &Context { registry, interrupt, progress: Default::default() }, program)
    });
    let exit = outcome.unwrap_or_else(|error| {
        let exit = match &error {
            _ if console::is_closed_pipe(&error) => return Exit::Done,
            Error::Input(_) => Exit::BadInput,
            Error::Check(_) | Error::Io { .. } => Exit::Failed,
            Error::MemoryLimit(_) | Error::TimeLimit(_) => Exit::Limit,
            Error::Interrupted => Exit::Interrupted,
        };
        console::note(format!(
            "{}: {error}",
            if matches!(exit, Exit::Limit | Exit::Interrupted) { "stopped" } else { "error" }
        ));
        exit
    });
    exit as u8
}

fn run(command: Command, context: &Context, program: &[String]) -> Result<Exit> {
    match command {
        Command::Sweep(sweep) => sweep.run(context),
        Command::Solve(solve) => solve.run(context),
        Command::Frogs(frogs) => frogs.run(context),
        Command::Generate(generate) => generate.run(context),
        Command::Verify(verify) => verify.run(context),
        Command::Report(report) => report.run(context),
        Command::Diagnose(diagnose) => diagnose.run(context),
        Command::Extreme(extreme) => extreme.run(context),
        Command::Merge(merge) => merge.run(context),
        Command::Slurm(slurm) => slurm.run(context, program),
        Command::Heuristics(heuristics) => heuristics.run(context.registry),
        Command::Completions { shell } => {
            // Into memory first, since `generate` panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "idalab", &mut script);
            console::print(script).map(|()| Exit::Done)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_help_has_examples_that_parse() {
        let command = Arguments::command();
        command.clone().debug_assert();
        for command in command.get_subcommands().chain([&command]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let calls = Vec::from_iter(
                help.split(['\n', '|', '(', ')', '>']).filter(|part| part.trim().starts_with("idalab ")),
            );
            assert!(!calls.is_empty(), "{} has no example", command.get_name());
            for call in calls {
                assert!(Arguments::try_parse_from(call.split_whitespace()).is_ok(), "{call}");
            }
        }
    }
}
