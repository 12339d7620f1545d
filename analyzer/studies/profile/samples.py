"""Chooses the seats that show how an account usually plays, and the games to test the result on."""

import numpy as np

from analyzer.studies.profile.company import NO_ONE
from analyzer.studies.profile.seats import Seats

# One game in so many is held out, if that makes between these numbers of them.
_ONE_IN, _LEAST_HELD_OUT, _MOST_HELD_OUT = 5, 20, 4_000
# With so many games away from its companions, an account is known by those alone.
_LEAST_APART = 10


class Samples:
    """Sets of seats, each as [row] -> whether it is in the set. `held_out` is by game.

    Any collusion would be in the games with companions, and must not come to look usual.
    """

    def __init__(self, seats: Seats, companions: np.ndarray, seed: int) -> None:
        self.held_out = _held_out(seats, seed)
        self.apart = seats.is_shown & (companions == NO_ONE)
        plays_apart = seats.by_account(self.apart) >= _LEAST_APART
        self.usual = np.where(plays_apart[seats.account], self.apart, seats.is_shown)
        # Those that the groups' strategies learn from, and that the average player does.
        self.for_groups = self.usual & ~self.held_out[seats.game]
        are_enough = 2 * self.apart.sum() > self.for_groups.sum()
        self.for_average = self.for_groups & self.apart if are_enough else self.for_groups


def _held_out(seats: Seats, seed: int) -> np.ndarray:
    """Only whole games with every hand shown can be held out."""
    whole = np.flatnonzero((seats.by_game(~seats.is_shown) == 0) & ~seats.is_stopped)
    count, found = min(len(whole) // _ONE_IN, _MOST_HELD_OUT), np.zeros(len(seats.sizes), bool)
    if count >= _LEAST_HELD_OUT:
        found[np.random.default_rng(seed).permutation(whole)[:count]] = True
    return found
