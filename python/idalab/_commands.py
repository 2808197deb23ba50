"""Runs a command with keyword arguments as its flags, and shows how it is going."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Any

import numpy as np

from . import _native
from ._heuristics import Heuristic, registered

# Each item of these is a flag of its own, since it may hold a comma.
REPEATED = {"input", "label", "option", "sets"}
# These have no flag of their own.
DOMAIN_OPTIONS = {"cost", "list", "sizes", "skip", "top"}
BAR_WIDTH = 20


def flags(options: Mapping[str, Any]) -> Iterator[str]:
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if value is None:
            # None lifts a limit, and otherwise leaves the default.
            yield from [f"{flag}=none"] if key.endswith("_limit") else []
        elif isinstance(value, bool):
            yield from [flag] if value else []
        elif key == "labels":
            yield from (f"--label={name}:{label}" for name, label in value.items())
        elif key in DOMAIN_OPTIONS:
            yield f"--option={key}={value}"
        elif key in REPEATED and isinstance(value, list | tuple):
            yield from (f"{flag}={item}" for item in value)
        else:
            yield f"{flag}={text_of(key, value)}"


def text_of(key: str, value: Any) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if key == "time_limit" and not isinstance(value, str):
        return f"{round(value * 1e6)}us"
    if isinstance(value, list | tuple | range | np.ndarray):
        return ",".join(map(str, np.ravel(value)))
    return str(value)


class Watcher:
    """Prints notes, and keeps one line of progress in a terminal or a notebook."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self.line = ""
        self.is_live = sys.stderr.isatty() or "ipykernel" in sys.modules

    def __call__(self, notes: list[str], steps: tuple[str, int, int] | None) -> None:
        if self.quiet:
            return
        for note in notes:
            self.show("")
            print(note, file=sys.stderr)
        if steps is None:
            self.show("")
        elif self.is_live:
            what, done, total = steps
            self.show(f"{'█' * (BAR_WIDTH * done // max(total, 1)):░<{BAR_WIDTH}} {done:,}/{total:,} {what}")

    def show(self, line: str) -> None:
        if line != self.line:
            print(f"\r{line:{len(self.line)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self.line = line


def run(
    words: Sequence[str], options: Mapping[str, Any], quiet: bool, further: Sequence[Heuristic] = ()
) -> _native.Reply:
    """`words` is the command and its paths."""
    command, *paths = words
    return _native.run([*registered(), *further], [command, *flags(options), "--", *paths], Watcher(quiet))
