"""A heuristic for `idalab --load examples/misplaced.py sweep --domain tiles --variants misplaced_again`."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

import idalab


@idalab.heuristic("tiles")
def misplaced_again(puzzle: idalab.Tiles, states: NDArray[np.uint8]) -> ArrayLike:
    """The tiles that are not at home"""
    return np.array(np.count_nonzero((states != puzzle.goal) & (states != 0), axis=1))
