"""Commands that work on the sets of a plan."""

import json
import os
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._commands import run
from ._heuristics import Heuristic
from ._results import Diagnosis, Results

Folder = str | os.PathLike[str]
Plan = Folder | Mapping[str, Any] | None
# The keys of a plan that have no flag.
PLAN_KEYS = ("name", "sets", "frogs", "solvers")
DOMAINS = ("flood", "tiles", "pancakes", "frogs")
OBSERVER = "positions-observer"


def toml_of(key: str, value: Any) -> str:
    if isinstance(value, Mapping):
        # A solver would otherwise run where the plan is written.
        table = {"folder": ".", **value} if key == "solvers" else value
        return (
            "{" + ", ".join(f"{json.dumps(name)} = {toml_of(name, it)}" for name, it in table.items()) + "}"
        )
    if isinstance(value, list | tuple | range | np.ndarray):
        return "[" + ", ".join(toml_of(key, item) for item in value) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return json.dumps(
        os.path.abspath(value) if key in ("input", "folder") else str(value), ensure_ascii=False
    )


def run_plan(
    command: str, plan: Plan, keys: dict[str, Any], quiet: bool, further: Sequence[Heuristic] = ()
) -> _native.Reply:
    own = {key: keys.pop(key) for key in PLAN_KEYS if key in keys}
    if not own and not isinstance(plan, Mapping):
        return run([command, *([] if plan is None else [os.fspath(plan)])], keys, quiet, further)
    if plan is not None and not isinstance(plan, Mapping):
        raise ValueError(f"{', '.join(own)} belongs in the plan's file")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "plan.toml")
        lines = (
            f"{json.dumps(key)} = {toml_of(key, value)}\n" for key, value in {**(plan or {}), **own}.items()
        )
        path.write_text("".join(lines), encoding="utf-8")
        return run([command, str(path)], keys, quiet, further)


def sweep(plan: Plan = None, out: Folder | None = None, *, quiet: bool = False, **keys: Any) -> Results:
    """Runs variants on many instances, and compares them. The same call resumes.

    `plan` is a file or a dict. The keys are those of a plan and the flags of `idalab sweep`, such as
    `domain`, `size`, `boards`, `variants`, `node_limit`, `threads` and `redo`.
    """
    if "shard" in keys:
        raise ValueError(
            "a shard has no report of its own; run it with `idalab --load FILE.py sweep --shard I/N`"
        )
    return Results(run_plan("sweep", plan, {**keys, "out": out}, quiet))


def load(*folders: Folder, out: Folder | None = None, **options: Any) -> Results:
    """The rows and the report of earlier sweeps. The options are the flags of `idalab report`.

    Nothing is written unless `out` is given, as it must be for `paper=True`.
    """
    if options.get("paper") and out is None:
        raise ValueError("paper=True needs `out`, the folder to write to")
    with tempfile.TemporaryDirectory() as scratch:
        reply = run(
            ["report", *(os.fspath(folder) for folder in folders)],
            {**options, "out": out or scratch},
            quiet=True,
        )
        return Results(reply, [Path(folder) for folder in folders], is_kept=out is not None)


def diagnose(plan: Plan = None, out: Folder | None = None, *, quiet: bool = False, **keys: Any) -> Diagnosis:
    """Compares heuristics with true distances. It takes the keys of `sweep`.

    An overestimate raises nothing: it shows in `accuracy` and in the verdict.
    """
    return Diagnosis(run_plan("diagnose", plan, {**keys, "out": out}, quiet))


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Unsolved positions of one instance, as a heuristic gets them, and the cheapest cost from each."""

    puzzle: Any
    states: NDArray[np.uint8]
    distances: NDArray[np.int64]

    def __repr__(self) -> str:
        return f"<{len(self.distances)} positions of {type(self.puzzle).__name__}>"


def positions(plan: Plan = None, *, samples: int = 32, quiet: bool = False, **keys: Any) -> list[Positions]:
    """Training data, for each instance that is not solved already. It takes the keys of `sweep`.

    The positions are those along a cheapest solution, and up to `samples` from the trees of the `variants`,
    which is `best` unless you name others. One whose distance a limit left unknown is left out.
    """
    # Each position gets a serial number as its estimate, and the command gives that back with the distance.
    calls: list[tuple[Any, NDArray[np.uint8]]] = []
    call_of: list[int] = []
    lock = threading.Lock()

    def observe(puzzle: Any, states: NDArray[np.uint8]) -> range:
        with lock:
            call_of.extend([len(calls)] * len(states))
            calls.append((puzzle, states))
            return range(len(call_of) - len(states), len(call_of))

    observers = [Heuristic(domain, OBSERVER, observe, admissible=False) for domain in DOMAINS]
    keys = {"variants": "best", **keys, "observer": OBSERVER, "samples": samples}
    lines = run_plan("positions", plan, keys, quiet, observers).output.splitlines()
    by_call: dict[int, dict[int, int]] = {}
    for serial, distance in (map(int, line.split()) for line in lines):
        by_call.setdefault(call_of[serial], {})[serial] = distance
    firsts = np.searchsorted(call_of, range(len(calls)))
    return [
        Positions(
            calls[call][0], calls[call][1][np.array([*found]) - firsts[call]], np.array([*found.values()])
        )
        for call, found in by_call.items()
    ]
