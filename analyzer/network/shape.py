"""The sizes of a network, and where each of its weights lies in one flat array.

An observation is a *level* for each feature, from 0 to that feature's top. Level n switches on the
feature's first n inputs (a thermometer code), so that neighbouring levels share what they learn.
A choice is a *move*, and then one of that move's *variants*.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import prod, sqrt
from typing import Generic, NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")

# Each of the two hidden layers has `width` units, which are worked out a block at a time.
BLOCK = 64
WIDTHS = (64, 128, 192, 256)
USUAL_WIDTH = 64
MOVES, VARIANTS = 24, 8
# The moves and the value are worked out as one vector, with the value last. It has room for moves
# after the first `MOVES`, but those can have no variants.
HEAD = 32
VALUE = HEAD - 1
OUTPUTS = HEAD + MOVES * VARIANTS
MOST_FEATURES = 128
# Trained weights stay well within this. It keeps the activations finite, whatever a file holds.
LARGEST_WEIGHT = 8.0


class Layers(NamedTuple, Generic[T]):
    """One item for each array of weights, in the order in which they lie in the flat array."""

    second: T  # [from, to]
    second_bias: T
    output: T  # [to, from]
    output_bias: T
    first: T  # [input, to]; it has no bias, as one input is always on


def _layer_shapes(width: int) -> Layers[tuple[int, ...]]:
    return Layers((width, width), (width,), (OUTPUTS, width), (OUTPUTS,), (-1, width))


def layer_starts(width: int) -> Layers[int]:
    """Where each layer begins in the flat array of a network of this width."""
    return Layers(*accumulate(map(prod, _layer_shapes(width)[:-1]), initial=0))


@dataclass(frozen=True)
class Shape:
    """A network's sizes. `tops` has each feature's highest level, and so its number of inputs."""

    tops: tuple[int, ...]
    width: int = USUAL_WIDTH

    @cached_property
    def firsts(self) -> list[int]:
        """Each feature's first input."""
        return list(accumulate(self.tops[:-1], initial=0))

    @cached_property
    def lowest(self) -> np.ndarray:
        """[input] -> the first input of the same feature."""
        return np.repeat(self.firsts, self.tops)

    @cached_property
    def highest(self) -> np.ndarray:
        """[input] -> the last input of the same feature."""
        return np.asarray(self.lowest + np.repeat(self.tops, self.tops) - 1)

    @property
    def size(self) -> int:
        """The number of weights."""
        return layer_starts(self.width).first + sum(self.tops) * self.width

    def layers(self, weights: np.ndarray) -> Layers[np.ndarray]:
        """Split a flat array of weights, or of their gradient, into a view of each layer."""
        starts = layer_starts(self.width)
        parts = zip(starts, (*starts[1:], None), _layer_shapes(self.width), strict=True)
        return Layers(*(weights[start:stop].reshape(shape) for start, stop, shape in parts))

    def initial(self, generator: np.random.Generator) -> np.ndarray:
        """Random weights, with which all legal moves are about equally likely."""
        weights = (2 * generator.random(self.size) - 1).astype(np.float32)
        narrowing = sqrt(USUAL_WIDTH / self.width)
        spreads = Layers(0.2 * narrowing, 0.0, 0.01 * narrowing, 0.0, 0.12 * self._input_scales)
        for part, spread in zip(self.layers(weights), spreads, strict=True):
            part *= spread
        return weights

    def rate_scales(self) -> np.ndarray:
        """[weight] -> its share of the learning rate, which is less where more are added up."""
        scales = np.ones(self.size, np.float32)
        parts = self.layers(scales)
        parts.first[...] = self._input_scales
        parts.second[...] = parts.output[...] = USUAL_WIDTH / self.width
        return scales

    @cached_property
    def _input_scales(self) -> np.ndarray:
        """[input, 1] -> the factor on its initial weights and its learning rate.

        It is smaller for a feature with many levels, which would otherwise drown the rest.
        """
        return np.repeat(1 / np.sqrt(np.array(self.tops, np.float32)), self.tops)[:, None]


def embed(narrow: Layers[np.ndarray], wide: Layers[np.ndarray]) -> None:
    """Make a network work out just what one with the same inputs and no more units does.

    The first units of `wide` become those of `narrow`. The rest keep the weights that lead to them,
    so that they can learn, but have no effect yet.
    """
    width = len(narrow.second)
    wide.second[:, :width], wide.output[...] = 0, 0
    for small, large in zip(narrow, wide, strict=True):
        large[tuple(map(slice, small.shape))] = small
