"""Single instances: making them, and solving them."""

import csv
import io
import math
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._commands import run, text_of
from ._results import TEXT_COLUMNS, unescaped

FROG_RULES = ("gaps", "jump", "steps", "backward")
LIST_OPTIONS = ("all", "first", "sample", "seed")
LIMIT_STATUS = 3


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
    solutions: list[list[int | str]] | None
    """Only with `all`, `first` or `sample`: those of the optimal solutions, or None after a limit."""

    def __repr__(self) -> str:
        shown = ("status", "cost", "lower_bound", "expanded", "moves")
        return f"Solution({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


def move_of(word: str) -> int | str:
    return int(word) if word.removeprefix("-").isdecimal() else word


def value_of(column: str, text: str) -> Any:
    if column in TEXT_COLUMNS or not text:
        return unescaped(text) or None
    return int(text) if text.isdecimal() else float(text)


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
    if isinstance(instance, str):
        text = instance
    elif domain == "frogs":
        text = frog_line(np.asarray(instance), options.pop("gaps", None))
    elif domain == "flood":
        cells = np.asarray(instance)
        if cells.ndim != 2:
            raise ValueError(f"a board has rows and columns, and this has the shape {cells.shape}")
        options.setdefault("format", "grid")
        # Without brackets, a row's only cell `12` would be read as two.
        text = "[" + ",\n".join(map(str, cells.tolist())) + "]"
    else:
        text = str(np.asarray(instance).tolist())
    for rule in FROG_RULES if domain == "frogs" else ():
        if value := options.pop(rule, None):
            text = f"{text.rstrip()} --{rule} {'' if value is True else text_of(rule, value)}"
    return text


def solve(
    instance: ArrayLike | os.PathLike[str], domain: str = "flood", variant: str = "best", **options: Any
) -> Solution:
    """Solves one instance: an array, a nested list, the text of a file, or its `Path`.

    The options are the flags of `idalab solve`, such as `goal`, `time_limit`, `threads` and `count`.
    A limit raises nothing: it shows in `status`.
    """
    options.pop("quiet", None)
    options |= {"domain": domain, "variant": variant, "output": "csv"}
    selection = {key: options.pop(key) for key in LIST_OPTIONS if key in options}
    is_listed = any(value is not None and value is not False for value in selection.values())
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "instance")
        if isinstance(instance, os.PathLike):
            path = Path(instance)
        else:
            path.write_text(file_text(instance, domain.lower(), options), encoding="utf-8")
        try:
            reply = run(["solve", str(path)], options, quiet=True)
            choice = options | selection | {"output": "moves", "count": False}
            listing = run(["solve", str(path)], choice, quiet=True) if is_listed else None
        except ValueError as error:
            raise ValueError(str(error).replace(scratch + os.sep, "")) from None
    rows = list(csv.DictReader(io.StringIO(reply.output)))
    if len(rows) > 1:
        raise ValueError(f"these are {len(rows)} instances; choose one with board=N, or use sweep(input=…)")
    solution = Solution(**{column: value_of(column, text) for column, text in rows[0].items()})
    words = unescaped(rows[0]["moves"]).split()
    solution.moves = None if solution.length is None else [move_of(word) for word in words]
    if listing is not None and listing.status == LIMIT_STATUS:
        solution.solutions = None
        solution.note = solution.note or "a limit stopped the count of optimal solutions"
    elif listing is not None:
        lines = listing.output
        # Colours of one character come without spaces.
        is_unspaced = domain.lower() == "flood" and " " not in lines and solution.length != 1
        lists = (list(line) if is_unspaced else line.split() for line in lines.splitlines())
        solution.solutions = [[move_of(word) for word in moves] for moves in lists]
    return solution


def array_of(line: str, domain: str) -> NDArray[np.uint8]:
    if domain == "frogs":
        left, right = map(int, line.split()[:2])
        return np.array([1] * left + [0] + [2] * right, np.uint8)
    size, _, cells = line.rpartition(":")
    array = np.array(cells.split(), np.uint8)
    if domain == "pancakes":
        return array
    return array.reshape(int(size.partition("x")[0]) if size else math.isqrt(array.size), -1)


def generate(
    domain: str = "flood",
    size: int | str | None = None,
    colors: int | None = None,
    boards: int = 1,
    seed: int = 1,
    **options: Any,
) -> list[NDArray[np.uint8]]:
    """The random instances that a sweep with this seed runs. Boards and tiles have rows and columns."""
    domain = domain.lower()
    options.pop("quiet", None)
    options |= {"domain": domain, "size": size, "colors": colors, "boards": boards, "seed": seed}
    if domain != "flood":
        lines = run(["generate"], options, quiet=True).output.strip().splitlines()
        return [array_of(line, domain) for line in lines]
    text = run(["generate"], options | {"format": "sized"}, quiet=True).output
    words = [word for line in text.splitlines() if not line.startswith("#") for word in line.split()]
    # Each board has its rows, columns and colours before its cells, and a 0 after them.
    numbers = np.array(words, np.int64).reshape(1 if options.get("board") else boards, -1)
    return list(numbers[:, 3:-1].astype(np.uint8).reshape(-1, *numbers[0, :2]))
