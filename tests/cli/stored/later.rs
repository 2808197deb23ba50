//! The formats since the first, whose fixtures have the same names. Format 2 has domains, algorithms,
//! repeats and estimates. Format 3 adds counters, counts, labels, goals, costs and a variant that was redone.
//! Format 4 adds each run's limits, a set's own variants, pictures of frogs and a sweep that was interrupted.

use super::{assert_keeps, assert_same_report, copy_of_format};
use crate::sandbox::{Sandbox, assert_has};

const FORMATS: [u32; 3] = [2, 3, 4];
/// Each stored plan, and the folder that it gave.
const SWEEPS: [(&str, &str); 3] =
    [("plan.toml", "sweep"), ("tiles.toml", "tiles"), ("pancakes.toml", "pancakes")];

/// `check` gets a copy of each format to work in, and one that stays as it was stored.
fn for_each_format(check: impl Fn(&Sandbox, &Sandbox)) {
    FORMATS.into_iter().for_each(|version| check(&copy_of_format(version), &copy_of_format(version)));
}

#[test]
fn a_stored_folder_gives_its_report() {
    for_each_format(|here, _| SWEEPS.iter().for_each(|(_, folder)| assert_same_report(here, folder)));
}

#[test]
fn a_stored_folder_resumes() {
    for_each_format(|here, stored| {
        for (plan, folder) in SWEEPS {
            let runs = here.read(&format!("{folder}/runs.csv"));
            here.write(&format!("{folder}/runs.csv"), &runs[..runs.len() / 2]);
            here.run(&format!("sweep {plan} --out {folder}"));
            assert_keeps(&stored.results(folder), &here.results(folder));
        }
    });
}

#[test]
fn an_interrupted_folder_goes_on_where_it_stopped() {
    let here = copy_of_format(4);
    assert_has(&here.expect(0, "sweep long.toml --out half").err, "9 runs done, 7 left");
    here.run("sweep long.toml --out whole");
    assert_keeps(&copy_of_format(4).results("half"), &here.results("half"));
    assert_eq!(here.results("half"), here.results("whole"));
}

#[test]
fn stored_shards_merge() {
    for_each_format(|here, stored| {
        here.run("merge sharded");
        assert_keeps(&stored.results("sweep"), &here.results("sharded"));
    });
}

#[test]
fn a_stored_plan_gives_the_same_rows() {
    for_each_format(|here, stored| {
        for (_, folder) in SWEEPS {
            here.run(&format!("sweep {folder}/plan.toml --out {folder}-again"));
            assert_keeps(&stored.results(folder), &here.results(&format!("{folder}-again")));
        }
    });
}

#[test]
fn a_stored_proof_verifies() {
    for_each_format(|here, _| {
        assert_has(&here.run("verify boards.txt --proof boards.proof"), "2 of 2 solutions are optimal");
    });
}

#[test]
fn rows_that_were_kept_by_a_redo_outlast_an_extension() {
    let here = copy_of_format(3);
    here.run("sweep pancakes.toml --out redone --boards 4");
    assert_keeps(&copy_of_format(3).results("redone"), &here.results("redone"));
    assert_has(&here.run("report redone --variants gap,gap@1"), "gap@1");
}
