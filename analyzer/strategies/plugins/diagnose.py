"""Finds out, from Python, what a user's function did wrong in one game."""

import ctypes
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from analyzer.rules.spec import GameSpec
from analyzer.strategies.plugins import layouts, methods
from analyzer.strategies.plugins.calling import CHALLENGE
from analyzer.strategies.plugins.compiling import Compiled, decide_from_python, watch_from_python
from analyzer.strategies.plugins.decorated import JIT_ARGUMENTS, OVERLOADS
from analyzer.strategies.plugins.files import described, located
from analyzer.strategies.plugins.legality import BROKEN_RULES, Breach
from analyzer.strategies.plugins.snapshot import Snapshot

_ENTRY = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_int64),
    ctypes.c_void_p,
    ctypes.c_int64,
    *[ctypes.c_void_p] * 4,
)

_LENGTHS_HINT = (
    "; view.sizes and view.stacks have view.players entries, and view.hand, move.items and "
    "event.shown have view.values"
)


class _PlainRecord:
    """A record, as a function sees it when it runs as plain Python."""

    random, lay, is_partner = methods.random, methods.lay, methods.is_partner
    may_claim, turns_until = methods.may_claim, methods.turns_until
    hand, sizes, stacks = map(property, (methods.hand, methods.sizes, methods.stacks))
    items, shown = map(property, (methods.items, methods.shown))

    def __init__(self, record: np.void) -> None:
        vars(self)["record"] = record

    def __getattr__(self, name: str) -> Any:
        value = self.record[name.removeprefix("_all_")]
        return _PlainRecord(value) if isinstance(value, np.void) else value

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "items":
            methods.set_items(self, value)
        else:
            is_flag = name in ("challenge", "force")
            self.record[name] = methods.as_flag(value * 1.0) if is_flag else value


class Diagnosis:
    """Stands in for a plugin's entry point while a failed game is played again.

    It records each decision and the first exception, from which `verdict` says what went wrong.
    """

    def __init__(self, compiled: Compiled, plain: Sequence[Any]) -> None:
        """`plain` is the deciding and the observing function, as uncompiled Python."""
        self._compiled, self._plain = compiled, Snapshot(plain, _uncompiled).functions
        self._callback = _ENTRY(self._called)
        self.address: int = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        self._exception = ""
        self._decisions: dict[tuple[int, bool, int], tuple[Any, Any]] = {}

    def _called(self, result: Any, _exception: int, question: int, *addresses: int) -> int:
        """Answer the kernel by Numba's calling convention."""
        result[0] = self._enter(question, *addresses)
        return 0

    def _enter(self, question: int, *addresses: int) -> int:
        """Do what the compiled entry point does, and record the outcome."""
        compiled, decides = self._compiled, question >= CHALLENGE
        shapes = (
            (layouts.VIEW, 1),
            (np.dtype(float), len(compiled.kinds)),
            (np.dtype(float), layouts.MEMORY),
            (layouts.MOVE if decides else layouts.EVENT, 1),
        )
        arrays = [_array(at, *shape) for at, shape in zip(addresses, shapes, strict=True)]
        arrays[3]["_values"] = arrays[0]["values"]
        before = [array.copy() for array in arrays]
        which, call = (0, decide_from_python) if decides else (1, watch_from_python)
        try:
            call(compiled.functions[which], *self._arguments(*arrays))
        except Exception as error:
            self._exception = self._exception or self._describe_exception(
                self._plain[which], before, error
            )
            return 1
        if decides:
            view = before[0][0]
            moment = (view["turn"], question == CHALLENGE, view["seat"])
            self._decisions[moment] = view, arrays[3].copy()[0]
        return 0

    def _arguments(self, view: Any, values: Any, memory: Any, record: Any) -> tuple[Any, Any, Any]:
        numbers = (kind(value) for kind, value in zip(self._compiled.kinds, values, strict=True))
        return view[0], self._compiled.own_type(*numbers, memory), record[0]

    def _describe_exception(self, plain: Any, arrays: list[np.ndarray], error: Exception) -> str:
        """Describe an exception, with the line that raised it.

        Compiled code knows no line numbers, so the call is made once more as plain Python.
        """
        view, own, record = self._arguments(*arrays)
        culprit, divided = error, isinstance(error, ZeroDivisionError)
        by_zero: Literal["raise", "ignore"] = "raise" if divided else "ignore"
        try:
            with np.errstate(all="ignore", divide=by_zero, invalid=by_zero):
                plain(_PlainRecord(view), own, _PlainRecord(record))
        except Exception as again:
            # Python refuses some things that compiled code allows, so ignore other kinds of error.
            if isinstance(again, ArithmeticError if divided else type(error)):
                culprit = again
        what = described(error)
        if isinstance(error, IndexError) and culprit is not error:
            # NumPy, unlike compiled code, says which index and which length.
            what = described(culprit) + _LENGTHS_HINT
        return f"raised {what} ({located(culprit, plain.__code__.co_filename)})"

    def verdict(self, breach: int, turn: int, seat: int, game: GameSpec) -> str:
        """What the plugin did wrong at this turn and seat, as words to follow its name."""
        breach = Breach(breach)
        if breach is Breach.EXCEPTION:
            return self._exception
        view, move = self._decisions[turn, breach is Breach.FORCE, seat]
        facts = {name: view[name] for name in view.dtype.names}
        facts |= {"hand": _spelled(view["hand"], game), "due": _claimable(view, game)}
        rule = BROKEN_RULES[breach].format_map(facts)
        return f"made an illegal move: it {_move_in_words(move, breach, view, game)}, but {rule}"


def _uncompiled(function: Any) -> Any:
    """A copied function, made to take arrays as plain Python if it was under `@vectorize`."""
    if hasattr(function, OVERLOADS) or "vectorize" not in getattr(function, JIT_ARGUMENTS):
        return function
    elementwise = np.vectorize(function)
    return lambda *arguments: elementwise(*arguments)[()]


def _move_in_words(move: Any, breach: Breach, view: Any, game: GameSpec) -> str:
    """A move in words, with the detail that bears on the rule that it broke."""
    if breach is Breach.FORCE:
        return "called Force"
    if not move["items"].any():
        return "passed"
    value = _value(move["value"], game)
    words = f"laid {_spelled(move['items'], game)} as {value} (value {move['value']})"
    if breach is Breach.TOP:
        words += f" with {_value(move['top'], game)} on top"
    return words + (f" for a stake of {move['stake']}" if view["has_chips"] else "")


def _claimable(view: Any, game: GameSpec) -> str:
    allowed = (value for value in range(len(game.values)) if view["_claimable"] >> value & 1)
    return " or ".join(f"{game.values[value]} (value {value})" for value in allowed)


def _spelled(counts: np.ndarray, game: GameSpec) -> str:
    return ", ".join(f"{n} × {_value(value, game)}" for value, n in enumerate(counts) if n)


def _value(number: int, game: GameSpec) -> str:
    return game.values[number] if 0 <= number < len(game.values) else "?"


def _array(address: int, dtype: np.dtype, count: int) -> np.ndarray:
    """An array over the memory at an address, which is not copied."""
    memory = (ctypes.c_char * (dtype.itemsize * count)).from_address(address)
    return np.frombuffer(memoryview(memory), dtype)
