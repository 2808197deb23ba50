use crate::sandbox::{Sandbox, assert_has, column};

fn swept() -> Sandbox {
    let here = Sandbox::new();
    here.run("sweep --size 5,6 --boards 12 --variants untouched,layers,colors+weight=2 --node-limit 600 --out results");
    here
}

fn statistics(here: &Sandbox) -> String {
    here.run("report results");
    here.read("results/summary.csv") + &here.read("results/comparison.csv")
}

#[test]
fn the_page_opens_with_the_winner_and_needs_no_other_file() {
    let here = swept();
    let page = here.read("results/report.html");
    assert_has(&page[..page.find("<table").unwrap()], "layers won");
    assert_has(&page, "cost ratio");
    assert!(!page.contains("src=") && !page.replace("href=\"#", "").contains("href="));
    for plot in
        ["expanded-by-size-6-colors", "cactus", "scatter-layers", "nodes-per-bound-6x6c6", "root-estimate"]
    {
        assert_has(&page, here.read(&format!("results/plots/{plot}.svg")).split_once('\n').unwrap().1);
    }
}

#[test]
fn equal_variants_have_no_winner() {
    assert_has(
        &Sandbox::new().run("sweep --size 5 --boards 9 --variants colors,colors+order"),
        "A tie for first",
    );
}

#[test]
fn another_baseline_replaces_our_plots_and_spares_others() {
    let here = swept();
    here.write("results/plots/scatter-mine.svg", "<svg/>");
    here.run("report results --baseline LAYERS");
    assert_eq!(column(&here.rows("results/comparison.csv")[..3], "against"), "layers layers untouched");
    let exist = ["layers", "untouched", "mine"]
        .map(|name| here.path(&format!("results/plots/scatter-{name}.svg")).exists());
    assert_eq!(exist, [false, true, true]);
    here.refuses("report results --baseline max", &["baseline", "untouched, layers and colors+weight=2"]);
}

#[test]
fn rows_that_a_spreadsheet_saved_give_the_same_numbers() {
    let here = swept();
    let (clean, expected) = (here.read("results/runs.csv"), statistics(&here));
    let (header, rows) = clean.split_once('\n').unwrap();
    let reversed = String::from_iter(rows.lines().rev().map(|line| format!("{line}\n")));
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace(',', ";").replace("0.", "0,"),
        clean.replace(',', "\t").to_uppercase(),
        format!("My results,,\n,,\n{}\n", clean.replace('\n', "\n,,,\n")),
        format!("{header}\n{reversed}"),
    ] {
        here.write("results/runs.csv", saved);
        assert_eq!(statistics(&here), expected);
    }
}

#[test]
fn damaged_rows_are_explained() {
    let here = swept();
    let clean = here.read("results/runs.csv");
    let last = clean.lines().last().unwrap();
    for (saved, words) in [
        (clean.replace("expanded_before_last", "before"), "`expanded_before_last`"),
        (clean.replacen("5x5c6,1,", "5x5c6,1E+00,", 1), "line 2: `board`"),
        (format!("{clean}{last}\n"), "two rows"),
    ] {
        here.write("results/runs.csv", saved);
        here.refuses("report results", &["runs.csv", words]);
    }
    here.write("results/runs.csv", clean.replace(last, ""));
    assert_has(&here.run("report results"), "only 71 of its 72 runs");
    let optimal = clean.lines().find(|row| row.contains(",layers,optimal,")).unwrap();
    let is_claim = |column: &str| ["length", "lower_bound", "cost"].contains(&column);
    let fields = clean.lines().next().unwrap().split(',').zip(optimal.split(','));
    let raised =
        Vec::from_iter(fields.map(|(column, field)| if is_claim(column) { "99" } else { field })).join(",");
    here.write("results/runs.csv", clean.replacen(optimal, &raised, 1));
    assert_has(&here.expect(1, "report results").err, "DISAGREE");
}

#[test]
fn users_text_stays_text() {
    let here = Sandbox::new();
    here.write("=<b>&.csv", "@red,=blue,@red\n=blue,=blue,+x\n");
    here.write(
        "plan.toml",
        "name = '../<script>'\nvariants = ['zero', 'max']\n[[sets]]\ninput = '=<b>&.csv'\n",
    );
    here.run("sweep plan.toml");
    let folder = "reports/__script_";
    for file in ["runs", "iterations", "summary", "comparison"] {
        assert!(here.rows(&format!("{folder}/{file}.csv")).iter().all(|row| row["set"] == "'=<b>&.csv"));
    }
    assert!(here.rows(&format!("{folder}/runs.csv"))[0]["moves"].starts_with("'=blue"));
    let page = here.read(&format!("{folder}/report.html"));
    assert_eq!(page.matches("<script").count(), 1, "only the page's own");
    assert!(!page.contains("<b>") && page.contains("=&lt;b&gt;&amp;.csv"));
}

#[test]
fn the_verdict_counts_a_board_once_however_many_sets_hold_it() {
    let here = Sandbox::new();
    let set = |name| format!("[[sets]]\nsize = 5\nboards = 4\nname = \"{name}\"\n");
    here.write("plan.toml", format!("variants = ['zero', 'colors']\n{}{}", set("=a"), set("'=a")));
    assert_has(
        &here.run("sweep plan.toml --out results"),
        "than zero on 4 boards, which the sign test does not settle",
    );
    assert_eq!(here.rows("results/runs.csv").len(), 16);
}
