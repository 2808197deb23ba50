"""The `idalab` command, which first registers the heuristics of each `--load FILE.py`."""

import importlib.util
import os
import signal
import sys
from pathlib import Path

from . import _native
from ._heuristics import registered

BAD_INPUT = 2


def load(path: Path) -> str | None:
    """Imports a file as a module, so that pickling and numba's cache find it again. Returns why it cannot."""
    # As for a script, so that it can import its neighbours.
    sys.path.insert(0, str(path.parent))
    name = path.stem.replace(".", "_")
    if name in sys.modules:
        is_loaded = getattr(sys.modules[name], "__file__", None) == str(path)
        return None if is_loaded else f"a module `{name}` is loaded already; give {path.name} another name"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return None


def restore_signals() -> None:
    """The command's handlers only ask it to stop, so a forked worker with them would outlive its pool."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(
            number, signal.SIG_IGN if signal.getsignal(number) == signal.SIG_IGN else signal.SIG_DFL
        )


def main() -> int:
    arguments, program = sys.argv[1:], [sys.executable, "-m", "idalab"]
    while "--load" in (flags := [argument.partition("=")[0] for argument in arguments]):
        at = flags.index("--load")
        name = arguments.pop(at).partition("=")[2] or (arguments.pop(at) if arguments[at:] else "")
        path = Path(name).absolute()
        if not path.is_file() or path.suffix != ".py":
            print(f"error: --load takes a Python file, and `{name}` is none", file=sys.stderr)
            return BAD_INPUT
        if fault := load(path):
            print(f"error: --load: {fault}", file=sys.stderr)
            return BAD_INPUT
        program += ["--load", str(path)]
    if arguments in (["--help"], ["-h"]):
        print("With any command, --load FILE.py registers the heuristics of that file.\n")
    # The command handles Ctrl-C itself, and ends the process without Python's knowledge.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=restore_signals)
    sys.stdout.flush()
    return _native.main(registered(), program, arguments)


if __name__ == "__main__":
    sys.exit(main())
