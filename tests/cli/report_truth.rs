//! What a report says and draws, where a reader could conclude something false.

use crate::rows::{nodes, runs};
use crate::sandbox::{Ran, Sandbox, assert_says, column};

fn sweep(here: &Sandbox, arguments: &str) -> String {
    here.run(&format!("sweep {arguments} --out r"))
}

fn plot(here: &Sandbox, name: &str) -> String {
    here.read(&format!("r/plots/{name}.svg"))
}

/// The corners of each line of a series.
fn lines(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let drawn = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains("stroke-width"));
    let corner = |pair: &str| <[_; 2]>::from(pair.split_once(',').unwrap()).map(|it| it.parse().unwrap());
    drawn.map(|line| line.split('"').nth(1).unwrap().split(' ').map(corner).collect()).collect()
}

#[test]
fn both_counts_are_given_where_they_disagree() {
    let text =
        sweep(&Sandbox::new(), "--size 11 --boards 40 --seed 4 --variants layers+forced,layers+forced+order");
    assert_says(&text, "layers+forced+order 40/40 131 1 1–1 40 0.489");
    assert_says(&text, "all iterations");
    assert_says(&text, "A tie for first");
    assert_says(
        &sweep(&Sandbox::new(), "--size 6 --boards 3 --variants layers,best"),
        "† Its beam is not counted",
    );
}

#[test]
fn equal_costs_are_a_tie_and_are_not_plotted_against_themselves() {
    let here = Sandbox::new();
    let text = sweep(
        &here,
        "--domain tiles --size 3 --boards 6 --variants misplaced,manhattan,conflicts --metric length",
    );
    assert_says(&text, "A tie for first: misplaced, manhattan and conflicts");
    assert!(
        !here.path("r/plots/scatter-manhattan.svg").exists()
            && !here.path("r/plots/length-by-optimum.svg").exists()
    );
}

#[test]
fn times_that_are_too_rough_are_left_out_without_a_warning() {
    let here = Sandbox::new();
    let report = |slow: &str, repeats: &str| {
        let rows = [("a", 5, "2e-5"), ("b", 9, slow)];
        here.write_runs(
            "r",
            &rows.map(|(name, count, time)| {
                runs(name, 12, &format!("{} seconds={time} {repeats}", nodes(count)))
            }),
        );
        here.run("report r --baseline a")
    };
    let rough = report("1e-5", "");
    assert!(
        rough.contains("<1 ms") && ["time ratio", "faster", "µs"].iter().all(|it| !rough.contains(it)),
        "{rough}"
    );
    assert_says(&report("2e-2", ""), "time ratio");
    assert_says(&report("1e-5", "repeats=3 seconds_min=1e-5 seconds_max=2e-5"), "But b was 2 times faster");
}

#[test]
fn another_programs_memory_is_not_ranked_with_ours() {
    let here = Sandbox::new();
    here.write("board", "012\n112\n221\n");
    let solver =
        "[[solvers]]\nname = 'theirs'\nexact = true\ncommand = ['sh', '-c', 'sleep 0.1; echo moves: 121']";
    here.write("plan.toml", format!("variants = 'layers, theirs'\n[[sets]]\ninput = 'board'\n{solver}"));
    assert_says(&sweep(&here, "plan.toml --run-solvers --metric memory"), "theirs ‡ 1/1 -");
    assert_eq!(column(&here.rows("r/comparison.csv"), "metric_ratio"), "");
}

#[test]
fn estimates_stay_beside_a_variant_without_iterations() {
    let here = Sandbox::new();
    let text = sweep(
        &here,
        "--size 9 --boards 4 --variants colors,layers,layers+beam=8 --node-limit 1e3 --estimate",
    );
    assert_says(&text, "set colors layers 9x9c6 ~13,000 51.5");
    assert_says(&text, "layers+beam=8 (not exact)");
    assert!(text.contains("cost ratio"));
    assert_eq!(here.rows("r/summary.csv")[0]["metric"], "expanded");
    assert_says(&plot(&here, "nodes-by-optimum"), "(estimated)");
    here.run("report r --metric nodes");
    let scatter = plot(&here, "scatter-layers");
    assert!(scatter.contains(", colors ~") && scatter.contains("(estimated)"), "{scatter}");
}

#[test]
fn optima_lie_at_their_own_values_and_every_series_shows() {
    let here = Sandbox::new();
    here.write("plan.toml", "domain = 'frogs'\nvariants = 'zero+astar, passes+astar, zero+astar+batch=2'\nfrogs = [{ left = [2, 3, 7], gaps = 2, paths = 0 }]");
    sweep(&here, "plan.toml --metric nodes");
    let svg = plot(&here, "nodes-by-optimum");
    ["10", "18", "70"]
        .iter()
        .for_each(|optimum| assert_says(&svg, &format!("zero+astar: optimal cost {optimum},")));
    let widths = std::collections::BTreeSet::from_iter(
        svg.split("fill=\"none\" stroke-width=").skip(1).map(|rest| &rest[..5]),
    );
    assert!(widths.len() > 1, "a line that lies under another is wider: {widths:?}");
    assert_says(&plot(&here, "frog-lengths"), "of length 10 (measured)");
}

