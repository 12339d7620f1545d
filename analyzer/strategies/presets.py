"""Families with other defaults, under names of their own."""

from collections.abc import Mapping
from dataclasses import dataclass

from analyzer.engine.family import Given
from analyzer.rules.options import OptionValue

# The weaker levels err as people do: they lie and challenge too much, stake timidly, and forget
# cards. The amounts space the three levels evenly in chips, dice-strict and cheat.
_CLUB: dict[str, OptionValue] = {
    "lie_bias": 1.2,
    "challenge_bias": 1.4,
    "stake_bias": -2.0,
    "temperature": 1.5,
    "forgetting": 0.4,
}
_NOVICE: dict[str, OptionValue] = {
    "lie_bias": 1.5,
    "challenge_bias": 2.0,
    "stake_bias": -2.0,
    "temperature": 1.9,
    "forgetting": 0.8,
}

PRESETS: dict[str, tuple[str, dict[str, OptionValue]]] = {
    "honest": ("threshold", {"bluff_rate": 0.0}),
    "liar": ("threshold", {"bluff_rate": 0.8}),
    "skeptic": ("threshold", {"challenge_threshold": 0.2}),
    "trusting": ("threshold", {"challenge_threshold": 1.0}),
    "high-roller": ("threshold", {"stake": 25, "bluff_stake": 25}),
    "cautious": ("threshold", {"bluff_rate": 0.1, "caution": 0.8}),
    "expert": ("policy", {}),
    "club": ("policy", _CLUB),
    "novice": ("policy", _NOVICE),
}


# The line-ups of studies in which no one is named. Policies are left out, as they are far slower.
THRESHOLD_PRESETS = ("honest", "liar", "skeptic", "trusting", "high-roller", "cautious")
USUAL_FAMILIES = ("threshold", "adaptive", "counter", "random")


@dataclass(frozen=True)
class EarlierExpert:
    """The built-in policy of an earlier release, for a run that began with it."""

    weights: Given
    # The parameters of `expert`, `club` and `novice` as they then were.
    presets: Mapping[str, Mapping[str, OptionValue]]
