import numpy as np
import pytest

import idalab


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@idalab.heuristic("tiles")
def py_manhattan(puzzle, states):
    rows, cols = np.divmod(np.arange(states.shape[1]), puzzle.cols)
    home = np.argsort(puzzle.goal)[states]
    return ((abs(rows[home] - rows) + abs(cols[home] - cols)) * puzzle.costs[states]).sum(axis=1)


@idalab.heuristic("pancakes")
def py_gap(puzzle, states):
    plate = np.full((len(states), 1), states.shape[1])
    return (abs(np.diff(np.hstack([states, plate]))) > 1).sum(axis=1)


@idalab.heuristic("frogs")
def py_distance(puzzle, states):
    def progress(rows):
        return ((rows == 1).astype(int) - (rows == 2)) @ np.arange(len(puzzle.goal))

    return (progress(puzzle.goal) - progress(states) + max(puzzle.steps) - 1) // max(puzzle.steps)


@idalab.heuristic("flood")
def py_colors(puzzle, states):
    return sum((states[:, puzzle.colors == color] > 0).any(axis=1) for color in set(puzzle.colors))
