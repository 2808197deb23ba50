//! An algorithm of your own, swept against IDA* into a report: recursive best-first search (Korf, 1993).
//!
//! `cargo run --release --example own_algorithm`, or with arguments for any `idalab` command, as in
//! `-- report reports/own-algorithm --metric counter:revisits`.

use std::process::ExitCode;

use idalab::experiment::{Plan, Rows, Settings, sweep};
use idalab::search::{About, Algorithm, Choices, Found, Keyed, NodeOf, Run, Space, Status};
use idalab::{Registry, Result, report::report};

const PLAN: &str = r#"
domain = "tiles"
variants = ["manhattan", "manhattan+rbfs"]
sets = [{ size = 3, boards = 30, cost = "heavy" }]
"#;

#[derive(Clone)]
struct Rbfs;

impl Algorithm for Rbfs {
    fn about(&self) -> About {
        About::new("rbfs", "Recursive best-first search").exact().version("1")
    }

    fn run<D: Keyed>(&self, space: &Space<D>, _: &Choices, run: &mut Run) -> Found<D::Move> {
        run.count("revisits", 0);
        let (root, mut moves) = (space.root(), Vec::new());
        match visit(space, &root, root.value(), space.domain().cost_ceiling(), &mut moves, run)? {
            None => Ok(moves),
            Some(_) => Err(Status::Unsolvable),
        }
    }
}

/// Searches below `node`, whose subtree is known to need `backed_up`, while it needs at most `limit`.
/// Returns what it needs then, or nothing once `moves` is a solution.
fn visit<D: Keyed>(
    space: &Space<D>,
    node: &NodeOf<D>,
    backed_up: u32,
    limit: u32,
    moves: &mut Vec<D::Move>,
    run: &mut Run,
) -> Result<Option<u32>, Status> {
    if node.is_goal {
        return Ok(None);
    }
    run.count("revisits", u64::from(backed_up > node.value()));
    let mut children = Vec::new();
    run.expand(space, node, |child| children.push((child.value().max(backed_up), child)))?;
    loop {
        children.sort_by_key(|(needed, _)| *needed);
        let needed = |place: usize| children.get(place).map_or(u32::MAX, |(needed, _)| *needed);
        let (least, second) = (needed(0), needed(1));
        if least > limit {
            return Ok(Some(least));
        }
        moves.extend(children[0].1.step);
        let Some(more) = visit(space, &children[0].1, least, limit.min(second), moves, run)? else {
            return Ok(None);
        };
        moves.pop();
        children[0].0 = more;
    }
}

fn main() -> Result<ExitCode> {
    let mut registry = Registry::default();
    registry.add_algorithm(Rbfs)?;
    if std::env::args().len() > 1 {
        return Ok(idalab::cli::main(&registry));
    }
    let folder = "reports/own-algorithm";
    sweep(&Plan::parse(PLAN, &registry)?, folder, &Settings::default())?;
    print!("{}", report(folder, None)?);
    let revisits: u64 = Rows::read(folder)?.counters.iter().map(|row| row.value).sum();
    println!("{revisits} expansions of +rbfs were revisits.");
    Ok(ExitCode::SUCCESS)
}
