//! `idalab slurm`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Context, Exit, console};
use crate::error::{AtPath, refuse};
use crate::experiment::folder::Shard;
use crate::experiment::{Plan, Sweep};
use crate::words::quote;
use crate::{Result, text};

/// Slurm's default `MaxArraySize`.
const USUAL_ARRAY_LIMIT: u64 = 1001;

/// Print a Slurm job-array script that runs a plan in shards
#[derive(Args)]
#[command(after_help = "Example:
  idalab slurm plan.toml --shards 16 > sweep.sh
  sbatch --cpus-per-task 4 --time 2:00:00 sweep.sh")]
pub(super) struct Slurm {
    /// The plan, on a file system that the nodes share
    #[arg(value_name = "PLAN.toml")]
    plan: PathBuf,
    /// How many tasks the array has
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Shard::MOST))]
    shards: u64,
    /// The results folder [default: reports/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Let the plan's [[solvers]] start other programs
    #[arg(long)]
    run_solvers: bool,
}

/// Text as one word of a shell command. A line break would end the comment that holds it.
fn word(text: &str) -> Result<String> {
    match shlex::try_quote(text) {
        Ok(word) if !text.contains(char::is_control) => Ok(word.into()),
        _ => refuse!("{} has a control character, which a script cannot hold safely", quote(text)),
    }
}

/// Slurm runs a copy of the script, from wherever it was submitted, so paths are absolute.
fn path_word(path: &Path) -> Result<String> {
    match std::path::absolute(path).given(path)?.to_str() {
        Some(text) => word(text),
        None => refuse!("{}: a script needs a path in UTF-8", path.display()),
    }
}

impl Slurm {
    pub fn run(self, context: &Context, program: &[String]) -> Result<Exit> {
        let sweep = Sweep::new(&Plan::read(&self.plan, context.registry)?, &context.progress)?;
        sweep.check_consent(self.run_solvers)?;
        let consent = if self.run_solvers { " --run-solvers" } else { "" };
        let inputs = sweep.sets.iter().flat_map(|set| set.files()).map(|file| &file.path);
        if inputs.chain([&self.plan]).any(|path| text::is_standard_input(path)) {
            refuse!("a job cannot read standard input; put the plan and its boards in files");
        }
        let program = match program {
            [] => path_word(&std::env::current_exe().at(Path::new("this program"))?)?,
            words => words.iter().map(|text| word(text)).collect::<Result<Vec<_>>>()?.join(" "),
        };
        let (plan, shards) = (path_word(&self.plan)?, self.shards);
        let folder = path_word(&self.out.unwrap_or_else(|| sweep.default_folder()))?;
        let merge = word(&format!("{program} merge {folder}"))?;
        let chain = [
            "job=$(sbatch --parsable sweep.sh)".into(),
            format!("sbatch --dependency=afterany:\"${{job%%;*}}\" --wrap {merge}"),
        ];
        console::print(format!(
            "#!/bin/sh
#SBATCH --job-name=idalab
#SBATCH --array=0-{last}
#SBATCH --nodes=1
#SBATCH --ntasks=1

# Save this as sweep.sh, and submit it with the merge chained behind it:
#   {}
#   {}
# Give sbatch your own --cpus-per-task, --time and --mem. A task uses the CPUs that it is given.
# Submitting it again resumes what is unfinished.
exec {program} sweep {plan} --out {folder}{consent} --shard \"$SLURM_ARRAY_TASK_ID/{shards}\"
",
            chain[0],
            chain[1],
            last = shards - 1
        ))?;
        console::note(format!(
            "With the script saved as sweep.sh, submit it and chain the merge:\n  {}",
            chain.join("\n  ")
        ));
        if shards > USUAL_ARRAY_LIMIT {
            console::note(format!(
                "Slurm refuses more than {USUAL_ARRAY_LIMIT} tasks unless the cluster has raised MaxArraySize."
            ));
        }
        Ok(Exit::Done)
    }
}
