"""The heuristics that this process has declared."""

import inspect
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native

Function = Callable[..., ArrayLike]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    default: str | None


def parameter_of(argument: inspect.Parameter) -> Parameter | None:
    """A default that no variant could spell, such as a model or a path, stays the function's own."""
    default = argument.default.item() if isinstance(argument.default, np.generic) else argument.default
    stated = getattr(argument.annotation, "__name__", argument.annotation)
    if default is argument.empty:
        return Parameter(argument.name, stated if stated in ("float", "bool", "str") else "int", None)
    if isinstance(default, bool | int | float):
        kind = "float" if stated == "float" else type(default).__name__
        return Parameter(argument.name, kind, str(default).lower())
    is_word = isinstance(default, str) and re.fullmatch("[a-z0-9_.-]+", default)
    return Parameter(argument.name, "str", default) if is_word else None


def parameters_of(function: Function) -> tuple[Parameter, ...]:
    with suppress(TypeError, ValueError):
        arguments = inspect.signature(function).parameters.values()
        named = (it for it in arguments if it.kind is it.KEYWORD_ONLY and it.name[0].isalpha())
        return tuple(parameter for it in named if (parameter := parameter_of(it)))
    return ()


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
    parameters: tuple[Parameter, ...] = ()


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
    Its keyword-only arguments are its parameters, so that a variant can say `cut(k={0..8})`.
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
            parameters=parameters_of(function),
        )
        _native.check(declared)
        _by_name[declared.domain, declared.name] = declared
        return function

    return register
