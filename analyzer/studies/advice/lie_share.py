"""Keeps games that only come near a position from misstating how often its claim is a lie.

The matches are *nested*: those of each level, from the strictest, are among those of the next.
"""

import math
from collections.abc import Sequence

import numpy as np

from analyzer.stats.estimates import Estimate, Sums, rate_estimate
from analyzer.studies.advice.matches import Matches

# A level with fewer matches than this overrules no looser one.
_LEAST_TO_OVERRULE = 100
# The standard errors by which its share of lies must differ. The moves can less afford few matches.
_ERRORS_FOR_CHANCE, _ERRORS_FOR_MOVES = 1.65, 2.6


def lie_chance(nested: Sequence[Matches]) -> Estimate:
    """The chance that the claim is a lie."""
    is_lie = _loosest_alike(nested, _ERRORS_FOR_CHANCE).is_lie
    lies = int(is_lie.sum())
    return rate_estimate(Sums(lies, lies, len(is_lie)))


def to_play_on(nested: Sequence[Matches]) -> np.ndarray:
    """The indices of the loosest matches, in independent rows that have the right share of lies.

    If a stricter level has another share, each of its matches gets a row of loose ones that are all
    lies or all true, as it is. The spread between rows then shows how unsure that share is.
    """
    loose, trusted = nested[-1], _loosest_alike(nested, _ERRORS_FOR_MOVES)
    if trusted is loose:
        return loose.indices[:, None]
    kinds = [
        (trusted.is_lie == kind, loose.indices[loose.is_lie == kind])
        for kind in np.unique(trusted.is_lie)
    ]
    size = min(len(indices) // own.sum() for own, indices in kinds)
    if not size:
        return trusted.indices[:, None]
    rows = np.zeros((len(trusted.indices), size), np.int64)
    for own, indices in kinds:
        rows[own] = indices[: own.sum() * size].reshape(-1, size)
    return rows


def _loosest_alike(nested: Sequence[Matches], errors: float) -> Matches:
    """The loosest matches whose share of lies no stricter ones contradict (Lepski's rule)."""
    return next(
        nested[place]
        for place in reversed(range(len(nested)))
        if not any(_differ(one.is_lie, nested[place].is_lie, errors) for one in nested[:place])
    )


def _differ(part: np.ndarray, whole: np.ndarray, errors: float) -> bool:
    """Whether the share of lies in some games is so many standard errors from that in more."""
    if not _LEAST_TO_OVERRULE <= len(part) < len(whole):
        return False
    error = math.sqrt(whole.var() * (1 / len(part) - 1 / len(whole)))
    return bool(abs(part.mean() - whole.mean()) > errors * error)
