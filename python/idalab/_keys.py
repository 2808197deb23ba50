"""Keyword arguments in the one form that the native calls take."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

import numpy as np

Folder = str | os.PathLike[str]
Plan = Folder | Mapping[str, Any] | None
Names = str | Iterable[str] | None
Numbers = int | str | Iterable[int | str] | None
Paths = Folder | Iterable[Folder] | None
Count = int | float | str | None
Time = float | str | timedelta | None
Goal = str | Iterable[Any] | None
# The default of a limit, since None lifts it.
PLANNED: Any = ...
# The keys of a plan that have no flag.
PLAN_KEYS = ("name", "sets", "frogs", "solvers")
# The keys of a plan that a set may have too.
SET_KEYS = ("variants", "node_limit", "time_limit")


def items_of(value: Any) -> list[str]:
    if isinstance(value, str | os.PathLike):
        return [os.fspath(value)]
    if isinstance(value, timedelta):
        return [str(value.total_seconds())]
    if isinstance(value, Iterable):
        return [text for item in value for text in items_of(item)]
    return [str(value)]


def texts_of(keys: Mapping[str, Any]) -> dict[str, list[str]]:
    """What is None or False is left out."""
    texts = {
        key: items_of(it)
        for key, it in keys.items()
        if it is not None and it is not False and it is not PLANNED
    }
    for limit in ("node_limit", "time_limit"):
        if keys.get(limit, PLANNED) is None:
            texts[limit] = ["none"]
    if isinstance(keys.get("label"), Mapping):
        raise TypeError("a dict of labels goes in `labels`")
    if labels := keys.get("labels"):
        texts["label"] = texts.get("label", []) + [f"{name}:{label}" for name, label in labels.items()]
    return texts


def toml_of(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(name)} = {toml_of(it)}" for name, it in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "[" + ", ".join(map(toml_of, value)) + "]"
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return json.dumps("none" if value is None else items_of(value)[0], ensure_ascii=False)


def with_plan(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Turns a dict, and the keywords that only a plan has, into a plan's text."""
    rest = dict(keys)
    own = {key: value for key in PLAN_KEYS if (value := rest.pop(key)) is not None}
    # As a flag, such a key would override that of the set beside it.
    if "sets" in own:
        own["sets"] = list(own["sets"])
        for key in {key for table in own["sets"] for key in table}.intersection(SET_KEYS, rest):
            value = rest.pop(key)
            if value is not None and value is not PLANNED:
                own[key] = value
    plan = rest["plan"]
    if not own and not isinstance(plan, Mapping):
        return rest
    if plan is not None and not isinstance(plan, Mapping):
        raise ValueError(f"{', '.join(own)} belongs in the plan's file")
    lines = (f"{json.dumps(key)} = {toml_of(value)}\n" for key, value in {**(plan or {}), **own}.items())
    return rest | {"plan": None, "toml": "".join(lines)}
