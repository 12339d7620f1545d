"""The Adam optimizer (Kingma and Ba, 2015), as gradient ascent.

Weight decay is apart from the gradient, as in AdamW (Loshchilov and Hutter, 2019).

Each operation is correctly rounded, so every CPU agrees. Unlike in the paper, only the second
moment is corrected for its bias.
"""

from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from analyzer.lanes import F32, I64, Buffer, clip, sqrt, steps, where
from analyzer.network.gradient import SCALE
from analyzer.network.shape import HEAD, LARGEST_WEIGHT

T = TypeVar("T")

# The share that each new gradient has in the first moment, and in the second.
ONE_MINUS_BETA1, ONE_MINUS_BETA2 = 0.2, 0.01
# Keeps a weight that is seldom used from taking whole steps on next to no evidence.
EPSILON = 1e-3
# Keeps idle weights' moments from fading into subnormals, which are slow.
_TINY = 1e-20
# The size of every layer is a multiple of this.
_ROW = HEAD


class StepArrays(NamedTuple, Generic[T]):
    """The arguments of `adam_step`."""

    size: T
    settings: T  # the learning rate, the weight decay, and `Adam.bias_correction`
    gradient: T
    rate_scales: T  # [weight] -> its share of the learning rate
    weights: T
    first_moment: T
    second_moment: T


DTYPES = StepArrays(*map(np.dtype, ["i8", "f4", "i8", "f4", "f4", "f4", "f4"]))


@dataclass
class Adam:
    """A network's weights, with the running means of their gradients and squared gradients."""

    weights: np.ndarray
    first_moment: np.ndarray
    second_moment: np.ndarray
    # 1 - beta2**steps: the share of `second_moment` that comes from gradients, and not from zeros.
    bias_correction: float = 0.0

    @classmethod
    def starting(cls, weights: np.ndarray) -> Self:
        return cls(weights.copy(), np.zeros_like(weights), np.zeros_like(weights))

    def next_step(
        self, gradient: np.ndarray, learning_rate: float, decay: float, rate_scales: np.ndarray
    ) -> StepArrays[np.ndarray]:
        """Count a step, and return the arguments for the one call of `adam_step` that takes it."""
        self.bias_correction += ONE_MINUS_BETA2 * (1 - self.bias_correction)
        size = np.array([self.weights.size], DTYPES.size)
        settings = np.array([learning_rate, decay, self.bias_correction], DTYPES.settings)
        state = self.weights, self.first_moment, self.second_moment
        return StepArrays(size, settings, gradient, rate_scales, *state)


def adam_step(buffers: list[Buffer]) -> None:
    """The kernel that takes one step, clips the weights and clears the gradient.

    All other threads wait while it runs.
    """
    arrays = StepArrays(*buffers)
    learning_rate, decay, bias_correction = (arrays.settings[n] for n in range(3))
    for start in steps(arrays.size[0], step=_ROW):
        here = StepArrays(*(buffer.after(start) for buffer in arrays))
        gradient = F32(here.gradient.row(_ROW)) * (1 / SCALE)
        first_moment, second_moment = here.first_moment.row(_ROW), here.second_moment.row(_ROW)
        first_moment += ONE_MINUS_BETA1 * (gradient + _TINY - first_moment)
        second_moment += ONE_MINUS_BETA2 * (gradient * gradient + _TINY - second_moment)
        rates, weights = learning_rate * here.rate_scales.row(_ROW), here.weights.row(_ROW)
        step = rates * first_moment / (sqrt(second_moment / bias_correction) + EPSILON)
        # An idle weight stops short of the subnormals too.
        weights += step - where(weights * weights > _TINY, decay * rates * weights, 0.0)
        here.weights.put_row(clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT))
        here.first_moment.put_row(first_moment)
        here.second_moment.put_row(second_moment)
        here.gradient.put_row(I64(0).spread(_ROW))
