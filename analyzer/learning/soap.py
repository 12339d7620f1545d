"""The SOAP optimizer (Vyas et al., 2024): Adam, in the principal axes of each layer's gradient.

A policy's inputs are strongly correlated, so Adam's steps mostly follow what common positions have
in common. Along the principal axes, what sets a rare position apart gets a step of its own.
"""

from math import fsum

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.network import matrices
from analyzer.network.adam import EPSILON, ONE_MINUS_BETA1, ONE_MINUS_BETA2
from analyzer.network.shape import BLOCK, LARGEST_WEIGHT, Shape

# The axes are improved after 2, 4, 8 and so on steps, and then once in so many.
_STEPS_BETWEEN_AXES = 64
_COVARIANCE_DECAY = 0.995
# This share of the total variance is added to each, so that float32 can tell the axes apart.
_RIDGE = 1e-4
# The first layer adds up many inputs, so it has only this share of the learning rate.
_FIRST_LAYER_RATE = 0.5


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return `left @ right`, for sizes that are multiples of `BLOCK`."""
    found = np.empty((len(left), right.shape[1]), np.float32)
    sizes = np.array([*left.shape, right.shape[1]], np.int64)
    kernel = network_kernel(matrices.multiply, matrices.PRODUCT_DTYPES)
    kernel((sizes, left.ravel(), right.ravel(), found.ravel()))
    return found


class Axes:
    """Estimates the principal axes of some matrices' columns, as the rows of `basis`."""

    def __init__(self, size: int) -> None:
        self._covariance = np.zeros((size, size), np.float32)
        self.basis = self.inverse = np.eye(size, dtype=np.float32)

    def see(self, matrix: np.ndarray) -> None:
        self._covariance *= _COVARIANCE_DECAY
        self._covariance += product(matrix, matrix.T)

    def improve(self) -> np.ndarray:
        """Take a step of orthogonal iteration. Returns the turn from the old axes to the new."""
        size, old = len(self.basis), self.inverse
        scaled = self._covariance / max(fsum(self._covariance.diagonal()), EPSILON)
        stretched = product(scaled, old) + _RIDGE * old
        # With the longest first, the iteration has less far to go.
        order = np.argsort(-np.abs(stretched).max(axis=0), kind="stable")
        self.basis = np.empty((size, size), np.float32)
        kernel = network_kernel(matrices.orthonormalize, matrices.BASIS_DTYPES)
        kernel((np.array([size], np.int64), stretched[:, order].ravel(), self.basis.ravel()))
        self.inverse = self.basis.T.copy()
        return product(self.basis, old)


class _Layer:
    """The state for one matrix of weights. Adam's two moments are kept along the axes."""

    def __init__(self, rows: int, columns: int) -> None:
        self._padding = (0, -rows % BLOCK), (0, -columns % BLOCK)
        self._first_moment = np.pad(np.zeros((rows, columns), np.float32), self._padding)
        self._second_moment = self._first_moment.copy()
        self._left, self._right = map(Axes, self._first_moment.shape)
        self._steps, self._bias_correction = 0, 0.0

    def direction(self, gradient: np.ndarray) -> np.ndarray:
        """Take in a gradient, and return the step for a learning rate of 1."""
        padded, left, right = np.pad(gradient, self._padding), self._left, self._right
        turned = product(product(left.basis, padded), right.inverse)
        self._first_moment += ONE_MINUS_BETA1 * (turned - self._first_moment)
        self._second_moment += ONE_MINUS_BETA2 * (turned * turned - self._second_moment)
        self._bias_correction += ONE_MINUS_BETA2 * (1 - self._bias_correction)
        spread = np.sqrt(self._second_moment / self._bias_correction) + EPSILON
        step = product(left.inverse, product(self._first_moment / spread, right.basis))

        left.see(padded)
        right.see(padded.T)
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_AXES == 0 or self._steps in (2, 4, 8, 16, 32):
            self._turn(left.improve(), right.improve().T)
        return step[: gradient.shape[0], : gradient.shape[1]]

    def _turn(self, left: np.ndarray, right: np.ndarray) -> None:
        self._first_moment = product(product(left, self._first_moment), right)
        self._second_moment = product(product(left * left, self._second_moment), right * right)


class Soap:
    """Takes steps on one network. Its state is too large to save, so each stage starts anew."""

    def __init__(self, shape: Shape, rate_scales: np.ndarray) -> None:
        """`rate_scales` has each weight's share of a step, which is 0 for one that must stay."""
        self._shape, self._decay_scales = shape, rate_scales
        self._rates = rate_scales.copy()
        first = shape.layers(self._rates).first
        first[first > 0] = _FIRST_LAYER_RATE
        self._layers = [_Layer(*matrix.shape) for matrix in self._matrices(rate_scales)]

    def step(
        self, weights: np.ndarray, gradient: np.ndarray, learning_rate: float, decay: float
    ) -> None:
        """Move the flat array of `weights` up a `gradient`."""
        pairs = zip(self._layers, self._matrices(gradient * (self._rates > 0)), strict=True)
        first, second, output = (layer.direction(matrix) for layer, matrix in pairs)
        parts = second[:-1], second[-1], output[:-1].T, output[-1], first
        step = self._rates * np.concatenate([part.ravel() for part in parts])
        weights += learning_rate * (step - decay * self._decay_scales * weights)
        np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)

    def _matrices(self, flat: np.ndarray) -> list[np.ndarray]:
        """Return each layer as [from, to], with any bias for its last row."""
        layers = self._shape.layers(flat)
        second = np.vstack([layers.second, layers.second_bias])
        return [layers.first, second, np.vstack([layers.output.T, layers.output_bias])]
