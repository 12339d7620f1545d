"""Tallies that are not means: histograms and matrices, all of fixed size."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from analyzer.lanes import I32, I64, Lanes, Value, leading_zeros, maximum, minimum
from analyzer.rules.spec import MAX_SEATS

Whole = TypeVar("Whole", int, Lanes)

# Turns below 256 have a bin each. Above, each doubling has 128.
_STEP_BITS = 7
TURN_BINS = 11 << _STEP_BITS
CHIP_BINS = 1024


@dataclass(frozen=True)
class Counts:
    name: str
    shape: tuple[int, ...]
    # Gathered only on request, as it slows the games or the merging.
    detail: bool = False

    @property
    def size(self) -> int:
        return math.prod(self.shape)


FLOWS = Counts("flows", (MAX_SEATS, MAX_SEATS))  # [payer, winner]
PLACES = Counts("places", (MAX_SEATS, MAX_SEATS + 1))  # [player, place or 0 for none]
LENGTHS = Counts("lengths", (TURN_BINS,), detail=True)
FINAL_CHIPS = Counts("final_chips", (MAX_SEATS, CHIP_BINS), detail=True)
PAID_BY_TURN = Counts("paid_by_turn", (MAX_SEATS, TURN_BINS), detail=True)


def turn_bin(turns: Lanes) -> Lanes:
    shift = maximum(0, 31 - _STEP_BITS - leading_zeros(I32(turns)))
    return minimum((shift << _STEP_BITS) + (turns >> shift), TURN_BINS - 1)


def first_turn(bin_number: int) -> int:
    """The fewest turns that fall in a bin."""
    shift = max(0, (bin_number >> _STEP_BITS) - 1)
    return bin_number - (shift << _STEP_BITS) << shift


def chip_bin_width(players: Whole, buy_in: Whole) -> Whole:
    return players * buy_in // CHIP_BINS + 1


def offset(tallies: Sequence[Counts], tally: Counts, index: Sequence[Value]) -> Lanes:
    place = I64(0)
    for length, number in zip(tally.shape, index, strict=True):
        place = place * length + number
    return place + next(start for start, other in _laid_out(tallies) if other == tally)


def room(tallies: Sequence[Counts], detail: bool) -> int:
    return sum(tally.size for tally in tallies if detail or not tally.detail)


def unpack(tallies: Sequence[Counts], flat: np.ndarray) -> dict[str, np.ndarray]:
    return {
        tally.name: flat[start : start + tally.size].reshape(tally.shape).astype(object)
        for start, tally in _laid_out(tallies)
        if start < len(flat)
    }


def _laid_out(tallies: Sequence[Counts]) -> Iterator[tuple[int, Counts]]:
    """Each tally with its offset. Detail comes last, so that it can be left off."""
    start = 0
    for tally in sorted(tallies, key=lambda tally: tally.detail):
        yield start, tally
        start += tally.size
