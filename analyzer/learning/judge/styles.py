"""The styles in which the explorer plays. A judge flatters those that are far from all of them."""

from collections.abc import Callable

import numpy as np

from analyzer.engine.family import Strategy, defaults_of
from analyzer.engine.table import Mix
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.judging.explorer import Explorer

_STYLES = 512
_Values = dict[str, OptionValue]


def explorer(values: _Values | None = None) -> Strategy:
    """An `Explorer` with some parameters changed. With none it plays as `expert`."""
    return Strategy(Explorer.name, Explorer, {**defaults_of(Explorer), **(values or {})})


def explorers(rules: Rules, seed: int) -> Mix:
    """A player with a new style for each game. A quarter of them are like `threshold`."""
    uniform = np.random.default_rng(seed).random
    styles = (
        _near_expert(uniform) if number % 4 else _by_rule(uniform, rules)
        for number in range(_STYLES)
    )
    return Mix.of(*map(explorer, styles))


def _near_expert(uniform: Callable[[], float]) -> _Values:
    """Blunders, plays that a policy lacks, and each leaning half of the time."""
    leanings = ("lie_bias", "challenge_bias", "pass_bias", "stake_bias")
    return {
        "blunder_rate": 0.5 * uniform() * uniform(),
        "vary_rate": 0.6 * uniform() * uniform(),
        **{name: 6 * (uniform() - uniform()) if uniform() < 0.5 else 0.0 for name in leanings},
    }


def _by_rule(uniform: Callable[[], float], rules: Rules) -> _Values:
    """A `threshold` player, some of whose moves may be `expert`'s."""

    def at_times(value: float) -> float:
        return value if uniform() < 0.3 else 0.0

    values: _Values = {
        "threshold_rate": min(1.0, 0.4 + 1.2 * uniform()),
        "vary_rate": at_times(0.3 * uniform()),
        "bluff_rate": max(0.0, 1.2 * uniform() - 0.25),
        "bluff_size": 1 + int(at_times(4 * uniform())),
        "disguise": uniform() < 0.25,
        "hold_back": at_times(uniform()),
        "challenge_threshold": min(1.0, 0.1 + uniform()),
        "endgame_threshold": at_times(uniform()),
        "challenge_rate": at_times(0.4 * uniform()),
        "force_rate": at_times(uniform()),
        "caution": at_times(uniform()),
    }
    if rules.game.has.stakes:
        least, most = rules["min_stake"], rules["max_stake"] or rules["buy_in"]
        # Each is the least half of the time, and the most a quarter.
        honest, other = (
            least + int((most - least) * min(1.0, max(0.0, 4 * uniform() - 2))) for _ in range(2)
        )
        values |= {"stake": honest, "bluff_stake": honest if uniform() < 0.6 else other}
    return values
