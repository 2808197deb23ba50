"""Every solution of a frog puzzle, by its number."""

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from . import _native
from ._instances import move_of
from ._watcher import Watcher

Moves = list[int | str]


@dataclass(frozen=True)
class Rules:
    left: int | None
    right: int | None
    gaps: int | None
    jump: str
    steps: tuple[int, ...]
    backward: bool
    board: str | None
    goal: str | None
    moves: str | None


class FrogSolutions:
    """The solutions in order, each made when it is asked for.

    A solution lists the pieces moved: -1, -2, … on the left and 1, 2, … on the right, counted from the gap.
    A backward move is text, such as "-1b", and so is one named by its cells, such as "3>4".
    `len` fails past 63 bits, and `count` does not.
    """

    def __init__(self, rules: Rules, paths: _native.FrogPaths) -> None:
        self.rules = rules
        self.count = int(paths.total())
        shortest = paths.shortest()
        self.shortest = None if shortest is None else [move_of(word) for word in shortest]
        """The first of the shortest solutions, if there is any."""
        self._paths = paths

    @overload
    def __getitem__(self, index: int) -> Moves: ...
    @overload
    def __getitem__(self, index: slice) -> list[Moves]: ...
    def __getitem__(self, index: int | slice) -> Moves | list[Moves]:
        if isinstance(index, slice):
            return [self[number] for number in range(self.count)[index]]
        number = range(self.count)[operator.index(index)]
        return [move_of(word) for word in self._paths.get(str(number)) or []]

    def __iter__(self) -> Iterator[Moves]:
        return (self[number] for number in range(self.count))

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0

    def sample(self, count: int, seed: int = 1) -> list[Moves]:
        """So many distinct solutions, chosen uniformly: the same as `idalab frogs --sample` gives."""
        return [self[int(number)] for number in self._paths.sample(count, seed)]

    def __repr__(self) -> str:
        return f"<{self.count:,} solutions under {self.rules}>"


def frogs(
    left: int | None = None,
    right: int | None = None,
    *,
    gaps: int | None = None,
    board: str | None = None,
    goal: str | None = None,
    moves: str | None = None,
    jump: str = "any",
    steps: Sequence[int] = (1, 2),
    backward: bool = False,
    memory: int = 2**30,
    time_limit: float | None = None,
    threads: int | None = None,
) -> FrogSolutions:
    """The solutions of a frog-swap puzzle or, with `backward` moves, its shortest ones.

    It has three pieces a side and one gap, unless counts or a `board` such as "LL#/L.R/#RR" say otherwise.
    `memory` is in bytes and `time_limit` in seconds. Past them it raises `MemoryError` or `TimeoutError`.
    """
    if isinstance(left, str) or not isinstance(board, str | None):
        raise TypeError('a picture is one string after `board`, as in board="LL#/L.R/#RR"')
    if board is None:
        left, gaps = 3 if left is None else left, 1 if gaps is None else gaps
        right = left if right is None else right
    rules = Rules(left, right, gaps, jump, tuple(steps), backward, board, goal, moves)
    if any(number and number < 0 for number in (left, right, gaps, memory, time_limit, threads, *steps)):
        raise ValueError("no count, length or limit of a frog puzzle is negative")
    with Watcher(quiet=True) as watcher:
        paths = _native.FrogPaths(rules, memory, time_limit, threads or os.cpu_count() or 1, watcher)
    return FrogSolutions(rules, paths)
