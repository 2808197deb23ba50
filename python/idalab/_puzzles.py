"""What a heuristic is told about its instance. One object lasts for one run, so it can key a cache."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import ArrayLike

from ._native import View
from ._views import view_of


class Puzzle:
    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Tiles(Puzzle):
    """A row has the tile on each cell, with 0 for the blank. `costs` is by tile."""

    def __init__(self, rows: int, cols: int, goal: Sequence[int], costs: Sequence[int]) -> None:
        self.rows = rows
        self.cols = cols
        self.goal = np.array(goal, np.uint8)
        self.costs = np.array(costs, np.int64)


class Pancakes(Puzzle):
    """A row has the sizes from the top, counted from 0."""

    def __init__(self, goal: Sequence[int]) -> None:
        self.goal = np.array(goal, np.uint8)


class Frogs(Puzzle):
    """For each cell, a row has 0 if it is empty, 1 for a left piece and 2 for a right piece.

    A picture's cells stand in reading order, `cols` to a row. Its `walls` have 0 too.
    """

    def __init__(
        self,
        goal: Sequence[int],
        cols: int,
        walls: Sequence[bool],
        jump: str,
        steps: Sequence[int],
        backward: bool,
    ) -> None:
        self.goal = np.array(goal, np.uint8)
        self.gaps, self.left, self.right = (goal.count(piece) for piece in range(3))
        self.gaps -= sum(walls)
        self.cols = cols
        self.walls = np.array(walls, np.bool_)
        self.jump = jump
        self.steps = tuple(steps)
        self.backward = backward


class Flood(Puzzle):
    """For each region, a row has 0 if it is flooded, 1 on the border and 2 if it is unseen.

    `labels` has the region of each cell. Region `r` touches `indices[indptr[r]:indptr[r + 1]]`.
    """

    def __init__(
        self,
        labels: Sequence[Sequence[int]],
        colors: Sequence[int],
        neighbors: Sequence[Sequence[int]],
        origin: tuple[int, int] = (0, 0),
    ) -> None:
        self.origin = origin
        self.labels = np.array(labels, np.int32)
        self.colors = np.array(colors, np.uint8)
        self.indptr = np.array([0, *accumulate(map(len, neighbors))], np.int32)
        self.indices = np.array(list(chain.from_iterable(neighbors)), np.int32)

    def view(self, states: ArrayLike) -> View:
        """These rows as a view, to play on or to ask for a heuristic's values."""
        return view_of(self, states)
