use crate::resume::PLAN;
use crate::sandbox::{Ran, Sandbox, assert_has};

#[test]
fn balanced_shards_merge_into_the_plain_sweep() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN);
    here.run("sweep plan.toml --out plain");
    here.run("sweep plan.toml --out parts --shard 0/40");
    let start = |index| here.start(&format!("sweep plan.toml --out parts --shard {index}/4"));
    assert_eq!([0, 1, 3].map(start).map(|child| Ran::of(child).status), [Some(0); 3]);
    assert_has(&here.run("report parts"), "idalab merge");
    assert_has(&here.expect(1, "merge parts").err, "shards: 2/4\n");
    assert_eq!(Ran::of(start(2)).status, Some(0));
    assert!((0..4).all(|index| here.rows(&format!("parts/shards/{index}-of-4/runs.csv")).len() == 9));
    for _ in 0..2 {
        here.run("merge parts");
        assert_eq!(here.results("parts"), here.results("plain"));
    }
}

#[test]
fn a_foreign_shard_is_named() {
    let here = Sandbox::new();
    here.run("sweep --size 4 --boards 2 --seed 1 --out ours --shard 0/2");
    here.run("sweep --size 4 --boards 2 --seed 2 --out theirs --shard 1/2");
    here.copy(&here.path("theirs/shards"), "ours/shards");
    here.refuses("merge ours", &["shard 1/2", "foreign", "seed 2"]);
    here.refuses("merge nowhere", &["no shards"]);
    here.refuses("sweep --shard 2/2", &["--shard"]);
}

#[test]
fn the_slurm_script_keeps_awkward_paths_whole() {
    let here = Sandbox::new();
    here.write("it's a \"plan\" $(touch x).toml", PLAN);
    here.run("slurm it*.toml --shards 2 --out 'two `words`' > sweep.sh");
    assert_has(&here.read("sweep.sh"), "#SBATCH --array=0-1\n");
    // In place of Slurm, a function that runs the tasks, or the wrapped command, elsewhere.
    let sbatch = r#"sbatch() { mkdir -p spool; cd spool; if [ "$2" = --wrap ]; then sh -c "$3"; else for i in 0 1; do SLURM_ARRAY_TASK_ID=$i sh "../$2"; done; fi; }"#;
    let chain = String::from_iter(
        here.read("sweep.sh").lines().filter_map(|line| Some(format!("\n{}", line.strip_prefix("#   ")?))),
    );
    assert_eq!(Ran::of(here.shell(&format!("{sbatch}{chain}"))).status, Some(0));
    assert_eq!(here.rows("two `words`/runs.csv").len(), 36);
    assert_eq!(here.path("spool").read_dir().unwrap().count(), 0);
    here.refuses("slurm it*.toml --shards 2 --out 'line\nbreak'", &["control character"]);
}
