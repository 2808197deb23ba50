//! Uses every public item of the release of format 1, with its type written out. Never change a line to
//! make it compile: a program like this one must keep working.

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use idalab::experiment::{Plan, Settings, Swept, sweep};
use idalab::flood::{
    self, Answer, Board, Color, Overestimate, Position, Proved, Registry, Variant, find_overestimate,
    parse_boards, read_boards, solve, verify_proof,
};
use idalab::frogs::{self, BigUint, Count, Jump, Move, Paths, Puzzle};
use idalab::report::{Report, report};
use idalab::search::{Domain, Heuristic, Iteration, Limits, Outcome, Parallel, Status, Threads, ida_star};
use idalab::{Error, Result};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

/// Its types keep these traits.
const _: fn() = || {
    fn shared<T: Send + Sync + Debug + Unpin + 'static>() {}
    fn cloned<T: Clone + Send + Sync + Debug + Unpin + 'static>() {}
    fn copied<T: Copy + Eq + Send + Sync + Debug>() {}
    fn compared<T: Eq + Clone>() {}
    fn defaulted<T: Default>() {}
    fn shown<T: Display>() {}
    fn error<T: std::error::Error>() {}
    fn borrowed<T: Copy + Debug + Send + Sync>() {}
    shared::<(Threads, Paths, Report, Error)>();
    cloned::<(Plan, Settings, Registry, Answer, Overestimate, Limits, Outcome<u8>, Iteration)>();
    copied::<(Swept, Proved, Jump, Move, Puzzle, Parallel, Status)>();
    compared::<(Board, Variant, Count)>();
    defaulted::<(Plan, Settings, Registry, Limits, Parallel, Jump)>();
    borrowed::<Position<'_>>();
    error::<Error>();
    let _ = [
        shown::<Board>,
        shown::<Variant>,
        shown::<Overestimate>,
        shown::<Report>,
        shown::<Jump>,
        shown::<Move>,
        shown::<Puzzle>,
    ];
    let _: fn(&Registry) -> ExitCode = idalab::cli::main;
};

/// Reach 10 from 1, with every optional method given.
struct Ten;

impl Domain for Ten {
    type State = u32;
    type Move = char;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, number: &u32) -> bool {
        *number == 10
    }

    fn children(&self, number: &u32, mut child: impl FnMut(char, u32, u32)) {
        child('+', number + 1, 1);
        child('*', number * 2, 1);
    }

    fn start_cost(&self) -> u32 {
        2
    }

    fn cost_ceiling(&self) -> u32 {
        20
    }

    fn tie_break(&self, number: &u32) -> u32 {
        *number
    }

    fn follow_sibling(&self, _: &u32, _: (char, &u32), _: &mut u32) {}
}

impl Heuristic<u32> for Ten {
    fn estimate(&self, _: &u32) -> u32 {
        0
    }
}

#[test]
fn search() {
    let mut limits = Limits::default();
    (limits.nodes, limits.time, limits.memory) = (Some(1000u64), Some(Duration::from_secs(600)), 1u64 << 20);
    limits.cancel = Arc::new(AtomicBool::new(false));
    let outcome: Outcome<char> = ida_star(&Ten, &Ten, &limits, &Threads::new(2usize));
    let Outcome { status, moves, lower_bound, iterations, threads, seconds, .. } = outcome.clone();
    assert_eq!(
        (status, moves, lower_bound, threads),
        (Status::Solved, Some(vec!['+', '*', '+', '*']), 6u32, 2usize)
    );
    let Iteration { bound, completed, expanded, generated, seconds: first, .. } = iterations[0];
    assert_eq!((bound, completed, expanded, generated), (3u32, true, 1u64, Some(2u64)));
    assert!((0.0f64..=seconds).contains(&first) && iterations[0] != iterations[1]);
    assert_eq!((outcome.expanded_before_last(), outcome.generated_before_last()), (11u64, 22u64));
    assert_eq!(outcome.generated(), Some(2 * outcome.expanded()));
    let others =
        [Status::Unsolvable, Status::NodeLimit, Status::TimeLimit, Status::MemoryLimit, Status::Cancelled];
    assert!(!others.contains(&ida_star(&Ten, &|_: &u32| 0, &limits, &Threads::new(1)).status));
}

fn border_colors(position: &Position) -> u32 {
    let all = (0..position.region_count()).filter(|&region| !position.is_flooded(region));
    assert_eq!(all.count(), position.border().chain(position.unseen()).count());
    assert!(position.size(0usize) > 0usize && position.neighbors(0).all(|region: usize| region > 0));
    let colors = position.border().map(|region| -> Color { position.color(region) });
    colors.fold(0u64, |set, color| set | 1 << color).count_ones().min(position.colors_left())
}

