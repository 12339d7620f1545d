"""The forward pass for one decision, and the sampling of a move from its logits.

The vectors here run across a layer's units, and not across games. So no work is spent on games in
which it is another's turn, and each game may have its own weights.
"""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.lanes import (
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    lane_bits,
    maximum,
    set_bits,
    steps,
    total,
    unsigned,
    when,
    where,
)
from analyzer.network.decision import INPUTS, Decision
from analyzer.network.packing import FIRST_SCALE, Header, offsets
from analyzer.network.shape import BLOCK, HEAD, USUAL_WIDTH, VARIANTS, WIDTHS
from analyzer.network.vectors import Accumulator, softmax_numerators


class Network:
    """The forward pass over the weights of a `Packed`, whose layers have `width` units."""

    def __init__(self, words: Buffer, width: Lanes, most_blocks: int) -> None:
        self._words, self.width, self._offsets = words, width, offsets(width)
        self._blocks = width // BLOCK
        # For each block of a layer, the units above 0. The rest, over half, add nothing to a sum.
        self._first_on, self._second_on = (Buffer.scratch(I64, most_blocks) for _ in range(2))

    @classmethod
    def at(cls, address: Lanes) -> Iterator[Network]:
        """Run the body of a `for` once in the kernel, with the network at an address.

        The body is traced twice. For the usual width, the loops over blocks then fold away.
        """
        words = Buffer.at(address, F32)
        width = I64(words.as_kind(I32)[Header.WIDTH])
        with when(width == USUAL_WIDTH):
            yield cls(words, I64(USUAL_WIDTH), USUAL_WIDTH // BLOCK)
        with when(width != USUAL_WIDTH, rare=True):
            yield cls(words, width, max(WIDTHS) // BLOCK)

    def move_logits(self, decision: Decision) -> Lanes:
        """Return the moves' logits and the value, and write each layer's activations to `decision`.

        The decision's inputs must be there already.
        """
        width = self.width
        for block in steps(self._blocks):
            sums = self._words.after(self._offsets.sums).as_kind(I16).after(block * BLOCK)
            first = Accumulator(I16(0).spread(BLOCK))
            for place in steps(decision.notes[INPUTS]):
                first.add(sums.after(unsigned(decision.inputs[place]) * width).row(BLOCK))
            units = maximum(first.value, 0)
            decision.first.after(block * BLOCK).put_row(F32(units) * (1 / FIRST_SCALE))
            self._first_on[block] = lane_bits(units > 0)
        for block in steps(self._blocks):
            start = self._offsets.second + block * BLOCK
            second = self._layer(start, BLOCK, width, decision.first, self._first_on)
            decision.second.after(block * BLOCK).put_row(maximum(second, 0.0))
            self._second_on[block] = lane_bits(second > 0)
        head = self._layer(self._offsets.head, HEAD, I64(HEAD), decision.second, self._second_on)
        decision.head.put_row(head)
        return head

    def variant_logits(self, decision: Decision, move: Lanes) -> Lanes:
        """Return the logits of one move's variants. Call `move_logits` first."""
        start = self._offsets.variants + I64(move) * ((self.width + 1) * VARIANTS)
        logits = self._layer(start, VARIANTS, I64(VARIANTS), decision.second, self._second_on)
        decision.variants.put_row(logits)
        return logits

    def _layer(self, start: Lanes, outputs: int, row: Lanes, below: Buffer, on: Buffer) -> Lanes:
        """Work out some `outputs` of a dense layer, from the activations `below` that are `on`.

        Their weights begin at word `start`, and those of each later unit `row` words further on.
        """
        weights = self._words.after(start)
        result = Accumulator(weights.after(self.width * row).row(outputs))
        for block in steps(self._blocks):
            for bit in set_bits(on[block]):
                unit = block * BLOCK + bit
                result.add(below[unit] * weights.after(unit * row).row(outputs))
        return result.value


def sample(logits: Lanes, legal: Lanes, random_bits: Lanes) -> Lanes:
    """Draw an index from the softmax of the logits whose bits are set in `legal`."""
    weights = Buffer.scratch(I32, logits.width)
    weights.put_row(numerators := softmax_numerators(logits, legal))
    ticket = Local(I32, unsigned(random_bits) * unsigned(total(numerators)) >> 32, shared=True)
    chosen = Local(I32, shared=True)
    for place in set_bits(unsigned(legal)):
        chosen.value = where(ticket.value >= 0, place, chosen.value)
        ticket.value -= weights[place]
    return chosen.value
