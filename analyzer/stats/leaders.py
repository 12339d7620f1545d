"""Tests whether some estimates differ at all, and whether the best is clear of the rest.

These are z-tests, with standard errors that are read off the intervals. Where the true values are
all equal, they find a difference at most 5% of the time, however many estimates there are.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from analyzer.stats.estimates import CONFIDENCE, NORMAL_REACH, Estimate, unseen_share

# With fewer games, even the intervals are a poor guide.
LEAST_GAMES = 20

_NORMAL = NormalDist()
# The intervals are themselves approximate, so a little of the 5% is kept in hand.
_ALPHA = 0.8 * (1 - CONFIDENCE)


@dataclass(frozen=True)
class Standing:
    """How the highest of some estimates stands against the others, each named by its index."""

    # All of them, highest first.
    order: list[int]
    # Those that the highest cannot be told from. It is all of them if none is seen to differ.
    rivals: list[int]
    # The lowest of those that the highest is clearly above, if there is one.
    beaten: int | None


def standing(
    estimates: Sequence[Estimate], games: int, span: float, correlation: float = 0
) -> Standing:
    """Rank estimates, and test the highest against each of the others.

    `correlation` is the lowest that two of them can have when nothing differs. Games too rare to
    have turned up in `games` could each differ by `span`.
    """
    order = sorted(range(len(estimates)), key=lambda place: -float(estimates[place]))
    (best, *others), least = order, span * unseen_share(games)
    margins = [_margins(estimate, least) for estimate in estimates]

    def z_score(high: int, low: int, correlation: float) -> float:
        down, up = margins[high][0], margins[low][1]
        error = math.sqrt(down**2 + up**2 - 2 * correlation * down * up) / NORMAL_REACH
        gap = float(estimates[high]) - float(estimates[low])
        return gap / error

    pairs = len(order) * (len(order) - 1) // 2
    critical = _NORMAL.inv_cdf(1 - _ALPHA / 2 / max(pairs, 1))  # Bonferroni's correction
    below = [other for other in others if z_score(best, other, correlation) > critical]
    if not below:
        return Standing(order, others, None)
    # To be the best it must beat every one, so each test can have the whole 5%: this is an
    # intersection-union test (Berger, 1982).
    # Beside a third that is far behind, what one of two players wins the other loses.
    if all(z_score(best, other, -1 if correlation else 0) > NORMAL_REACH for other in others):
        return Standing(order, [], order[-1])
    clear = set(below)
    # If one of these is too near all the same, it is the runner-up.
    rivals = [other for other in others if other not in clear] or others[:1]
    return Standing(order, rivals, below[-1])


def _margins(estimate: Estimate, least: float) -> tuple[float, float]:
    """Return how far an estimate's interval reaches down and up, but at least `least`."""
    low, high = estimate.ends or (-math.inf, math.inf)
    return max(float(estimate) - low, least), max(high - float(estimate), least)
