"""The search for an extreme instance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keys import Count, Goal, Names, Numbers, Time
from ._watcher import call


@dataclass(frozen=True, eq=False, repr=False)
class Extreme:
    """A record, which need not be the worst case. A notebook shows its picture."""

    instance: NDArray[np.uint8]
    text: str
    """As `solve` reads it, with its rules."""
    value: float
    tries: int
    random_value: float | None
    """The greatest value among `random_tries` random instances."""
    random_tries: int
    stopped: int
    """The instances that do not count, since a limit stopped a run on them."""
    svg: str
    sentence: str

    def __repr__(self) -> str:
        return self.text + self.sentence

    def _repr_svg_(self) -> str:
        return self.svg


def extreme(
    *,
    maximize: str = "optimum",
    variants: Names = None,
    domain: str | None = None,
    size: int | str | None = None,
    colors: int | None = None,
    tries: Count = None,
    seed: int | None = None,
    goal: Goal = None,
    moves: str | None = None,
    cost: str | None = None,
    origin: Numbers = None,
    option: Names = None,
    node_limit: Count = None,
    time_limit: Time = None,
    memory: Count = None,
    threads: int | None = None,
    portable: bool = False,
    quiet: bool = False,
) -> Extreme:
    """Searches for the instance with the greatest "optimum", "nodes", "ratio" or "error".

    `time_limit` is for the whole search, and is 10 seconds without `tries`. The others are for each run.
    """
    return Extreme(*call(_native.extreme, dict(locals())))
