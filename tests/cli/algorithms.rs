//! Algorithms as parts: the built-in ones, one from outside, their counters, and unequal costs.

use crate::sandbox::{Ran, Sandbox, assert_has, column, example, packaged, rows};

#[test]
fn every_exact_algorithm_finds_the_oracles_cheapest_costs() {
    let here = Sandbox::new();
    let all = rows(&std::fs::read_to_string(packaged("tests/fixtures/expected/cheapest.csv")).unwrap());
    for kind in all.chunk_by(|a, b| ["domain", "size", "costs"].iter().all(|&name| a[name] == b[name])) {
        let (domain, size, costs) = (&*kind[0]["domain"], &kind[0]["size"], &kind[0]["costs"]);
        let (heading, flags, heuristic) = match domain {
            "flood" => (format!("{} 9\n", size.replace('x', " ")), "--format sized".into(), "layers"),
            "tiles" => {
                (format!("{size}: "), format!("--goal blank-first --option cost={costs}"), "conflicts")
            }
            _ => (String::new(), String::new(), "gap"),
        };
        here.write("in", String::from_iter(kind.iter().map(|row| format!("{heading}{}\n", row["instance"]))));
        for algorithm in ["ida", "bts", "astar", "astar+batch=7", "bae"] {
            if (domain, algorithm) != ("flood", "bae") {
                let command = format!(
                    "solve in --domain {domain} {flags} --variant {heuristic}+{algorithm} --output csv"
                );
                let found = rows(&here.run(&command));
                assert_eq!(column(&found, "cost"), column(kind, "cost"), "{command} on {size}");
                assert!(found.iter().all(|row| row["status"] == "optimal"), "{command} on {size}");
            }
        }
    }
}

#[test]
fn what_a_domain_or_a_heuristic_cannot_serve_is_refused_by_name() {
    let here = Sandbox::new();
    for (flags, words) in [
        ("--variants layers+bae", ["+bae", "flood"]),
        ("--domain frogs --variants distance+bae", ["+bae", "frogs"]),
        ("--domain tiles --variants 'max(manhattan,pdb(1 2))+bae'", ["+bae", "`pdb(1 2)`"]),
        ("--domain tiles --variants manhattan+learn", ["`learn`", "tiles"]),
        ("--domain tiles --variants manhattan+bts+table", ["+table", "+bts"]),
        ("--domain tiles --variants manhattan+batch=4", ["+batch", "+ida"]),
        ("--domain tiles --variants manhattan+greedy+threads=2", ["+greedy", "+threads"]),
        ("--domain tiles --size 3 --option cost=heavy --variants 'pdb(1 2)'", ["`pdb(1 2)`", "cost"]),
        ("--domain tiles --size 5 --option cost=fraction --variants zero", ["fraction", "16 cells"]),
    ] {
        here.refuses(&format!("sweep {flags} --out never"), &words);
        assert!(!here.path("never").exists(), "{flags}");
    }
}

#[test]
fn solve_and_sweep_agree_on_what_is_optimal() {
    let here = Sandbox::new();
    for (domain, instance, heuristic) in [("flood", "0111", "layers"), ("tiles", "1 0 2 3", "manhattan")] {
        here.write("in", instance);
        for (options, status) in [
            ("+weight=2", "solved"),
            ("+astar+weight=2", "solved"),
            ("+beam=1", "optimal"),
            ("+greedy", "optimal"),
        ] {
            let (flags, folder) =
                (format!("--domain {domain} --variants {heuristic}{options}"), format!("{domain}{options}"));
            let solved = rows(&here.run(&format!("solve in {flags} --output csv")));
            here.run(&format!("sweep --input in {flags} --out {folder}"));
            let swept = here.rows(&format!("{folder}/runs.csv"));
            assert_eq!([&solved[0]["status"], &swept[0]["status"]], [status; 2], "{flags}");
        }
    }
}

