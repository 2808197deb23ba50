//! `growth.csv` and `hardness.csv`. The Python tests hold their figures to SciPy's.

use crate::sandbox::{Sandbox, assert_has, column};

#[test]
fn a_slope_ends_before_the_first_size_with_a_stopped_run() {
    let here = Sandbox::new();
    let sweep = "sweep --colors 4,6 --boards 8 --variants colors,layers --node-limit 3000";
    here.run(&format!("{sweep} --size 4..10 --out all"));
    let (runs, growth) = (here.rows("all/runs.csv"), here.rows("all/growth.csv"));
    let stopped = runs.iter().filter(|run| run["status"] == "node_limit" && run["colors"] == "6");
    let last = stopped.map(|run| run["rows"].parse::<u32>().unwrap()).min().unwrap() - 1;
    assert_eq!(column(&growth, "quantity"), "optimum optimum nodes nodes nodes nodes");
    assert_eq!((&growth[3]["last_side"], &*growth[1]["last_side"]), (&last.to_string(), "10"));
    here.run(&format!("{sweep} --size 4..{last} --out part"));
    assert_eq!(here.rows("part/growth.csv")[3], growth[3]);
    assert_has(&here.read("all/plots/optimum-by-size.svg"), "6 colours: side 10, a mean optimum of");
    assert_has(&here.read("all/report.html"), "What makes boards hard");
}

#[test]
fn no_line_joins_puzzles_with_different_rules() {
    let here = Sandbox::new();
    let corner = "variants = 'best'\n[[sets]]\nsize = [5, 8]\nboards = 6\n";
    here.write("corner.toml", corner);
    here.write("both.toml", format!("{corner}[[sets]]\nsize = [8, 9]\nboards = 6\norigin = 'center'"));
    here.write(
        "frogs.toml",
        "domain = 'frogs'\nvariants = 'best'\nfrogs = [{ left = [2, 3], gaps = [1, 2], paths = 0 }]",
    );
    let [corner, both, frogs] = ["corner", "both", "frogs"].map(|plan| {
        here.run(&format!("sweep {plan}.toml --out {plan}"));
        here.rows(&format!("{plan}/growth.csv"))
    });
    assert_eq!((column(&both[..2], "rules"), &both[1]), ("origin center ".into(), &corner[0]));
    // With one gap, two and three pieces a side take 8 and 15 moves. With two gaps, they take 10 and 18.
    assert_eq!(column(&frogs[..2], "slope"), "4.0 3.5");
    assert_has(&here.read("frogs/plots/nodes-by-optimum.svg"), "optimum, --gaps 2");
    assert_has(&here.read("frogs/plots/nodes-by-optimum-gaps-1.svg"), "optimal cost 15,");
}

#[test]
fn a_file_with_another_origin_has_its_own_line_and_variants_share_their_sides() {
    let here = Sandbox::new();
    here.run("generate --size 9 --boards 6 > boards");
    let corner = "variants = 'colors, layers'\nnode_limit = 3000\n[[sets]]\nsize = '4..9'\nboards = 6\n";
    here.write("corner.toml", corner);
    here.write("both.toml", format!("{corner}[[sets]]\ninput = 'boards'\norigin = 'center'"));
    let [corner, both] = ["corner", "both"].map(|plan| {
        here.run(&format!("sweep {plan}.toml --out {plan}"));
        here.rows(&format!("{plan}/growth.csv"))
    });
    assert_eq!(column(&both, "slope"), column(&corner, "slope"));
    assert!(corner[1]["last_side"] == corner[2]["last_side"] && corner[1]["last_side"] != "9", "{corner:?}");
}
