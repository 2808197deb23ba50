//! Format 2, with its domains, algorithms, repeats and estimates.

use super::{assert_keeps, assert_same_report, copy_of_format};
use crate::sandbox::{Sandbox, assert_has};

/// Each stored plan, and the folder that it gave.
const SWEEPS: [(&str, &str); 3] =
    [("plan.toml", "sweep"), ("tiles.toml", "tiles"), ("pancakes.toml", "pancakes")];

fn format_2() -> Sandbox {
    copy_of_format(2)
}

fn assert_keeps_the_rows(here: &Sandbox, stored: &str, found: &str) {
    assert_keeps(&format_2().results(stored), &here.results(found));
}

#[test]
fn a_stored_folder_gives_its_report() {
    let here = format_2();
    SWEEPS.iter().for_each(|(_, folder)| assert_same_report(&here, folder));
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
