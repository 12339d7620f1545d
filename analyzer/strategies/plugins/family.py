"""A user's strategy as a family, which the engine and every study can use like any other."""

import copyreg
import hashlib
import inspect
import threading
from abc import ABCMeta
from dataclasses import replace
from functools import cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from analyzer.engine.family import Family
from analyzer.engine.faults import Diagnosis
from analyzer.engine.moves import Call, Play
from analyzer.engine.view import View
from analyzer.lanes import BOOL, I16, minimum, where
from analyzer.rules.options import Option
from analyzer.rules.words import find_name
from analyzer.strategies.laying import lay
from analyzer.strategies.plugins.calling import Calling
from analyzer.strategies.plugins.definition import Plugin

if TYPE_CHECKING:
    from analyzer.strategies.plugins.compiling import Compiled

_compiling = threading.Lock()


class _Plain(Family):
    """The base of a strategy that names none: the truth for the least stake, and no challenge."""

    def challenge(self, view: View) -> Call:
        return Call(BOOL(False), BOOL(False))

    def play(self, view: View) -> Play:
        value = where(view.leads, view.hand.most_held(), view.value)
        true = minimum(view.hand.count(value), view.limit)
        return lay(view, view.hand, value, true, I16(0), view.stake_range[0])


class _Travelling(ABCMeta):
    """Marks the classes that are pickled by `_packed`."""


class Own(Calling, metaclass=_Travelling):
    plugin: ClassVar[Plugin]
    base: ClassVar[type[Family]]
    _compiled: ClassVar["Compiled | None"] = None

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        own = cls.plugin._options
        # The base may have gained a parameter since the user chose that name for their own.
        inherited = (
            replace(o, name=f"base_{o.name}") if find_name(o.name, (p.name for p in own)) else o
            for o in super().options()
        )
        return (*inherited, *own)

    @classmethod
    def code_key(cls) -> str:
        return f"own({cls.base.code_key()},{cls.watches})"

    @classmethod
    def observes(cls) -> bool:
        return cls.watches or cls.base.observes()

    @classmethod
    def link(cls) -> int:
        return cls.compiled().address

    @classmethod
    def diagnosis(cls) -> Diagnosis:
        from analyzer.strategies.plugins import diagnose

        compiled, plugin = cls.compiled(), cls.plugin
        plain: dict[Any, Any] = {compiled.decide: plugin._decide, compiled.watch: plugin._watch}
        return diagnose.Diagnosis(compiled, plain)

    @classmethod
    def compiled(cls) -> "Compiled":
        with _compiling:
            if cls._compiled is None:
                from analyzer.strategies.plugins.compiling import Compiled

                cls._compiled = Compiled(cls.plugin._decide, cls.plugin._watch, cls.options())
            return cls._compiled


def family_of(plugin: Plugin) -> type[Own]:
    """The plugin's family. It is made anew when a value that its functions use has changed."""
    state = _state(plugin)
    if plugin._family is None or plugin._family.state != state:
        base = plugin._base.family if plugin._base else _Plain
        members = {
            "__module__": __name__,
            "name": plugin.name,
            "summary": (inspect.getdoc(plugin._decide) or "Your own.").splitlines()[0],
            "defaults": plugin._base.values if plugin._base else {},
            "plugin": replace(plugin),
            "base": base,
            "watches": plugin._watch is not None,
            "state": state,
        }
        plugin._family = _Travelling("Own", (Own, base), members)
    family: type[Own] = plugin._family
    return family


def fingerprint(plugin: Plugin) -> str:
    """The hash of its file or, where it has none, of its code and the values that it uses."""
    return plugin._source or _state(plugin)


def _state(plugin: Plugin) -> str:
    parts = [plugin._base and plugin._base.spelled, plugin._options]
    parts += [_contents(function, set()) for function in (plugin._decide, plugin._watch)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _contents(value: Any, seen: set[FunctionType]) -> Any:
    value = getattr(value, "py_func", value)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_contents(c, seen) for c in value.co_consts]
    if isinstance(value, np.ndarray):
        return value.shape, str(value.dtype), hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple):
        return [_contents(part, seen) for part in value]
    if not isinstance(value, FunctionType):
        return repr(value) if isinstance(value, int | float | str | np.generic) else None
    if value in seen:
        return value.__name__
    seen.add(value)
    used = inspect.getclosurevars(value)
    values = sorted({**used.globals, **used.nonlocals}.items())
    code = _contents((value.__code__, value.__defaults__), seen)
    return code, [(name, _contents(one, seen)) for name, one in values]


def _packed(family: Any) -> Any:
    """A family goes to a cluster with every task, so a worker that joins late has it too."""
    return _unpacked, (_pickled(family),)


@cache
def _pickled(family: Any) -> bytes:
    import cloudpickle

    return bytes(cloudpickle.dumps(family.plugin))


@cache
def _unpacked(pickled: bytes) -> type[Own]:
    import pickle

    return family_of(pickle.loads(pickled))


copyreg.pickle(_Travelling, _packed)
