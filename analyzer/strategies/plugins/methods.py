"""The methods of a plugin's view, move and event. They run both compiled and as plain Python."""

from typing import Any

import numpy as np

_NOT_A_CHANCE = (
    "move.challenge and move.force take True or False, and not a chance. "
    "To do it three times in ten, set it to view.random() < 0.3"
)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


# The records have room for the largest game and table, and these cut that to the one at hand.
# A length that cannot be negative makes a cheaper slice.
def hand(self: Any) -> Any:
    return self._all_hand[: np.uint8(self.values)]


def sizes(self: Any) -> Any:
    return self._all_sizes[: np.uint8(self.players)]


def stacks(self: Any) -> Any:
    return self._all_stacks[: np.uint8(self.players)]


def items(self: Any) -> Any:
    return self._all_items[: np.uint8(self._values)]


def shown(self: Any) -> Any:
    return self._all_shown[: np.uint8(self._values)]


def as_flag(value: Any) -> Any:
    """Read a number as true or false. A fraction is refused, as it was surely meant as a chance."""
    if value != np.floor(value):
        raise ValueError(_NOT_A_CHANCE)
    return value != 0


def set_items(move: Any, value: Any) -> None:
    if len(value) != move._values:
        raise ValueError("move.items needs a count for each of the view.values values")
    move._all_items[: len(value)] = value


def random(self: Any) -> float:
    """The next number from 0 up to 1 in this decision's own stream (SplitMix64)."""
    self._stream += _GOLDEN
    z = self._stream
    z = (z ^ z >> np.uint64(30)) * _FIRST
    z = (z ^ z >> np.uint64(27)) * _SECOND
    return float((z ^ z >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53


def is_partner(self: Any, seat: int) -> Any:
    """Whether another seat is in this one's team."""
    return 0 <= seat < self.players and self._partners >> seat & 1 == 1


def may_claim(self: Any, value: int) -> Any:
    """Whether the play that is asked for may claim a value."""
    return 0 <= value < self.values and self._claimable >> value & 1 == 1


def turns_until(self: Any, value: int) -> Any:
    """How many of this seat's turns after this one a value is due, or 0 if values have no order."""
    if not 0 <= value < self.values:
        raise IndexError("view.turns_until takes a value below view.values")
    bits = self._waits >> value
    return bits & 1 | bits >> 15 & 2 | bits >> 30 & 4 | bits >> 45 & 8


def lay(self: Any, move: Any, true: int, false: int) -> None:
    """Fill `move` with `true` items of its value, and the `false` ones that it can best spare."""
    move._all_items[:] = 0
    move.items[move.value] = true
    if false < 0:
        raise ValueError("view.lay was asked for a negative number of false items")
    for _ in range(false):
        spare, least = -1, 0
        for value in range(self.values):
            left = self.hand[value] - move.items[value]
            need = -self.turns_until(value) if self._waits else left
            if value != move.value and left > 0 and (spare < 0 or need <= least):
                spare, least = value, need
        if spare < 0:
            raise ValueError("view.lay was asked for more false items than the hand holds")
        move.items[spare] += 1
