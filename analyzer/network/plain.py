"""The forward pass for one observation in NumPy, to show what a policy would do."""

import numpy as np

from analyzer.network.shape import HEAD, MOVES, VALUE, VARIANTS, Shape


def logits(shape: Shape, weights: np.ndarray, levels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the logits of the moves, and those of their variants as [move, variant]."""
    net = shape.layers(weights)
    inputs = np.arange(len(shape.lowest)) - shape.lowest < np.repeat(levels, shape.tops)
    first = np.maximum(inputs @ net.first, 0)
    outputs = net.output @ np.maximum(first @ net.second + net.second_bias, 0) + net.output_bias
    return outputs[:VALUE], outputs[HEAD:].reshape(MOVES, VARIANTS)


def softmax(values: np.ndarray) -> np.ndarray:
    odds = np.exp(values - values.max())
    return np.asarray(odds / odds.sum())
