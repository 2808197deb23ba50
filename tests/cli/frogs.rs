use crate::sandbox::{Sandbox, assert_has, column, rows};

#[test]
fn the_classic_puzzle_has_its_two_solutions_in_order() {
    let ran = Sandbox::new().expect(0, "frogs");
    assert_eq!(ran.out, "-1 1 2 -1 -2 -3 1 2 3 -1 -2 -3 2 3 -3\n1 -1 -2 1 2 3 -1 -2 -3 1 2 3 -2 -3 3\n");
    assert_has(&ran.err, "2 solutions; a shortest has 15 moves");
}

#[test]
fn selections_are_rows_of_the_full_list() {
    let here = Sandbox::new();
    let list = |options: &str| rows(&here.run(&format!("frogs 2 2 --gaps 2 --output csv {options}")));
    let all = list("");
    assert_eq!((all.len(), &list("--all --threads 8")), (2984, &all));
    assert_eq!(list("--first 7"), all[..7]);
    assert_eq!(list("--nth 2,984"), all[2983..]);
    let sample = list("--sample 20 --seed 3");
    assert!(sample.len() == 20 && sample.iter().all(|row| all.contains(row)));
    assert!(sample == list("--sample 20 --seed 3") && sample != list("--sample 20 --seed 4"));
    here.refuses("frogs 2 2 --gaps 2 --nth 2985", &["--nth", "2,984"]);
    here.refuses("frogs --nth 0", &["--nth"]);
}

#[test]
fn too_many_solutions_are_counted_and_not_listed() {
    let here = Sandbox::new();
    here.refuses("frogs 4 4 --gaps 2", &["16,924,724,804", "--all"]);
    let count = rows(&here.run("frogs 6 6 --gaps 2 --count --output csv"));
    assert_eq!(column(&count, "solutions"), "24157554363032927736");
    assert_eq!(here.run("frogs 6 6 --gaps 2 --nth 24157554363032927736").lines().count(), 1);
}

#[test]
fn no_solution_differs_from_a_limit() {
    let here = Sandbox::new();
    for mode in ["", "--count", "--shortest", "--shortest --backward --steps 2 --jump opposite"] {
        let steps = if mode.contains("steps") { "" } else { "--steps 2,3" };
        let ran = here.expect(0, &format!("frogs 3 3 {steps} {mode}"));
        assert_has(&(ran.out + &ran.err), "no solution");
    }
    for (limit, flag) in [
        ("--count --memory 10KiB", "--memory"),
        ("--count --time-limit 1us", "--time-limit"),
        ("--shortest --node-limit 5", "--node-limit"),
    ] {
        assert_has(&here.expect(3, &format!("frogs 8 8 --gaps 2 {limit}")).err, flag);
    }
    here.refuses("frogs 32 32", &["64 cells"]);
}

#[test]
fn a_solution_is_drawn_position_by_position() {
    let here = Sandbox::new();
    assert_eq!(
        here.run("frogs 1 1 --show"),
        "-1 1 -1\n   0  > _ <\n   1  _ > <   -1\n   2  < > _   1\n   3  < _ >   -1\n"
    );
    assert_eq!(column(&rows(&here.run("frogs --shortest --output csv")), "length"), "15");
    assert_has(&here.run("frogs 4 4 --steps 1,2,3 --shortest"), "shortest: 16 moves\neffort: ");
}

#[test]
fn moves_are_named_by_cells_or_by_the_blank() {
    let here = Sandbox::new();
    assert_eq!(here.run("frogs 1 1 --moves cells"), "1>2 3>1 2>3\n3>2 1>3 2>1\n");
    assert_eq!(here.run("frogs --board L.R --moves blank"), "1 3 2\n3 1 2\n");
    assert_eq!(here.run("frogs --board '#L./..#' --goal '#../.L#'"), "1>4\n");
    here.refuses("frogs 2 2 --gaps 2 --moves blank", &["one gap"]);
    here.refuses("frogs --board L./.R --moves pieces", &["single row"]);
    here.refuses("frogs 2 --board L.R", &["no counts"]);
}

#[test]
fn a_picture_reads_the_same_as_a_line_or_as_a_block() {
    let here = Sandbox::new();
    let lengths = |text: &str| {
        here.write("puzzles", text);
        here.run("solve puzzles --domain frogs --output lengths")
    };
    for text in [
        "LL#/L.R/#RR --backward",
        "# a comment\nLL#\nL.R\n#RR --backward\n",
        "l,l,#\r\nl,.,r\r\n#,r,r --backward\r\n\r\n",
        "L L #\nL _ R\n# R R  --backward",
        "--board LL#/L.R/#RR --backward",
    ] {
        assert_eq!(lengths(text), "15\n", "{text}");
    }
    assert_eq!(lengths("L.R\nLL.RR\n3\n\nLLL\nL.R\nRRR"), "3\n8\n15\n11\n");
    for (text, cause) in
        [("L.R\nL.R", "one picture or as many"), ("LL\nL.R\nRRR", "row 2"), ("LL.\n###\n.RR", "row of walls")]
    {
        here.write("puzzles", text);
        here.refuses("solve puzzles --domain frogs", &["line", cause]);
    }
}

#[test]
fn a_sweep_counts_lists_and_searches_pictures() {
    let here = Sandbox::new();
    let tables =
        "[[frogs]]\nboard = ['LLL/L.R/RRR', 'LLLL.RRRR']\n[[frogs]]\nleft = 1\ngoal = '.LR'\nmoves = 'blank'";
    here.write("plan.toml", format!("domain = 'frogs'\nvariants = 'distance,best'\n{tables}"));
    here.run("sweep plan.toml --out r");
    let frogs = here.rows("r/frogs.csv");
    let shown = frogs.iter().map(|row| crate::rows::fields(row, "left picture goal min_length paths_listed"));
    assert_eq!(Vec::from_iter(shown), ["4 LLL/L.R/RRR - 11 52", "4 - - 24 2", "1 L.R .LR 1 1"]);
    assert_eq!(crate::sandbox::column(&here.rows("r/runs.csv"), "length"), "11 11 24 24 1 1");
    assert_has(&here.expect(0, "sweep --out r").err, "3 frog puzzles done, 0 left");
}
