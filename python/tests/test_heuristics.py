import os
import signal
import threading
import time

import numpy as np
import pandas as pd
import pytest
from conftest import py_manhattan

import idalab

COPIES = [("tiles", 3, "manhattan"), ("pancakes", 9, "gap"), ("frogs", 3, "distance"), ("flood", 7, "colors")]
VARYING = ["variant", "seconds", "cpu_seconds", "work", "peak_bytes", "threads"]
TILES = {"domain": "tiles", "size": 3, "boards": 6, "quiet": True}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("domain", "size", "name"), COPIES)
def test_a_copy_gives_the_rows_of_the_original(domain, size, name, threads):
    options = ["", "+order", "+beam=20", "+astar+batch=8", "+greedy", "+astar+weight=1.5", "+bts"]
    variants = [prefix + name + option for option in options for prefix in ("", "py_")]
    keys = {"domain": domain, "size": size, "boards": 4, "threads": threads, "parallel": "depth"}
    result = idalab.sweep(variants=variants, quiet=True, **keys)
    for frame in (result.runs, result.iterations):
        is_copy = frame.variant.str.startswith("py_")
        ours, theirs = (frame[rows].drop(columns=VARYING, errors="ignore") for rows in (is_copy, ~is_copy))
        pd.testing.assert_frame_equal(ours.reset_index(drop=True), theirs.reset_index(drop=True))


def test_ida_star_hands_over_thousands_of_positions():
    sizes = []

    @idalab.heuristic("tiles")
    def counted(puzzle, states):
        sizes.append(len(states))
        return py_manhattan(puzzle, states)

    # Number 2 of Korf's hundred. Its whole tree would not fit in the memory limit.
    instance = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"
    solution, plain = (idalab.solve(instance, "tiles", name, threads=1) for name in ("counted", "manhattan"))
    assert (solution.length, solution.generated, solution.moves) == (55, plain.generated, plain.moves)
    assert sum(sizes) / len(sizes) > 1000


def test_it_works_in_max_in_a_diagnosis_and_in_estimates():
    variants = ["manhattan", "max(py_manhattan,misplaced)"]
    runs = idalab.sweep(variants=variants, node_limit=20, estimate=True, **TILES).runs
    assert runs.estimated_nodes.notna().all()
    accuracy = idalab.diagnose(variants=["manhattan", "py_manhattan"], **TILES).accuracy
    assert accuracy.mean_error[0] == accuracy.mean_error[1] > 0


def test_exact_search_rounds_up_and_the_others_rank_by_the_value():
    idalab.heuristic("tiles", name="noisy")(lambda puzzle, states: py_manhattan(puzzle, states) + 1e-6)
    idalab.heuristic("tiles", name="lower")(lambda puzzle, states: py_manhattan(puzzle, states) - 0.5)
    idalab.heuristic("tiles", name="tiny")(lambda puzzle, states: py_manhattan(puzzle, states) / 100)
    for option, others in [("", ["noisy", "lower"]), ("+greedy", ["tiny"]), ("+beam=5", ["tiny"])]:
        variants = [name + option for name in ["manhattan", *others]]
        expanded = idalab.sweep(variants=variants, **TILES).runs.groupby("board").expanded
        assert (expanded.nunique() == 1).all(), option


def test_an_overestimate_is_caught_unless_it_is_declared():
    idalab.heuristic("tiles", name="thrice")(lambda puzzle, states: 3 * py_manhattan(puzzle, states))
    with pytest.raises(idalab.CheckError, match="overestimates"):
        idalab.sweep(variants="thrice", **TILES)
    idalab.heuristic("tiles", name="thrice", admissible=False)(lambda *both: 3 * py_manhattan(*both))
    assert set(idalab.sweep(variants="thrice", out="again", **TILES).runs.status) == {"solved"}


