"""Compiles a user's functions behind one entry point, or loads that from the cache."""

import hashlib
import re
import warnings
from collections import namedtuple
from collections.abc import Sequence
from functools import cached_property
from types import FunctionType
from typing import Any

import numba
import numpy as np

from analyzer.engine.kernels import package_hash
from analyzer.errors import InputError
from analyzer.lanes.cache import require_compiler
from analyzer.lanes.scalars import native_function, tuple_reader
from analyzer.rules.options import Option, Stake
from analyzer.strategies.plugins import layouts, records
from analyzer.strategies.plugins.calling import CHALLENGE
from analyzer.strategies.plugins.checking import (
    check_vectorized,
    checking_indices,
    compile_declared,
    jitted,
)
from analyzer.strategies.plugins.mistakes import explained, place, refuse_unchecked
from analyzer.strategies.plugins.records import as_event, as_move, as_view
from analyzer.strategies.plugins.snapshot import Snapshot

_ENTRY_SIGNATURE = numba.int64(numba.int64, *[numba.types.voidptr] * 4)


class Compiled:
    """A plugin's machine code. The kernel calls it at `address`."""

    def __init__(self, snapshot: Snapshot, options: Sequence[Option]) -> None:
        """`snapshot` holds the function that decides, then the one that observes or None."""
        require_compiler()
        self.own_type = _named_tuple([*(option.name for option in options), "memory"])
        self.kinds = [int if isinstance(o, Stake) else type(o.default) for o in options]
        identity = (
            snapshot.digest,
            self.own_type._fields,
            self.kinds,
            package_hash(),
            np.__version__,
        )
        self._name = "plugin_" + hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
        self._snapshot, self._scope = snapshot, dict(globals())
        self._scope |= {"_read_own": tuple_reader(self.own_type, self.kinds), "_OWN": len(options)}
        entry = FunctionType(_entry.__code__, self._scope, self._name)
        entry.__qualname__ = self._name
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", numba.NumbaWarning)
            self._entry, self.address = native_function(
                entry, _ENTRY_SIGNATURE, snapshot.complete, self._link
            )

    @cached_property
    def functions(self) -> tuple[Any, Any]:
        """The deciding and observing functions, compiled and checked.

        They are compiled on demand, as an entry point from the cache does not need them.
        """
        refuse_unchecked(self._snapshot)
        decide, watch = self._snapshot.functions
        return self._compile(decide, records.MOVE), self._compile(watch or _ignore, records.EVENT)

    def _link(self) -> None:
        """Give the entry point the two functions that it calls, just before it is compiled."""
        self._scope["_decide"], self._scope["_watch"] = self.functions

    def _compile(self, function: Any, record_type: Any) -> Any:
        """Compile and check one function, whose last argument has the Numba type `record_type`."""
        snapshot = jitted(function, self._name)
        [compiled], where = snapshot.functions, place(function)
        blank = self.own_type(*(kind() for kind in self.kinds), np.zeros(layouts.MEMORY))
        signature = (records.VIEW, numba.typeof(blank), record_type)
        try:
            with warnings.catch_warnings(), checking_indices():
                warnings.simplefilter("ignore", numba.NumbaWarning)
                compile_declared(snapshot)
                compiled.compile(signature)
                check_vectorized(snapshot)
        except Exception as error:
            record = layouts.MOVE if record_type is records.MOVE else layouts.EVENT
            raise InputError(explained(error, snapshot, self.own_type._fields, record)) from None
        if compiled.nopython_signatures[0].return_type != numba.none:
            raise InputError(f"{where}: it must change `move`, and return nothing.")
        if re.search(r"numba_get_(py|np)_random_state", compiled.inspect_llvm(signature)):
            raise InputError(
                f"{where}: it draws from `random` or `numpy.random`, so no seed could repeat its "
                "games. Use view.random()."
            )
        return compiled


@numba.njit  # type: ignore[untyped-decorator]
def decide_from_python(function: Any, view: Any, own: Any, move: Any) -> None:
    """Call a compiled deciding function, and let its exception through."""
    function(as_view(view), own, as_move(move))


@numba.njit  # type: ignore[untyped-decorator]
def watch_from_python(function: Any, view: Any, own: Any, event: Any) -> None:
    """Call a compiled observing function, and let its exception through."""
    function(as_view(view), own, as_event(event))


def _named_tuple(fields: list[str]) -> Any:
    return namedtuple("own", fields)


def _ignore(view: Any, own: Any, event: Any) -> None:
    """The observing function of a plugin that has none."""
    return


# Placeholders: each copy of `_entry` has its own globals, in which `Compiled` sets these.
_decide: Any = None
_watch: Any = None
_read_own: Any = None
_OWN = 0


def _entry(question: int, view_at: Any, values_at: Any, memory_at: Any, record_at: Any) -> int:
    """The entry point: ask for a move or report an event. Returns 1 if the plugin raised."""
    view = as_view(numba.carray(view_at, 1, layouts.VIEW)[0])
    values = numba.carray(values_at, _OWN, np.float64)
    own = _read_own(values, numba.carray(memory_at, layouts.MEMORY, np.float64))
    # An exception that got out would hold memory that the kernel cannot free.
    try:
        if question >= CHALLENGE:
            move = as_move(numba.carray(record_at, 1, layouts.MOVE)[0])
            move._values = view.values
            _decide(view, own, move)
        else:
            event = as_event(numba.carray(record_at, 1, layouts.EVENT)[0])
            event._values = view.values
            _watch(view, own, event)
    except Exception:
        return 1
    return 0
