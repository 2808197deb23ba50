use crate::sandbox::{Sandbox, assert_has};

#[test]
fn failures_are_reported_by_board_and_move() {
    let here = Sandbox::new();
    here.write("boards", "012\n112\n221\n\n".repeat(3));
    here.write("moves", "121\r\n1 2 0 1\r\n1,2,1\r\n");
    assert_eq!(here.run("verify boards --solutions moves"), "3 of 3 solutions are valid, total length 10\n");
    here.write("moves", "171\n12\n");
    let out = here.expect(1, "verify boards --solutions moves").out;
    for words in
        ["board 1: move 2, `7`", "board 2: 1 cell not flooded after move 2", "board 3: there is no solution"]
    {
        assert_has(&out, words);
    }
    here.write("moves", "121\n".repeat(4));
    assert_has(&here.expect(1, "verify boards --solutions moves").out, "line 4");
    here.refuses("verify boards", &["--solutions", "--proof"]);
}

#[test]
fn proofs_verify_after_a_parallel_solve_a_full_store_and_a_limit() {
    let here = Sandbox::new();
    here.run("generate --size 11 --boards 8 > boards");
    for options in ["--threads 1", "--threads 4 --parallel depth", "--memory 2KiB", "--variant colors+learn"]
    {
        here.run(&format!("solve boards --proof proof {options}"));
        assert_has(&here.run("verify boards --proof proof"), "8 of 8 solutions are optimal");
    }
    here.expect(3, "solve boards --proof proof --node-limit 3");
    assert_has(&here.run("verify boards --proof proof"), "not proved shortest");
}

#[test]
fn false_proofs_fail() {
    let here = Sandbox::new();
    here.run("generate --size 9 --seed 1 > board");
    here.run("generate --size 9 --seed 2 > other");
    let optimum: u32 = here.run("solve board --proof proof --output lengths").trim().parse().unwrap();
    let proof = here.read("proof");
    assert_has(&here.expect(1, "verify other --proof proof").err, "another board");
    let longer = proof.replace(&format!("\noptimum {optimum}"), &format!(" 0\noptimum {}", optimum + 1));
    for (forged, cause) in [
        (proof.replace("end\n", ""), "cut short"),
        (proof.replacen("\nnogood ", "\nnogood 9", 1), "does not hold"),
        (longer, "proves only"),
    ] {
        here.write("forged", forged);
        assert_has(&here.expect(1, "verify board --proof forged").err, cause);
    }
    here.refuses("verify board --proof other", &["not a proof"]);
}

#[test]
fn the_first_of_many_faults_is_the_one_reported() {
    let here = Sandbox::new();
    here.run("generate --size 9 --boards 40 > boards");
    here.run("solve boards --proof proof");
    let proof = here.read("proof");
    let (sound, rest) = proof.split_at(proof.find("board 7 ").unwrap());
    here.write("forged", sound.to_owned() + &rest.replace("end\n", "nogood 99 x\nend\n"));
    let line = 1 + sound.lines().count() + rest.lines().position(|line| line == "end").unwrap();
    assert_has(&here.expect(1, "verify boards --proof forged").err, &format!("board 7: line {line}:"));
}

#[test]
fn a_proof_needs_learning_and_spares_other_files() {
    let here = Sandbox::new();
    here.write("board", "0110");
    here.refuses("solve board --proof proof --variant layers", &["--proof", "+learn"]);
    here.refuses("solve board --proof board", &["not a proof"]);
    assert_eq!(here.read("board"), "0110");
}

#[test]
fn a_closed_pipe_hides_no_failure_and_cuts_no_proof() {
    let here = Sandbox::new();
    here.run("generate --size 4 --boards 3000 > boards");
    here.write("moves", "0\n".repeat(3000));
    for (command, status) in [("verify boards --solutions moves", 1), ("solve boards --proof proof", 0)] {
        let mut child = here.start(command);
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
    assert_has(&here.run("verify boards --proof proof"), "3000 of 3000");
}
