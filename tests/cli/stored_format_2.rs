//! Files of format 2, which every later release must open. Never write them again.

use crate::sandbox::{Row, Sandbox, assert_has, column, packaged};

/// Each stored plan, and the folder that it gave.
const SWEEPS: [(&str, &str); 3] =
    [("plan.toml", "sweep"), ("tiles.toml", "tiles"), ("pancakes.toml", "pancakes")];

fn format_2() -> Sandbox {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/format-2"), ".");
    here
}

/// Every field of the folder `stored`, but for times and thread counts, is the same in `found`.
fn assert_keeps_the_rows(here: &Sandbox, stored: &str, found: &str) {
    for (stored, found) in format_2().results(stored).iter().zip(here.results(found)) {
        let is_kept = |old: &Row| found.iter().any(|new| old.iter().all(|(name, value)| new[name] == *value));
        assert!(stored.iter().all(is_kept), "{stored:?}\n{found:?}");
    }
}

#[test]
fn a_stored_folder_gives_its_report() {
    let here = format_2();
    for (_, folder) in SWEEPS {
        let stored = ["summary", "comparison"].map(|file| format!("{folder}/{file}.csv"));
        let before = stored.each_ref().map(|file| here.rows(file));
        here.run(&format!("report {folder}"));
        for (file, before) in stored.iter().zip(before) {
            let after = here.rows(file);
            for name in before[0].keys() {
                assert_eq!(column(&before, name), column(&after, name), "{file}: {name}");
            }
        }
    }
}

#[test]
fn a_stored_folder_resumes() {
    let here = format_2();
    for (plan, folder) in SWEEPS {
        let runs = here.read(&format!("{folder}/runs.csv"));
        here.write(&format!("{folder}/runs.csv"), &runs[..runs.len() / 2]);
        here.run(&format!("sweep {plan} --out {folder}"));
        assert_keeps_the_rows(&here, folder, folder);
    }
}

#[test]
fn stored_shards_merge() {
    let here = format_2();
    here.run("merge sharded");
    assert_keeps_the_rows(&here, "sweep", "sharded");
}

#[test]
fn a_stored_plan_gives_the_same_rows() {
    let here = format_2();
    for (_, folder) in SWEEPS {
        here.run(&format!("sweep {folder}/plan.toml --out {folder}-again"));
        assert_keeps_the_rows(&here, folder, &format!("{folder}-again"));
    }
}

#[test]
fn a_stored_proof_verifies() {
    assert_has(&format_2().run("verify boards.txt --proof boards.proof"), "2 of 2 solutions are optimal");
}
