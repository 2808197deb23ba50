use crate::sandbox::{Sandbox, assert_has};

/// Two copies of a board that `1 2 1` floods.
fn two_boards() -> Sandbox {
    let here = Sandbox::new();
    here.write("boards", "012\n112\n221\n\n".repeat(2));
    here
}

#[track_caller]
fn verify(here: &Sandbox, status: i32, solutions: &str) -> String {
    here.write("moves", solutions);
    let ran = here.expect(status, "verify boards --solutions moves");
    ran.out + &ran.err
}

#[test]
fn solutions_hold_in_the_forms_that_solvers_print() {
    let here = two_boards();
    for solution in [
        "3\n1 2 1 \n",
        "3\n121\n",
        "1 2 1\n3\n",
        "3 1 2 1\n",
        "Length: 3\nMoves: 121\n",
        "Board 1: 1 2 1\n",
        "# 1\n01 02 1.0\n",
        "[1, 2, 1]\n",
        "['1', '2', '1']\n",
        "A shortest sequence of 3 moves is given by:\n\n    [0] 1 2 1\n",
    ] {
        for closing in ["", "Total Moves = 6\n", "6\n"] {
            let said = verify(&here, 0, &(solution.repeat(2) + closing));
            assert_has(&said, "2 of 2 solutions are valid, total length 6\n");
        }
    }
}

#[test]
fn what_a_file_states_is_checked() {
    let here = two_boards();
    assert_has(&verify(&here, 1, "3\n121\n4\n121\n"), "board 2: it has 3 moves, not the 4 stated");
    assert_has(&verify(&here, 1, "121\n121\nTotal: 5\n"), "line 3: the total length is 6, not the 5 stated");
    assert_has(&verify(&here, 1, "121\n[2] 1 2 1\n"), "board 2: it starts from `2`");
    assert_has(&verify(&here, 1, "2\n12\n3\n121\n"), "board 1: 1 cell not flooded");
}

#[test]
fn a_lone_number_is_a_solution_where_no_line_is_spare() {
    let here = Sandbox::new();
    here.write("boards", "02\n22\n\n01\n12\n");
    assert_has(&verify(&here, 0, "2\n12\n"), "total length 3");
}

#[test]
fn a_board_of_one_colour_needs_no_line() {
    let here = Sandbox::new();
    here.write("boards", "00\n00\n\n01\n12\n");
    for solutions in [
        "12\n",
        "\n12\n",
        "\n12\nTotal: 2\n",
        "0\n\n2\n1 2\n",
        "[0]\n[0] 1 2\n",
        "0 moves\n[0]\n2 moves\n[0] 1 2\n",
    ] {
        assert_has(&verify(&here, 0, solutions), "2 of 2 solutions are valid, total length 2");
    }
}

#[test]
fn padded_colours_match_plain_moves() {
    let here = Sandbox::new();
    here.write("boards", "00 01 02\n01 01 02\n02 02 01\n");
    for solution in ["1 2 1", "121", "01 02 01"] {
        assert_has(&verify(&here, 0, solution), "total length 3");
    }
}

#[test]
fn the_colour_hash_starts_no_comment() {
    let here = Sandbox::new();
    here.write("boards", ".#o\n##o\noo#\n\n.#\n##\n");
    for solutions in ["#o#\n#\n", "# o #\n#\n", "# by hand\n3\n#,o,#\n1\n#\n"] {
        assert_has(&verify(&here, 0, solutions), "total length 4");
    }
}

#[test]
fn solutions_for_another_origin_get_a_hint() {
    let here = Sandbox::new();
    here.run("generate --size 9 --boards 10 > boards");
    let from_center = here.run("solve boards --origin center --output moves");
    assert_has(&verify(&here, 1, &from_center), "With --origin center, 10 of 10");
    assert!(!verify(&here, 1, &"0\n".repeat(10)).contains("--origin"));
}
