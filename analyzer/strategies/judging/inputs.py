"""What the judge is shown: all that a policy is, and then a few things more."""

from functools import cache

from analyzer.lanes import I16, Lanes, minimum, where
from analyzer.network.shape import Shape
from analyzer.rules.spec import GameSpec
from analyzer.strategies.families.policy.amounts import level
from analyzer.strategies.families.policy.feature import Feature
from analyzer.strategies.families.policy.features import (
    OF_ITS_REPUTATION,
    features,
    highest_inputs,
)
from analyzer.strategies.families.policy.info_state import InfoState


def _near_the_limit(s: InfoState) -> Lanes:
    """From 0 with 48 turns or more to go before `max_turns`, up to 12 at the last."""
    return 12 - level(s.view.rules["max_turns"] - s.view.turn - 1, 4, 1)


_MORE = (
    *OF_ITS_REPUTATION,
    Feature("near_the_limit", 12, _near_the_limit, options=("max_turns",)),
)


@cache
def judge_features(game: GameSpec) -> tuple[Feature, ...]:
    return (*features(game), *(feature for feature in _MORE if feature.is_in(game)))


@cache
def judge_shape(game: GameSpec, width: int) -> Shape:
    return Shape(tuple(feature.top for feature in judge_features(game)), width)


def judge_inputs(state: InfoState) -> tuple[list[Lanes], list[Lanes]]:
    """The highest input that each feature switches on, or -1: a policy's, and the judge's own."""
    shown, own = features(state.game), []
    first = sum(feature.top for feature in shown)
    for feature in judge_features(state.game)[len(shown) :]:
        found = I16(minimum(feature.of(state), feature.top))
        own.append(where(found > 0, found + (first - 1), -1))
        first += feature.top
    return list(highest_inputs(state, range(len(shown))).values()), own
