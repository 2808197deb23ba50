"""The heuristics that this process has declared."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from numpy.typing import ArrayLike

from . import _native

Function = Callable[..., ArrayLike]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class Heuristic:
    """A function from a puzzle and many positions to a number for each."""

    domain: str
    name: str
    function: Function = field(repr=False)
    description: str = ""
    admissible: bool = True
    consistent: bool = False
    version: str | None = None
    view: bool = False


_by_name: dict[tuple[str, str], Heuristic] = {}


def close_locks() -> None:
    """A forked process may outlive a sweep that is killed, and must not keep its folder locked."""
    for link in list(Path("/proc/self/fd").glob("*")):
        with suppress(OSError):
            if link.readlink().name in ("work.lock", "setup.lock"):
                os.close(int(link.name))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=close_locks)


def registered() -> list[Heuristic]:
    return list(_by_name.values())


def heuristic(
    domain: str,
    *,
    name: str | None = None,
    admissible: bool = True,
    consistent: bool = False,
    version: str | int | None = None,
    view: bool = False,
) -> Callable[[F], F]:
    """Registers `function(puzzle, states)` under its own name, in place of any earlier one.

    `states` has a row of `uint8` for each unsolved position, and the function gives a number for each.
    With `view`, a Flood-It heuristic is `function(view)`, and IDA* runs it many times as fast.
    Its optima are checked against `best`, unless it is not `admissible`. `+bae` needs it `consistent`.
    After an edit a sweep runs it afresh, unless it states a `version`, which then alone decides.
    """
    if not isinstance(domain, str):
        raise TypeError('name the domain, as in @idalab.heuristic("tiles")')

    def register(function: F) -> F:
        declared = Heuristic(
            domain=domain.lower(),
            name=(name or getattr(function, "__name__", "")).lower(),
            function=function,
            description=(function.__doc__ or "Written in Python").strip().partition("\n")[0],
            admissible=admissible,
            consistent=consistent,
            version=None if version is None else str(version),
            view=view,
        )
        _native.check(declared)
        _by_name[declared.domain, declared.name] = declared
        return function

    return register