def test_an_edit_is_run_afresh_and_compared_with_its_old_self():
    idalab.heuristic("tiles", name="edited")(py_manhattan)
    idalab.sweep(variants="edited", out="r", **TILES)
    idalab.heuristic("tiles", name="edited")(lambda *both: py_manhattan(*both) // 2)
    idalab.sweep(variants="edited", out="r", **TILES)
    assert "edited@1 won" in idalab.load("r", variants=["edited", "edited@1"]).verdict


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda count: np.ones((count, 1)), r"shape \(1, 1\)"),
        (lambda count: 3, r"shape \(\)"),
        (lambda count: -np.ones(count), "-1"),
        (lambda count: [np.nan] * count, "NaN"),
        (lambda count: ["far"] * count, "no numbers"),
    ],
)
def test_a_wrong_answer_names_the_heuristic_and_the_position(answer, words):
    idalab.heuristic("pancakes", name="wrong")(lambda puzzle, states: answer(len(states)))
    with pytest.raises(ValueError, match=rf"`wrong`.*{words}.*\[1, 2, 0\]"):
        idalab.solve([1, 2, 0], "pancakes", "wrong")


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_comes_back_and_leaves_only_true_rows(threads):
    calls, is_broken = iter(range(10**9)), True

    @idalab.heuristic("tiles")
    def fragile(puzzle, states):
        if is_broken and next(calls) > 300:
            raise ZeroDivisionError("mine")
        return py_manhattan(puzzle, states)

    keys = {**TILES, "boards": 20, "variants": ["manhattan", "fragile"], "out": "r", "threads": threads}
    with pytest.raises(ZeroDivisionError, match="mine") as raised:
        idalab.sweep(**keys)
    assert raised.traceback[-1].name == "fragile"
    assert 0 < len(idalab.load("r").runs) < 40
    is_broken = False
    runs = idalab.sweep(**keys).runs
    assert len(runs) == 40 and (runs.groupby("board").expanded.nunique() == 1).all()


@pytest.mark.parametrize("variant", ["manhattan", "py_manhattan"])
def test_ctrl_c_ends_a_search_that_would_take_years(variant):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        idalab.sweep(domain="tiles", size=5, boards=2, variants=variant, time_limit=60, out="r", quiet=True)
    assert idalab.load("r").runs.empty
    assert idalab.solve([1, 0], "pancakes").moves == [2]


def test_a_dry_run_stops_with_its_heuristic_and_samples_in_batches():
    sizes = []

    @idalab.heuristic("tiles")
    def tiring(puzzle, states):
        sizes.append(len(states))
        if len(sizes) == 1:
            raise ZeroDivisionError
        return py_manhattan(puzzle, states)

    keys = {"domain": "tiles", "size": 3, "boards": 1, "variants": "tiring", "threads": 1, "quiet": True}
    with pytest.raises(ZeroDivisionError):
        idalab.sweep(dry_run=True, **keys)
    assert len(sizes) == 1
    assert idalab.sweep(node_limit=1, estimate=True, **keys).runs.estimated_nodes.notna().all()
    assert max(sizes) > 8


def test_a_kept_or_overwritten_array_does_no_harm():
    kept = []

    @idalab.heuristic("tiles")
    def vandal(puzzle, states):
        estimates = py_manhattan(puzzle, states).astype(float)
        for array in kept[-4:]:
            array[:] = 0
        kept.extend([states, estimates])
        time.sleep(0)
        return estimates

    runs = idalab.sweep(variants=["manhattan", "vandal"], threads=1, **TILES).runs
    assert (runs.groupby("board").expanded.nunique() == 1).all()


def test_keyword_only_arguments_are_parameters(tmp_path):
    seen = set()

    @idalab.heuristic("pancakes")
    def top(puzzle, states, *, k=2, Scale: float = 1, strict=False, mode="gap", model=object()):  # noqa: B008
        seen.add((k, Scale, strict, mode))
        return (abs(np.diff(states[:, : k + 1].astype(int))) > 1).sum(axis=1) * Scale

    variants = ["top(k={1..5:2})", "top(scale=.5,strict=true)"]
    result = idalab.sweep(domain="pancakes", size=6, boards=12, variants=variants, out=tmp_path, quiet=True)
    assert seen == {(k, 1.0, False, "gap") for k in (1, 3, 5)} | {(2, 0.5, True, "gap")}
    assert result.summary.variant[0] == "top(k=1,scale=1,strict=false,mode=gap)"
    assert list(result.table("plots/nodes-by-k").y) == list(result.summary.nodes_median[:3])
    with pytest.raises(ValueError, match="`k` cannot be `1.5`"):
        idalab.solve([2, 0, 1], domain="pancakes", variant="top(k=1.5)")