#[test]
fn budgeted_search_has_the_same_iterations_on_any_threads() {
    let here = Sandbox::new();
    let sweep = "sweep --domain tiles --size 3x4 --boards 3 --option cost=fraction --variants manhattan+bts --parallel depth";
    let [alone, two, many] = [1, 2, 7].map(|threads| {
        here.run(&format!("{sweep} --threads {threads} --out {threads}"));
        here.results(&threads.to_string())
    });
    assert!(alone == two && alone == many);
    assert!(alone[1].iter().any(|pass| pass["completed"] == "true" && pass["expanded"].len() > 4));
}

#[test]
fn counters_survive_shards_and_a_cut_and_can_be_ranked_by() {
    let here = Sandbox::new();
    let sweep = "sweep --size 9 --boards 6 --variants colors+table,layers+table,layers+astar,best";
    for flags in ["--out whole", "--out parts --shard 0/2", "--out parts --shard 1/2"] {
        here.run(&format!("{sweep} {flags}"));
    }
    here.run("merge parts");
    let (counters, runs) = (here.read("whole/counters.csv"), here.read("whole/runs.csv"));
    assert_eq!(counters, here.read("parts/counters.csv"));
    let first = &here.rows("whole/counters.csv")[..5];
    assert_eq!(column(first, "counter"), "table_hits table_hits reopened nogoods beam_expanded");

    here.write("whole/runs.csv", &runs[..runs.len() / 2]);
    here.write("whole/counters.csv", &counters[..counters.len() - 3]);
    here.run(&format!("{sweep} --out whole"));
    assert_eq!(counters, here.read("whole/counters.csv"));

    assert_has(&here.run("report whole --metric counter:table_hits"), "layers+forced+table won");
    here.refuses("report whole --metric counter:hits", &["`hits`", "table_hits"]);
}

#[test]
fn a_folder_that_lacks_a_later_column_gets_it_by_name() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 5 --variants colors --out old --boards");
    here.run(&format!("{sweep} 2"));
    let (before, runs) = (here.rows("old/runs.csv"), here.read("old/runs.csv"));
    let work = runs.split(',').position(|name| name == "work").unwrap();
    let without = |line: &str| {
        let mut fields = Vec::from_iter(line.split(','));
        fields.remove(work);
        fields.join(",") + "\n"
    };
    here.write("old/runs.csv", String::from_iter(runs.lines().map(without)));
    assert_has(&here.expect(0, &format!("{sweep} 3")).err, "2 runs done, 1 left");
    let mut after = here.rows("old/runs.csv");
    assert!(after[0]["work"].is_empty() && !after[2]["work"].is_empty());
    after[0].insert("work".into(), before[0]["work"].clone());
    assert_eq!(after[0], before[0]);
}

#[test]
fn an_algorithm_from_outside_is_swept_limited_and_reported_in_every_domain() {
    let (here, program) = (Sandbox::new(), example("own_algorithm"));
    let run = |arguments: &str| {
        let ran = Ran::of(here.shell(&format!("{} {arguments}", program.display())));
        assert_eq!(ran.status, Some(0), "{ran:#?}");
        ran.out
    };
    assert_has(&run(""), "manhattan+rbfs");
    let runs = here.rows("reports/own-algorithm/runs.csv");
    assert!(runs.chunks(2).all(|pair| pair[0]["cost"] == pair[1]["cost"] && pair[1]["status"] == "optimal"));
    assert!(runs.iter().any(|row| row["cost"] != row["length"]));
    assert_has(&run("report reports/own-algorithm --metric counter:revisits"), "counter:revisits");

    for (domain, size, heuristic) in
        [("flood", 7, "colors+forced"), ("pancakes", 8, "gap"), ("frogs", 3, "distance")]
    {
        let sweep =
            format!("sweep --domain {domain} --size {size} --variants best,{heuristic}+rbfs --out {domain}");
        run(&format!("{sweep} --node-limit 2"));
        let stopped = &here.rows(&format!("{domain}/runs.csv"))[1];
        assert_eq!([&stopped["status"], &stopped["expanded"]], ["node_limit", "2"]);
        run(&format!("{sweep} --node-limit none"));
        assert!(here.rows(&format!("{domain}/runs.csv")).iter().all(|row| row["status"] == "optimal"));
    }
}
