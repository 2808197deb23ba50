//! `idalab solve`.

mod answer;
mod ledger;
mod optimal;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;

use self::answer::Output;
use self::ledger::Ledger;
use self::optimal::OptimalOptions;
use super::instances::FileOptions;
use super::options::SearchOptions;
use super::pictures::search_tree::{MOST_NODES, SearchTree};
use super::{Context, Exit, console};
use crate::calls::{SolveOptions, Solved, Texts};
use crate::error::refuse;
use crate::experiment::RunRow;
use crate::lab::{AnyLab, Bench, Instance, Variant};
use crate::report::numbers::listed;
use crate::words::counted;
use crate::{Error, Result, text, values};

/// Find optimal solutions. If a limit or Ctrl-C stops the search, give a proved bound, and for Flood-It a good solution
#[derive(Args)]
#[command(after_help = "Examples:
  idalab solve board.csv
  idalab solve contest.txt --output lengths --proof contest.proof
  idalab solve board.csv --output svg > steps.svg
  idalab solve board.csv --count
  idalab solve korf100.txt --domain tiles --variant pdb663
  idalab generate --size 100 --colors 10 | idalab solve --time-limit 5s")]
pub(super) struct Solve {
    /// Instance files or folders, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The heuristic and its options; `idalab heuristics` explains them
    #[arg(long, alias = "variants", value_name = "V", default_value = "best")]
    variant: String,
    /// What to print for each instance, on standard output
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    output: Output,
    /// Only the instance with this number, as in the `board` column of a sweep
    #[arg(long, value_name = "N", value_parser = values::boards, conflicts_with = "proof")]
    board: Option<u64>,
    /// With --output tree or dot, draw only the tree of this bound
    #[arg(long, value_name = "N", value_parser = values::whole::<u32>)]
    bound: Option<u32>,
    /// Play each solution step by step
    #[arg(long)]
    show: bool,
    /// Write a Flood-It certificate for `idalab verify`; the variant needs +learn, which `best` has
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    optimal: OptimalOptions,
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self { paths, variant, output, board, bound, show, proof, optimal, files, search } = self;
        let (selection, is_tree) = (optimal.selection(output)?, matches!(output, Output::Tree | Output::Dot));
        if show && output != Output::Text {
            refuse!("--show goes with --output text");
        }
        if bound.is_some() && !is_tree {
            refuse!("--bound goes with --output tree or --output dot");
        }
        if is_tree && proof.is_some() {
            refuse!("a tree is drawn without --proof");
        }
        if paths.iter().any(|path| text::is_standard_input(path)) && std::io::stdin().is_terminal() {
            console::note("Type or paste the instances, and end with Ctrl-D.");
        }
        let mut ledger =
            Ledger { context, selection, outlasts_reader: proof.is_some(), totals: Default::default() };
        let (texts, count) = (Texts::Paths(paths), optimal.count || selection.is_some());
        let (instances, budget) = (files.options(), search.budget());
        let batch = context.caller().open_batch(SolveOptions {
            texts,
            variant,
            board,
            count,
            proof,
            instances,
            budget,
        })?;
        if (is_tree || output == Output::Svg) && batch.count > 1 {
            let all = counted(batch.count, &batch.noun);
            refuse!("this --output draws one solution, and there are {all}; choose one with --board");
        }
        if is_tree {
            let tree = batch.with_first(|instance, variant, bench| {
                draw_tree((output, bound), instance, variant, &batch.lab, bench)
            })?;
            return context.print(tree).map(|()| Exit::Done);
        }

        batch.prepare()?;
        let digest = |solved: Solved| {
            let mut printed = solved.print(output, show)?;
            if count {
                solved.add_count(&mut printed, selection.is_some());
            }
            Ok(printed)
        };
        let outcome = context.interrupt.deferred(|| {
            batch.solve(&digest, &mut |printed| {
                if output == Output::Csv && ledger.totals.answers == 0 {
                    ledger.print(format!("{}\n", RunRow::HEADER).as_bytes())?;
                }
                ledger.add(printed)
            })
        });
        context.progress.end();
        if let (Err(Error::Interrupted), answers) = (&outcome, ledger.totals.answers)
            && answers < batch.count
        {
            console::note(format!(
                "Only the first {answers} of {} {}s have an answer.",
                batch.count, batch.noun
            ));
        }
        outcome.map(|()| ledger.close(&batch.noun))
    }
}

fn draw_tree(
    (output, bound): (Output, Option<u32>),
    instance: &dyn Instance,
    variant: &Variant,
    lab: &AnyLab,
    bench: Bench,
) -> Result<String> {
    let bare = lab.parts.bare(variant)?;
    let variant = if variant.is_best && !variant.is_plain_ida_star() { &bare } else { variant };
    if !variant.is_plain_ida_star() {
        refuse!("a tree is drawn for exact IDA* without memory, such as --variant '{bare}'");
    }
    if let Some(bound) = bound {
        // Above the optimum, a tree would show a dearer solution as the search's own.
        let iterations = instance.run(variant, bench)?.iterations;
        if iterations.iter().all(|iteration| iteration.bound != bound) {
            refuse!(
                "--bound: the search has the bounds {}",
                listed(iterations.iter().map(|it| it.bound.to_string()))
            );
        }
    }
    let Some(passes) =
        instance.explore(std::slice::from_ref(variant), bench, |trees| Ok(trees.trace(MOST_NODES, bound)))?
    else {
        refuse!(
            "the trees have more than {MOST_NODES} nodes, which cannot be read; take one lower --bound, an easier instance or a stronger heuristic"
        );
    };
    bench.limits.check_not_cancelled()?;
    let tree = SearchTree::new(instance, &variant.spelling, passes);
    Ok(if output == Output::Dot { tree.dot() } else { tree.svg() })
}
