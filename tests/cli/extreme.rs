//! The search for extreme instances.

use crate::sandbox::{Ran, Sandbox, assert_has, packaged, rows, signal};

/// The number in `Record …: 12, after …`.
fn record(ran: &Ran) -> f64 {
    ran.err.split(": ").nth(1).unwrap().split(", ").next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn a_seed_gives_one_record_on_any_threads_and_solve_confirms_it() {
    let here = Sandbox::new();
    let solved = |variant: &str, column: &str| -> f64 {
        rows(&here.run(&format!("solve found --variant {variant} --output csv")))[0][column].parse().unwrap()
    };
    let values: [(&str, &dyn Fn() -> f64); 4] = [
        ("optimum", &|| solved("best", "cost")),
        ("nodes --variants colors", &|| solved("colors", "nodes")),
        ("ratio --variants colors,layers", &|| {
            (solved("colors", "nodes") + 1.0) / (solved("layers", "nodes") + 1.0)
        }),
        ("error --variants colors", &|| solved("best", "cost") - solved("colors", "root_h")),
    ];
    for (target, value) in values {
        let [one, three] = [1, 3].map(|threads| {
            here.expect(0, &format!("extreme --size 5 --colors 4 --origin center --tries 600 --seed 2 --threads {threads} --maximize {target}"))
        });
        assert_eq!((&one.out, &one.err), (&three.out, &three.err));
        here.write("found", &one.out);
        assert!((record(&one) / value() - 1.0).abs() < 0.01, "{one:?}");
    }
}

#[test]
fn it_finds_the_known_worst_cases() {
    let here = Sandbox::new();
    assert_eq!(record(&here.expect(0, "extreme --domain tiles --size 2x3 --tries 2000")), 21.0);
    assert_eq!(record(&here.expect(0, "extreme --domain pancakes --size 6 --tries 3000")), 7.0);
    assert_has(&here.run("extreme --domain pancakes --size 6 --tries 9 --output svg"), "<svg");
}

#[test]
fn a_run_that_a_limit_stopped_is_no_record() {
    let here = Sandbox::new();
    let ran =
        here.expect(0, "extreme --size 6 --maximize nodes --variants colors --node-limit 300 --tries 400");
    assert_has(&ran.err, "A limit stopped the runs on");
    here.write("found", &ran.out);
    here.run("solve found --variant colors --node-limit 300");
    assert_has(
        &here.expect(3, "extreme --size 12 --maximize nodes --variants zero --node-limit 9 --tries 5").err,
        "no run finished",
    );
    here.refuses("extreme --maximize ratio --variants layers", &["two --variants"]);
    here.refuses("extreme --variants layers+greedy", &["not exact"]);
}

#[test]
fn an_interrupt_prints_the_best_so_far() {
    let here = Sandbox::new();
    let interrupted = |wait| {
        let started = here.start("extreme --size 5 --time-limit 1h");
        std::thread::sleep(std::time::Duration::from_millis(wait));
        signal(&started, "INT");
        Ran::of(started)
    };
    // On a busy machine the signal may come before any run has ended.
    let ran = [300, 3000, 30_000].into_iter().map(interrupted).find(|ran| !ran.out.is_empty()).unwrap();
    assert!(ran.status == Some(130) && record(&ran) > 5.0, "{ran:?}");
}

#[test]
fn a_record_keeps_the_cost_of_its_tiles() {
    let here = Sandbox::new();
    let ran = here.expect(0, "extreme --domain tiles --size 2x3 --option cost=heavy --tries 50");
    here.write("record", &ran.out);
    assert_has(&here.run("solve record --domain tiles"), &format!("cost {}", record(&ran)));
}

#[test]
fn the_records_have_the_optima_that_they_state() {
    let here = Sandbox::new();
    for (file, optimum) in [("6x6", 16), ("8x8", 21), ("14x14", 32)] {
        let path = packaged(&format!("data/records/{file}.txt"));
        assert_eq!(here.run(&format!("solve {} --output lengths", path.display())), format!("{optimum}\n"));
        assert_has(&std::fs::read_to_string(path).unwrap(), &format!("{optimum} moves"));
    }
}
