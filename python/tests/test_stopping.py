"""Heuristics that loop, fork, or depend on their thread."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import py_manhattan

import idalab

TILES = {"domain": "tiles", "size": 3, "boards": 2, "out": "r", "quiet": True}
SWEEP = ["sweep", "--domain", "tiles", "--size", "3", "--boards", "2", "--variants", "mine", "--out", "r"]


def start(code, *flags):
    Path("loaded.py").write_text(f"import idalab, pathlib, time\n{code}")
    words = [sys.executable, "-m", "idalab", "--load", "loaded.py", *SWEEP, *flags]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_heuristic_that_loops(threads):
    @idalab.heuristic("tiles")
    def endless(puzzle, states):
        while True:
            pass

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        idalab.sweep(variants="endless", threads=threads, **TILES)


def test_a_time_limit_ends_a_heuristic_that_loops():
    @idalab.heuristic("tiles")
    def stuck(puzzle, states):
        while len(states) > 1:
            pass
        return np.ones(len(states))

    runs = idalab.sweep(variants=["stuck", "manhattan+astar"], time_limit=0.5, threads=2, **TILES).runs
    assert runs.status.tolist() == ["time_limit", "optimal"] * 2 and runs.expanded.isna()[0]


@pytest.mark.parametrize("loop", ["while True: pass", "sum(iter(int, 1))"])
def test_sigterm_ends_the_command_whatever_its_heuristic_does(loop):
    child = start(f"@idalab.heuristic('tiles')\ndef mine(*_):\n pathlib.Path('in').touch()\n {loop}")
    try:
        while not Path("in").exists() and child.poll() is None:
            time.sleep(0.01)
        child.terminate()
        assert child.wait(60) == 130
    finally:
        child.kill()


def test_a_loaded_file_is_a_module_that_can_pickle_cache_and_fork():
    code = """
import multiprocessing, numba

@numba.njit(cache=True)
def one():
    return 1

def ones(count):
    return [one()] * count

@idalab.heuristic("tiles")
def mine(puzzle, states):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        answer = pool.apply(ones, [len(states)])
        pool.apply_async(time.sleep, [600])
        return answer
"""
    child = start(code, "--node-limit", "1", "--threads", "1")
    try:
        assert child.wait(120) == 0
    finally:
        child.kill()


def test_with_one_thread_a_heuristic_runs_on_the_callers():
    seen = set()

    @idalab.heuristic("tiles")
    def local(puzzle, states):
        seen.add((threading.get_ident(), np.geterr()["divide"]))
        return py_manhattan(puzzle, states)

    with np.errstate(divide="raise"):
        idalab.sweep(variants="local", threads=1, estimate=True, **TILES)
    assert seen == {(threading.get_ident(), "raise")}


def test_a_masked_estimate_is_refused():
    idalab.heuristic("pancakes", name="hidden")(lambda _, states: np.ma.masked_all(len(states), int))
    with pytest.raises(ValueError, match="NaN"):
        idalab.solve([1, 2, 0], "pancakes", "hidden")
