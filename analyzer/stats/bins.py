"""Histograms of whole numbers, whose bins widen with the distance from the values that matter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Bins:
    """Bin `n` holds the numbers from `edges[n]` up to but not including `edges[n + 1]`."""

    edges: np.ndarray

    @classmethod
    def about(cls, centre: int, least: int, most: int, fineness: int) -> "Bins":
        """From `least` to `most`, neither negative.

        A bin holds one number, or is at most 1 / `fineness` as wide as its distance from 0 or from
        `centre`, whichever is nearer.
        """
        below = _rungs((centre + 1) // 2, fineness)
        above = centre + _rungs(most - centre, fineness)
        edges = np.concatenate([below, centre + 1 - below, above, [least, most + 1]])
        return cls(np.unique(edges[(least <= edges) & (edges <= most + 1)]))

    def count(self, values: np.ndarray) -> np.ndarray:
        """A histogram of each row of `values`, or of all of them if they are one row."""
        size, rows = len(self.edges) - 1, np.atleast_2d(values)
        if rows.min() < self.edges[0] or rows.max() >= self.edges[-1]:
            raise ValueError("a value lies outside the bins")
        places = np.searchsorted(self.edges, rows, "right") - 1
        places += size * np.arange(len(rows))[:, None]
        counts = np.bincount(places.ravel(), minlength=size * len(rows))
        return counts.reshape(*values.shape[:-1], size)

    def percentiles(self, counts: np.ndarray, levels: Sequence[int]) -> list[int]:
        """For each level, the middle of the first bin by which that percentage is reached."""
        reached = counts.astype(np.int64).cumsum()
        places = np.searchsorted(100 * reached, np.multiply(levels, reached[-1]))
        return [int(self.edges[place] + self.edges[place + 1] - 1) // 2 for place in places]


def _rungs(reach: int, fineness: int) -> np.ndarray:
    """0, 1, 2, ... and from 2 * `fineness` on, that many even steps in each doubling."""
    doublings = range((max(reach, 1) // fineness).bit_length())
    steps = [np.arange(fineness, 2 * fineness, dtype=np.int64) << shift for shift in doublings]
    rungs = np.concatenate([np.arange(fineness, dtype=np.int64), *steps])
    return np.append(rungs[rungs < reach], reach)
