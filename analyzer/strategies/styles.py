"""Describes how a strategy plays in a few words, to name one that a search has found."""

from analyzer.engine.family import Strategy, defaults_of
from analyzer.rules.spec import Rules
from analyzer.strategies.families.counter import Counter
from analyzer.strategies.families.threshold import Threshold
from analyzer.strategies.turn_rules import forces_lies
from analyzer.text.words import written

_MOST_PARAMETERS = 2


def style_of(strategy: Strategy, rules: Rules) -> str:
    """A description such as `often lies; never challenges`."""
    if strategy.family not in (Threshold, Counter):
        return _by_parameters(strategy)
    parts = [_lying(strategy, rules), _challenging(strategy)]
    if rules.game.has.stakes and strategy.values["bluff_rate"]:
        truth, lie = (_staked(strategy, name, rules) for name in ("stake", "bluff_stake"))
        if lie != truth:
            parts.append(f"stakes {'less' if lie < truth else 'more'} on lies")
    if strategy.family is Counter:
        parts.insert(0, "counts")
    return "; ".join(parts)


def _lying(strategy: Strategy, rules: Rules) -> str:
    rate = float(strategy.values["bluff_rate"])
    if rate == 1:
        return "lies when it can"
    if rate >= 0.25:
        return "often lies" if rate < 0.75 else "mostly lies"
    if forces_lies(rules):
        return "seldom lies by choice" if rate else "lies only when forced"
    return "seldom lies" if rate else "never lies"


def _challenging(strategy: Strategy) -> str:
    threshold, endgame, rate = (
        float(strategy.values[name])
        for name in ("challenge_threshold", "endgame_threshold", "challenge_rate")
    )
    if rate >= 0.5 or threshold < 0.3:
        return "challenges freely"
    if rate >= 0.05:
        return "challenges at random"
    if threshold < 1:
        return "challenges unlikely claims"
    return "seldom challenges" if endgame < 1 or rate else "never challenges"


def _staked(strategy: Strategy, parameter: str, rules: Rules) -> float:
    """The chips that a stake parameter comes to when the player leads with a full buy-in."""
    most = min(rules["max_stake"] or rules["buy_in"], rules["buy_in"])
    asked = strategy.values[parameter]
    amount = {"min": 0, "max": most}[asked] if isinstance(asked, str) else asked
    return min(max(amount, rules["min_stake"]), most)


def _by_parameters(strategy: Strategy) -> str:
    """Name a strategy by the parameters furthest from their defaults, relative to their ranges."""
    defaults, spans = defaults_of(strategy.family), {}
    for option in strategy.family.options():
        spans[option.name] = option.high - option.low or 1

    def distance(name: str) -> float:
        value, usual = strategy.values[name], defaults[name]
        if isinstance(value, str) or isinstance(usual, str):
            return 1.0
        return abs(value - usual) / spans[name]

    furthest = sorted(strategy.changes, key=distance, reverse=True)[:_MOST_PARAMETERS]
    values = (f"{name} {written(strategy.values[name])}" for name in furthest)
    return "; ".join([strategy.stem, *values])
