"""A hash of all that a function is made of, by which a folder tells that a heuristic has been edited.

It covers the source of the function's module and of the user's modules that it reaches, the code that is
loaded, and the values that it names or closes over. A library counts by its name and its version.
"""

import dis
import hashlib
import importlib
import inspect
import site
import sys
import sysconfig
import weakref
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ._heuristics import registered

PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
# These hold caches, which a sweep fills itself.
CACHES = (weakref.WeakKeyDictionary, weakref.WeakValueDictionary, weakref.WeakSet)
LIBRARY_FOLDERS = {
    Path(folder).resolve()
    for folder in (
        *(sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(Path(__file__).parent),
    )
}


def fingerprint(function: Any) -> str:
    return Walk(package_of(getattr(inspect.unwrap(function), "__module__", None))).hash(function)


def package_of(module_name: Any) -> str:
    return str(module_name).partition(".")[0]


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def source_of(module: ModuleType | None) -> bytes:
    """A notebook has none."""
    with suppress(OSError):
        return Path(getattr(module, "__file__", None) or "").read_bytes()
    return b""


class Walk:
    def __init__(self, own_package: str) -> None:
        self.own_package = own_package

    def hash(self, start: Any) -> str:
        digest, pending = hashlib.sha256(), [start]
        # It keeps each value alive, so that no other gets its id.
        seen: dict[int, tuple[int, Any]] = {}
        while pending:
            value = pending.pop()
            if type(value) in PLAIN:
                text = (
                    value
                    if isinstance(value, bytes)
                    else ascii(hex(value) if type(value) is int else value).encode()
                )
                digest.update(b"%d:%b" % (len(text), text))
            elif id(value) in seen:
                digest.update(b"#%d" % seen[id(value)][0])
            else:
                seen[id(value)] = (len(seen), value)
                parts = self.parts_of(value)
                digest.update(f"{type(value).__qualname__}({len(parts)})".encode())
                pending.extend(parts)
        return digest.hexdigest()

    def is_users(self, module_name: Any) -> bool:
        if package_of(module_name) in ("__main__", self.own_package):
            return True
        file = getattr(sys.modules.get(str(module_name)), "__file__", None)
        return isinstance(file, str) and LIBRARY_FOLDERS.isdisjoint(Path(file).resolve().parents)

    def parts_of(self, value: Any) -> list[Any]:
        match value:
            case ModuleType() if self.is_users(value.__name__):
                return [source_of(value), *(item for item in vars(value).items() if item[0][:2] != "__")]
            case ModuleType():
                package = sys.modules.get(package_of(value.__name__), value)
                return [value.__name__, str(getattr(package, "__version__", ""))]
            case FunctionType():
                return self.parts_of_function(value)
            case MethodType():
                return [value.__func__, value.__self__]
            case BuiltinFunctionType():
                return [value.__qualname__, value.__self__]
            case CodeType():
                return [value.co_code, value.co_names, *value.co_consts]
            case type() if self.is_users(value.__module__):
                # Pickling adds `__slotnames__` to a class.
                members = (item for item in vars(value).items() if item[0] != "__slotnames__")
                return [source_of(sys.modules.get(value.__module__)), *value.__bases__, *members]
            case type():
                return [value.__module__, value.__qualname__]
            case property():
                return [value.fget]
            case np.ndarray() if not value.dtype.hasobject:
                return [str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()]
            case set() | frozenset():
                return sorted(self.hash(item) for item in value)
            case list() | tuple() if type(value) in (list, tuple):
                return list(value)
            case dict() if type(value) is dict:
                return list(value.items())
        return [] if isinstance(value, CACHES) else [type(value), *self.state_of(value)]

    def parts_of_function(self, function: FunctionType) -> list[Any]:
        parts: list[Any] = [function.__module__, function.__qualname__]
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                parts.append(cell.cell_contents)
        # `functools.wraps` gives a library's wrapper the module of what it wraps, and not its globals.
        module_name = function.__globals__.get("__name__")
        if module_name in sys.modules and not self.is_users(module_name):
            return parts
        parts += [source_of(sys.modules.get(str(module_name))), function.__code__]
        parts += [function.__defaults__, function.__kwdefaults__, vars(function)]
        steps = [step for code in nested(function.__code__) for step in dis.get_instructions(code)]
        for step in steps:
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                parts.append(function.__globals__.get(step.argval))
            elif step.opname == "IMPORT_NAME":
                parts += imported(step.argval, function.__globals__.get("__package__"))
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval == "estimate":
                # A view reaches other heuristics by their names.
                parts += [(it.name, it.function) for it in registered() if it.domain == "flood"]
        return parts

    @staticmethod
    def state_of(value: Any) -> list[Any]:
        """What pickling would keep. Of a lock, a pool or an open file, that is nothing."""
        with suppress(Exception):
            # A compiled or cached function, as numba and functools make them.
            if hasattr(value, "__wrapped__"):
                return [value.__wrapped__]
            # A tensor of PyTorch is pickled with its address.
            if package_of(type(value).__module__) == "torch" and hasattr(value, "detach"):
                return [value.detach().cpu().double().numpy()]
            reduced = value.__reduce_ex__(4)
            if isinstance(reduced, str):
                return [reduced]
            return [list(part) if isinstance(part, Iterator) else part for part in reduced]
        return []


def imported(name: str, package: str | None) -> list[ModuleType]:
    """The modules that an import within a function can mean. It would load them in any case."""
    modules = []
    for spelling in [name, f".{name}"] if package else [name]:
        with suppress(Exception):
            modules.append(importlib.import_module(spelling, package))
    return modules
