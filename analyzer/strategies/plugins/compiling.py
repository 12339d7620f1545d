"""Compiles a user's functions behind one C entry point. Nothing here is cached on disk."""

import re
import warnings
from collections import namedtuple
from collections.abc import Callable, Iterator, Sequence
from types import CellType, CodeType, FunctionType
from typing import Any

import numba
import numpy as np

from analyzer.errors import InputError
from analyzer.lanes.scalars import tuple_reader, with_methods
from analyzer.rules.options import Option
from analyzer.strategies.plugins import layouts, methods
from analyzer.strategies.plugins.calling import CHALLENGE
from analyzer.strategies.plugins.mistakes import explained, place

_VIEW, _as_view = with_methods(layouts.VIEW, [methods.random, methods.lay])

Function = Callable[..., None]


class Compiled:
    def __init__(self, decide: Function, watch: Function | None, options: Sequence[Option]) -> None:
        self.own_type = _named_tuple([*(option.name for option in options), "memory"])
        self.kinds = [type(option.default) for option in options]
        blank = self.own_type(*(kind() for kind in self.kinds), np.zeros(layouts.MEMORY))
        self.decide = self._compile(decide, numba.typeof(blank), layouts.MOVE)
        self.watch = self._compile(watch or _ignore, numba.typeof(blank), layouts.EVENT)
        self._entry = _entry(self.decide, self.watch, self.own_type, self.kinds)
        self.address: int = self._entry.address

    def _compile(self, function: Any, own: Any, record: np.dtype) -> Any:
        reached: dict[FunctionType, Any] = {}
        compiled = _jitted(function, reached)
        signature = (_VIEW, own, numba.from_dtype(record))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", numba.NumbaWarning)
                compiled.compile(signature)
        except Exception as error:
            raise InputError(
                explained(error, list(reached), self.own_type._fields, record)
            ) from None
        where = place(function)
        if compiled.nopython_signatures[0].return_type != numba.none:
            raise InputError(f"{where}: it must change `move`, and return nothing.")
        if re.search(r"numba_get_(py|np)_random_state", compiled.inspect_llvm(signature)):
            raise InputError(
                f"{where}: it draws from `random` or `numpy.random`, so no seed could repeat its "
                "games. Use view.random()."
            )
        return compiled


@numba.njit  # type: ignore[untyped-decorator]
def call_from_python(function: Any, view: Any, own: Any, record: Any) -> None:
    """Call one of a `Compiled`'s functions, and let its exception through."""
    function(_as_view(view), own, record)


def _named_tuple(fields: list[str]) -> Any:
    return namedtuple("own", fields)


def _ignore(view: Any, own: Any, event: Any) -> None:
    return


def _entry(decide: Any, watch: Any, own_type: type, kinds: list[type]) -> Any:
    read_own, count = tuple_reader(own_type, kinds), len(kinds)
    view_type, move_type, event_type = layouts.VIEW, layouts.MOVE, layouts.EVENT
    memory_size, first_question, carray = layouts.MEMORY, CHALLENGE, numba.carray

    def entry(question: int, view_at: Any, values_at: Any, memory_at: Any, record_at: Any) -> int:
        view = _as_view(carray(view_at, 1, view_type)[0])
        own = read_own(
            carray(values_at, count, np.float64), carray(memory_at, memory_size, np.float64)
        )
        # Left to itself, a C entry point would print an exception and carry on.
        try:
            if question >= first_question:
                decide(view, own, carray(record_at, 1, move_type)[0])
            else:
                watch(view, own, carray(record_at, 1, event_type)[0])
        except Exception:
            return 1
        return 0

    return numba.cfunc(numba.int64(numba.int64, *[numba.types.voidptr] * 4))(entry)


def _jitted(function: FunctionType, done: dict[FunctionType, Any]) -> Any:
    """A compiled copy, which calls compiled copies of the plain functions beside it."""
    if function not in done:
        scope = dict(function.__globals__)
        cells = tuple(CellType() for _ in function.__closure__ or ())
        copy = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        done[function] = numba.njit(boundscheck=True, no_cfunc_wrapper=True)(copy)

        def compiled(value: Any) -> Any:
            beside = isinstance(value, FunctionType) and value.__module__ == function.__module__
            return _jitted(value, done) if beside else value

        for name in scope.keys() & set(_names_in(function.__code__)):
            scope[name] = compiled(scope[name])
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = compiled(original.cell_contents)
    return done[function]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
