"""A copy of a user's functions and of every outside value that they use, as these are now.

The copy is what gets compiled and sent to workers, and its hash is the plugin's identity. So
nothing can reach the games without reaching the hash.
"""

import builtins
import dis
import hashlib
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, EnumMeta
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from analyzer.strategies.plugins.decorated import (
    JIT_ARGUMENTS,
    OVERLOADS,
    is_library,
    jit_arguments,
    overloads_of,
    own_function,
    uncheckable,
)

# No module has this name, so cloudpickle sends the copies whole.
_NO_MODULE = "<plugin>"

Wrap = Callable[[FunctionType], Any]


class Snapshot:
    """Deep copies of some `functions` and of all that they refer to, with a `digest` of it all."""

    def __init__(self, functions: Sequence[Any], wrap: Wrap | None = None) -> None:
        """Each function that is reached is replaced by `wrap` of its copy, if given."""
        self._wrap = wrap
        # A module may be handed from one function to another, so any name may be its attribute.
        self._names: set[str] = set()
        # Copy again until no new name turns up, as each may reach more of a module.
        while True:
            known = len(self._names)
            self._reset()
            self.functions = [self._copy(function, "") for function in functions]
            if len(self._names) == known:
                break
        self.digest = hashlib.sha256(repr(self._hashed).encode()).hexdigest()

    def may_read(self, attribute: str) -> bool:
        """Whether any of the functions could read an attribute of this name."""
        return not self.complete or not self._names.isdisjoint((attribute, "getattr"))

    def _reset(self) -> None:
        """Forget the last pass of copying."""
        # What the digest is made from. Any change to it would change every plugin's identity.
        self._hashed: list[object] = []
        self._copies: dict[int, Any] = {}
        # Each function that was copied, in the order met, and what `wrap` made of it.
        self.reached: list[FunctionType] = []
        self.wrapped: dict[FunctionType, Any] = {}
        # The name and the type of each value that compiled code cannot use.
        self.unusable: dict[str, str] = {}
        # The name of each value whose indices cannot be checked, and what made it.
        self.unchecked: dict[str, str] = {}
        # False if it uses something that could only be described, and not copied.
        self.complete = True

    def _copy(self, value: Any, name: str) -> Any:
        """Copy a value, and add it to the hash. `name` is what a message would call it."""
        if id(value) in self._copies:
            self._hashed.append(("again", list(self._copies).index(id(value))))
            return self._copies[id(value)]
        function = own_function(value)
        self._hashed.append("function" if function else type(value).__name__)
        if isinstance(value, np.ndarray):
            self._hashed += [
                value.shape,
                str(value.dtype),
                hashlib.sha256(value.tobytes()).digest(),
            ]
            return value.copy(order="K")
        if isinstance(value, tuple):
            self._hashed += [len(value), getattr(value, "_fields", None)]
            parts = [self._copy(part, name) for part in value]
            return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
        if isinstance(value, np.generic):
            self._hashed += [str(value.dtype), value.tobytes()]
            return value.copy()
        if isinstance(value, ModuleType) and not is_library(value.__name__):
            return self._module(value)
        if function:
            overloads = overloads_of(value)
            return (
                self._overloaded(value, overloads) if overloads else self._function(value, function)
            )
        self._describe(value, name)
        return value

    def _module(self, module: ModuleType) -> ModuleType:
        """Copy a user's module, with only the attributes that some function names."""
        copy = self._copies[id(module)] = ModuleType(_NO_MODULE)
        for name in sorted(self._names):
            if not name.startswith("__") and hasattr(module, name):
                self._hashed.append(name)
                setattr(copy, name, self._copy(getattr(module, name), name))
        return copy

    def _overloaded(self, original: FunctionType, overloads: list[FunctionType]) -> Any:
        """Copy a function as its `overloads`, which Numba calls to choose the code for it."""
        scope = {"__name__": _NO_MODULE, "__builtins__": builtins}
        copy = FunctionType(_only_compiled.__code__, scope, original.__name__)
        # They run as plain Python, where they can read more than is copied.
        self.complete, self._copies[id(original)] = False, copy
        if self._wrap:
            setattr(copy, OVERLOADS, overloads)
            self._copies[id(original)] = self._wrap(copy)
        else:
            self._hashed.append(len(overloads))
            setattr(copy, OVERLOADS, [self._copy(one, original.__name__) for one in overloads])
        return self._copies[id(original)]

    def _function(self, original: Any, function: FunctionType) -> Any:
        """Copy the `function` behind `original`, with its defaults, globals and closure."""
        # C code that imports, as NumPy's `min` does, looks for the builtins in its caller's scope.
        code, scope = function.__code__, dict[str, Any](__name__=_NO_MODULE, __builtins__=builtins)
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(code, scope, None, None, cells)
        copy.__doc__, arguments = function.__doc__, jit_arguments(original)
        setattr(copy, JIT_ARGUMENTS, arguments)
        self.reached.append(copy)
        self._hashed += [_hashed_parts(code), repr(arguments)]
        self._names.update(name for inner in codes_in(code) for name in inner.co_names)
        copy.__defaults__ = self._copy(function.__defaults__, "a default")
        self._copies[id(original)] = wrapped = self._wrap(copy) if self._wrap else copy
        self.wrapped[copy] = wrapped
        for name in _globals_used(code):
            if name in function.__globals__:
                self._hashed.append(name)
                scope[name] = self._copy(function.__globals__[name], name)
        for name, cell, old in zip(
            code.co_freevars, cells, function.__closure__ or (), strict=True
        ):
            if old != CellType():  # its variable may have no value yet
                cell.cell_contents = self._copy(old.cell_contents, name)
        return wrapped

    def _describe(self, value: Any, name: str) -> None:
        """Add a value that is not copied to the hash, or note that it is unusable."""
        if value is None or isinstance(
            value, int | float | complex | str | bytes | Enum | np.dtype
        ):
            self._hashed.append(repr(value))
        elif isinstance(value, EnumMeta):
            self._hashed.append(repr(dict(value.__members__)))
        elif isinstance(value, list | dict | set):
            self.unusable[name] = type(value).__name__
        elif isinstance(value, type) and issubclass(value, tuple | BaseException):
            self._hashed += [value.__name__, getattr(value, "_fields", None)]
            self._copy(getattr(value.__new__, "__defaults__", None), name)
        elif maker := uncheckable(value):
            self.complete, self.unchecked[name] = False, maker
        else:
            owner = getattr(value, "__module__", None) or type(value).__module__
            label = getattr(value, "__name__", None)
            self._hashed += [owner, label or (repr(value) if owner.startswith("numba") else None)]
            self.complete &= is_library(owner) and not owner.startswith("ctypes")


def _only_compiled(*_: Any, **__: Any) -> None:
    """The body of the copy of an overloaded function."""
    raise NotImplementedError


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, then those of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _globals_used(code: CodeType) -> list[str]:
    steps = (step for inner in codes_in(code) for step in dis.get_instructions(inner))
    return sorted({step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")})


def _hashed_parts(part: object) -> object:
    """The parts of a code object or constant that decide what it does, without file or lines."""
    if isinstance(part, CodeType):
        shape = part.co_argcount, part.co_kwonlyargcount, part.co_varnames, part.co_freevars
        constants = [_hashed_parts(constant) for constant in part.co_consts]
        return part.co_code, part.co_exceptiontable, part.co_names, shape, constants
    return sorted(map(repr, part)) if isinstance(part, frozenset) else repr(part)
