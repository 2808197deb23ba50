use super::*;
use crate::flood::proof::{HEADER, certificate};
use crate::flood::{Position, verify_proof};

fn prove(board: &Board, variant: &str, limits: &Limits, threads: &Threads) -> String {
    prove_with(board, variant, limits, threads, ProofLog::new(1 << 30))
}

fn prove_with(board: &Board, variant: &str, limits: &Limits, threads: &Threads, log: ProofLog) -> String {
    let answer = solve_with(
        Method { log: Some(&log), ..WITH_BEAMS },
        board,
        &variant.parse().unwrap(),
        limits,
        threads,
    );
    format!("{HEADER}\n{}", certificate(1, board, &answer, log))
}

pub(super) fn verdict(board: &Board, proof: &str) -> Result<(usize, usize), String> {
    let proved =
        verify_proof(std::slice::from_ref(board), proof.as_bytes()).map_err(|error| error.to_string())?;
    Ok((proved[0].lower_bound, proved[0].length))
}

fn sample() -> (Board, String) {
    let board = Board::random(9, 9, 6, 1, 1).unwrap();
    let proof = prove(&board, "best", &Limits::default(), &Threads::new(1));
    (board, proof)
}

#[test]
fn every_learning_variant_proves_the_optimum() {
    let mut random = Random::new([7, 0, 0, 0]);
    let teams = [1, 2, 8].map(Threads::new);
    for _ in 0..100 {
        let board = random_board(&mut random, 6, 5);
        let optimum = optimum(&board);
        for variant in exact_variants().iter().filter(|variant| variant.options.has("learn")) {
            let limits = memory([0, 1000, 1 << 20][random.below(3)]);
            let proof = prove(&board, &variant.to_string(), &limits, &teams[random.below(3)]);
            assert_eq!(verdict(&board, &proof), Ok((optimum, optimum)), "{variant}\n{board:?}");
        }
    }
}

#[test]
fn larger_boards_are_proved_on_many_threads_and_with_a_full_store() {
    for (number, (side, colors)) in (1..).zip([(16, 7), (12, 10), (22, 5), (26, 4), (36, 3), (46, 3)]) {
        let board = Board::random(side, side, colors, 1, number).unwrap();
        let verdicts = [(1, 1 << 28), (2, 1 << 28), (8, 400_000), (1, 50_000)].map(|(threads, bytes)| {
            verdict(&board, &prove(&board, "best", &memory(bytes), &Threads::new(threads))).unwrap()
        });
        assert_eq!(verdicts, [(verdicts[0].1, verdicts[0].1); 4]);
    }
}

#[test]
fn a_stopped_search_proves_its_lower_bound() {
    let board = Board::random(20, 20, 8, 1, 1).unwrap();
    let at_node_limit =
        prove(&board, "best", &Limits { nodes: Some(500), ..Limits::default() }, &Threads::new(1));
    let with_full_log =
        prove_with(&board, "best", &Limits::default(), &Threads::new(2), ProofLog::new(50_000));
    for proof in [at_node_limit, with_full_log] {
        let (lower, length) = verdict(&board, &proof).unwrap();
        assert!(lower < length && proof.contains(&format!("at-least {lower}\n")));
    }
}

#[test]
fn a_heuristic_stronger_than_the_checkers_still_gives_a_proof_that_holds() {
    let mut stronger = 0;
    for number in 1..=20 {
        let board = Board::random(6, 6, 5, 9, number).unwrap();
        let optimum = optimum(&board);
        let mut registry = Registry::default();
        let is_start =
            |position: &Position| (1..position.region_count()).all(|region| !position.is_flooded(region));
        registry
            .add("oracle", "", move |position| if is_start(position) { optimum as u32 } else { 0 })
            .unwrap();
        let text = ["oracle+learn", "max(oracle,deadlines)+learn"][number as usize % 2];
        let (variant, log) = (registry.variant(text).unwrap(), ProofLog::new(1 << 30));
        let method = Method { log: Some(&log), ..WITH_BEAMS };
        let answer = solve_with(method, &board, &variant, &Limits::default(), &Threads::new(1));
        stronger += usize::from((answer.outcome.iterations[0].bound as usize) < optimum);
        let proof = format!("{HEADER}\n{}", certificate(1, &board, &answer, log));
        assert_eq!(verdict(&board, &proof), Ok((optimum, optimum)));
    }
    assert!(stronger > 5);
}

#[test]
fn a_proof_for_another_board_or_origin_is_refused() {
    let (board, proof) = sample();
    let other = Board::random(9, 9, 6, 1, 2).unwrap();
    assert!(verdict(&other, &proof).unwrap_err().contains("another board"));
    assert!(verdict(&other, &proof.replace(&board.fingerprint(), &other.fingerprint())).is_err());
    assert!(verdict(&board.with_origin(4, 4).unwrap(), &proof).unwrap_err().contains("another board"));
}

#[test]
fn a_truncated_proof_is_refused_wherever_it_is_cut() {
    let (board, proof) = sample();
    for end in (0..proof.len() - 1).rev().step_by(7) {
        assert!(verdict(&board, &proof[..end]).is_err(), "cut at {end}");
    }
}

#[test]
fn a_false_nogood_is_refused() {
    let (board, proof) = sample();
    let last = proof.lines().rfind(|line| line.starts_with("nogood")).unwrap();
    let words: Vec<&str> = last.split(' ').collect();
    let more_slack = words[1].parse::<usize>().unwrap() + 1;
    for false_nogood in [
        format!("nogood {more_slack} {}", words[2..].join(" ")),
        format!("nogood {more_slack} {}", words[2]),
        format!("nogood 0 {}", "0".repeat(words[2].len())),
        format!("nogood {} {} 9999999", words[1], words[2]),
    ] {
        assert!(verdict(&board, &proof.replace(last, &false_nogood)).unwrap_err().contains("does not hold"));
    }
}

#[test]
fn a_claim_of_a_longer_optimum_is_refused() {
    let (board, proof) = sample();
    let (_, length) = verdict(&board, &proof).unwrap();
    let longer = proof.replace(&format!("optimum {length}"), &format!("optimum {}", length + 1));
    assert!(verdict(&board, &longer).unwrap_err().contains("its solution has"));
    assert!(verdict(&board, &longer.replace("moves ", "moves 0 ")).unwrap_err().contains("proves only"));
}

#[test]
fn no_damage_to_a_proof_makes_it_prove_a_falsehood() {
    let mut random = Random::new([8, 0, 0, 0]);
    let mut refused = 0;
    for number in 1..=30 {
        let board = Board::random(5, 5, 5, 8, number).unwrap();
        let optimum = optimum(&board);
        let honest = prove(&board, "zero+learn", &Limits::default(), &Threads::new(1));
        // A longer solution, and the claim to match, leave only the nogoods in the way.
        let forged = honest
            .replace("moves ", "moves 0 ")
            .replace(&format!("optimum {optimum}"), &format!("optimum {}", optimum + 1));
        for _ in 0..200 {
            let mut bytes = [&honest, &forged][random.below(2)].clone().into_bytes();
            for _ in 0..=random.below(3) {
                let at = random.below(bytes.len());
                bytes[at] = b"0123456789abcdef \n-\xff"[random.below(20)];
            }
            match verify_proof(std::slice::from_ref(&board), &bytes[..]) {
                Ok(proved) => assert!((proved[0].lower_bound..=proved[0].length).contains(&optimum)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 3000);
}
