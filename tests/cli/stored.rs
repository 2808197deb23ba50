//! Files that a release wrote, which every later one must open. Never write them again.

use crate::sandbox::{Sandbox, assert_has, column, packaged};

fn format_1() -> Sandbox {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/format-1"), ".");
    here
}

#[test]
fn a_stored_folder_gives_its_report() {
    let here = format_1();
    let stored = ["summary", "comparison"].map(|file| (file, here.rows(&format!("sweep/{file}.csv"))));
    here.run("report sweep");
    for (file, before) in stored {
        let after = here.rows(&format!("sweep/{file}.csv"));
        before[0]
            .keys()
            .for_each(|name| assert_eq!(column(&before, name), column(&after, name), "{file}: {name}"));
    }
}

#[test]
fn stored_shards_merge() {
    let here = format_1();
    here.run("merge sharded");
    assert_eq!(here.results("sharded"), here.results("sweep"));
}

#[test]
fn a_stored_plan_gives_the_same_boards_and_answers() {
    let here = format_1();
    here.run("sweep plan.toml --out again");
    for (file, name) in
        [("runs", "regions"), ("runs", "root_h"), ("frogs", "histogram"), ("frog_paths", "moves")]
    {
        let [before, after] =
            ["sweep", "again"].map(|folder| column(&here.rows(&format!("{folder}/{file}.csv")), name));
        assert_eq!(before, after);
    }
}

#[test]
fn a_stored_proof_verifies() {
    assert_has(&format_1().run("verify boards.txt --proof boards.proof"), "2 of 2 solutions are optimal");
}
