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
fn a_users_own_file_of_that_name_is_spared() {
    let here = Sandbox::new();
    here.run("sweep --size 4,5 --boards 3 --variants layers --out r");
    here.write("r/growth.csv", "mine");
    here.refuses("report r", &["growth.csv", "would be lost"]);
}
