"""Compares how often something happens in two samples, like with like.

Chances are sorted into *strata* within which they are alike. Given how many events there were in
all, those of one sample are taken as binomial, with a dispersion of their own.
"""

from dataclasses import dataclass

import numpy as np

# The last axis of a sample's counts, after that of the strata.
CHANCES, EVENTS = range(2)


@dataclass(frozen=True)
class Comparison:
    """For each pair of samples, the first one's counts in the strata that both have."""

    chances: np.ndarray
    events: np.ndarray
    # The events that it would have had at the other sample's rates.
    expected: np.ndarray
    p_value: np.ndarray


def compare(
    own: np.ndarray,
    other: np.ndarray,
    ratio: np.ndarray,
    dispersion: np.ndarray,
    leeway: float = 0.0,
) -> Comparison:
    """Test whether `own` has its events at a rate beyond `ratio` times that of `other`.

    Beyond is above for a ratio over 1, and otherwise below. A sample is [test, stratum, count].
    `dispersion` is the variance of a count over its mean. It is never taken to be less than that of
    independent chances. For the test, the other's rate is raised by `leeway` of the way to 1.
    """
    from scipy.special import betainc

    shared = ((own[..., CHANCES] > 0) & (other[..., CHANCES] > 0))[..., None]
    own, other = own * shared, other * shared
    chances, both = own[..., CHANCES], (own + other).astype(float)
    both[..., EVENTS] += leeway * (other[..., CHANCES] - other[..., EVENTS])
    events, all_events = own[..., EVENTS].sum(axis=1), both[..., EVENTS].sum(axis=1)
    pooled, expected = (
        (chances * (one[..., EVENTS] / np.maximum(one[..., CHANCES], 1))).sum(axis=1)
        for one in (both, other)
    )
    rates = both[..., EVENTS] / np.maximum(both[..., CHANCES], 1)
    independent = (chances * rates * (1 - rates)).sum(axis=1) / np.maximum(pooled, 1e-9)
    dispersion = np.maximum(dispersion, independent)
    share = ratio * pooled / np.maximum(all_events + (ratio - 1) * pooled, 1e-9)
    # Too few events of its own are too many of the other's.
    many, share = np.where(ratio > 1, (events, share), (all_events - events, 1 - share))
    rest = all_events - many
    tail = betainc(np.maximum(many, 1) / dispersion, rest / dispersion + 1, np.clip(share, 0, 1))
    return Comparison(chances.sum(axis=1), events, expected, np.where(many > 0, tail, 1.0))


def combined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Fisher's p-value for two independent tests together."""
    product = np.maximum(first * second, 1e-300)
    return np.asarray(product * (1 - np.log(product)))
