"""Shows how a call is going, and stops it at Ctrl-C."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from ._heuristics import Heuristic, registered
from ._keys import texts_of

T = TypeVar("T")
BAR_WIDTH = 20


@cache
def signal_line(process: int) -> tuple[socket.socket, socket.socket]:
    """Python writes the number of each signal to the first, even while the main thread is in native code."""
    pair = socket.socketpair()
    for end in pair:
        end.setblocking(False)
    return pair


class Watcher:
    """Prints notes, and keeps one line of progress in a terminal or a notebook."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self.line = ""
        self.hears_signals = threading.current_thread() is threading.main_thread()

    def __enter__(self) -> "Watcher":
        if self.hears_signals:
            sender, self.receiver = signal_line(os.getpid())
            self.other_listener = signal.set_wakeup_fd(sender.fileno(), warn_on_full_buffer=False)
        return self

    def __exit__(self, *_: object) -> None:
        if self.hears_signals:
            signal.set_wakeup_fd(self.other_listener)
            self.signals()

    def signals(self) -> bytes:
        numbers = b""
        with suppress(OSError):
            numbers = self.receiver.recv(4096)
            # Such as asyncio's loop.
            os.write(self.other_listener, numbers)
        return numbers

    def __call__(self, notes: list[str], steps: tuple[str, int, int] | None) -> None:
        if not self.quiet:
            self.tell(notes, steps)
        # The main thread runs the handlers itself.
        is_elsewhere = self.hears_signals and threading.get_ident() != threading.main_thread().ident
        if is_elsewhere and {signal.SIGINT, signal.SIGTERM}.intersection(self.signals()):
            raise KeyboardInterrupt

    def tell(self, notes: list[str], steps: tuple[str, int, int] | None) -> None:
        for note in notes:
            self.show("")
            print(note, file=sys.stderr)
        if steps is None:
            self.show("")
        elif sys.stderr.isatty() or "ipykernel" in sys.modules:
            what, done, total = steps
            self.show(f"{'█' * (BAR_WIDTH * done // max(total, 1)):░<{BAR_WIDTH}} {done:,}/{total:,} {what}")

    def show(self, line: str) -> None:
        if line != self.line:
            print(f"\r{line:{len(self.line)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self.line = line


def call(
    function: Callable[[list[Heuristic], dict[str, list[str]], Watcher], T], keys: Mapping[str, Any]
) -> T:
    with Watcher(keys.get("quiet", True)) as watcher:
        return function(registered(), texts_of(keys), watcher)
