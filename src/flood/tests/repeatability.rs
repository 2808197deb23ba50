use super::*;
use crate::flood::{parse_boards, solve};
use crate::search::Status;

/// Everything in a run's row but its times and threads.
fn row(answer: &Answer) -> String {
    let outcome = &answer.outcome;
    let passes: Vec<_> =
        outcome.iterations.iter().map(|i| (i.bound, i.completed, i.expanded, i.generated)).collect();
    format!("{:?} {:?} {} {passes:?}", outcome.status, outcome.moves, outcome.lower_bound)
}

#[test]
fn bare_heuristics_reproduce_the_oracles_counts() {
    let boards =
        parse_boards(include_str!("../../../tests/fixtures/expected/node-count-boards.txt")).unwrap();
    for threads in [1, 2, 8].map(Threads::new) {
        let mut found = vec!["board,variant,optimum,root_h,bound,expanded,generated".to_owned()];
        for (board, number) in boards.iter().zip(1..) {
            for name in built_in_names().iter().take(8) {
                let answer = solve(board, &name.parse().unwrap(), &Limits::default(), &threads).unwrap();
                let head = format!("{number},{name},{},{}", length(&answer), answer.root_estimate);
                let failed = answer.outcome.iterations.iter().filter(|pass| pass.completed);
                found.extend(failed.map(|pass| {
                    format!("{head},{},{},{}", pass.bound, pass.expanded, pass.generated.unwrap())
                }));
                if answer.outcome.iterations.len() == 1 {
                    found.push(format!("{head},,,"));
                }
            }
        }
        assert_eq!(
            found,
            include_str!("../../../tests/fixtures/expected/node-counts.csv").lines().collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_word_of_cells_gives_the_rows_that_regions_give() {
    let mut random = Random::new([12, 0, 0, 0]);
    let (limits, threads) = (Limits { nodes: Some(3000), ..Limits::default() }, Threads::new(1));
    let shapes = [(1, 64), (64, 1), (2, 32), (32, 2), (8, 8), (1, 1)];
    let mut boards = Vec::from(shapes.map(|(rows, cols)| Board::random(rows, cols, 3, 1, 1).unwrap()));
    boards.extend((0..150).map(|_| random_board(&mut random, 8, 8)));
    for board in &boards {
        for name in ["zero", "colors", "untouched", "untouched-minus-one"] {
            let choices = [(65, Cpu::detect()), (0, Cpu::detect()), (0, Cpu::Portable)];
            let answers =
                choices.map(|choice| solve_on(board, &name.parse().unwrap(), &limits, &threads, choice));
            let [regions, cells @ ..] = answers.map(|answer| (row(&answer), answer.root_estimate));
            assert!(cells.iter().all(|cells| *cells == regions), "{name}\n{board:?}");
        }
    }
}

#[test]
fn rows_are_the_same_on_any_threads_under_any_node_limit() {
    let mut random = Random::new([6, 0, 0, 0]);
    let teams = [2, 3, 8].map(Threads::new);
    for variant in exact_variants().iter().filter(|variant| !variant.facts.fills_memory) {
        for _ in 0..12 {
            let board = Board::random(5, 5, 5, random.word().into(), 1).unwrap();
            let total =
                solve(&board, variant, &Limits::default(), &Threads::new(1)).unwrap().outcome.expanded();
            for nodes in [total, total.saturating_sub(1), random.below(total as usize + 1) as u64] {
                let limits = Limits { nodes: Some(nodes), ..Limits::default() };
                let alone = solve(&board, variant, &limits, &Threads::new(1)).unwrap();
                let shared = solve(&board, variant, &limits, &teams[random.below(3)]).unwrap();
                assert_eq!(row(&shared), row(&alone), "{variant} within {nodes}\n{board}");
                assert_eq!(
                    (alone.outcome.expanded(), alone.outcome.generated().is_some()),
                    (nodes, nodes == total)
                );
            }
        }
    }
}

#[test]
fn a_node_limit_is_met_exactly_by_searches_with_memory() {
    let board = Board::random(20, 20, 8, 1, 1).unwrap();
    let limits = Limits { nodes: Some(3000), ..Limits::default() };
    for variant in ["best", "layers+table"] {
        for threads in [1, 2, 8] {
            let outcome =
                solve(&board, &variant.parse().unwrap(), &limits, &Threads::new(threads)).unwrap().outcome;
            assert_eq!(
                (outcome.status, outcome.expanded(), outcome.generated()),
                (Status::NodeLimit, 3000, None)
            );
        }
    }
}

fn search_version(variant: &str) -> u32 {
    Registry::default().lab("flood").unwrap().variant(variant).unwrap().facts.search_version
}

/// If a variant's counts must change, raise its `facts.search_version` with them.
#[test]
fn the_node_count_signature_is_the_same_on_every_instruction_set() {
    let variants =
        ["layers", "deadlines+sleep+order", "layers+table+order", "layers+learn+order", "layers+order+lazy"];
    for cpu in [Cpu::Portable, Cpu::detect()] {
        let signature = variants.map(|variant| {
            let expanded = |(side, colors)| {
                let board = Board::random(side, side, colors, 1, 1).unwrap();
                let limits = memory(200_000);
                solve_on(&board, &variant.parse().unwrap(), &limits, &Threads::new(1), (0, cpu))
                    .outcome
                    .expanded()
            };
            [(8, 10), (12, 6), (17, 4), (22, 4), (34, 3)].map(expanded).iter().sum::<u64>()
        });
        assert_eq!(
            (variants.map(search_version), signature),
            ([1, 1, 2, 1, 1], [10198, 4773, 1743, 345, 370]),
            "{cpu:?}"
        );
    }
}

/// As above, for the measured thresholds and the wide sets.
#[test]
fn the_node_counts_of_hard_boards_are_the_same_on_every_instruction_set() {
    for cpu in [Cpu::Portable, Cpu::detect()] {
        let variants = ["layers+order+lazy", "layers+order+lazy+climb+forget+shrink+frugal"];
        let signature = variants.map(|variant| {
            let (variant, limits, threads) = (variant.parse().unwrap(), memory(2_000_000), Threads::new(1));
            [(20, 7), (38, 4), (64, 3)].map(|(side, colors)| {
                let board = Board::random(side, side, colors, 1, 1).unwrap();
                let answer = solve_by(
                    Method::USUAL,
                    &board,
                    &variant,
                    Bench { limits: &limits, threads: &threads, cpu, watcher: &() },
                );
                answer.unwrap().outcome.expanded()
            })
        });
        assert_eq!(
            (variants.map(search_version), signature),
            ([1; 2], [[6166, 788, 78], [2037, 597, 60]]),
            "{cpu:?}"
        );
    }
}

/// `+meet` begins late, so these boards are hard ones, of narrow sets and of wide.
#[test]
fn the_node_count_of_best_is_pinned() {
    let expanded = |variant: &str| {
        [(22, 10), (36, 6)].map(|(side, colors)| {
            let board = Board::random(side, side, colors, 777, 1).unwrap();
            solve(&board, &variant.parse().unwrap(), &Limits::default(), &Threads::new(1))
                .unwrap()
                .outcome
                .expanded()
        })
    };
    let variants = [
        "layers+order+lazy+climb+forget+shrink+frugal",
        "layers+order+lazy+climb+forget+shrink+meet+frugal",
        "best",
    ];
    assert_eq!(
        (variants.map(search_version), variants.map(expanded)),
        ([1; 3], [[103_496, 81_228], [77_908, 39_897], [78_969, 39_897]])
    );
}

#[test]
fn a_seed_gives_the_same_boards_for_good() {
    assert_eq!(Board::random(2, 5, 6, 1, 1).unwrap().to_string(), "0 2 4 1 0\n4 5 2 5 4\n");
    assert_eq!(
        Board::random(128, 128, 64, u64::MAX, 1 << 40).unwrap().fingerprint(),
        "81e361e9d2e35397e0560d429ca8f6cf4d8268abc75006626059f0cbf4616dcc"
    );
}
