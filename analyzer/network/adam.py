"""Kingma and Ba's optimizer. Each operation is correctly rounded, so every CPU agrees."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from analyzer.network.shape import LARGEST_WEIGHT

# The share that each gradient has in the running mean, and in the running mean square.
_NEW_IN_MEAN, _NEW_IN_SQUARE = 0.2, 0.01
# Keeps a weight that is seldom used from taking whole steps on next to no evidence.
_DAMPING = 1e-3


@dataclass
class Adam:
    weights: np.ndarray
    mean: np.ndarray
    square: np.ndarray
    # How much of `square` comes from gradients, and not from the zeros that it began as.
    filled: float = 0.0

    @classmethod
    def starting(cls, weights: np.ndarray) -> Self:
        return cls(weights.copy(), np.zeros_like(weights), np.zeros_like(weights))

    def climb(self, gradient: np.ndarray, rates: np.ndarray) -> None:
        self.filled += _NEW_IN_SQUARE * (1 - self.filled)
        # The small constants keep idle weights' means from fading into subnormals, which are slow.
        self.mean += _NEW_IN_MEAN * (gradient + 1e-20 - self.mean)
        self.square += _NEW_IN_SQUARE * (gradient * gradient + 1e-20 - self.square)
        self.weights += rates * self.mean / (np.sqrt(self.square / self.filled) + _DAMPING)
        np.clip(self.weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=self.weights)
