"""Calls that work on the sets of a plan. A keyword is a flag of the command, or a key of a plan."""

import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keys import PLANNED, Count, Folder, Goal, Names, Numbers, Paths, Plan, Time, with_plan
from ._results import Diagnosis, Results
from ._watcher import call

Tables = Iterable[Mapping[str, Any]] | None


def sweep(
    plan: Plan = None,
    out: Folder | None = None,
    *,
    domain: str | None = None,
    size: Numbers = None,
    colors: Numbers = None,
    boards: Count = None,
    seed: int | None = None,
    input: Paths = None,
    variants: Names = None,
    name: str | None = None,
    sets: Tables = None,
    frogs: Tables = None,
    solvers: Tables = None,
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
    node_limit: Count = PLANNED,
    time_limit: Time = PLANNED,
    memory: Count = None,
    threads: int | None = None,
    parallel: str | None = None,
    portable: bool = False,
    repeat: int | None = None,
    estimate: bool = False,
    count: bool = False,
    redo: Names = None,
    keep: Names = None,
    run_solvers: bool = False,
    dry_run: bool = False,
    baseline: str | None = None,
    metric: str | None = None,
    labels: Mapping[str, str] | None = None,
    label: Names = None,
    legend: str | None = None,
    statistic: str | None = None,
    columns: Names = None,
    paper: bool = False,
    only: Names = None,
    quiet: bool = False,
) -> Results:
    """Runs variants on many instances, and compares them. The same call resumes.

    `plan` is a file or a dict. The result of a `dry_run` has only its text.
    """
    keys = with_plan(locals())
    if dry_run:
        return Results(call(_native.dry_run, keys))
    reply = call(_native.sweep, keys)
    return Results(reply.text, reply, [reply.folder])


def load(
    *folders: Folder,
    out: Folder | None = None,
    variants: Names = None,
    sets: Names = None,
    baseline: str | None = None,
    metric: str | None = None,
    labels: Mapping[str, str] | None = None,
    label: Names = None,
    legend: str | None = None,
    statistic: str | None = None,
    columns: Names = None,
    paper: bool = False,
    only: Names = None,
    quiet: bool = True,
) -> Results:
    """The rows and the report of earlier sweeps.

    Nothing is written unless `out` is given, as it must be for `paper=True`.
    """
    keys = dict(locals())
    if not folders:
        raise ValueError("name the folder of a sweep")
    if (paper or only) and out is None:
        raise ValueError("paper=True needs `out`, the folder to write to")
    with tempfile.TemporaryDirectory() as scratch:
        reply = call(_native.report, keys | {"out": out or scratch})
        return Results(reply.text, reply, [Path(folder) for folder in folders], is_kept=out is not None)


def diagnose(
    plan: Plan = None,
    out: Folder | None = None,
    *,
    domain: str | None = None,
    size: Numbers = None,
    colors: Numbers = None,
    boards: Count = None,
    seed: int | None = None,
    input: Paths = None,
    variants: Names = None,
    name: str | None = None,
    sets: Tables = None,
    frogs: Tables = None,
    solvers: Tables = None,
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
    node_limit: Count = PLANNED,
    time_limit: Time = PLANNED,
    memory: Count = None,
    threads: int | None = None,
    parallel: str | None = None,
    portable: bool = False,
    baseline: str | None = None,
    paper: bool = False,
    quiet: bool = False,
) -> Diagnosis:
    """Compares heuristics with true distances.

    An overestimate raises nothing: it shows in `accuracy` and in the verdict.
    """
    reply = call(_native.diagnose, with_plan(locals()))
    return Diagnosis(reply.text, reply)


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Unsolved positions of one instance, as a heuristic gets them, and the cheapest cost from each."""

    puzzle: Any
    states: NDArray[np.uint8]
    distances: NDArray[np.int64]

    def __repr__(self) -> str:
        return f"<{len(self.distances)} positions of {type(self.puzzle).__name__}>"


def positions(
    plan: Plan = None,
    *,
    samples: int = 32,
    domain: str | None = None,
    size: Numbers = None,
    colors: Numbers = None,
    boards: Count = None,
    seed: int | None = None,
    input: Paths = None,
    variants: Names = "best",
    name: str | None = None,
    sets: Tables = None,
    frogs: Tables = None,
    solvers: Tables = None,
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
    node_limit: Count = PLANNED,
    time_limit: Time = PLANNED,
    memory: Count = None,
    threads: int | None = None,
    parallel: str | None = None,
    portable: bool = False,
    quiet: bool = False,
) -> list[Positions]:
    """Training data, for each instance that is not solved already. No sweep meets its random instances.

    The positions are those along a cheapest solution, and up to `samples` from the trees of the `variants`.
    One whose distance a limit left unknown is left out.
    """
    found = call(_native.positions, with_plan(locals()))
    return [Positions(puzzle, states, np.array(distances, np.int64)) for puzzle, states, distances in found]