#[test]
fn no_line_runs_into_the_band_or_saws() {
    let here = Sandbox::new();
    sweep(&here, "--size 6..12 --boards 9 --variants colors --node-limit 1e4");
    let svg = plot(&here, "nodes-by-size-6-colors");
    let band_bottom = svg.lines().find(|line| line.contains("fill-opacity=\".07\"")).unwrap();
    let band_bottom: f64 =
        [3, 7].iter().map(|&at| band_bottom.split('"').nth(at).unwrap().parse::<f64>().unwrap()).sum();
    assert!(lines(&svg).concat().iter().all(|[_, y]| *y > band_bottom) && svg.contains("(stopped)"), "{svg}");
    assert!(svg.contains(">side<") && svg.contains("<polygon"), "{svg}");

    let here = Sandbox::new();
    sweep(&here, "--domain tiles --size 3 --boards 50 --variants manhattan");
    assert_eq!(lines(&plot(&here, "nodes-per-bound-3x3")).len(), 2);

    let here = Sandbox::new();
    sweep(&here, "--domain tiles --size 3 --boards 12 --option cost=heavy --variants manhattan");
    assert!(lines(&plot(&here, "nodes-per-bound-3x3")).is_empty());
    assert_says(&here.read("r/report.html"), "are not joined");
    here.refuses("sweep --size 4 --variants layers,colors --label layers:colors", &["both be called"]);
}

#[test]
fn labels_and_legends_reach_every_table_and_figure() {
    let here = Sandbox::new();
    here.write("plan.toml", "variants = 'colors, best'\nsets = [{ size = [5, 7], boards = 5 }]\n[labels]\nBEST = 'Ours'\n5x5c6 = 'Small'");
    assert_says(&sweep(&here, "plan.toml"), "Small");
    let below = plot(&here, "expanded-by-size-6-colors");
    let text = here.run("report r --label 'colors:Theirs: <old>' --legend inside --paper");
    assert!(text.contains("Ours") && text.contains("Theirs: <old>"), "{text}");
    let inside = plot(&here, "expanded-by-size-6-colors");
    assert!(
        inside.contains("Theirs: &lt;old&gt;") && inside.lines().nth(1) < below.lines().nth(1),
        "{inside}"
    );
    assert_says(&here.read("r/paper/expanded-by-size-6-colors.tex"), "row sep");
    assert_says(&here.read("r/summary.csv"), "5x5c6,colors");
    here.run("report r --legend none");
    assert!(!plot(&here, "cactus").contains(">Ours<"));
    here.refuses("report r --label colours:X", &["--label", "colors"]);
}

#[test]
fn the_pages_commands_run_their_instances_again() {
    let here = Sandbox::new();
    here.run("generate --size 6 --boards 3 > \"it's\"");
    for plan in [
        "variants = 'colors'\nsets = [{ size = '5x6', colors = 4, boards = 3, seed = 9, origin = 'center' }, { input = \"it's\" }]",
        "domain = 'tiles'\nvariants = 'max(manhattan,misplaced)'\nsets = [{ size = '2x3', boards = 3, goal = 'snail', cost = 'heavy' }]",
        "domain = 'frogs'\nvariants = 'distance'\nfrogs = [{ left = 2, gaps = 2 }]",
    ] {
        here.write("plan.toml", plan);
        let _ = std::fs::remove_dir_all(here.path("r"));
        sweep(&here, "plan.toml");
        let (page, runs) = (here.read("r/report.html").replace("&quot;", "\""), here.rows("r/runs.csv"));
        let commands = Vec::from_iter(page.lines().filter(|line| line.contains("idalab solve")));
        assert_eq!(commands.len(), runs.len());
        for command in commands {
            let again = crate::sandbox::rows(&Ran::of(here.shell(&format!("{command} --output csv"))).out);
            assert!(
                runs.iter().any(|run| ["instance", "expanded"]
                    .iter()
                    .all(|&name| again.first().is_some_and(|row| row[name] == run[name]))),
                "{command}"
            );
        }
    }
}

#[test]
fn a_diagnosis_opens_with_its_finding() {
    let here = Sandbox::new();
    here.run("diagnose --size 7 --boards 5 --variants colors,layers --paper --out d");
    let page = here.read("d/report.html");
    assert!(
        page.contains("<p class=\"headline\">layers wins")
            && page.contains("on 5 boards of the domain flood"),
        "{page}"
    );
    assert_says(&here.read("d/paper/main.tex"), "table-accuracy");
}

#[test]
fn a_folder_of_the_former_built_in_plan_resumes() {
    let here = Sandbox::new();
    here.write(
        "former.toml",
        "name = 'default'\nvariants = 'zero'\nnode_limit = 3e6\nsets = [{ size = '4..8', boards = 120 }]",
    );
    let started = here.start("sweep former.toml");
    crate::sandbox::wait_until(|| {
        std::fs::metadata(here.path("reports/default/runs.csv")).is_ok_and(|file| file.len() > 1000)
    });
    crate::sandbox::signal(&started, "INT");
    Ran::of(started);
    assert_says(&here.expect(0, "sweep --dry-run").err, "node limit 3000000");
    assert_says(&here.expect(0, "sweep --dry-run --out new").err, "× 9 variants");
    here.write(
        "frogs.toml",
        "name = 'frogs'\ndomain = 'frogs'\nvariants = 'distance'\nfrogs = [{ left = '1..3', paths = 0 }]",
    );
    here.run("sweep frogs.toml");
    assert_says(&here.expect(0, "sweep --domain frogs").err, "3 runs done, 0 left");
}

#[test]
fn the_headline_says_when_the_leader_in_coverage_lost_on_the_metric() {
    let text = sweep(
        &Sandbox::new(),
        "--domain tiles --size 4 --boards 10 --variants manhattan+weight=3,manhattan+greedy,manhattan+beam=20 --node-limit 3000 --metric length",
    );
    assert_says(&text, "against 8 for manhattan+beam=20, but lost on solution cost");
}