#[test]
fn flood() -> Result<()> {
    let board: Board = Board::new(3usize, &[0u8, 1, 2, 1, 1, 2, 2, 2, 1])?.with_origin(0usize, 0usize)?;
    assert_eq!(parse_boards("012\n112\n221")?, std::slice::from_ref(&board));
    let (cells, symbols): (&[Color], &[String]) = (board.cells(), board.symbols());
    assert_eq!(
        (board.rows(), board.cols(), board.origin(), cells.len(), symbols.len()),
        (3, 3, (0, 0), 9, 3)
    );
    assert_eq!((flood::MAX_CELLS, flood::MAX_COLORS), (16_384usize, 64usize));
    assert_eq!(Board::random(2usize, 5usize, 6usize, 1u64, 1u64)?.to_string(), "0 2 4 1 0\n4 5 2 5 4\n");

    let mut registry = Registry::default();
    registry.add("border", "Colours on the border", border_colors)?;
    registry.add("hasty", "Regions on the border", |position| position.border().count() as u32)?;
    for variant in [registry.variant("border+table")?, "best".parse::<Variant>()?] {
        let Answer { outcome, optimal, regions, root_estimate, .. } =
            solve(&board, &variant, &Limits::default(), &Threads::new(1))?;
        assert!(variant.is_exact() && optimal && regions == 5usize && root_estimate > 0u32);
        assert!(board.is_solved_by(&outcome.moves.unwrap()));
    }
    let found: Option<Overestimate> = find_overestimate(&registry.variant("hasty")?);
    let Overestimate { board, moves, estimate, optimum, .. } = found.unwrap();
    assert!(estimate > optimum && !board.is_solved_by(&moves));

    let proof = Cursor::new(std::fs::read(stored("boards.proof")).unwrap());
    let proved: Vec<Proved> = verify_proof(&read_boards(stored("boards.txt"))?, proof)?;
    assert!(
        proved.len() == 2 && proved.iter().all(|&Proved { length, lower_bound, .. }| length == lower_bound)
    );
    Ok(())
}

#[test]
fn frogs() -> Result<(), Error> {
    let (limits, threads) = (Limits::default(), Threads::new(1));
    let puzzle = Puzzle::new(3usize, 3, 1)?
        .with_jump("any".parse::<Jump>()?)
        .with_steps(&[1usize, 2])?
        .with_backward(false);
    assert!(
        puzzle == puzzle.with_jump(Jump::Any)
            && puzzle != puzzle.with_jump(Jump::Opposite)
            && frogs::MAX_CELLS == 64usize
    );
    let count: Count = frogs::count(&puzzle, &limits, &threads)?;
    let Count { histogram, positions, dead_ends, tree_nodes, .. } = count.clone();
    assert_eq!((histogram, positions), (vec![(15usize, BigUint::from(2u8))], 72u64));
    assert!(dead_ends > 0u64 && tree_nodes > Some(count.solutions()));
    let paths = Paths::new(&puzzle, &limits, &threads)?;
    assert_eq!((paths.total(), paths.sample(2u64, 1u64)), (2u8.into(), vec![BigUint::ZERO, 1u8.into()]));
    let first: Option<Vec<Move>> = paths.get(&BigUint::ZERO);
    assert_eq!(first, paths.shortest());
    let Move { piece, backward, .. } = first.unwrap()[0];
    assert_eq!((piece, backward), (-1i8, false));
    let outcome: Outcome<Move> = frogs::shortest(&puzzle, &limits, &threads)?;
    assert_eq!(outcome.moves.map(|moves| moves.len()), Some(15));
    Ok(())
}

#[test]
fn experiments() -> Result<()> {
    let (folder, registry, mut settings) =
        (tempfile::tempdir().unwrap(), Registry::default(), Settings::default());
    (settings.threads, settings.cancel) = (2usize, Arc::new(AtomicBool::new(false)));
    let plan: Plan = Plan::read(stored("plan.toml"), &registry)?;
    for (parallel, expected) in
        [(Parallel::Auto, (0u64, 35u64)), (Parallel::Boards, (35, 0)), (Parallel::Depth, (35, 0))]
    {
        settings.parallel = parallel;
        let Swept { kept, added, .. } = sweep(&plan, &folder, &settings)?;
        assert_eq!((kept, added), expected);
    }
    let written: Report = report(&folder, Some("best"))?;
    assert!(written.to_string().contains("untouched"));
    match Plan::parse("size = ", &registry).unwrap_err() {
        Error::Input(message) => assert!(message.starts_with("line 1")),
        Error::Check(text) | Error::MemoryLimit(text) | Error::TimeLimit(text) => panic!("{text}"),
        Error::Io { path, source, .. } => panic!("{}: {:?}", path.display(), source.kind()),
        Error::Interrupted => panic!("nothing interrupts it"),
        other => panic!("{other}"),
    }
    Ok(())
}
