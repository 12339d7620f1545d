"""Whether some estimates differ at all, and whether the best is clear of the rest.

It has only their intervals to go on. Where they are all truly equal, it finds a difference at most
5% of the time, however many they are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from analyzer.stats.estimates import CONFIDENCE, Estimate, unseen_share

# With fewer, even the intervals are a poor guide.
LEAST_GAMES = 20

_NORMAL = NormalDist()
_ARM = _NORMAL.inv_cdf((1 + CONFIDENCE) / 2)
# The intervals are themselves approximate, so a little of the 5% is kept in hand.
_CHANCE = 0.8 * (1 - CONFIDENCE)


@dataclass(frozen=True)
class Standing:
    # Places in the list that was judged, highest first.
    order: list[int]
    # Those that the highest cannot be told from. It is all of them if none is seen to differ.
    rivals: list[int]
    # The lowest of those that the highest is clearly above, if there is one.
    beaten: int | None


def standing(
    estimates: Sequence[Estimate], games: int, span: float, correlation: float = 0
) -> Standing:
    """`correlation` is the lowest that two can have when nothing differs.

    Games too rare to have turned up in `games` could each differ by `span`.
    """
    order = sorted(range(len(estimates)), key=lambda place: -float(estimates[place]))
    (best, *others), least = order, span * unseen_share(games)
    arms = [_arms(estimate, least) for estimate in estimates]

    def errors_apart(high: int, low: int, correlation: float) -> float:
        down, up = arms[high][0], arms[low][1]
        error = math.sqrt(down**2 + up**2 - 2 * correlation * down * up) / _ARM
        gap = float(estimates[high]) - float(estimates[low])
        return gap / error

    pairs = len(order) * (len(order) - 1) // 2
    bar = _NORMAL.inv_cdf(1 - _CHANCE / 2 / max(pairs, 1))  # Bonferroni's
    below = [other for other in others if errors_apart(best, other, correlation) > bar]
    if not below:
        return Standing(order, others, None)
    # To be the best it must beat every one, so each test can have the whole 5% (Berger, 1982).
    # Beside a third that is far behind, what one of two players wins the other loses.
    if all(errors_apart(best, other, -1 if correlation else 0) > _ARM for other in others):
        return Standing(order, [], order[-1])
    clear = set(below)
    # If one of these is too near all the same, it is the runner-up.
    rivals = [other for other in others if other not in clear] or others[:1]
    return Standing(order, rivals, below[-1])


def _arms(estimate: Estimate, least: float) -> tuple[float, float]:
    """How far its interval reaches down and up."""
    low, high = estimate.ends or (-math.inf, math.inf)
    return max(float(estimate) - low, least), max(high - float(estimate), least)
