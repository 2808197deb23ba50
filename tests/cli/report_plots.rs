//! What the plots, the page and the paper show.

use crate::rows::{nodes, run, runs};
use crate::sandbox::{Sandbox, assert_has, assert_says};

/// The element of the marker whose name starts with these words.
fn marker<'a>(svg: &'a str, name: &str) -> &'a str {
    let found = svg.lines().find(|line| line.contains(&format!("<title>{name}")));
    found.unwrap_or_else(|| panic!("no `{name}` in {svg}"))
}

/// How far below the top of the picture a marker starts, in pixels.
fn depth(marker: &str) -> f64 {
    let mut numbers = marker.split(['"', ' ', 'M']).filter_map(|word| word.parse().ok());
    numbers.nth(1).unwrap()
}

#[test]
fn a_bound_is_hollow_and_above_every_variant_that_did_better() {
    let here = Sandbox::new();
    here.run("sweep --size 4,10 --colors 7 --boards 6 --variants distance,layers --node-limit 20000 --out r");
    let plot = here.read("r/plots/nodes-by-size-7-colors.svg");
    let [bound, measured] = ["distance", "layers"].map(|name| marker(&plot, &format!("{name}: side 10")));
    assert_has(bound, "solved 0 of 6");
    assert!(bound.contains("fill=\"#fff\"") && !measured.contains("fill=\"#fff\""));
    assert!(depth(bound) + 20.0 < depth(measured));
    assert!(depth(bound) < depth(marker(&plot, "distance: side 4")));
    ["node limit of 20,000", "only a bound", "half or more unsolved"]
        .iter()
        .for_each(|words| assert_has(&plot, words));
}

#[test]
fn the_cactus_counts_the_last_iteration_and_a_weighted_variant_is_not_flattered() {
    let here = Sandbox::new();
    let rows = ["3x3", "4x4"].into_iter().zip(1..).flat_map(|(size, board)| {
        [
            ("exact", "expanded_before_last=9 expanded=700"),
            ("h+weight=2", "status=solved length=12 expanded_before_last=0 expanded=90"),
        ]
        .map(|(name, fields)| run(name, board, &format!("set={size} size={size} {fields}")))
    });
    here.write_runs("r", &Vec::from_iter(rows));
    here.run("report r --metric nodes");
    assert_has(&here.read("r/plots/cactus.svg"), "exact: 2 within 700");
    assert!(!here.read("r/plots/nodes-by-size.svg").contains("h+weight"));
    assert_has(
        &here.read("r/plots/scatter-h-weight-2.svg"),
        "3x3, instance 1: h+weight=2 (not exact) 90, exact 700",
    );
    assert_has(&here.read("r/plots/quality-by-expanded.svg"), "h+weight=2 (not exact): 1.200 for 90");
}

#[test]
fn one_size_draws_no_growth_and_few_pairs_show_no_interval() {
    let here = Sandbox::new();
    let stopped = (3..=20).map(|board| run("a", board, &(nodes(999) + " status=time_limit length=")));
    here.write_runs(
        "r",
        &[run("a", 1, &nodes(50)), run("a", 2, &nodes(70)), stopped.collect(), runs("b", 20, &nodes(5))],
    );
    let out = here.run("report r");
    assert!(!out.contains("95% interval") && !here.path("r/plots/nodes-by-size.svg").exists(), "{out}");
    assert_says(&out, "a 2/20 ≥999 *10 2");
}

#[test]
fn the_page_opens_with_the_verdict_and_its_plot_and_stays_small() {
    let here = Sandbox::new();
    let scattered = |variant: &str, step: u64| {
        let count = |board: u64| 1 << (board * step % 31) | board;
        String::from_iter((1..=5000).map(|board| run(variant, board, &nodes(count(board)))))
    };
    here.write_runs("r", &[scattered("a", 1), scattered("b", 7)]);
    here.run("report r");
    let page = here.read("r/report.html");
    let opening = &page[..page.find("<nav>").unwrap()];
    assert_has(opening, "<h1>tiles: a and b on 5,000 instances</h1>");
    assert_has(opening, ">5000/5000</td>");
    assert_eq!((opening.matches("<table").count(), opening.matches("<svg").count()), (1, 1));
    assert_has(&page, "The hardest instances");
    assert!(page.len() < 200_000, "{}", page.len());
}

#[test]
fn the_paper_has_a_file_for_each_exhibit_and_keeps_names_as_text() {
    let here = Sandbox::new();
    here.write_runs("r", &["a", r"\input{x}_%"].map(|name| runs(name, 3, &(nodes(4) + " set=$&#"))));
    here.run("report r --paper");
    let main = here.read("r/paper/main.tex");
    for file in here.path("r/paper").read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
        let (name, text) = (file.to_str().unwrap(), here.read(&format!("r/paper/{}", file.display())));
        assert!(name == "main.tex" || main.contains(&format!("\\input{{{name}}}")), "{name}");
        assert!(!text.contains(r"\input{x}") && !text.contains("$&#"), "{name}");
    }
    assert_has(&here.read("r/paper/table-coverage.tex"), r"\$\&\# & 3 & 3 & 3 \\");
    assert_has(&here.read("r/paper/cactus.tex"), r"\addlegendentry{\textbackslash{}input\{x\}\_\%}");

    here.run("report r --paper --variants a");
    assert!(!here.path("r/paper/scatter-input-x.tex").exists());
}
