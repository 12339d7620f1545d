"""The forward pass for one decision, and the sampling of a move from its logits.

The vectors here run across a layer's units, and not across games. So no work is spent on games in
which it is another's turn, and each game may have its own weights.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from analyzer.lanes import (
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    bit_count,
    element,
    lane_bits,
    maximum,
    running_total,
    steps,
    unsigned,
    when,
)
from analyzer.network.decision import Decision
from analyzer.network.packing import FIRST_SCALE, Header, offsets
from analyzer.network.shape import BLOCK, HEAD, USUAL_WIDTH, VARIANTS
from analyzer.network.vectors import Accumulator, active_units, softmax_numerators


class Network:
    """The forward pass over the weights of a `Packed`, whose layers have `width` units."""

    def __init__(self, words: Buffer, width: Lanes) -> None:
        self._words, self.width, self._offsets = words, width, offsets(width)
        self._blocks = width // BLOCK

    @classmethod
    def at(cls, address: Lanes) -> Iterator[Network]:
        """Run the body of a `for` once in the kernel, with the network at an address.

        The body is traced twice. For the usual width, the loops over blocks then fold away.
        """
        words = Buffer.at(address, F32)
        width = I64(words.as_kind(I32)[Header.WIDTH])
        with when(width == USUAL_WIDTH):
            yield cls(words, I64(USUAL_WIDTH))
        with when(width != USUAL_WIDTH, rare=True):
            yield cls(words, width)

    def move_logits(self, decision: Decision) -> Lanes:
        """Return the moves' logits and the value. Each layer's activations go to `decision`."""
        self.first_layer(decision, decision.each_input)
        self.second_layer(decision)
        return self.head(decision)

    def first_layer(self, decision: Decision, inputs: Callable[[], Iterator[Lanes]]) -> None:
        """`inputs` loops over the inputs that are on, where -1 is none."""
        for block in steps(self._blocks):
            sums = self._words.after(self._offsets.sums).as_kind(I16).after(block * BLOCK)
            first = Accumulator(I16(0).spread(BLOCK))
            for highest in inputs():
                first.add(sums.after(I64(highest) * self.width).row(BLOCK))
            units = maximum(first.value, 0)
            decision.first.after(block * BLOCK).put_row(F32(units) * (1 / FIRST_SCALE))
            decision.first_on[block] = lane_bits(units > 0)

    def second_layer(self, decision: Decision) -> None:
        for block in steps(self._blocks):
            start = self._offsets.second + block * BLOCK
            second = self._layer(start, BLOCK, self.width, decision.first, decision.first_on)
            decision.second.after(block * BLOCK).put_row(maximum(second, 0.0))
            decision.second_on[block] = lane_bits(second > 0)

    def head(self, decision: Decision, outputs: int = HEAD) -> Lanes:
        """The last step of `move_logits`, for just the first so many `outputs`."""
        start = self._offsets.head
        head = self._layer(start, outputs, I64(HEAD), decision.second, decision.second_on)
        decision.head.put_row(head)
        return head

    def variant_logits(self, decision: Decision, move: Lanes) -> Lanes:
        """Return the logits of one move's variants. Call `move_logits` first."""
        start = self._offsets.variants + I64(move) * ((self.width + 1) * VARIANTS)
        logits = self._layer(start, VARIANTS, I64(VARIANTS), decision.second, decision.second_on)
        decision.variants.put_row(logits)
        return logits

    def _layer(self, start: Lanes, outputs: int, row: Lanes, below: Buffer, on: Buffer) -> Lanes:
        """Work out some `outputs` of a dense layer, from the activations `below` that are `on`.

        Their weights begin at word `start`, and those of each later unit `row` words further on.
        """
        weights = self._words.after(start)
        result = Accumulator(weights.after(self.width * row).row(outputs))
        for unit in active_units(on, self._blocks):
            result.add(below[unit] * weights.after(unit * row).row(outputs))
        return result.value


def sample(logits: Lanes, legal: Lanes, random_bits: Lanes) -> Lanes:
    """Draw an index from the softmax of the logits whose bits are set in `legal`."""
    ends = running_total(softmax_numerators(logits, legal))
    ticket = unsigned(random_bits) * unsigned(I32(element(ends, I32(logits.width - 1)))) >> 32
    return I32(bit_count(lane_bits(ends <= I32(ticket))))
