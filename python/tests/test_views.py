import pickle

import numpy as np
import pandas as pd
import pytest

import idalab
from idalab._fingerprints import fingerprint

VARYING = ["variant", "seconds", "cpu_seconds", "work", "peak_bytes", "threads"]
BOARD = idalab.generate("flood", 11, 6, 1, 5)[0]


@idalab.heuristic("flood", view=True)
def view_layers(view):
    moves = view.colors_left()
    while view.has_unseen().any():
        moves += view.advance()
    return moves


@idalab.heuristic("flood", view=True)
def view_deadlines(view):
    steps, bound = 0, view.colors_left()
    while (has_unseen := view.has_unseen()).any():
        steps += has_unseen
        bound = np.maximum(bound, steps + view.unseen_colors())
        view.step()
    return bound


@idalab.heuristic("flood", view=True)
def view_distance(view):
    steps = np.zeros(len(view))
    while (has_border := view.has_border()).any():
        steps += has_border
        view.step()
    return steps - 0.5 * (steps > 0)


@idalab.heuristic("flood", view=True)
def view_untouched(view):
    return view.untouched_colors()


@idalab.heuristic("flood", view=True)
def view_max(view):
    return np.maximum(view.estimate("py_colors"), view.estimate("distance"))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("name", "size"), [("layers", 13), ("deadlines", 11), ("distance", 8), ("untouched", 9), ("max", 9)]
)
def test_a_copy_on_views_gives_the_rows_of_the_original(name, size, threads):
    options = ["", "+forced+order"] + ["+astar+batch=64"] * (name != "distance")
    variants = [prefix + name + option for option in options for prefix in ("", "view_")]
    keys = {"size": size, "boards": 3, "threads": threads, "parallel": "depth", "node_limit": 30_000}
    result = idalab.sweep(variants=variants, quiet=True, **keys)
    assert result.runs.expanded.max() > 5000
    for frame in (result.runs.drop(columns="root_estimate"), result.iterations):
        is_copy = frame.variant.str.startswith("view_")
        ours, theirs = (frame[rows].drop(columns=VARYING, errors="ignore") for rows in (is_copy, ~is_copy))
        pd.testing.assert_frame_equal(ours.reset_index(drop=True), theirs.reset_index(drop=True))


def test_a_view_of_rows_has_those_positions_and_their_bounds():
    for sample in idalab.positions(size=10, boards=3, quiet=True):
        states, distances = np.tile(sample.states, (30, 1)), np.tile(sample.distances, 30)
        view = sample.puzzle.view(states)
        layers = view.estimate("layers")
        assert len(view) > 512 and (view.states() == states).all()
        assert (layers <= distances).all() and (layers == distances).any()
        assert (layers == view.estimate("view_layers")).all()
        assert (pickle.loads(pickle.dumps(sample.puzzle)).view(states).estimate("layers") == layers).all()
        for color in range(view.palette):
            child, takes = view.copy(), (states == 1) & (sample.puzzle.colors == color)
            assert (child.play(color) == takes.any(axis=1)).all()
            assert ((child.states() == 0) == (states == 0) | takes).all()
        assert (view.states() == states).all()


def test_bad_views_and_bad_values_name_their_cause():
    puzzle = idalab.positions(size=5, boards=1, quiet=True)[0].puzzle
    regions = len(puzzle.colors)
    with pytest.raises(ValueError, match="a column for each"):
        puzzle.view(np.zeros((2, regions + 1)))
    with pytest.raises(ValueError, match="region 0"):
        puzzle.view(np.ones((2, regions)))
    with pytest.raises(ValueError, match="leyers"):
        puzzle.view(np.zeros((2, regions))).estimate("leyers")
    with pytest.raises(ValueError, match="only the domain `flood`"):
        idalab.heuristic("tiles", view=True)(view_layers)

    @idalab.heuristic("flood", view=True)
    def negative_on_lanes(view):
        return view.colors_left() - 9 * (len(view) % 512 == 0)

    with pytest.raises(ValueError, match="no number from 0 up"):
        idalab.solve(BOARD, variant="negative_on_lanes")


def test_an_edit_to_a_heuristic_that_a_view_is_asked_for_changes_the_fingerprint():
    idalab.heuristic("flood", name="inner", view=True)(view_layers)
    before = fingerprint(view_max)
    idalab.heuristic("flood", name="inner", view=True)(view_untouched)
    assert fingerprint(view_max) != before
