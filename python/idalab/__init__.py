"""A lab for heuristic search: heuristics in Python, with exact node counts.

Keyword arguments are the flags of the `idalab` command, with `_` for `-`.
"""

from ._experiments import Positions, diagnose, load, positions, sweep
from ._extreme import Extreme, extreme
from ._frogs import FrogSolutions, frogs
from ._heuristics import Heuristic, heuristic
from ._instances import Solution, generate, solve
from ._native import CheckError, View
from ._puzzles import Flood, Frogs, Pancakes, Tiles
from ._results import Diagnosis, Results

__all__ = [
    "CheckError",
    "Diagnosis",
    "Extreme",
    "Flood",
    "FrogSolutions",
    "Frogs",
    "Heuristic",
    "Pancakes",
    "Positions",
    "Results",
    "Solution",
    "Tiles",
    "View",
    "diagnose",
    "extreme",
    "frogs",
    "generate",
    "heuristic",
    "load",
    "positions",
    "solve",
    "sweep",
]
