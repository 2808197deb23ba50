import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import py_colors, py_manhattan
from scipy import stats

import idalab

EXAMPLE = Path(__file__).parents[2] / "examples" / "misplaced.py"


def command(*words, status=0):
    ran = subprocess.run([sys.executable, "-m", "idalab", *map(str, words)], capture_output=True, text=True)
    assert ran.returncode == status, ran.stderr
    return ran


def test_an_instance_may_be_an_array_a_list_a_text_or_a_path():
    Path("board").write_text("012\n112\n221")
    rows = [[0, 1, 2], [1, 1, 2], [2, 2, 1]]
    for instance in (rows, np.array(rows), "012\n112\n221", Path("board")):
        solution = idalab.solve(instance, count=True)
        assert (solution.status, solution.moves, solution.optimal_solutions) == ("optimal", [1, 2, 1], 1)
    assert idalab.solve([[1, 2], [0, 3]], "tiles", goal=[1, 2, 3, 0], moves="blank").moves == ["R"]
    assert idalab.solve("2 2", "frogs", gaps=2).length == 10
    stopped = idalab.solve(idalab.generate("tiles", 4)[0], "tiles", node_limit=10, time_limit=5)
    assert (stopped.status, stopped.moves, stopped.expanded) == ("node_limit", None, 10)


@pytest.mark.parametrize(
    ("domain", "size", "shape"),
    [("flood", "4x5", (4, 5)), ("tiles", "2x3", (2, 3)), ("pancakes", 7, (7,)), ("frogs", "2+3", (6,))],
)
def test_generated_instances_are_those_of_a_sweep(domain, size, shape):
    keys = {"domain": domain, "size": size, "boards": 1 if domain == "frogs" else 3, "seed": 5}
    instances = idalab.generate(**keys)
    assert {instance.shape for instance in instances} == {shape}
    runs = idalab.sweep(variants="best", quiet=True, **keys).runs
    goal = "blank-first" if domain == "tiles" else None
    assert [idalab.solve(it, domain, goal=goal).instance for it in instances] == runs.instance.tolist()


def test_an_array_keeps_its_shape_whatever_its_colours():
    assert idalab.solve([[12], [23], [31]], quiet=True).moves == [23, 31]
    assert idalab.solve([["red", "light blue"]]).length == 1
    assert (idalab.generate(size=3, boards=5, board=2)[0] == idalab.generate(size=3, boards=5)[1]).all()


def test_a_stopped_count_is_no_empty_list():
    stopped = idalab.solve(idalab.generate(size=14, seed=777)[0], all=True, node_limit=200)
    assert (stopped.status, stopped.solutions) == ("optimal", None) and "limit" in stopped.note


