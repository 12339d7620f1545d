"""Chooses among values that a hand holds equally many of."""

from dataclasses import dataclass
from enum import IntEnum

from analyzer.engine.hands import Hand, lowest
from analyzer.engine.view import View
from analyzer.lanes import I16, Lanes, Local, Value, any_lane, bit_count, only, repeat, when, where


class Tie(IntEnum):
    """The purposes of the draws, after the policy's own. Each further false value has the next."""

    VALUE, RAREST, SECOND, ABSENT, SEEN, FRESH, CLAIMED, JUNK = range(8, 16)


@dataclass(frozen=True, eq=False)
class RandomTies:
    """The `lanes` in which ties are broken at random, so that the choice tells nothing.

    `anywhere` is a scalar that is false if no policy at the table does so.
    """

    anywhere: Lanes
    lanes: Lanes


def untied(view: View, ties: RandomTies | None, hand: Hand, value: Lanes, tie: Value) -> Lanes:
    """`value`, or where `ties` are random, any value that `hand` holds just as many of."""
    if ties is None:
        return value
    found = Local(I16, value)
    with when(ties.anywhere, rare=True):
        tied = tied_with(hand, value)
        with only(ties.lanes & (tied != lowest(tied)), skip=True):
            found.value = _nth(tied, view.draw(tie).below(bit_count(tied)))
    return found.value


def tied_with(hand: Hand, value: Lanes) -> Lanes:
    """The values that a hand holds as many of as of `value`, or none if it lacks that one."""
    tied = hand.held
    for plane in hand.planes:
        tied &= where(plane & value != 0, plane, ~plane)
    return tied


def _nth(values: Lanes, place: Lanes) -> Lanes:
    """The member of a set of values at `place`, counting from 0 at the lowest."""
    rest, ahead = Local(I16, values), Local(I16, place)
    with repeat() as leave_if:
        leave_if(~any_lane(ahead.value > 0))
        rest.value = where(ahead.value > 0, rest.value & rest.value - 1, rest.value)
        ahead.value -= 1
    return lowest(rest.value)
