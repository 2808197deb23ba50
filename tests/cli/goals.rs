//! The goals of tiles and pancakes, and moves as the way that the blank goes.

use crate::sandbox::{Sandbox, assert_has, column};

const START: &str = "2 8 3 1 6 4 7 0 5";
const SNAIL: &str = "1 2 3 8 0 4 7 6 5";

#[test]
fn a_goal_has_one_hash_however_it_is_given() {
    let here = Sandbox::new();
    here.write("start", START);
    here.write("pair", format!("{START}\n{SNAIL}"));
    here.write("other", "1 2 3 4 5 6 7 0 8");
    let solved = |arguments: &str| {
        let rows = crate::sandbox::rows(&here.run(&format!("solve {arguments} --domain tiles --output csv")));
        (column(&rows, "length"), column(&rows, "instance"))
    };
    let snail = solved("start --goal snail");
    assert_eq!(snail.0, "5");
    assert_eq!(solved(&format!("start --goal '{SNAIL}'")), snail);
    assert_eq!(solved("start --goal '[[1,2,3],[8,0,4],[7,6,5]]' --moves blank"), snail);
    assert_eq!(solved("pair --goal next"), snail);
    for text in [format!("Goal:\n{SNAIL}\nStart:\n{START}"), "283164705 -> 123804765".into()] {
        here.write("pair", text);
        assert_eq!(solved("pair --goal next"), snail);
    }
    assert_ne!(solved("start --goal '1 2 3 0 8 4 7 6 5'").1, snail.1);
    assert_eq!(solved("other --goal '1 2 3 4 5 6 7 8 0'"), solved("other --goal blank-last"));
}

#[test]
fn a_position_that_reaches_both_usual_goals_needs_one_and_every_answer_names_it() {
    let here = Sandbox::new();
    here.write("solved", "1 2 3 4 5 6 7 8 0");
    here.refuses("solve solved --domain tiles", &["--goal blank-first", "--goal blank-last"]);
    assert_has(
        &here.run("solve solved --domain tiles --goal blank-last"),
        "0 moves, optimal\n  goal:   blank-last",
    );
    here.write("one", "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
    assert_has(
        &here.run("solve one --domain tiles --variant manhattan"),
        "1 move, optimal\n  goal:   blank-first",
    );
    here.run("generate --domain tiles --size 3 --goal blank-last > drawn");
    assert_has(&here.run("solve drawn --domain tiles"), "goal:   blank-last");
    // A plan of an earlier release ran under the default.
    here.write("plan.toml", "domain = 'tiles'\nvariants = 'best'\nsets = [{ input = 'solved' }]");
    here.run("sweep plan.toml --out stored");
    assert_eq!(column(&here.rows("stored/runs.csv"), "length"), "22");
}

#[test]
fn a_goal_that_cannot_apply_is_refused() {
    let here = Sandbox::new();
    here.write("start", START);
    for (arguments, cause) in [
        ("solve start --goal next", "followed by its goal"),
        ("solve start --goal '1 2 3 0'", "does not fit a 3x3"),
        ("solve start --goal '1 1 3 0'", "repeated"),
        ("solve start --goal spiral", "snail"),
        ("solve start", "solvable with --goal snail"),
        ("generate --goal next", "for files"),
    ] {
        here.refuses(&format!("{arguments} --domain tiles"), &[cause]);
    }
}

#[test]
fn a_sweep_keeps_its_goals_and_resumes() {
    let here = Sandbox::new();
    here.write("pairs", format!("{START}\n{SNAIL}\n{SNAIL}\n2 8 3 1 0 4 7 6 5\n"));
    let sets = format!(
        "[[sets]]\nname = \"read\"\ninput = \"pairs\"\ngoal = \"next\"\n[[sets]]\nname = \"drawn\"\nsize = 3\nboards = 3\ngoal = \"{SNAIL}\"\n"
    );
    here.write(
        "plan.toml",
        format!("domain = \"tiles\"\nvariants = [\"conflicts\", \"manhattan+bae\"]\n{sets}"),
    );
    here.run("sweep plan.toml --out results");
    let runs = here.rows("results/runs.csv");
    let read = Vec::from_iter(runs.iter().filter(|row| row["set"] == "read").cloned());
    assert_eq!((runs.len(), column(&read, "length")), (10, "5 5 4 4".into()));
    here.run("sweep plan.toml --out results");
    assert_eq!(here.rows("results/runs.csv"), runs);
}

#[test]
fn moves_of_the_blank_are_printed_and_verified() {
    let here = Sandbox::new();
    here.write("start", START);
    let options = "start --domain tiles --goal snail";
    assert_eq!(here.run(&format!("solve {options} --moves blank --output moves")), "U U L D R\n");
    for solution in ["U U L D R", "uuldr", "Up, Up, Left, Down, Right", "6 8 2 1 8"] {
        here.write("solution", solution);
        here.run(&format!("verify {options} --solutions solution"));
    }
    for (solution, fault) in [("D", "cannot go down"), ("UULD", "goal")] {
        here.write("solution", solution);
        let ran = here.expect(1, &format!("verify {options} --solutions solution"));
        assert_has(&(ran.out + &ran.err), fault);
    }
}

#[test]
fn pancakes_take_a_goal_by_name_as_a_stack_or_from_the_file() {
    let here = Sandbox::new();
    here.write("start", "1 2 3 4 5");
    here.write("pair", "10 20 30 40 50 -> 50 40 30 20 10");
    let solved = |arguments: &str| {
        let rows =
            crate::sandbox::rows(&here.run(&format!("solve {arguments} --domain pancakes --output csv")));
        (column(&rows, "length"), column(&rows, "instance"))
    };
    let (sorted, turned) = (solved("start"), solved("start --goal largest-first"));
    assert_eq!((&*sorted.0, &*turned.0), ("0", "1"));
    assert_ne!(sorted.1, turned.1);
    assert_eq!(solved("start --goal '1 2 3 4 5'"), sorted);
    assert_eq!(solved("start --goal '5,4,3,2,1'"), turned);
    assert_eq!(solved("pair --goal next"), turned);
    here.refuses("solve start --domain pancakes --goal '2 1 3'", &["the goal has 3 pancakes"]);

    here.run("generate --domain pancakes --size 7 --boards 30 --goal '3 6 1 7 2 5 4' > drawn");
    let lengths = |variant: &str| solved(&format!("drawn --variant {variant}")).0;
    for variant in ["gap", "gap-2", "gap+bae", "best"] {
        assert_eq!(lengths(variant), lengths("zero+astar"), "{variant}");
    }
    assert_has(&here.run("solve drawn --domain pancakes"), "goal:   2 5 0 6 1 4 3");
}