def test_bad_input_raises_the_commands_message():
    for call, words in [
        (lambda: idalab.solve([1, 1, 2, 0], "tiles"), "^instance: line 1: tile 1 is repeated"),
        (lambda: idalab.solve([[0, 1]], variant="colours"), "the nearest is `colors`"),
        (lambda: idalab.sweep(boards=-3), "boards: expected a whole number"),
        (lambda: idalab.solve([1, 2, 3, 4, 5, 6, 7, 8, 0], "tiles"), "goal blank-last"),
        (lambda: idalab.solve(np.ma.masked_equal([[0, 1], [9, 1]], 9)), "masked"),
        (lambda: idalab.load("nowhere"), "not a folder"),
        (lambda: idalab.solve([1, 0, 0, 2], "frogs", gaps=1), "has 2 gaps"),
        (lambda: idalab.frogs(40), "past the limit"),
        (lambda: idalab.heuristic("tile")(py_manhattan), "unknown domain"),
        (lambda: idalab.heuristic("tiles", name="best")(py_manhattan), "best"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_results_have_types_plots_and_the_keys_of_a_plan():
    sets = [{"size": range(2, 4)}]
    result = idalab.sweep(
        domain="frogs", sets=sets, variants=["distance", "zero"], labels={"zero": "Blind"}, name="mine"
    )
    runs = result.runs
    assert (runs.expanded.dtype, runs.seconds.dtype, runs.instance.dtype) == ("Int64", "Float64", "string")
    assert runs.moves[0].startswith("-1 ") and result.folder == Path("reports/mine")
    assert "Blind" in repr(result) and "<img" in result._repr_html_()
    assert len(idalab.load(result.folder).summary) == len(result.summary) == 4


def test_positions_have_their_true_distances():
    for sample in idalab.positions(domain="tiles", size=3, boards=3, samples=10, threads=2, quiet=True):
        costs = [idalab.solve(state, "tiles", goal=sample.puzzle.goal).cost for state in sample.states]
        assert sample.distances.tolist() == costs
    (sample,) = idalab.positions(size=6, boards=1, quiet=True)
    puzzle = sample.puzzle
    board = puzzle.colors[puzzle.labels]
    for state, distance in zip(sample.states, sample.distances, strict=True):
        # A colour of its own stands for the flood.
        assert distance == idalab.solve(np.where(state[puzzle.labels] == 0, 9, board)).cost
    assert (py_colors(puzzle, sample.states) <= sample.distances).all()
    assert set(puzzle.indices[: puzzle.indptr[1]]) == set(np.flatnonzero(sample.states[0] == 1))


def test_frog_solutions_are_a_lazy_sequence():
    solutions = idalab.frogs(3, 3, gaps=2)
    assert (solutions.count, len(solutions.shortest)) == (3_446_284, 18)
    assert solutions[-1] == solutions[3_446_283] != solutions[0] == next(iter(solutions)) == solutions[:2][0]
    printed = command("frogs", 3, "--gaps", 2, "--sample", 3).stdout
    assert solutions.sample(3) == [[int(word) for word in line.split()] for line in printed.splitlines()]


def test_load_serves_shards_and_slurm():
    Path("plan.toml").write_text("domain = 'tiles'\nvariants = 'misplaced_again'\nsets = [{size = '2x3'}]")
    script = command("--load", EXAMPLE, "slurm", "plan.toml", "--shards", 2, "--out", "r").stdout
    for task in ("0", "1"):
        subprocess.run(["sh", "-c", f"SLURM_ARRAY_TASK_ID={task}\n{script}"], check=True)
    command("merge", "r")
    assert list(idalab.load("r").runs.status) == ["optimal"] * 20
    assert "is none" in command("sweep", "--load", "missing.py", status=2).stderr
    Path("bad.py").write_text("import idalab\nidalab.heuristic('tiles', name='bad')(lambda *_: 1 / 0)")
    failed = command(
        "--load=bad.py", "sweep", "--domain", "tiles", "--size", "2x3", "--variants", "bad", status=1
    )
    assert "ZeroDivisionError" in failed.stderr


def test_slopes_correlations_and_intervals_agree_with_scipy():
    result = idalab.sweep(
        size=[5, 7, 9], colors=5, boards=12, variants=["colors", "layers"], count=True, quiet=True
    )
    runs = result.runs.assign(optimum=lambda it: it.cost, optimum_less_root_h=lambda it: it.cost - it.root_h)
    for line in result.table("growth").fillna({"variant": "layers"}).itertuples():
        own = runs[runs.variant == line.variant]
        values = own.cost if line.quantity == "optimum" else np.log10(own.expanded_before_last + 1)
        fit = stats.linregress(own.rows.to_numpy(float), values.to_numpy(float))
        reach = stats.t.ppf(0.975, len(own) - 2) * fit.stderr
        assert [line.slope, line.low, line.high] == pytest.approx(
            [fit.slope, fit.slope - reach, fit.slope + reach]
        )
    hardness = result.table("hardness").dropna()
    assert hardness.feature.nunique() == 4
    for row in hardness.itertuples():
        own = runs[(runs.variant == row.variant) & (runs["set"] == row.set)]
        expected = stats.spearmanr(own[row.feature].to_numpy(float), own.expanded_before_last.to_numpy(float))
        assert row.correlation == pytest.approx(expected.statistic)
    for row in result.comparison.itertuples():
        nodes = runs[runs["set"] == row.set].expanded_before_last.to_numpy(float) + 1
        interval = stats.ttest_1samp(np.log(nodes[1::2] / nodes[::2]), 0).confidence_interval()
        assert [row.ratio_low, row.ratio_high] == pytest.approx(np.exp(interval))


def test_optimal_solutions_are_listed():
    board = idalab.generate(size=14, seed=777, boards=4)[3]
    solution = idalab.solve(board, all=True, count=True)
    assert solution.optimal_solutions == len({tuple(moves) for moves in solution.solutions}) == 6
    assert solution.moves in solution.solutions
    assert idalab.solve(board, first=2).solutions == solution.solutions[:2]


def test_rows_are_those_that_the_report_shows():
    idalab.sweep(size=[4, 5], boards=2, variants=["colors", "layers"], out="shown")
    result = idalab.load("shown", variants="layers", sets="4x4c6")
    assert (len(result.runs), len(result.table("runs"))) == (2, 8)
    assert set(result.iterations.variant) == {"layers"}


def test_training_data_is_not_what_a_sweep_tests_on():
    keys = {"domain": "pancakes", "size": 12, "boards": 20}
    starts = {tuple(sample.states[0]) for sample in idalab.positions(quiet=True, **keys)}
    assert len(starts) == 20 and starts.isdisjoint(map(tuple, idalab.generate(**keys)))


def test_a_diagnosis_judges_by_the_absolute_error_before_rounding():
    def swinging(puzzle, states):
        return py_manhattan(puzzle, states) + 0.25 + 30 * (states[:, 0] == 1)

    idalab.heuristic("tiles", admissible=False)(swinging)
    found = idalab.diagnose(domain="tiles", size=3, boards=4, variants="swinging", quiet=True)
    errors = found.positions.estimate - found.positions.distance
    assert found.accuracy.mean_absolute_error[0] == pytest.approx(errors.abs().mean(), rel=1e-3)
    assert errors.min() < 0 < errors.max() and (errors % 1 == 0.25).all()


def test_values_keep_their_types():
    board = "❤️ 💙 💚\n💙 💚 ❤️\n💚 💙 ❤️"
    solution = idalab.solve(board, all=True)
    assert solution.moves in solution.solutions and "❤️" in solution.moves
    assert idalab.solve([1, 0, *range(2, 16)], "tiles", "manhattan").goal == "blank-first"
    variants = pd.Series(["colors", "layers"])
    result = idalab.sweep(
        size=4, boards=2, variants=variants, frogs=[{"left": 7, "gaps": 2, "paths": 0}], out="r"
    )
    assert result.summary.variant.tolist() == variants.tolist()
    assert result.table("frogs").solutions[0] == idalab.frogs(7, gaps=2).count > 2**64
    assert idalab.sweep(size=4, variants="colors", dry_run=True).folder is None
    Path("r/runs.csv").write_text(Path("r/runs.csv").read_text().replace(",", ";"))
    pd.testing.assert_frame_equal(idalab.load("r", quiet=True).runs, result.runs)


def test_a_set_keeps_its_own_variants_beside_the_keyword():
    sets = [{"size": 4}, {"size": 5, "variants": "colors"}]
    runs = idalab.sweep(sets=sets, variants="layers", out="r", quiet=True).runs
    assert set(zip(runs["set"], runs.variant, strict=True)) == {("4x4c6", "layers"), ("5x5c6", "colors")}


def test_a_very_long_solution_arrives_whole():
    colors = ["a" * 20, "b" * 20]
    assert len(idalab.solve([colors * 4000]).moves) == 7999


@pytest.mark.parametrize("name", ["sweep", "solve", "diagnose", "generate"])
def test_every_flag_is_a_named_keyword(name):
    words = command(name, "-h").stdout.partition("Example")[0].split()
    for_terminals = {"help", "output", "bound", "show", "shard", "format"}
    flags = {word[2:].replace("-", "_") for word in words if word[:2] == "--"}
    keywords = set(inspect.signature(getattr(idalab, name)).parameters)
    assert {flag for flag in flags if flag.isidentifier()} - for_terminals <= keywords


def test_effects_agree_with_pandas_and_counters_are_columns(tmp_path):
    variants = "layers+forced{,+order}{,+table}"
    result = idalab.sweep(size=9, boards=15, variants=variants, out=tmp_path, quiet=True)
    logs = np.log1p(result.runs.pivot(index="board", columns="variant", values="expanded").astype(float))
    gains = [logs[name] - logs[name.replace("+table", "")] for name in logs if "+table" in name]
    within = sum(gains) / len(gains)
    effect = result.effects.query("factor == 'table' and count == 'expanded'").iloc[0]
    expected = np.exp(within.mean() + np.array([0, -1, 1]) * 2.1447867 * within.sem())
    assert np.allclose([effect.ratio, effect.low, effect.high], expected)
    assert list(result.runs.table_hits.notna()) == list(result.runs.variant.str.contains("table"))


def test_an_extreme_instance_has_the_value_that_it_states():
    found = idalab.extreme(size=5, colors=4, tries=500, seed=2, quiet=True)
    assert found.value == idalab.solve(found.instance).length == idalab.solve(found.text).length
    assert found.value > found.random_value and found.tries == 500


def test_frogs_take_a_picture():
    solutions = idalab.frogs(board="LLL/L.R/RRR")
    assert (solutions.count, len(solutions.shortest), solutions.shortest[0]) == (52, 11, "2>5")
    assert idalab.frogs(1, moves="blank")[0] == [1, 3, 2]
    assert idalab.solve("LLL/L.R/RRR", domain="frogs").length == 11
