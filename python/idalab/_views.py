"""Views of Flood-It positions that come as rows, and other heuristics' values on a view."""

from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._heuristics import registered
from ._native import View, Viewer

if TYPE_CHECKING:
    from ._puzzles import Flood

# Kept beside the puzzles, so that those can be pickled.
_viewers: "WeakKeyDictionary[Flood, Viewer]" = WeakKeyDictionary()


def viewer_of(puzzle: "Flood") -> Viewer:
    if puzzle not in _viewers:
        cells = puzzle.colors[puzzle.labels]
        _viewers[puzzle] = Viewer(cells.shape[1], cells.tobytes(), puzzle.origin)
    return _viewers[puzzle]


def view_of(puzzle: "Flood", states: ArrayLike) -> View:
    rows, regions = np.asarray(states), len(puzzle.colors)
    if rows.ndim != 2 or rows.shape[1] != regions:
        raise ValueError(
            f"the states have the shape {rows.shape}, and need a column for each of {regions} regions"
        )
    is_flooded = np.zeros((len(rows), -(-regions // 64) * 64), bool)
    is_flooded[:, :regions] = rows == 0
    if not is_flooded[:, 0].all():
        raise ValueError("a state has not flooded region 0, where the flood starts")
    words = np.packbits(is_flooded, axis=1, bitorder="little").view("<u8")
    return viewer_of(puzzle).view(puzzle, regions, words)


def estimate(view: View, name: str) -> NDArray[Any]:
    own = next((it for it in registered() if (it.domain, it.name) == ("flood", name.lower())), None)
    if own is None:
        return viewer_of(view.puzzle).estimate(view, name)
    unsolved = view.unsolved()
    if own.view:
        return np.where(unsolved, own.function(view.copy()), 0)
    values = np.zeros(len(view))
    if unsolved.any():
        values[unsolved] = own.function(view.puzzle, view.states()[unsolved])
    return values
