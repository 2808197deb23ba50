//! Define Flood-It heuristics, check them for admissibility, and sweep them against built-in ones.
//!
//! `cargo run --release --example own_heuristic`

use idalab::Registry;
use idalab::experiment::{Plan, Settings, sweep};
use idalab::flood::heuristics::{Bound, Floods, Layers, Mask, Number};
use idalab::flood::{Position, find_overestimate};
use idalab::report::report;

const PLAN: &str = r#"
variants = ["colors", "patient", "layers", "my-layers", "lookahead"]

[[sets]]
size = [6, 8]
boards = 50
"#;

/// The built-in `layers` again, as a start for your own changes.
struct MyLayers;

impl Bound for MyLayers {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let mut moves = floods.colors_left();
        while floods.has_unseen().any() {
            moves.count(floods.advance());
        }
        moves
    }
}

/// Some move comes first, so try each, and ask `layers` about the rest.
struct Lookahead;

impl Bound for Lookahead {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let mut least = F::Number::from(u32::MAX);
        for color in 0..floods.palette() {
            let mut child = floods.clone();
            let is_legal = child.play(color);
            least = least.min((Layers.value(&mut child) + 1).select(is_legal, least));
        }
        least.select(floods.unsolved(), 0.into())
    }
}

/// A plain function is quicker to write, and slower to run.
/// Every colour needs a last move. If each still has an unseen region, the next move is none of those.
fn patient(position: &Position) -> u32 {
    let unseen_colors = position.unseen().fold(0u64, |colors, region| colors | 1 << position.color(region));
    position.colors_left() + u32::from(unseen_colors.count_ones() == position.colors_left())
}

/// A tempting mistake: one move may flood several regions.
fn hasty(position: &Position) -> u32 {
    position.border().count() as u32
}

fn registry() -> idalab::Result<Registry> {
    let mut registry = Registry::default();
    registry.add_lower_bound("my-layers", "A copy of `layers`", MyLayers)?;
    registry.add_lower_bound("lookahead", "`layers` after the best first move", Lookahead)?;
    registry.add("patient", "Colours left, and one more if no move can finish one", patient)?;
    registry.add("hasty", "Regions beside the flood", hasty)?;
    Ok(registry)
}

fn main() -> idalab::Result<()> {
    let registry = registry()?;
    for name in ["lookahead", "patient", "hasty"] {
        match find_overestimate(&registry.variant(name)?) {
            Some(counterexample) => println!("{name} is not admissible: {counterexample}"),
            None => println!("{name} never overestimated"),
        }
    }

    // `idalab::cli::main(&registry)` would offer every command instead, with these heuristics.
    let folder = "reports/own-heuristic";
    sweep(&Plan::parse(PLAN, &registry)?, folder, &Settings::default())?;
    print!("{}", report(folder, None)?);
    Ok(())
}

#[test]
fn the_check_refutes_only_the_mistake() -> idalab::Result<()> {
    let registry = registry()?;
    for name in ["my-layers", "lookahead", "patient"] {
        assert!(find_overestimate(&registry.variant(name)?).is_none(), "{name}");
    }
    assert!(
        find_overestimate(&registry.variant("hasty")?).is_some_and(|found| found.estimate > found.optimum)
    );

    let folder = tempfile::tempdir().unwrap();
    sweep(&Plan::parse(PLAN, &registry)?, &folder, &Settings::default())?;
    assert!(report(&folder, None)?.to_string().contains("lookahead won"));
    Ok(())
}

#[test]
fn the_copy_of_layers_has_the_same_counts() -> idalab::Result<()> {
    use idalab::flood::{Board, solve};
    use idalab::search::{Limits, Threads};

    let registry = registry()?;
    for (side, colors) in [(8, 6), (14, 5), (24, 3)] {
        let board = Board::random(side, side, colors, 1, 1)?;
        let search = |name| {
            let answer = solve(&board, &registry.variant(name)?, &Limits::default(), &Threads::new(1))?;
            idalab::Result::Ok((answer.outcome.expanded(), answer.outcome.generated(), answer.outcome.moves))
        };
        assert_eq!(search("my-layers")?, search("layers")?);
    }
    Ok(())
}
