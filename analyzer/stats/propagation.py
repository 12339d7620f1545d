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
    lows, highs = np.quantile(draws, [_TAIL, 1 - _TAIL], axis=0, method="weibull")
    parts = values.tolist(), np.minimum(lows, values).tolist(), np.maximum(highs, values).tolist()
    return [Estimate(*three) for three in zip(*parts, strict=True)]


def from_runs(runs: np.ndarray, unseen: float) -> list[Estimate]:
    """The mean of each share in [draw, run, share], where the runs of a draw differ by chance.

    The interval allows for that chance, and for the whole spread between the draws. It is never
    narrower than `unseen`.
    """
    draws, each = runs.shape[:2]
    means, chance = runs.mean(axis=1), runs.var(axis=1, ddof=1).mean(axis=0) / each
    spread = means.var(axis=0, ddof=1)
    errors = np.sqrt(np.maximum(spread - chance, 0) + np.maximum(spread, chance) / draws)
    margins = np.maximum(t_quantile(1 - _TAIL, draws - 1) * errors, unseen)
    return [
        Estimate(share, max(0.0, share - margin), min(1.0, share + margin))
        for share, margin in zip(means.mean(axis=0).tolist(), margins.tolist(), strict=True)
    ]


def from_blocks(means: np.ndarray, unseen: float) -> Estimate:
    """Student's interval over the means of blocks, which is never narrower than `unseen`."""
    mean, error = float(means.mean()), float(means.std(ddof=1)) / math.sqrt(len(means))
    margin = max(t_quantile(1 - _TAIL, len(means) - 1) * error, unseen)
    return Estimate(mean, mean - margin, mean + margin, error)
