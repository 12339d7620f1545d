"""Takes gradient steps on a network, and keeps the copies of its weights that kernels read."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.engine.play import aligned
from analyzer.learning.soap import Soap
from analyzer.network import adam
from analyzer.network.adam import Adam
from analyzer.network.gradient import (
    BACKWARD_DTYPES,
    SCALE,
    BackwardArrays,
    GradientSum,
    fill_lower_inputs,
)
from analyzer.network.packing import Packed
from analyzer.network.shape import Shape

Method = Literal["adam", "soap"]


class Optimizer:
    """One network in training. Threads share it, and each has a `new_sum` of its own."""

    def __init__(
        self,
        shape: Shape,
        state: Adam,
        packed: Packed,
        rate_scales: np.ndarray,
        method: Method = "adam",
    ) -> None:
        """It changes `state` and `packed`. `rate_scales` has each weight's share of a step."""
        self._soap = Soap(shape, rate_scales) if method == "soap" else None
        self.shape, self.state, self.packed, self._rate_scales = shape, state, packed, rate_scales
        self._second_transposed = aligned(shape.width**2, BACKWARD_DTYPES.second_transposed)
        self._publish()

    def new_sum(self) -> GradientSum:
        return GradientSum(aligned(self.shape.size, BACKWARD_DTYPES.recent))

    def arrays_for(self, total: GradientSum) -> BackwardArrays[np.ndarray]:
        """The last arguments of a kernel that adds to a sum."""
        sums = total.counts, total.recent, total.earlier
        return BackwardArrays(self.state.weights, self._second_transposed, *sums)

    def step(
        self, gradients: Sequence[GradientSum], learning_rate: float, decay: float = 0
    ) -> None:
        """Take a step on the total of some sums, and reset those to 0."""
        whole, *others = (gradient.settled() for gradient in gradients)
        for other in others:
            whole += other
            other.fill(0)
        fill_lower_inputs(self.shape, whole)
        if self._soap:
            gradient = whole.astype(np.float32) / SCALE
            self._soap.step(self.state.weights, gradient, learning_rate, decay)
            whole.fill(0)
        else:
            arrays = self.state.next_step(whole, learning_rate, decay, self._rate_scales)
            network_kernel(adam.adam_step, adam.DTYPES)(tuple(arrays))
        self._publish()

    def _publish(self) -> None:
        """Copy the weights into the layouts that the forward and backward passes read."""
        self.packed.fill(self.state.weights)
        second = self.shape.layers(self.state.weights).second
        self._second_transposed.reshape(second.shape)[...] = second.T
