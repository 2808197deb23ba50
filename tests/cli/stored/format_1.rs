//! Format 1, which knew only Flood-It and the listing of frog paths.

use super::{assert_keeps, assert_same_report, copy_of_format};
use crate::sandbox::{Sandbox, assert_has, column};

fn format_1() -> Sandbox {
    copy_of_format(1)
}

fn assert_keeps_the_stored_rows(here: &Sandbox, folder: &str) {
    assert_keeps(&format_1().results("sweep"), &here.results(folder));
}

#[test]
fn a_stored_folder_gives_its_report() {
    assert_same_report(&format_1(), "sweep");
}

#[test]
fn stored_shards_merge_and_gain_the_new_columns() {
    let here = format_1();
    here.run("merge sharded");
    assert_keeps_the_stored_rows(&here, "sharded");
    here.run("sweep sweep/plan.toml --out fresh");
    assert_eq!(here.results("sharded"), here.results("fresh"));
}

#[test]
fn a_stored_folder_resumes_with_the_best_of_its_day() {
    let here = format_1();
    let runs = here.read("sweep/runs.csv");
    here.write("sweep/runs.csv", &runs[..runs.len() / 2]);
    assert_has(
        &here.expect(0, "sweep plan.toml --out sweep").err,
        "`best` stays layers+forced+order+learn+lazy.",
    );
    assert_keeps_the_stored_rows(&here, "sweep");
    assert_has(&here.expect(0, "sweep plan.toml --out sweep").err, "32 runs done, 0 left");
    assert_has(&here.read("sweep/runs.csv"), runs.lines().nth(1).unwrap());

    std::fs::remove_file(here.path("sharded/shards/1-of-2/runs.csv")).unwrap();
    // The table has a later search version, so both shards have work.
    (0..2).for_each(|shard| drop(here.run(&format!("sweep plan.toml --out sharded --shard {shard}/2"))));
    here.run("merge sharded");
    assert_eq!(here.results("sharded"), here.results("sweep"));
}

#[test]
fn a_stored_folder_is_extended_and_its_limit_raised() {
    let here = format_1();
    let grown = "sweep sweep/plan.toml --boards 5 --variants untouched,max,layers+table,colors+weight=1.5,layers+order+lazy";
    here.write(
        "sweep/plan.toml",
        here.read("sweep/plan.toml").replace("../boards.txt", &here.path("boards.txt").to_string_lossy()),
    );
    here.run(&format!("{grown} --out sweep"));
    assert_keeps_the_stored_rows(&here, "sweep");
    ["sweep", "fresh"]
        .iter()
        .for_each(|folder| drop(here.run(&format!("{grown} --node-limit 5000 --out {folder}"))));
    assert_eq!(here.results("sweep"), here.results("fresh"));
}

#[test]
fn a_changed_search_has_only_its_own_variant_run_afresh() {
    let here = format_1();
    here.run("sweep plan.toml --out sweep");
    let facts = "[design.facts.untouched]\nexact = true\nsearch_version = ";
    here.write("sweep/manifest.toml", here.read("sweep/manifest.toml").replace(facts, &format!("{facts}9")));
    let notes = here.expect(0, "sweep plan.toml --out sweep").err;
    assert!(notes.contains("untouched runs afresh") && notes.contains("24 runs done, 8 left"), "{notes}");
    assert_keeps_the_stored_rows(&here, "sweep");
}

#[test]
fn a_stored_plan_may_have_the_prefix_of_a_shadowed_name() {
    let here = format_1();
    here.write(
        "shadowed.toml",
        "variants = ['builtin.colors+builtin.astar']\nsets = [{ size = 3, boards = 1 }]",
    );
    here.run("sweep shadowed.toml --out new");
    assert_eq!(column(&here.rows("new/runs.csv"), "variant"), "colors+astar");
    here.refuses("sweep --variants builtin.colors", &["the nearest is"]);
    here.write("old/runs.csv", here.read("new/runs.csv").replace("colors+astar", "builtin.colors+astar"));
    assert_has(&here.run("report old"), "builtin.colors+astar");
}

#[test]
fn a_stored_plan_gives_the_same_boards_and_answers() {
    let here = format_1();
    here.run("sweep plan.toml --out again");
    for (file, name) in [
        ("runs", "regions"),
        ("runs", "length"),
        ("runs", "root_h"),
        ("frogs", "histogram"),
        ("frog_paths", "moves"),
    ] {
        let [before, after] =
            ["sweep", "again"].map(|folder| column(&here.rows(&format!("{folder}/{file}.csv")), name));
        assert_eq!(before, after.replace('\'', ""));
    }
    here.run("sweep sweep/plan.toml --out spelled");
    assert_keeps_the_stored_rows(&here, "spelled");
}

#[test]
fn a_stored_proof_verifies() {
    assert_has(&format_1().run("verify boards.txt --proof boards.proof"), "2 of 2 solutions are optimal");
}
