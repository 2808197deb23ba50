"""Single instances: making them, and solving them."""

import os
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._keys import PLANNED, Count, Folder, Goal, Names, Numbers, Time, items_of
from ._watcher import call

FROG_RULES = ("gaps", "jump", "steps", "backward")


class Solution(SimpleNamespace):
    """A row of `runs.csv`, with its columns as attributes. What is unknown is None."""

    status: str
    length: int | None
    cost: int | None
    lower_bound: int | None
    expanded: int
    seconds: float
    moves: list[int | str] | None
    note: str | None
    goal: str
    """Only for tiles."""
    solutions: list[list[int | str]] | None
    """Only with `all`, `first` or `sample`: those of the optimal solutions, or None after a limit."""

    def __repr__(self) -> str:
        shown = ("status", "cost", "lower_bound", "expanded", "moves", "goal")
        fields = (f"{name}={getattr(self, name)!r}" for name in shown if hasattr(self, name))
        return f"Solution({', '.join(fields)})"


def move_of(word: str) -> int | str:
    return int(word) if word.removeprefix("-").isdecimal() else word


def moves_of(line: str) -> list[int | str]:
    return [move_of(word) for word in line.split()]


def frog_line(cells: NDArray[Any], stated_gaps: int | None) -> str:
    gaps, left, right = (int((cells == piece).sum()) for piece in range(3))
    if cells.tolist() != [1] * left + [0] * gaps + [2] * right:
        raise ValueError(
            "a frog puzzle starts with its left pieces (1), its gaps (0) and its right pieces (2)"
        )
    if stated_gaps not in (None, gaps):
        raise ValueError(
            f"the array has {gaps} gaps, not {stated_gaps}; write the puzzle as in '{left} {right}'"
        )
    return f"{left} {right} --gaps {gaps}"


def file_text(instance: ArrayLike, domain: str, options: dict[str, Any]) -> str:
    """Takes from `options` what belongs in the text, and adds how to read it."""
    if np.ma.is_masked(instance):
        raise ValueError("an instance has a value in every cell, and some of these are masked")
    if isinstance(instance, str):
        text = instance
    elif domain == "frogs":
        text = frog_line(np.asarray(instance), options.pop("gaps"))
    elif domain == "flood":
        cells = np.asarray(instance)
        if cells.ndim != 2:
            raise ValueError(f"a board has rows and columns, and this has the shape {cells.shape}")
        options["format"] = options["format"] or "grid"
        # Without brackets, a row's only cell `12` would be read as two.
        text = "[" + ",\n".join(map(str, cells.tolist())) + "]"
    else:
        text = str(np.asarray(instance).tolist())
    for rule in FROG_RULES if domain == "frogs" else ():
        if value := options.pop(rule, None):
            text = f"{text.rstrip()} --{rule} {'' if value is True else ','.join(items_of(value))}"
    return text


def solve(
    instance: ArrayLike | os.PathLike[str],
    domain: str = "flood",
    variant: str = "best",
    *,
    size: int | str | None = None,
    board: int | None = None,
    goal: Goal = None,
    moves: str | None = None,
    cost: str | None = None,
    origin: Numbers = None,
    option: Names = None,
    format: str | None = None,
    list: str | None = None,
    sizes: str | None = None,
    skip: int | str | None = None,
    top: str | None = None,
    gaps: int | None = None,
    jump: str | None = None,
    steps: Numbers = None,
    backward: bool = False,
    node_limit: Count = PLANNED,
    time_limit: Time = PLANNED,
    memory: Count = None,
    threads: int | None = None,
    parallel: str | None = None,
    portable: bool = False,
    count: bool = False,
    all: bool = False,
    first: int | None = None,
    sample: int | None = None,
    seed: int | None = None,
    proof: Folder | None = None,
    quiet: bool = True,
) -> Solution:
    """Solves one instance: an array, a nested list, the text of a file, or its `Path`.

    The keywords are the flags of `idalab solve`. A limit raises nothing: it shows in `status`.
    """
    keys = {**locals(), "instance": None}
    if isinstance(instance, os.PathLike):
        keys["path"] = instance
    else:
        keys["text"] = file_text(instance, domain.lower(), keys)
    if unused := [rule for rule in FROG_RULES if keys.get(rule)]:
        raise ValueError(f"`{unused[0]}` is for a frog puzzle that is given as an array or as text")
    fields = call(_native.solve, keys)
    fields["moves"] = None if fields["length"] is None else moves_of(fields["moves"] or "")
    if fields.get("solutions"):
        fields["solutions"] = [moves_of(line) for line in fields["solutions"]]
    elif fields.get("solutions", ()) is None:
        fields["note"] = fields["note"] or "a limit stopped the count of optimal solutions"
    return Solution(**fields)


def generate(
    domain: str = "flood",
    size: int | str | None = None,
    colors: int | None = None,
    boards: int = 1,
    seed: int = 1,
    *,
    board: int | None = None,
    goal: Goal = None,
    moves: str | None = None,
    cost: str | None = None,
    origin: Numbers = None,
    option: Names = None,
    quiet: bool = True,
) -> list[NDArray[np.uint8]]:
    """The random instances that a sweep with this seed runs. Boards and tiles have rows and columns."""
    return call(_native.generate, locals())
