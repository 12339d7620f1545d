"""Notes for a result about parameter values that the rules ignore or clamp."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from analyzer.engine.family import Family, Strategy
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.plugins.family import PluginFamily
from analyzer.strategies.presets import PRESETS
from analyzer.strategies.relevance import why_ineffective

_MOST_NAMED = 4
# The weaker levels are meant for every game, so their leaning on stakes is nobody's mistake.
_OF_LEVELS = {pair for level in ("club", "novice") for pair in PRESETS[level][1].items()}


def ineffective_notes(strategies: Iterable[Strategy], rules: Sequence[Rules]) -> list[str]:
    """A note for each changed parameter that does not play as written under any of `rules`."""

    options = cache(lambda family: {option.name: option for option in family.options()})

    @cache
    def reason(family: type[Family], name: str, value: OptionValue) -> str | None:
        reasons = set()
        for one in rules:
            if not (why := why_ineffective(options(family)[name], value, one)):
                return None
            reasons.add(why)
        return reasons.pop() if len(reasons) == 1 else "is outside the range that they allow"

    found: dict[str, dict[str, None]] = defaultdict(dict)
    for strategy in strategies:
        # A user's function may do anything with a parameter, even with one of its base's.
        changes = {} if issubclass(strategy.family, PluginFamily) else strategy.changes
        for name, value in changes.items():
            if (name, value) in _OF_LEVELS and name not in strategy.given:
                continue
            if why := reason(strategy.family, name, value):
                found[f"{name} {why}"][strategy.name] = None
    return [
        f"Under these rules, {what}. That affects {_first_few(list(who))}."
        for what, who in found.items()
    ]


def _first_few(names: list[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
