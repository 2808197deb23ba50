//! Heuristics that are edited between sweeps, or that overestimate, through the public interface alone.

use std::path::Path;

use idalab::experiment::{Plan, Rows, RunRow, Settings, Swept, sweep};
use idalab::flood::Position;
use idalab::lab::{Lab, Puzzle, RunStatus};
use idalab::report::report;
use idalab::search::{Domain, Keyed};
use idalab::{Registry, Result};

/// `colors`, but blind once a position has more than `sight` unseen regions.
fn with_sight(sight: usize) -> Registry {
    let mut registry = Registry::default();
    let estimate = move |at: &Position| if at.unseen().count() > sight { 0 } else { at.colors_left() };
    registry.add("mine", "", estimate).unwrap();
    registry
}

#[test]
fn a_time_on_lanes_is_not_compared_with_one_without() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let report_of = |variants: &str| -> Result<String> {
        let plan = format!("variants = [{variants}]\nrepeat = 2\nsets = [{{ size = 7, boards = 12 }}]");
        let folder = folder.path().join(variants.len().to_string());
        sweep_with(&with_sight(99), &plan, &folder, &[])?;
        Ok(report(&folder, None)?.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let (unlike, alike) = (report_of("'layers', 'mine'")?, report_of("'layers+table', 'mine+table'")?);
    let speaks_of_time = |text: &str| text.contains("time ratio");
    assert!(unlike.contains("mine ran without lanes") && !speaks_of_time(&unlike), "{unlike}");
    assert!(!alike.contains("lanes") && speaks_of_time(&alike), "{alike}");
    Ok(())
}

fn sweep_with(registry: &Registry, plan: &str, folder: &Path, redo: &[&str]) -> Result<Swept> {
    let mut settings = Settings::default();
    settings.redo = redo.iter().map(|&variant| variant.into()).collect();
    sweep(&Plan::parse(plan, registry)?, folder, &settings)
}

fn runs_of(folder: &Path, variant: &str) -> Vec<RunRow> {
    let runs = Rows::read(folder).unwrap().runs.into_iter().filter(|run| run.variant == variant);
    runs.map(|mut run| {
        run.variant.clear();
        run
    })
    .collect()
}

#[test]
fn an_edit_that_shows_only_on_large_boards_has_its_variant_run_afresh() -> Result<()> {
    let plan = "variants = ['colors', 'mine']\nnode_limit = 20000\nsets = [{ size = [5, 12], boards = 3 }]";
    let (scratch, [before, after]) = (tempfile::tempdir().unwrap(), [1000, 70].map(with_sight));
    let folder = scratch.path();
    sweep_with(&before, plan, folder, &[])?;
    assert_eq!(sweep_with(&before, plan, folder, &[])?.added, 0);
    let (old, others) = (runs_of(folder, "mine"), runs_of(folder, "colors"));

    assert_eq!(sweep_with(&after, plan, folder, &[])?.added, 6);
    assert_eq!((runs_of(folder, "mine@1"), runs_of(folder, "colors")), (old.clone(), others));
    assert_ne!(runs_of(folder, "mine")[5].root_h, old[5].root_h);
    assert_eq!(sweep_with(&after, plan, folder, &[])?.added, 0);
    assert!(report(folder, Some("mine@1"))?.to_string().contains("mine@1"));

    sweep_with(&before, plan, folder, &["mine"])?;
    assert_eq!((runs_of(folder, "mine@1"), runs_of(folder, "mine@2").len()), (old, 6));
    Ok(())
}

#[test]
fn an_edit_that_leaves_the_start_alone_shows_in_the_counts() -> Result<()> {
    let with_gap = |gap: usize| {
        let mut registry = Registry::default();
        let is_blind = move |at: &Position| at.region_count() > 65 && at.unseen().count() % 9 == gap;
        let is_start = |at: &Position| (1..at.region_count()).all(|region| !at.is_flooded(region));
        registry
            .add("mine", "", move |at| if is_blind(at) && !is_start(at) { 0 } else { at.colors_left() })
            .unwrap();
        registry
    };
    let plan = "variants = ['mine']\nnode_limit = 50000\nsets = [{ size = 11, boards = 2 }]";
    let folder = tempfile::tempdir().unwrap();
    sweep_with(&with_gap(9), plan, folder.path(), &[])?;
    assert_eq!(sweep_with(&with_gap(3), plan, folder.path(), &[])?.added, 2);
    assert_eq!(runs_of(folder.path(), "mine@1").len(), 2);
    Ok(())
}

#[test]
fn an_undeclared_overestimate_stops_no_search_that_is_not_exact() -> Result<()> {
    let mut registry = Registry::default();
    registry.add("padded", "", |at| at.colors_left() + at.unseen().count() as u32 / 5)?;
    let variants = "'best', 'padded+beam=1', 'padded+greedy', 'padded+weight=1.1', 'padded+astar+weight=2'";
    let folder = tempfile::tempdir().unwrap();
    sweep_with(
        &registry,
        &format!("variants = [{variants}]\nsets = [{{ size = 7, boards = 60 }}]"),
        folder.path(),
        &[],
    )?;
    let runs = Rows::read(&folder)?.runs;
    for of_board in runs.chunks(5) {
        assert!(of_board.iter().all(|run| run.status == RunStatus::Solved || run.cost == of_board[0].cost));
    }
    assert!(runs.iter().any(|run| run.note.contains("ruled out")));
    assert!(runs.iter().any(|run| run.note.contains("solves it at a cost")));
    assert!(report(&folder, None)?.to_string().contains("Declare it inadmissible"));
    Ok(())
}

#[test]
fn an_optimum_is_checked_again_once_the_limit_that_stopped_its_check_is_lifted() -> Result<()> {
    let mut registry = Registry::default();
    registry.add_domain(
        Lab::new("stairs", "").generator("9", |_, _, _| Ok(Stairs { ends_at_goal: true })).heuristic(
            "exact",
            "",
            |_, &step: &u32| (Stairs::TOP - step).div_ceil(3) * Stairs::COST,
        ),
    )?;
    let folder = tempfile::tempdir().unwrap();
    let status_under = |limit: &str| {
        let plan = format!(
            "domain = 'stairs'\nvariants = 'exact+order'\n{limit}\nsets = [{{ size = 9, boards = 1 }}]"
        );
        sweep_with(&registry, &plan, folder.path(), &[])
            .map(|swept| (swept.added, runs_of(folder.path(), "exact+order")[0].status))
    };
    assert_eq!(status_under("node_limit = 10")?, (1, RunStatus::Solved));
    assert_eq!(status_under("node_limit = 10")?, (0, RunStatus::Solved));
    assert_eq!(status_under("node_limit = 1000")?, (1, RunStatus::Optimal));
    Ok(())
}

#[test]
fn the_table_neither_crawls_under_large_costs_nor_searches_an_unsolvable_puzzle_for_ever() -> Result<()> {
    for (ends_at_goal, status) in [(true, RunStatus::Optimal), (false, RunStatus::Unsolvable)] {
        let mut registry = Registry::default();
        registry
            .add_domain(Lab::new("stairs", "").generator("9", move |_, _, _| Ok(Stairs { ends_at_goal })))?;
        let plan = "domain = 'stairs'\nvariants = 'zero+table'\nnode_limit = 5000\nsets = [{ size = 9, boards = 1 }]";
        let folder = tempfile::tempdir().unwrap();
        sweep_with(&registry, plan, folder.path(), &[])?;
        let run = &runs_of(folder.path(), "zero+table")[0];
        assert!(run.status == status && run.iterations <= Some(Stairs::TOP as usize + 1), "{run:?}");
    }
    Ok(())
}

/// Climb one, two or three steps at a time. Many ways lead to each step, and none leads back.
#[derive(Clone, Copy)]
struct Stairs {
    ends_at_goal: bool,
}

impl Stairs {
    const TOP: u32 = 21;
    const COST: u32 = 1000;
}

impl Domain for Stairs {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &step: &u32) -> bool {
        self.ends_at_goal && step == Self::TOP
    }

    fn children(&self, &step: &u32, mut child: impl FnMut(u32, u32, u32)) {
        (1..=3.min(Self::TOP - step)).for_each(|stride| child(stride, step + stride, Self::COST));
    }
}

impl Keyed for Stairs {
    type Key = u32;

    fn key(&self, &step: &u32) -> u32 {
        step
    }
}

impl Puzzle for Stairs {
    fn size(&self) -> String {
        "9".into()
    }

    fn starting_at(&self, _: &u32) -> Self {
        *self
    }
}

impl std::fmt::Display for Stairs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.ends_at_goal)
    }
}
