"""A quantile of whole numbers with its 95% interval, from a histogram of independent draws."""

import math
from collections.abc import Callable

import numpy as np

from analyzer.stats.estimates import NORMAL_REACH, Estimate


def quantile_estimate(
    counts: np.ndarray, draws: int, percent: int, first_in: Callable[[int], int]
) -> Estimate:
    """Estimate the least number that `percent` of draws do not exceed, rounded up to a bin's end.

    `first_in` gives the least number in a bin. Draws that are in none of the bins lie beyond them
    all, and what depends on their values is None. The ends of the interval are order statistics,
    whose ranks come from the normal approximation to the binomial, each moved outwards by one.
    """
    running, share = np.cumsum(counts), percent / 100

    def bin_of(rank: int) -> int | None:
        found = int(np.searchsorted(running, rank))
        return found if rank >= 1 and found < len(running) else None

    margin = NORMAL_REACH * math.sqrt(draws * share * (1 - share)) + 1
    ranks = math.floor(draws * share - margin), math.ceil(draws * share + margin)
    middle, (low, high) = bin_of(-(-draws * percent // 100)), map(bin_of, ranks)
    if middle is None:
        return Estimate(None)
    if low is None or high is None:
        return Estimate(first_in(middle + 1) - 1)
    return Estimate(first_in(middle + 1) - 1, first_in(low), first_in(high + 1) - 1)
