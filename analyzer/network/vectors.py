"""Arithmetic across one layer's units. Floats are added in a fixed order, so every CPU agrees."""

from collections.abc import Iterator

from analyzer.lanes import (
    F32,
    I32,
    I64,
    Buffer,
    Lanes,
    Value,
    bits_of,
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


def active_units(on: Buffer, blocks: Value) -> Iterator[Lanes]:
    """Loop over a layer's units above 0, whose bits are in `on`. The rest add nothing to a sum."""
    for block in steps(I64(blocks)):
        for bit in set_bits(on[block]):
            yield block * BLOCK + bit


def has_bit(bits: Value, width: int) -> Lanes:
    """Return a mask of `width` lanes, in which lane n is set if bit n of the scalar `bits` is."""
    return I32(bits) & 1 << lane_numbers(width) != 0


def softmax(logits: Lanes, legal: Lanes) -> Lanes:
    """Return the chance of each index whose bit is set in `legal`, and 0 for the rest."""
    numerators = softmax_numerators(logits, legal)
    return F32(numerators) / F32(total(numerators))


def softmax_numerators(logits: Lanes, legal: Lanes) -> Lanes:
    """Return exp(logit - the largest legal logit) in fixed point, or 0 where it is not `legal`."""
    allowed = has_bit(legal, logits.width)
    return fixed_point_exp(logits - largest(where(allowed, logits, -1e30)), allowed)


def fixed_point_exp(exponent: Lanes, allowed: Lanes) -> Lanes:
    """Return the exponential of a real up to 0, in fixed point, or 0 where it is not `allowed`.

    It is a polynomial, so that every CPU gives the same integers.
    """
    power = maximum(where(allowed, exponent, 0.0) * _LOG2_E, -float(_FRACTION_BITS))
    whole = I32(power)
    fraction, result = power - F32(whole), F32(_POWER_OF_TWO[0])
    for coefficient in _POWER_OF_TWO[1:]:
        result = result * fraction + coefficient
    return where(allowed, I32(result * real_of(whole + 127 + _FRACTION_BITS << 23)), 0)


def log_softmax(logits: Lanes, legal: Lanes) -> Lanes:
    """Return the log-chance of each index whose bit is set in `legal`, and 0 for the rest."""
    allowed = has_bit(legal, logits.width)
    below_best = logits - largest(where(allowed, logits, -1e30))
    whole = F32(total(softmax_numerators(logits, legal))) * 2.0**-_FRACTION_BITS
    return where(allowed, below_best - _log(whole), 0.0)


def _log(value: Lanes) -> Lanes:
    """The natural log of a positive real, good to 0.00001, and the same on every CPU."""
    bits = bits_of(value)
    mantissa = real_of(bits & (1 << 23) - 1 | 127 << 23)
    ratio = (mantissa - 1) / (mantissa + 1)
    square = ratio * ratio
    series = 2 * ratio * (1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square / 9))))
    return F32((bits >> 23) - 127) * (1 / _LOG2_E) + series
