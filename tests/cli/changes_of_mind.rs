//! Random sequences of changes to one folder's plan, with kills in between.

use std::collections::BTreeSet;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::sandbox::{Ran, Row, Sandbox, example};

const VARIANTS: [&str; 4] = ["zero", "colors+table", "layers", "theirs"];
const STEPS: usize = 10;
/// What must be the same in two rows of one search.
const RESULT: [&str; 7] = ["set", "board", "root_h", "expanded", "generated", "moves", "cost"];

struct Player {
    here: Sandbox,
    random: ChaCha8Rng,
    /// The state of the other program: a comment changes its file alone, and a count its rows too.
    comment: usize,
    count: usize,
    /// Every row that has been seen finished.
    finished: BTreeSet<String>,
}

fn result_of(row: &Row) -> String {
    let variant = row["variant"].split('@').next().unwrap();
    format!("{variant} {}", RESULT.map(|column| &*row[column]).join(","))
}

impl Player {
    fn below(&mut self, end: usize) -> usize {
        self.random.next_u32() as usize % end
    }

    fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn change_plan(&mut self) {
        self.comment += usize::from(self.below(4) == 0);
        self.count += usize::from(self.below(5) == 0);
        let (program, comment, count) = (example("greedy_solver"), self.comment, self.count);
        self.here
            .write("solver.sh", format!("# {comment}\n{} $1\necho generated: {count}", program.display()));
        let chosen = 1 + self.below(15);
        let variants =
            Vec::from_iter((0..4).filter(|place| chosen >> place & 1 == 1).map(|place| VARIANTS[place]));
        let plan = format!(
            "variants = {variants:?}\nnode_limit = {}\nrepeat = {}\n[[sets]]\nsize = '{}'\nboards = {}\n\
             [[solvers]]\nname = 'theirs'\ncommand = ['sh', 'solver.sh', '{{file}}']",
            self.choose(&[30, 300, 3000]),
            self.choose(&[1, 1, 2, 3]),
            self.choose(&["4", "5", "4,5"]),
            self.choose(&[2, 4, 5]),
        );
        self.here.write("plan.toml", plan);
    }

    fn run(&mut self, arguments: &str, may_be_killed: bool) {
        let mut child = self.here.start(arguments);
        if may_be_killed && self.below(2) == 0 {
            std::thread::sleep(Duration::from_micros(self.below(120_000) as u64));
            child.kill().unwrap();
        }
        let ran = Ran::of(child);
        let lacks_shards =
            may_be_killed && (ran.err.contains("unfinished shards") || ran.err.contains("no shards"));
        assert!([None, Some(0)].contains(&ran.status) || lacks_shards, "{arguments}: {ran:?}");

        let text = std::fs::read_to_string(self.here.path("r/runs.csv")).unwrap_or_default();
        let rows = crate::sandbox::rows(&text[..text.rfind('\n').map_or(0, |end| end + 1)]);
        let runs =
            BTreeSet::from_iter(rows.iter().map(|row| ["set", "board", "variant"].map(|name| &row[name])));
        assert_eq!(runs.len(), rows.len(), "a run has two rows after {arguments}");
        let finished = BTreeSet::from_iter(rows.iter().filter(|row| !row["moves"].is_empty()).map(result_of));
        assert_eq!(Vec::from_iter(self.finished.difference(&finished)), [""; 0], "lost by {arguments}");
        self.finished = finished;
    }

    fn sweep(&mut self, may_be_killed: bool) {
        const SWEEP: &str = "sweep plan.toml --run-solvers --out r";
        if self.below(3) > 0 {
            return self.run(SWEEP, may_be_killed);
        }
        let count = self.choose(&[2, 3]);
        (0..count).for_each(|shard| self.run(&format!("{SWEEP} --shard {shard}/{count}"), may_be_killed));
        self.run("merge r", may_be_killed);
    }
}

#[test]
fn no_finished_row_is_ever_missing_and_the_last_rows_are_those_of_a_fresh_folder() {
    let seeds = std::env::var("IDALAB_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let random = ChaCha8Rng::seed_from_u64(seed);
        let mut player =
            Player { here: Sandbox::new(), random, comment: 0, count: 0, finished: BTreeSet::new() };
        for step in 1..=STEPS {
            player.change_plan();
            player.sweep(step < STEPS);
        }
        player.here.run("sweep plan.toml --run-solvers --out fresh");
        let stored = player.here.rows("r/runs.csv");
        for fresh in player.here.rows("fresh/runs.csv") {
            let is_same_run =
                |row: &&Row| ["set", "board", "variant"].iter().all(|&name| row[name] == fresh[name]);
            let row = stored.iter().find(is_same_run).unwrap();
            let limit = |row: &Row| row["node_limit"].parse::<u64>().unwrap();
            if fresh["status"] != "node_limit" || limit(row) <= limit(&fresh) {
                assert_eq!(
                    (result_of(row), &row["status"]),
                    (result_of(&fresh), &fresh["status"]),
                    "seed {seed}"
                );
            }
        }
    }
}
