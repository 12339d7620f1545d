"""Carries the uncertainty of measured means into whatever is worked out from them."""

import math

import numpy as np

from analyzer.stats.estimates import CONFIDENCE, Estimate, t_quantile

_TAIL = (1 - CONFIDENCE) / 2


def plausible_means(blocks: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """[draw, ...] from [block, ...], the means of independent blocks of one size.

    The draws follow Student's distribution about the overall means, and move together as the
    blocks do. So the middle 95% of any one mean's draws are its usual interval.
    """
    size, mean = len(blocks), blocks.mean(axis=0)
    weights = random.standard_normal((count, size))
    weights /= np.sqrt(size * random.chisquare(size - 1, (count, 1)))
    draws: np.ndarray = mean + np.einsum("db,b...->d...", weights, blocks - mean)
    return draws


def from_draws(values: np.ndarray, draws: np.ndarray) -> list[Estimate]:
    """Each value with the middle 95% of its draws, [draw, value], and never outside that."""
    lows, highs = _middle(draws)
    return _estimates(values, np.minimum(lows, values), np.maximum(highs, values))


def from_runs(runs: np.ndarray, reruns: np.ndarray, unseen: float) -> list[Estimate]:
    """The mean of each share in `runs`, [draw, run, share], which differ by chance alone.

    `reruns` had the same chance, but each draw's plausible means in place of the measured ones.
    The interval allows for both that chance and those means, and is never narrower than `unseen`.
    """
    alike = runs.reshape(-1, runs.shape[-1])
    shares, errors = alike.mean(axis=0), alike.std(axis=0, ddof=1) / math.sqrt(len(alike))
    margins = np.maximum(t_quantile(1 - _TAIL, len(alike) - 1) * errors, unseen)
    fall, rise = _middle((reruns - runs).mean(axis=1))
    lows = np.maximum(shares - np.hypot(margins, np.minimum(fall, 0)), 0)
    highs = np.minimum(shares + np.hypot(margins, np.maximum(rise, 0)), 1)
    return _estimates(shares, lows, highs)


def from_blocks(means: np.ndarray, unseen: float) -> Estimate:
    """Student's interval over the means of blocks, which is never narrower than `unseen`."""
    mean, error = float(means.mean()), float(means.std(ddof=1)) / math.sqrt(len(means))
    margin = max(t_quantile(1 - _TAIL, len(means) - 1) * error, unseen)
    return Estimate(mean, mean - margin, mean + margin, error)


def _middle(draws: np.ndarray) -> np.ndarray:
    ends: np.ndarray = np.quantile(draws, [_TAIL, 1 - _TAIL], axis=0, method="weibull")
    return ends


def _estimates(values: np.ndarray, lows: np.ndarray, highs: np.ndarray) -> list[Estimate]:
    parts = values.tolist(), lows.tolist(), highs.tolist()
    return [Estimate(*three) for three in zip(*parts, strict=True)]
