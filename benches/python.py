"""Measures what a heuristic in Python costs, and fails if a figure misses its target.

It needs numba, an idle machine with two cores, and the package from a release build.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

import idalab

# Number 2 of Korf's hundred.
INSTANCE = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"
ROUNDS = 3
CELLS = np.arange(16)
# By tile and cell.
STEPS = abs(CELLS[:, None] // 4 - CELLS // 4) + abs(CELLS[:, None] % 4 - CELLS % 4)
STEPS[0] = 0
EDITED = """
import idalab
idalab.heuristic("tiles", name="mine")(lambda puzzle, states: (states != puzzle.goal).sum(axis=1) // {})
"""
seconds_inside: list[float] = []


def add_steps(states: NDArray[np.uint8], steps: NDArray[np.int64]) -> NDArray[np.float64]:
    sums = np.empty(len(states))
    for row in range(len(states)):
        total = 0
        for cell in range(16):
            total += steps[states[row, cell], cell]
        sums[row] = total
    return sums


compiled = numba.njit(nogil=True)(add_steps)
idalab.heuristic("tiles", name="in_numba", admissible=False)(lambda puzzle, states: compiled(states, STEPS))


@idalab.heuristic("tiles", admissible=False)
def in_numpy(puzzle: idalab.Tiles, states: NDArray[np.uint8]) -> NDArray[np.int64]:
    started = time.perf_counter()
    sums: NDArray[np.int64] = STEPS[states, CELLS].sum(axis=1)
    seconds_inside.append(time.perf_counter() - started)
    return sums


@idalab.heuristic("flood", view=True)
def on_views(view: idalab.View) -> NDArray[np.int32]:
    moves = view.colors_left()
    while view.has_unseen().any():
        moves += view.advance()
    return moves


def against_layers() -> float:
    boards = idalab.generate("flood", 16, 6, 8, 3001)
    copy, original = (
        sum(idalab.solve(board, variant=name, threads=1, node_limit=10**6).seconds for board in boards)
        for name in ("on_views", "layers")
    )
    return float(copy / original)


def seconds(variant: str, threads: int = 1) -> float:
    return idalab.solve(INSTANCE, "tiles", variant, threads=threads, parallel="depth").seconds


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(ROUNDS))


def against_inside() -> float:
    seconds_inside.clear()
    return seconds("in_numpy") / sum(seconds_inside)


def gain_of_processes() -> float:
    alone = seconds("in_numba")
    pair = [subprocess.Popen([sys.executable, __file__, "once"], stdout=subprocess.PIPE) for _ in range(2)]
    return sum(alone / float(process.communicate()[0]) for process in pair)


def edit_to_verdict() -> float:
    with tempfile.TemporaryDirectory() as folder:
        sweep = "sweep --domain tiles --size 2x3 --boards 20 --variants manhattan,mine --out r --redo mine"
        for divisor in (2, 3):
            Path(folder, "mine.py").write_text(EDITED.format(divisor))
            started = time.perf_counter()
            command = [sys.executable, "-m", "idalab", "--load", "mine.py", *sweep.split()]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - started


def main() -> int:
    compiled(np.zeros((1, 16), np.uint8), STEPS)
    if sys.argv[1:] == ["once"]:
        print(seconds("in_numba"))
        return 0
    slowdown = median(lambda: seconds("in_numba") / seconds("manhattan"))
    overhead, turnaround = median(against_inside), median(edit_to_verdict)
    by_thread, by_process = (
        median(lambda: seconds("in_numba") / seconds("in_numba", 2)),
        median(gain_of_processes),
    )
    views = median(against_layers)
    figures = [
        (f"a copy of `layers` on views takes {views:.2f} times as long", views <= 2),
        (f"numba takes {slowdown:.2f} times as long as the built-in heuristic", slowdown <= 6),
        (f"with NumPy the search takes {overhead:.2f} times the time in the function", overhead <= 1.5),
        (
            f"two threads gain {by_thread:.2f}, and two processes {by_process:.2f}",
            by_thread >= 0.85 * by_process,
        ),
        (f"an edit gets its verdict in {turnaround:.2f} s", turnaround < 2),
    ]
    for figure, is_met in figures:
        print("met:" if is_met else "MISSED:", figure)
    return 0 if all(is_met for _, is_met in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
