//! `+jump`, `+climb`, `+forget`, `+shrink`, `+meet`, `+frugal` and `+tally`, with thresholds that small boards meet.

use super::proofs::verdict;
use super::*;
use crate::flood::proof::{HEADER, certificate};
use crate::search::{Outcome, Parallel, Status};

/// Every mix of the first five, with and without the others of `best`.
fn mixes() -> Vec<String> {
    let choices: [&[&str]; 5] = [
        &["", "+jump", "+climb"],
        &["", "+forget", "+tally"],
        &["", "+shrink", "+meet", "+shrink+meet"],
        &["", "+lazy+frugal"],
        &["", "+order"],
    ];
    choices.iter().fold(vec!["+learn".to_owned()], |mixes, options| {
        mixes.iter().flat_map(|mix| options.iter().map(move |option| format!("{mix}{option}"))).collect()
    })
}

fn random_tuning(random: &mut Random) -> Tuning {
    Tuning {
        longest_list: [2, 6, 200][random.below(3)],
        uses_before_shrinking: 1 + random.below(3) as u16,
        expansions_per_trial: [0, 2, 20][random.below(3)],
        most_regions_missed: [1, 3, 30][random.below(3)],
        pace: [None, Some((|_| std::thread::yield_now()) as fn(_))][usize::from(random.below(4) == 0)],
        // The narrowest beams miss the optimum, so that the search must go down from them.
        expansions_per_beam_node: [1, 1000][random.below(2)],
        longest_jump: [0, 1, 5][random.below(3)],
        ..EAGER
    }
}

/// Solves with a log, and has the checker confirm the lower bound of a solved board.
fn solve_and_verify(
    board: &Board,
    variant: &str,
    tuning: &Tuning,
    limits: &Limits,
    threads: &Threads,
) -> Outcome<u8> {
    let (variant, log) = (variant.parse().unwrap(), ProofLog::new(1 << 30));
    let answer =
        solve_with(Method { log: Some(&log), tuning, ..Method::USUAL }, board, &variant, limits, threads);
    if answer.optimal {
        let proof = format!("{HEADER}\n{}", certificate(1, board, &answer, log));
        assert_eq!(
            verdict(board, &proof),
            Ok((length(&answer), length(&answer))),
            "{variant} {tuning:?}\n{board:?}"
        );
    }
    answer.outcome
}

#[test]
fn every_mix_proves_the_optimum() {
    let mut random = Random::new([13, 0, 0, 0]);
    let (teams, mut skips) = ([1, 3].map(Threads::new), 0);
    for number in 0..60 {
        let board = match number % 2 {
            0 => random_board(&mut random, 6, 6),
            _ => Board::random(7, 7, 5, 13, number).unwrap(),
        };
        let optimum = optimum(&board);
        for mix in mixes() {
            let variant = format!("{}{mix}", ["layers", "untouched", "zero"][random.below(3)]);
            let (tuning, limits) =
                (random_tuning(&mut random), memory([0, 20_000, 1 << 24][random.below(3)]));
            let outcome = solve_and_verify(&board, &variant, &tuning, &limits, &teams[random.below(2)]);
            assert_eq!(outcome.moves.unwrap().len(), optimum, "{variant} {tuning:?}\n{board:?}");
            for pair in outcome.iterations.windows(2) {
                assert!(pair[0].completed && pair[0].bound < pair[1].bound);
                skips += usize::from(pair[1].bound > pair[0].bound + 1);
            }
            let last = outcome.iterations.last().unwrap();
            assert_eq!(last.bound as usize + usize::from(last.completed), optimum);
        }
    }
    assert!(skips > 100);
}

#[test]
fn the_manuals_example_learns_what_it_says() {
    let board = Board::new(4, &[0, 1, 2, 0, 2, 0, 1, 2, 1, 2, 0, 1]).unwrap();
    let (variant, log) = ("zero+learn".parse().unwrap(), ProofLog::new(1 << 20));
    let method = Method { log: Some(&log), ..Method::USUAL };
    let answer = solve_with(method, &board, &variant, &Limits::default(), &Threads::new(1));
    // As digits, `h k l` is 013 and `d g h j k l` is 137.
    let proof = certificate(1, &board, &answer, log);
    assert!(proof.contains("\nnogood 0 013\nnogood 1 137 1\nnogood 2 37f 2\n"), "{proof}");
    assert_eq!(optimum(&board), 6);
}

#[test]
fn each_option_changes_the_search_of_small_boards() {
    let totals = ["", "+jump", "+climb", "+forget", "+shrink", "+meet", "+tally"].map(|option| {
        let expanded = |number| {
            let (board, variant) =
                (Board::random(7, 7, 5, 13, number).unwrap(), format!("zero+lazy{option}"));
            solve_and_verify(&board, &variant, &EAGER, &Limits::default(), &Threads::new(1)).expanded()
        };
        (1..=20).map(expanded).sum::<u64>()
    });
    assert_eq!(HashSet::from(totals).len(), totals.len(), "{totals:?}");
}

