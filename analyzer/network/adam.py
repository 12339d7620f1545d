"""Kingma and Ba's optimizer. Each operation is correctly rounded, so every CPU agrees."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from analyzer.lanes import F32, I32, Buffer, clip, sqrt, steps
from analyzer.network.gradient import SCALE
from analyzer.network.shape import HEAD, LARGEST_WEIGHT

T = TypeVar("T")

# The share that each gradient has in the running mean, and in the running mean square.
_NEW_IN_MEAN, _NEW_IN_SQUARE = 0.2, 0.01
# Keeps a weight that is seldom used from taking whole steps on next to no evidence.
_DAMPING = 1e-3
# Keeps idle weights' means from fading into subnormals, which are slow.
_TINY = 1e-20
# The size of every layer is a multiple of this.
_ROW = HEAD


class StepArrays(NamedTuple, Generic[T]):
    size: T
    settings: T  # the rate, and `Adam.filled`
    gradient: T
    scales: T  # [weight] -> its share of the rate
    weights: T
    mean: T
    square: T


DTYPES = StepArrays(*map(np.dtype, ["i8", "f4", "i4", "f4", "f4", "f4", "f4"]))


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

    def next_step(
        self, gradient: np.ndarray, rate: float, scales: np.ndarray
    ) -> StepArrays[np.ndarray]:
        """What `climb` needs, which must then be called once."""
        self.filled += _NEW_IN_SQUARE * (1 - self.filled)
        size = np.array([self.weights.size], DTYPES.size)
        settings = np.array([rate, self.filled], DTYPES.settings)
        return StepArrays(size, settings, gradient, scales, self.weights, self.mean, self.square)


def climb(buffers: list[Buffer]) -> None:
    """The whole kernel of a step, during which all other threads wait. It clears the gradient."""
    arrays = StepArrays(*buffers)
    rate, filled = arrays.settings[0], arrays.settings[1]
    for start in steps(arrays.size[0], step=_ROW):
        here = StepArrays(*(buffer.after(start) for buffer in arrays))
        gradient = F32(here.gradient.row(_ROW)) * (1 / SCALE)
        mean, square = here.mean.row(_ROW), here.square.row(_ROW)
        mean += _NEW_IN_MEAN * (gradient + _TINY - mean)
        square += _NEW_IN_SQUARE * (gradient * gradient + _TINY - square)
        step = rate * here.scales.row(_ROW) * mean / (sqrt(square / filled) + _DAMPING)
        here.weights.put_row(clip(here.weights.row(_ROW) + step, -LARGEST_WEIGHT, LARGEST_WEIGHT))
        here.mean.put_row(mean)
        here.square.put_row(square)
        here.gradient.put_row(I32(0).spread(_ROW))
