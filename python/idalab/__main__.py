"""The `idalab` command, which first registers the heuristics of each `--load FILE.py`."""

import runpy
import signal
import sys
from pathlib import Path

from . import _native
from ._heuristics import registered

BAD_INPUT = 2


def main() -> int:
    arguments, program = sys.argv[1:], [sys.executable, "-m", "idalab"]
    while arguments and arguments[0].partition("=")[0] == "--load":
        name = arguments.pop(0).partition("=")[2] or (arguments.pop(0) if arguments else "")
        path = Path(name).absolute()
        if not path.is_file():
            print(f"error: --load takes a Python file, and `{name}` is none", file=sys.stderr)
            return BAD_INPUT
        # As for a script, so that it can import its neighbours.
        sys.path.insert(0, str(path.parent))
        runpy.run_path(str(path))
        program += ["--load", str(path)]
    if arguments in (["--help"], ["-h"]):
        print("Before a command, --load FILE.py registers the heuristics of that file.\n")
    # The command handles Ctrl-C itself, and ends the process without Python's knowledge.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    return _native.main(registered(), program, arguments)


if __name__ == "__main__":
    sys.exit(main())
