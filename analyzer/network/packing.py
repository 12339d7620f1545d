"""Weights laid out as the forward pass reads them."""

from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from analyzer.network.decision import Width
from analyzer.network.shape import HEAD, MOVES, VARIANTS, Shape

T = TypeVar("T")

# The first layer is added up in 16-bit fixed point, with this for 1.
FIRST_SCALE = 1024
_CACHE_LINE = 64
_HEADER_WORDS = 16
_NONE = np.zeros((0, 0), np.int16)


class Header(IntEnum):
    """The first words of a `Packed`. The network's user has those from `OWN` on."""

    WIDTH, OWN = range(2)


class Parts(NamedTuple, Generic[T]):
    """The sections of a `Packed`. A layer has a row for each unit that feeds it, then its bias."""

    header: T
    second: T
    head: T
    variants: T  # a layer for each move
    no_input: T  # a row of zeros, for input -1
    sums: T  # [input] -> its weights, plus those of its feature's lower inputs


def offsets(width: Width) -> Parts[Width]:
    """Where each section starts, in words of 32 bits."""
    start, rows = 0 * width, width + 1
    second = start + _HEADER_WORDS
    head = second + rows * width
    variants = head + rows * HEAD
    no_input = variants + rows * (MOVES * VARIANTS)
    return Parts(start, second, head, variants, no_input, no_input + width // 2)


class Packed:
    """A copy of a network's weights in one aligned block, which kernels find by its `address`."""

    def __init__(
        self,
        shape: Shape,
        weights: np.ndarray,
        own_words: tuple[int, ...],
        combined: np.ndarray = _NONE,
    ) -> None:
        """`own_words` go in the header, for whatever runs the network.

        Each row of `combined` has inputs, or -1s. Their sums are kept after the rows of the inputs.
        """
        self._shape, self._combined, width = shape, combined, shape.width
        words = offsets(width).sums + (sum(shape.tops) + len(combined)) * width // 2
        room = np.zeros(words + _CACHE_LINE, np.int32)
        memory = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][:words]
        header, second, head, variants, no_input, sums = np.split(memory, offsets(width)[1:])
        header[: Header.OWN + len(own_words)] = width, *own_words
        self._parts = Parts[np.ndarray](
            header,
            second.view(np.float32).reshape(-1, width),
            head.view(np.float32).reshape(-1, HEAD),
            variants.view(np.float32).reshape(MOVES, -1, VARIANTS),
            no_input,
            sums.view(np.int16).reshape(-1, width),
        )
        self.address: int = memory.ctypes.data
        self.fill(weights)

    def fill(self, weights: np.ndarray) -> None:
        """Overwrite the weights, at the same address."""
        given, parts = self._shape.layers(weights), self._parts
        parts.second[:-1], parts.second[-1] = given.second, given.second_bias
        parts.head[:-1], parts.head[-1] = given.output[:HEAD].T, given.output_bias[:HEAD]
        by_move = given.output[HEAD:].reshape(MOVES, VARIANTS, -1)
        parts.variants[:, :-1] = by_move.transpose(0, 2, 1)
        parts.variants[:, -1] = given.output_bias[HEAD:].reshape(MOVES, VARIANTS)
        fixed_point = np.rint(given.first * FIRST_SCALE).astype(np.int16)
        sums = fixed_point.cumsum(axis=0, dtype=np.int16)
        of_inputs, combined = np.split(parts.sums, [len(sums)])
        np.subtract(sums, (sums - fixed_point)[self._shape.lowest], out=of_inputs)
        with_none = np.vstack([of_inputs, np.zeros_like(sums[0])])
        with_none.take(self._combined.T, axis=0).sum(axis=0, out=combined)
