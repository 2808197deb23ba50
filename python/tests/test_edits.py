import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import py_manhattan

import idalab

TILES = {"domain": "tiles", "size": 3, "boards": 3, "out": "r"}
RESULT = ["board", "root_h", "expanded", "moves"]


def rows_of(result, variant):
    rows = result.table("runs")
    return rows[rows.variant == variant][RESULT].values.tolist()


@pytest.mark.parametrize("is_in_file", [False, True])
def test_other_weights_give_the_rows_of_a_fresh_folder(is_in_file):
    weights = np.ones(16)

    @idalab.heuristic("tiles", admissible=False)
    def learned(puzzle, states):
        time.sleep(0.002)
        now = np.load("weights.npy") if is_in_file else given
        return py_manhattan(puzzle, states) - 0.5 + 0.4 * now[states[:, 0]]

    keys = {**TILES, "size": 4, "variants": "learned+beam=100", "quiet": True}
    for new_weights in (weights, np.linspace(0, 1, 16)):
        # Neither changes what any estimate is rounded to.
        np.save("weights.npy", new_weights)
        given = None if is_in_file else new_weights
        result = idalab.sweep(**keys)
    fresh = idalab.sweep(**{**keys, "out": "fresh"})
    assert rows_of(result, "learned+beam=100") == rows_of(fresh, "learned+beam=100")
    assert rows_of(result, "learned+beam=100@1") not in ([], rows_of(fresh, "learned+beam=100"))


SCRIPT = """
import idalab
{top}

@idalab.heuristic("tiles")
def mine(puzzle, states):
    {inner}
    return helper.misplaced(states)

idalab.sweep(domain="tiles", size=3, boards=3, variants=["mine", "mine+astar"], out="r")
"""
HELPER = """
import numpy as np
{decorator}
def misplaced(states):
    count = ((states != np.arange(9)) & (states != 0)).sum(axis=1)
    return count{edit}
"""


@pytest.mark.parametrize(
    ("top", "inner", "decorator"),
    [
        ("import helper", "", ""),
        ("", "import helper", ""),
        ("import helper", "", "import numba\n@numba.njit"),
    ],
)
def test_an_edit_of_a_helper_module_is_noticed_by_the_next_process(top, inner, decorator):
    def notes_after(edit):
        Path("helper.py").write_text(HELPER.format(decorator=decorator, edit=edit))
        ran = subprocess.run([sys.executable, "-B", "main.py"], capture_output=True, text=True, check=True)
        return ran.stderr

    Path("main.py").write_text(SCRIPT.format(top=top, inner=inner))
    notes_after("")
    assert "6 runs done, 0 left" in notes_after("")
    assert "its code has changed" in notes_after("  # the same")
    assert "@1" not in Path("r/runs.csv").read_text()
    # No start is so near its goal.
    assert "stay as mine@1" in notes_after(" * (count > 4)")


def test_a_version_or_keep_spares_the_runs(capsys):
    for version, keys in [(1, {}), (1, {}), (None, {"keep": "mine"})]:
        offset = np.random.rand()
        idalab.heuristic("tiles", name="mine", version=version)(
            lambda puzzle, states, offset=offset: py_manhattan(puzzle, states) - offset / 2
        )
        idalab.sweep(variants="mine", **TILES, **keys)
    assert capsys.readouterr().err.count("3 runs done, 0 left") == 2


def test_a_forked_pool_does_not_keep_the_folder_locked():
    pools = []

    @idalab.heuristic("tiles", version=1)
    def pooled(puzzle, states):
        if Path("r/work.lock").exists() and not pools:
            pools.append(multiprocessing.get_context("fork").Pool(1))
        return py_manhattan(puzzle, states)

    for _ in range(2):
        idalab.sweep(variants="pooled", threads=1, quiet=True, **TILES)
    [pool] = pools
    worker = Path(f"/proc/{pool.apply(__import__('os').getpid)}/fd")
    assert all(link.readlink().name != "work.lock" for link in worker.iterdir())
    pool.terminate()


def test_results_have_todays_table_beside_one_that_was_edited():
    idalab.sweep(variants="manhattan", quiet=True, **TILES)
    Path("r/summary.csv").write_text("mine")
    assert list(idalab.sweep(variants="conflicts", quiet=True, **TILES).summary.variant) == ["conflicts"]
