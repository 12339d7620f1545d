"""A user's strategy as a family, which the engine and every study can use like any other."""

import copyreg
import hashlib
import inspect
import pickle
import threading
from abc import ABCMeta
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

from analyzer.engine.family import Data, Family, Given, Strategy, defaults_of
from analyzer.engine.faults import FaultExplainer
from analyzer.engine.moves import Call, Play
from analyzer.engine.view import View
from analyzer.lanes import BOOL, I16, minimum
from analyzer.rules.options import Option
from analyzer.rules.spec import Rules
from analyzer.strategies.laying import lay
from analyzer.strategies.mixtures import Mixture
from analyzer.strategies.plugins.calling import ExternalCalls
from analyzer.strategies.plugins.definition import Plugin
from analyzer.strategies.plugins.layouts import Costly
from analyzer.strategies.plugins.mistakes import place
from analyzer.strategies.plugins.snapshot import Snapshot
from analyzer.text.words import find_name

if TYPE_CHECKING:
    from analyzer.strategies.plugins.compiling import Compiled

_MOST_KEPT = 64
_families: dict[object, type["PluginFamily"]] = {}  # the latest last
_compiling = threading.Lock()


class _Plain(Family):
    """The base of a strategy that names none: the truth for the least stake, and no challenge."""

    def challenge(self, view: View) -> Call:
        return Call(BOOL(False), BOOL(False))

    def play(self, view: View) -> Play:
        value = view.default_value(view.hand)
        true = minimum(view.hand.count(value), view.legal.limit)
        return lay(view, view.hand, value, true, I16(0), view.legal.stake_range[0])


class _PickledByValue(ABCMeta):
    """The metaclass of classes that are pickled by `_reduce_family`, and not by name."""


class PluginFamily(ExternalCalls, metaclass=_PickledByValue):
    """The base of the family that `family_of` makes for each plugin."""

    plugin: ClassVar[Plugin]
    snapshot: ClassVar[Snapshot]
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
    def data_for(cls, given: Given | None, rules: Rules) -> Data | None:
        return cls.base.data_for(cls.plugin._base.data if cls.plugin._base else None, rules)

    @classmethod
    def sources(cls) -> tuple[tuple[str, str], ...]:
        return cls.plugin._base.sources if cls.plugin._base else ()

    @classmethod
    def members_of(cls, strategy: Strategy) -> tuple[tuple[Strategy, float], ...]:
        """A plugin whose base is a mixture is a mixture of itself on each member."""
        if not isinstance(cls.plugin._base, Mixture):
            return super().members_of(strategy)
        found = []
        for member, share in cls.plugin._base.members:
            family = _on_member(cls, member.family, cast(Any, member.data))
            values = (*member.values.values(), *strategy.values.values())
            named = dict(zip(defaults_of(family), values, strict=True))
            found.append((Strategy(strategy.name, family, named), share))
        return tuple(found)

    @classmethod
    def link(cls) -> int:
        return cls.compiled().address

    @classmethod
    def link_reads(cls) -> int:
        return sum(bit for name, bit in Costly.__members__.items() if cls.snapshot.may_read(name))

    @classmethod
    def diagnosis(cls) -> FaultExplainer:
        from analyzer.strategies.plugins import diagnose

        return diagnose.Diagnosis(cls.compiled(), cls.snapshot.functions)

    @classmethod
    def compiled(cls) -> "Compiled":
        """The plugin's functions, compiled on first use."""
        with _compiling:
            if cls._compiled is None:
                from analyzer.strategies.plugins.compiling import Compiled

                cls._compiled = Compiled(cls.snapshot, cls.options())
            return cls._compiled


def hash_of(plugin: Plugin, snapshot: Snapshot) -> str:
    """The hash of a plugin's code, as its `snapshot` holds it, with its base and its parameters."""
    parts = (
        snapshot.digest,
        plugin._base and plugin._base.in_short,
        _declared(plugin),
        plugin._source,
        *(plugin._base.sources if plugin._base else ()),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def family_of(plugin: Plugin) -> type[PluginFamily]:
    """The family for a plugin as it is now. Plugins that play alike share one, and a compile."""
    snapshot = Snapshot([plugin._decide, plugin._watch])
    base = plugin._base.family if plugin._base else _Plain
    base = _Plain if isinstance(plugin._base, Mixture) else base
    identity = hash_of(plugin, snapshot)
    decide, watch = snapshot.functions
    members = {
        "__module__": __name__,
        "name": plugin.name,
        "summary": (inspect.getdoc(decide) or "Your own.").splitlines()[0],
        "defaults": plugin._base.values if plugin._base else {},
        "plugin": replace(plugin, _decide=decide, _watch=watch),
        "base": base,
        "watches": watch is not None,
        "snapshot": snapshot,
        "identity": plugin._source if plugin._self_contained else identity,
    }
    # Where it is written counts too, as messages name the file and the line.
    key = (identity, plugin.name, plugin._options, base, place(decide))
    with _compiling:
        family = _families.pop(key, None) if snapshot.complete else None
        family = _families[key] = family or cast(
            type[PluginFamily], _PickledByValue("PluginFamily", (PluginFamily, base), members)
        )
        if len(_families) > _MOST_KEPT:
            del _families[next(iter(_families))]
    return family


@lru_cache(maxsize=_MOST_KEPT)
def _on_member(own: Any, family: Any, data: Any) -> type[PluginFamily]:
    """The family of a plugin with one member of its mixture as its base."""
    plain = Strategy(family.name, family, defaults_of(family), data=data)
    return family_of(replace(own.plugin, _base=plain))


def _declared(plugin: Plugin) -> list[object]:
    return [(option.name, option.default, option.low, option.high) for option in plugin._options]


def _reduce_family(family: Any) -> Any:
    """Pickle a family as its plugin. Every task carries it, so late workers have it too."""
    return _unpickled, (_pickled(family),)


@lru_cache(maxsize=_MOST_KEPT)
def _pickled(family: Any) -> bytes:
    return pickle.dumps(family.plugin)


@lru_cache(maxsize=_MOST_KEPT)
def _unpickled(pickled: bytes) -> type[PluginFamily]:
    return family_of(pickle.loads(pickled))


copyreg.pickle(_PickledByValue, _reduce_family)
