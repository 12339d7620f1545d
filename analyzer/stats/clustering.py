"""Sorts noisy measurements into clusters, with a Gaussian mixture whose variances are known.

The number of clusters is chosen by the integrated completed likelihood (Biernacki, Celeux and
Govaert, 2000). Unlike BIC, it splits a cloud only where the parts can be told apart.
"""

from dataclasses import dataclass

import numpy as np

_STARTS, _MOST_ROUNDS, _SETTLED = 6, 100, 1e-5
_FREEDOM = 5


@dataclass(frozen=True)
class Clusters:
    """The share of the points that each cluster has, and its centre as [cluster, axis]."""

    shares: np.ndarray
    centres: np.ndarray

    def chances(self, points: np.ndarray, precisions: np.ndarray) -> np.ndarray:
        """[point, cluster] -> the chance that the point belongs to it."""
        centres = self.centres.T
        log_odds = (precisions * points) @ centres - precisions @ (centres * centres) / 2
        log_odds += np.log(self.shares)
        odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def find_clusters(points: np.ndarray, precisions: np.ndarray, most: int, seed: int) -> Clusters:
    """The best of the mixtures with up to `most` clusters.

    `precisions` is [point, axis] -> 1 over its variance, or 0 where it was not measured.
    """
    count, axes = points.shape
    if not count:
        return Clusters(np.ones(1), np.zeros((1, axes)))

    def merit(clusters: Clusters) -> float:
        # Judged by Student's t, so that a long tail of luck does not earn a cluster of its own.
        squares = precisions[:, None] * (points[:, None] - clusters.centres) ** 2
        misfit = (_FREEDOM + 1) / 2 * np.log1p(squares / _FREEDOM).sum(axis=2)
        penalty = len(clusters.shares) * (axes + 1) * np.log(max(count, 2)) / 2
        return float((np.log(clusters.shares) - misfit).max(axis=1).sum() - penalty)

    random = np.random.default_rng(seed)
    starts = (
        _spread_out(points, precisions, size, random)
        for size in range(1, min(most, count) + 1)
        for _ in range(_STARTS if size > 1 else 1)
    )
    return max((_fitted(start, points, precisions) for start in starts), key=merit)


def _spread_out(
    points: np.ndarray, precisions: np.ndarray, size: int, random: np.random.Generator
) -> Clusters:
    """Clusters centred on points that lie far apart, as in k-means++."""
    centres, gaps = [], np.ones(len(points))
    for number in range(size):
        centres.append(points[random.choice(len(points), p=gaps / gaps.sum())])
        to_last = (precisions * (points - centres[-1]) ** 2).sum(axis=1) + 1e-12
        gaps = np.minimum(gaps, to_last) if number else to_last
    return Clusters(np.full(size, 1 / size), np.array(centres))


def _fitted(clusters: Clusters, points: np.ndarray, precisions: np.ndarray) -> Clusters:
    """Improve a mixture by expectation maximization."""
    for _ in range(_MOST_ROUNDS):
        chances = clusters.chances(points, precisions).T + 1e-12
        centres = chances @ (precisions * points) / (chances @ precisions + 1e-9)
        has_settled = np.abs(centres - clusters.centres).max() < _SETTLED
        clusters = Clusters(chances.mean(axis=1), centres)
        if has_settled:
            break
    return clusters
