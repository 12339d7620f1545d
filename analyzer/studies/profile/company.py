"""Who sits with whom in a record."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

import numpy as np

from analyzer.rules.metrics import WIN_RATE
from analyzer.schema.profile import LEAST_TOGETHER
from analyzer.studies.profile.seats import Seats

# A *companion* is in at least so many of an account's games, in this share of them, and in this
# many times as many as random seating would give.
_LEAST_GAMES, _LEAST_SHARE, _TIMES_RANDOM = 10, 0.1, 2
NO_ONE, SEVERAL = -1, -2


class Company:
    """The pairs of accounts with enough games together to be tested.

    `accounts` is [pair] -> its two. *Side* 2n goes from pair n's first account to its second, and
    side 2n + 1 goes back.
    """

    def __init__(self, seats: Seats) -> None:
        self._seats, won = seats, seats.of_seats(WIN_RATE)
        keys = np.concatenate([self._keys_of(*seats.account[rows]) for rows in self._two_seats()])
        wins = np.concatenate([won[rows].sum(axis=0) for rows in self._two_seats()])
        found, pair, games = np.unique(keys, return_inverse=True, return_counts=True)
        sums = (np.bincount(pair, one) for one in (~np.isnan(wins), np.nan_to_num(wins)))
        kept = (one[games >= LEAST_TOGETHER] for one in (found, games, *sums))
        # Of each pair's games, `ended` have a result, and one of the two has `won` some.
        self._keys, self.games, self.ended, self.won = kept
        self.accounts = np.column_stack(np.divmod(self._keys, len(seats.names)))

    def __len__(self) -> int:
        return len(self._keys)

    def sides(self, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        """The side from each of some accounts to another, or -1 if they are no pair."""
        keys = self._keys_of(firsts, seconds)
        pairs = np.searchsorted(self._keys, keys)
        is_pair = np.append(self._keys, -1)[pairs] == keys
        return np.where(is_pair, 2 * pairs + (firsts > seconds), -1)

    @cached_property
    def companions(self) -> np.ndarray:
        """[row] -> the row of that seat's one companion at the table, or `NO_ONE`, or `SEVERAL`."""
        seats = self._seats
        games = np.bincount(seats.account)[self.accounts]
        others = (seats.sizes[seats.game] - 1).mean()
        at_random = games.prod(axis=1) * others / (len(seats) - games.mean(axis=1))
        least = np.maximum(_LEAST_SHARE * games, _TIMES_RANDOM * at_random[:, None])
        is_companion = np.append(self.games[:, None] >= np.maximum(least, _LEAST_GAMES), False)
        found = np.full(len(seats), NO_ONE)
        for rows in self._two_seats():
            for own, other in (rows, rows[::-1]):
                are = is_companion[self.sides(seats.account[own], seats.account[other])]
                found[own[are]] = np.where(found[own[are]] == NO_ONE, other[are], SEVERAL)
        return found

    @cached_property
    def is_in_circle(self) -> np.ndarray:
        """[pair] -> whether in most of its games, one of the two had further companions there."""
        games = np.zeros(len(self))
        for rows in self._two_seats():
            sides = self.sides(*self._seats.account[rows])
            among_several = (sides >= 0) & (self.companions[rows] == SEVERAL).any(axis=0)
            games += np.bincount(sides[among_several] // 2, minlength=len(self))
        return np.asarray(2 * games > self.games)

    def _two_seats(self) -> Iterator[np.ndarray]:
        """For each two seats of a table, their rows in every game that has both."""
        seats = self._seats
        for first, second in combinations(range(seats.sizes.max()), 2):
            yield seats.firsts[seats.sizes > second] + np.array([[first], [second]])

    def _keys_of(self, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        accounts = len(self._seats.names)
        return np.asarray(np.minimum(firsts, seconds) * accounts + np.maximum(firsts, seconds))
