"""Hands, plays and piles: how many items there are of each value.

A *value* (a rank or a face) is one bit of a 16-bit lane, the lowest value in bit 0. A hand is a few
*planes*: plane k holds bit k of every value's count. One instruction thus looks at all the values
of a hand, in a whole vector of games.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from operator import add, or_
from typing import Any, TypeVar, cast

from analyzer.lanes import I16, Kind, Lanes, Local, Value, bit_count, minimum, steps, where

T = TypeVar("T")


@dataclass(frozen=True)
class Pack:
    """The items of one game: `values` different ones, each held fewer than 2**`planes` times."""

    values: int
    planes: int

    @property
    def most(self) -> int:
        """The most items of one value that a hand has room for."""
        return (1 << self.planes) - 1

    @property
    def kinds(self) -> Sequence[Kind]:
        return [I16] * self.planes

    def join(self, parts: Sequence[Lanes]) -> Hand:
        return Hand(self, tuple(parts))

    def split(self, hand: Hand | int) -> Sequence[Value]:
        """The planes of a hand. A plain 0 is the empty hand."""
        return hand.planes if isinstance(hand, Hand) else [hand] * self.planes

    def of(self, value: Value, count: Value) -> Hand:
        """`count` items of one value."""
        bits = I16(count)
        return self.join([where(bits & 1 << k != 0, value, 0) for k in range(self.planes)])

    def one(self, value: Value) -> Hand:
        """One item of a value, or none where the value is 0."""
        return self.join([I16(value)] + [I16(0)] * (self.planes - 1))

    def planes_of(self, counts: Sequence[int]) -> list[int]:
        """The planes of a hand that has these counts of each value."""
        return [
            sum((count >> k & 1) << value for value, count in enumerate(counts))
            for k in range(self.planes)
        ]

    def counts(self, planes: Sequence[int]) -> list[int]:
        """A hand that the engine wrote out, as a count for each value."""
        return [
            sum((plane >> value & 1) << k for k, plane in enumerate(planes))
            for value in range(self.values)
        ]


@dataclass(frozen=True)
class PairedPlanes:
    """A way to store a hand of at most 8 values, with two planes in each lane."""

    pack: Pack

    @property
    def kinds(self) -> Sequence[Kind]:
        return self.pack.kinds[::2]

    def join(self, parts: Sequence[Lanes]) -> Hand:
        planes = [plane for part in parts for plane in (part & 0xFF, part >> 8)]
        last = parts[-1] if self.pack.planes % 2 else planes[-1]
        return self.pack.join([*planes[: self.pack.planes - 1], last])

    def split(self, hand: Hand | int) -> Sequence[Value]:
        planes = [I16(plane) for plane in self.pack.split(hand)]
        return [
            low | high << 8 for low, high in zip_longest(planes[::2], planes[1::2], fillvalue=0)
        ]


@dataclass(frozen=True, eq=False)
class Hand:
    """A multiset of items in each lane, as bit planes."""

    pack: Pack
    planes: tuple[Lanes, ...]

    @property
    def held(self) -> Lanes:
        """The values of which there is at least one."""
        return reduce(or_, self.planes)

    def size(self) -> Lanes:
        return reduce(add, (bit_count(plane) << k for k, plane in enumerate(self.planes)))

    def count(self, value: Value) -> Lanes:
        # From the top plane down: doubling and adding a mask are one instruction each.
        count = I16(0)
        for plane in reversed(self.planes):
            count = count + count + (plane & value == 0)
        return self.pack.most - count

    def most_held(self) -> Lanes:
        """The value with the most items; of equals, the lowest."""
        best = self.held
        for plane in reversed(self.planes):
            best = where(best & plane != 0, best & plane, best)
        return lowest(best)

    def fewest_held(self) -> Lanes:
        """The value with the fewest items, but some; of equals, the highest."""
        best = self.held
        for plane in reversed(self.planes):
            best = where(best & ~plane != 0, best & ~plane, best)
        return highest(best)

    def nth(self, place: Lanes) -> Lanes:
        """The value of the item at `place`, counting from 0 at the lowest."""
        found, ahead = Local(I16), Local(I16, place)
        for number in steps(self.pack.values):
            found.value = where(ahead.value >= 0, 1 << number, found.value)
            ahead.value -= self.count(1 << number)
        return found.value

    def keeping(self, values: Value) -> Hand:
        """The items whose values are in a set."""
        return self.pack.join([plane & values for plane in self.planes])

    def without(self, values: Lanes) -> Hand:
        """The items whose values are not in a set."""
        return self.keeping(~values)

    def where(self, condition: Lanes) -> Hand:
        """This hand where the condition holds, and an empty one elsewhere."""
        return self.pack.join([where(condition, plane, 0) for plane in self.planes])

    def __or__(self, other: Hand) -> Hand:
        """The sum of two hands that have no value in common."""
        return self.pack.join([a | b for a, b in zip(self.planes, other.planes, strict=True)])

    def __add__(self, other: Hand) -> Hand:
        planes, carry = [], I16(0)
        for a, b in zip(self.planes, other.planes, strict=True):
            planes.append(a ^ b ^ carry)
            carry = a & b | carry & (a | b)
        return self.pack.join(planes)

    def __sub__(self, other: Hand) -> Hand:
        planes, borrow = [], I16(0)
        for a, b in zip(self.planes, other.planes, strict=True):
            planes.append(a ^ b ^ borrow)
            borrow = ~a & b | borrow & (~a | b)
        return self.pack.join(planes)


def excess(hand: Hand, other: Hand) -> Hand:
    """What a hand has more of than another: a difference that stops at 0 for each value."""
    short = I16(0)
    for mine, theirs in zip(hand.planes, other.planes, strict=True):
        short = ~mine & theirs | short & (~mine | theirs)
    return (hand - other).without(short)


def after_unseen(hand: Hand, count: Lanes) -> Hand:
    """What is sure to be left once `count` items are laid, which may have been any of them."""
    return excess(hand, hand.pack.of(hand.held, minimum(count, hand.pack.most)))


def rotated(values: T, places: Value, ring: int) -> T:
    """A set of values moved up some places, in a `ring` of so many whose top meets its bottom."""
    bits: Any = values
    return cast(T, (bits << places | bits >> ring - places) & (1 << ring) - 1)


def lowest(values: Lanes) -> Lanes:
    """The lowest of a set of values, or 0 if it is empty."""
    return values & -values


def highest(values: Lanes) -> Lanes:
    """The highest of a set of values, or 0 if it is empty."""
    # The shifts of each round run side by side, which is sooner done than doubling them in turn.
    below = values >> 1 | values >> 2 | (values >> 3 | values >> 4)
    return values & ~(below | below >> 4 | (below >> 8 | below >> 12))
