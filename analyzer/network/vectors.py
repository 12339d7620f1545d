"""Arithmetic on one layer's units. Reals are added in a fixed order, so every CPU agrees."""

from collections.abc import Iterator

from analyzer.lanes import (
    F32,
    I32,
    Buffer,
    Lanes,
    lane_bits,
    lane_numbers,
    largest,
    maximum,
    real_of,
    set_bits,
    where,
)

_LOG2_E = 1.4426950408889634
# 2**x for x from -1 to 0, to within 0.00001, with the highest power first.
_POWER_OF_TWO = (0.00685855, 0.0532557, 0.23946116, 0.69306082, 1.0)
_ODDS_BITS = 24


class Sum:
    """A vector that is added to in a loop."""

    def __init__(self, initial: Lanes) -> None:
        self._width, self._room = initial.width, Buffer.scratch(initial.kind, initial.width)
        self._room.put_row(initial)

    def add(self, row: Lanes) -> None:
        self._room.put_row(self.value + row)

    @property
    def value(self) -> Lanes:
        return self._room.row(self._width)


def firing(units: Lanes) -> Iterator[Lanes]:
    """The places of the units that are above 0. The rest, over half, add nothing to a sum."""
    return set_bits(lane_bits(units > 0))


def has_bit(bits: Lanes, width: int) -> Lanes:
    """A scalar's bits as a mask."""
    return I32(bits) & 1 << lane_numbers(width) != 0


def odds(logits: Lanes, legal: Lanes) -> Lanes:
    """The numerators of a softmax, as integers. Those that are not `legal` have 0."""
    allowed = has_bit(legal, logits.width)
    below_best = logits - largest(where(allowed, logits, -1e30))
    power = maximum(where(allowed, below_best, 0.0) * _LOG2_E, -float(_ODDS_BITS))
    whole = I32(power)
    fraction, result = power - F32(whole), F32(_POWER_OF_TWO[0])
    for coefficient in _POWER_OF_TWO[1:]:
        result = result * fraction + coefficient
    return where(allowed, I32(result * real_of(whole + 127 + _ODDS_BITS << 23)), 0)
