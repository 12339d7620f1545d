"""Arithmetic across one layer's units. Floats are added in a fixed order, so every CPU agrees."""

from collections.abc import Iterator

from analyzer.lanes import (
    F32,
    I32,
    I64,
    Buffer,
    Lanes,
    Value,
    lane_bits,
    lane_numbers,
    largest,
    maximum,
    real_of,
    set_bits,
    steps,
    total,
    where,
)
from analyzer.network.shape import BLOCK

_LOG2_E = 1.4426950408889634
# A polynomial for 2**x from -1 to 0, good to 0.00001, with the highest power first.
_POWER_OF_TWO = (0.00685855, 0.0532557, 0.23946116, 0.69306082, 1.0)
_FRACTION_BITS = 24


class Accumulator:
    """A running sum of vectors. It lives on the stack, so that a compiled loop can add to it."""

    def __init__(self, initial: Lanes) -> None:
        self._width, self._room = initial.width, Buffer.scratch(initial.kind, initial.width)
        self._room.put_row(initial)

    def add(self, row: Lanes) -> None:
        self._room.put_row(self.value + row)

    @property
    def value(self) -> Lanes:
        return self._room.row(self._width)


def active_units(layer: Buffer, width: int) -> Iterator[Lanes]:
    """Loop over the indices of a layer's units above 0. The rest add nothing to a sum."""
    for start in steps(I64(width), step=BLOCK):
        for bit in set_bits(lane_bits(layer.after(start).row(BLOCK) > 0)):
            yield start + bit


def has_bit(bits: Value, width: int) -> Lanes:
    """Return a mask of `width` lanes, in which lane n is set if bit n of the scalar `bits` is."""
    return I32(bits) & 1 << lane_numbers(width) != 0


def softmax(logits: Lanes, legal: Lanes) -> Lanes:
    """Return the chance of each index whose bit is set in `legal`, and 0 for the rest."""
    numerators = softmax_numerators(logits, legal)
    return F32(numerators) / F32(total(numerators))


def softmax_numerators(logits: Lanes, legal: Lanes) -> Lanes:
    """Return exp(logit - the largest legal logit) in fixed point, or 0 where it is not `legal`.

    The exponential is a polynomial, so that every CPU gives the same integers.
    """
    allowed = has_bit(legal, logits.width)
    below_best = logits - largest(where(allowed, logits, -1e30))
    power = maximum(where(allowed, below_best, 0.0) * _LOG2_E, -float(_FRACTION_BITS))
    whole = I32(power)
    fraction, result = power - F32(whole), F32(_POWER_OF_TWO[0])
    for coefficient in _POWER_OF_TWO[1:]:
        result = result * fraction + coefficient
    return where(allowed, I32(result * real_of(whole + 127 + _FRACTION_BITS << 23)), 0)
