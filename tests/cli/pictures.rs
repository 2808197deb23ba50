//! Solutions and small puzzles, drawn.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_solution_is_played_step_by_step_in_every_domain() {
    let here = Sandbox::new();
    for (domain, instance, steps) in [
        ("flood", "ab\nbc\n", "start\na b\nb c\n\nmove 1: b\nb b\nb c\n\nmove 2: c\nc c\nc c\n"),
        ("tiles", "1 0 2 3", "start\n 1   ·\n 2   3\n\nmove 1: 1\n ·   1\n 2   3\n"),
        ("pancakes", "2 1", "start\n==1==\n =0=\n\nmove 1: 2\n =0=\n==1==\n"),
        ("frogs", "1 0", "start\n >  _\n\nmove 1: -1\n _  >\n"),
    ] {
        here.write("instance", instance);
        assert_has(&here.run(&format!("solve instance --domain {domain} --show")), steps);
        let figure = here.run(&format!("solve instance --domain {domain} --output svg"));
        assert!(
            figure.starts_with("<svg ") && figure.matches(">move ").count() == steps.matches("move ").count(),
            "{figure}"
        );
    }
}

#[test]
fn a_figure_keeps_text_as_text_and_refuses_what_it_cannot_hold() {
    let here = Sandbox::new();
    here.write("board", "# format: grid\n<b>,x&y\nx&y,x&y\n");
    let figure = here.run("solve board --output svg");
    assert!(figure.contains("&lt;b&gt;") && figure.contains("x&amp;y") && !figure.contains("<b>"));
    here.refuses("solve board board --output svg", &["one solution", "2 boards"]);
    here.write("stripes", ("01".repeat(40) + "\n").repeat(80));
    here.refuses("solve stripes --output svg", &["80 steps of 6,400 cells"]);
}

#[test]
fn the_frog_graph_marks_the_solutions_and_the_dead_ends() {
    let here = Sandbox::new();
    let (dot, count) = (here.run("frogs --output dot"), here.run("frogs --count"));
    let lines =
        |words: &[&str]| dot.lines().filter(|line| words.iter().all(|word| line.contains(word))).count();
    // The two solutions of 15 moves share only their ends.
    assert_eq!([lines(&["[label"]), lines(&["[label", "2.4"]), lines(&["->", "2.4"])], [72, 30, 30]);
    assert_has(&count, &format!("dead ends: {}\n", lines(&["[label", "dashed"])));
    assert_has(&here.run("frogs --output svg"), "on a solution (30)");
    assert_has(&here.run("frogs 2 2 --backward --output svg"), "on a solution (16)");
    here.refuses("frogs 6 6 --output svg", &["1,089 positions"]);
    here.refuses("frogs --output dot --count", &["whole puzzle"]);
}
