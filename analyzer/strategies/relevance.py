"""Which values of a parameter can make a difference under some rules.

A parameter that is not named here is searched over all of its declared range.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from analyzer.rules.options import Option, OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.families import built_in

# The values beyond which nothing changes, or None if the parameter plays no part.
Range = tuple[float, float] | None
_ALL = (-float("inf"), float("inf"))


def _stakes(rules: Rules) -> Range:
    if not rules.game.has.stakes:
        return None
    # Stacks only shrink until the game is over.
    return rules["min_stake"], min(rules["max_stake"] or rules["buy_in"], rules["buy_in"])


def _most_laid(rules: Rules) -> int:
    return int(rules["max_play"] or rules.game.largest_hand(rules))


_RANGES: dict[str, Callable[[Rules], Range]] = {
    "stake": _stakes,
    "bluff_stake": _stakes,
    "bluff_size": lambda rules: (1, _most_laid(rules)),
    "disguise": lambda rules: _ALL if _most_laid(rules) > 1 else None,
    "hold_back": lambda rules: _ALL if _most_laid(rules) > 1 else None,
    "caution": lambda rules: _ALL if rules.game.has.stakes else None,
    "stake_bias": lambda rules: _ALL if rules.game.has.stakes else None,
    "force_rate": lambda rules: _ALL if rules.values.get("force") else None,
}
# A user's own parameter may mean anything. Only whole ones of these names are taken to be stakes.
_AMOUNTS = ("stake", "bluff_stake")


def why_ineffective(option: Option, value: OptionValue, rules: Rules) -> str | None:
    """Say why a value has no effect of its own under these rules, or None if it has.

    The words follow the parameter's name in a sentence.
    """
    useful = _useful(option, rules)
    if useful is None:
        return "plays no part"
    if isinstance(value, str) or useful[0] <= value <= useful[1]:
        return None
    if value > useful[1]:
        return f"above {useful[1]:,} plays as {useful[1]:,}"
    return f"below {useful[0]:,} plays as {useful[0]:,}, unless a short stack has led for less"


@cache
def _inherited() -> set[tuple[str, str]]:
    """The name and the meaning of each parameter of a built-in family."""
    return {(o.name, o.meaning) for family in built_in().values() for o in family.options()}


def _useful(option: Option, rules: Rules) -> Range:
    """The range within which a parameter's value matters, or None if it never does."""
    known = option.name in _RANGES and (
        (option.name, option.meaning) in _inherited()
        or (option.name in _AMOUNTS and type(option.default) is int and rules.game.has.stakes)
    )
    return _RANGES[option.name](rules) if known else _ALL


def worth_searching(option: Option, rules: Rules) -> Option | None:
    """The parameter with its range cut down, or None if all of its values play alike."""
    useful = _useful(option, rules)
    if useful is None:
        return None
    low, high = max(option.low, useful[0]), min(option.high, useful[1])
    return replace(option, low=low, high=high) if low < high else None