#[test]
fn teams_prove_boards_that_keep_them_busy() {
    let mut random = Random::new([14, 0, 0, 0]);
    let teams = [2, 5].map(Threads::new);
    for (number, mix) in (1..).zip(mixes()) {
        let board = Board::random(15, 15, 6, 14, number).unwrap();
        let tuning = Tuning { longest_list: 200, uses_before_shrinking: 4, ..random_tuning(&mut random) };
        let outcome = solve_and_verify(
            &board,
            &format!("layers{mix}"),
            &tuning,
            &Limits::default(),
            &teams[random.below(2)],
        );
        assert_eq!(outcome.status, Status::Solved);
    }
}

#[test]
fn a_node_limit_is_met_exactly_and_leaves_a_true_bound() {
    let mut random = Random::new([15, 0, 0, 0]);
    let teams = [1, 3].map(Threads::new);
    for number in 1..=100 {
        let (board, tuning) = (Board::random(10, 10, 6, 15, number).unwrap(), random_tuning(&mut random));
        let whole = solve_and_verify(&board, "best", &tuning, &Limits::default(), &teams[0]);
        let nodes = random.below(whole.expanded() as usize) as u64;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        for threads in &teams {
            let part = solve_and_verify(&board, "best", &tuning, &limits, threads);
            assert!(part.lower_bound <= whole.lower_bound && part.expanded() <= nodes);
            // A team may be luckier than one thread.
            if threads.count() == 1 || part.status != Status::Solved {
                assert_eq!((part.status, part.expanded(), part.moves), (Status::NodeLimit, nodes, None));
            }
        }
    }
}

#[test]
fn threads_that_never_come_take_no_memory() {
    let board = Board::random(22, 22, 7, 1, 1).unwrap();
    let expanded = |threads: &Threads| {
        solve_and_verify(&board, "best", &Tuning::MEASURED, &memory(4 << 20), threads).expanded()
    };
    let alone = expanded(&Threads::new(1));
    // The second job holds its thread until the first is done.
    let done = std::sync::Barrier::new(2);
    let counted = std::sync::Mutex::new(0);
    Threads::spread(2, Parallel::Auto, 0..2, |job, threads| {
        if job == 0 {
            *counted.lock().unwrap() = expanded(threads);
        }
        done.wait();
        crate::Result::Ok(())
    })
    .unwrap();
    assert_eq!(counted.into_inner().unwrap(), alone);
}

#[test]
fn the_stores_of_a_team_share_one_memory() {
    let board = Board::random(30, 30, 10, 1, 1).unwrap();

    let (limits, threads) = (Limits { nodes: Some(40_000), ..memory(4 << 20) }, Threads::new(16));
    let peak = solve_with(Method::USUAL, &board, &"best".parse().unwrap(), &limits, &threads)
        .record
        .peak_bytes
        .unwrap();
    assert!((1 << 20..=4 << 20).contains(&peak), "{peak}");
}

/// A folder's rows repeat only while a full store forgets what it always did.
#[test]
fn a_store_that_is_short_of_memory_has_its_pinned_counts() {
    let board = Board::random(24, 24, 6, 1, 3).unwrap();
    let answer =
        solve_with(Method::USUAL, &board, &"best".parse().unwrap(), &memory(300 << 10), &Threads::new(1));
    assert_eq!(answer.outcome.expanded(), 18_077);
}

/// Far more threads than cores, so that a worker is often held up with a lock in its hand.
fn crowds_prove_the_optima_of_one_thread(boards: u64, side: usize) {
    let (mut random, alone) = (Random::new([34, 0, 0, 0]), Threads::new(1));
    for number in 1..=boards {
        let board = Board::random(side, side + random.below(4), 5 + random.below(4), 34, number).unwrap();
        let tuning = Tuning {
            longest_list: [70, 700, 4096][random.below(3)],
            expansions_before_sharing: 0,
            ..Tuning::MEASURED
        };
        let limits = Limits { memory: [1 << 20, 1 << 30][random.below(2)], ..Limits::default() };
        let [one, crowd] = [&alone, &Threads::new([3, 8, 32, 100][random.below(4)])]
            .map(|threads| solve_and_verify(&board, "best", &tuning, &limits, threads).moves.unwrap().len());
        assert_eq!(crowd, one, "{board:?}");
    }
}

#[test]
fn a_crowd_shares_one_store() {
    crowds_prove_the_optima_of_one_thread(12, 17);
}

#[test]
#[ignore = "it takes some minutes"]
fn a_crowd_shares_one_store_for_minutes() {
    crowds_prove_the_optima_of_one_thread(300, 22);
}
