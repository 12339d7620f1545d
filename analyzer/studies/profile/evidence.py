"""Counts one favour over a record, and tests it for each side of each pair. See docs/methods.md."""

from dataclasses import dataclass

import numpy as np

from analyzer.stats import strata
from analyzer.studies.profile.company import Company
from analyzer.studies.profile.favours import Chances, Favour
from analyzer.studies.profile.seats import Seats

# Where each band but the first begins, by the predicted chance of the favour. With a rough
# yardstick a band has two strata: for the first to answer a play, and for those after.
_BANDS = np.array([0.01, 0.03, 0.08, 0.16, 0.3, 0.5, 0.7, 0.9])
_STRATA = 2 * (len(_BANDS) + 1)
# Likewise for the classes of targets, by their rate of the habit that would earn it.
_CLASSES = np.array([0.01, 0.025, 0.05, 0.1, 0.15, 0.22, 0.33, 0.5, 0.7])
# Events that are all but certain hardly vary, and a slip of the yardstick must not decide a test.
_LEAST_DISPERSION = 0.65
# The factor from the usual rate that counts with a rough yardstick, and for a one-way mercy.
_ROUGH_FACTOR, _ONE_WAY_FACTOR = 8.0, 25.0


@dataclass(frozen=True)
class Test:
    """For each side: its counts beside the actor's with others, its p-value, and the chips paid."""

    usual: strata.Comparison
    p_value: np.ndarray
    paid: np.ndarray


class FavourCounts:
    """The chances and the events of one favour, by stratum."""

    def __init__(
        self,
        favour: Favour,
        seats: Seats,
        company: Company,
        habits: np.ndarray,
        is_rough: np.ndarray,
    ) -> None:
        """`habits` is [habit, account] -> its rate, or NaN.

        `is_rough` is [account] -> whether its yardstick is only the average player.
        """
        self._favour, self._seats, self._company, self._is_rough = favour, seats, company, is_rough
        # Only the accounts in some pair have counts. All the others share the last place.
        members, sides = np.unique(company.accounts), company.accounts.size
        self._places = np.full(len(seats.names), len(members))
        self._places[members] = np.arange(len(members))
        # Class 0 would earn the favour best.
        self._classes = np.zeros(len(seats.names), int)
        if favour.habit is not None:
            classes = np.searchsorted(_CLASSES, np.nan_to_num(habits[favour.habit], nan=0.25))
            self._classes = len(_CLASSES) - classes if favour.more_earns else classes

        def counts(*shape: int) -> np.ndarray:
            return np.zeros((*shape, _STRATA, 2), np.int32)

        self._of_side, self._of_target = counts(sides), counts(len(members) + 1)
        self._of_actor = counts(len(members) + 1, self._classes.max() + 2)
        self._paid = np.zeros((sides, _STRATA), np.int64)
        # Over a side's games, the sums of x, o², o·x and x², where o is a game's events. Its size x
        # is taken in two ways: as the events that were predicted, and as its chances.
        self._moments = np.zeros((4, sides, 2))

    def add(self, chances: Chances) -> None:
        actors, targets = self._seats.account[chances.actors], self._seats.account[chances.targets]
        is_later = chances.is_later & self._is_rough[actors]
        stratum = 2 * np.searchsorted(_BANDS, chances.predicted) + is_later
        sides, happened = self._company.sides(actors, targets), chances.happened
        own = sides >= 0
        for counts, index, counted in (
            (self._of_actor, (self._places[actors], self._classes[targets]), chances.is_new),
            (self._of_target, (self._places[targets],), np.ones_like(own)),
            (self._of_side, (sides * own,), own),
        ):
            cells = 2 * np.ravel_multi_index((*index, stratum), counts.shape[:-1])
            np.add.at(counts.ravel(), cells[counted] + strata.CHANCES, np.int32(1))
            np.add.at(counts.ravel(), cells[counted & happened] + strata.EVENTS, np.int32(1))
        pays = own & (chances.paid > 0)
        np.add.at(self._paid, (sides[pays], stratum[pays]), chances.paid[pays])

        meetings = (chances.actors * len(self._seats) + chances.targets)[own]
        _, firsts, meeting = np.unique(meetings, return_index=True, return_inverse=True)
        o = np.bincount(meeting, happened[own])[:, None]
        x = np.column_stack([np.bincount(meeting, chances.predicted[own]), np.bincount(meeting)])
        for sums, terms in zip(self._moments, (x, o * o, o * x, x * x), strict=True):
            np.add.at(sums, sides[own][firsts], terms)

    def test(self) -> Test:
        """The actor must differ from its own habit, and also from how others treat the target."""
        own, accounts = self._of_side, self._company.accounts
        actors, targets = accounts.ravel(), accounts[:, ::-1].ravel()
        # The same players in the same seats bring the same errors of the yardstick in every game.
        ratio = self._ratios(self._is_rough[actors] | self._company.is_in_circle.repeat(2))
        # Only targets who would earn the favour about as well, or better, are a fair yardstick.
        alike = self._of_actor.cumsum(axis=1)[self._places[actors], self._classes[targets] + 1]
        usual, by_others = (
            strata.compare(own, others - own, ratio, self._dispersion(), self._favour.leeway)
            for others in (alike, self._of_target[self._places[targets]])
        )
        paid = (self._paid * (alike > own)[..., strata.CHANCES]).sum(axis=1)
        # The second test is only a safeguard, and needs half the evidence.
        return Test(usual, np.maximum(usual.p_value, by_others.p_value**2), paid)

    def _ratios(self, is_rough: np.ndarray) -> np.ndarray:
        """[side] -> the multiple of the usual rate that it must pass."""
        ratio = self._favour.ratio
        if ratio > 1:
            return np.where(is_rough, _ROUGH_FACTOR, ratio)
        # One who adapts, or who is always asked last, may all but stop challenging someone.
        # That two should do so to each other is far rarer.
        events, predicted = self._of_side[..., strata.EVENTS].sum(axis=1), self._moments[0, :, 0]
        is_returned = (events <= ratio * predicted).reshape(-1, 2)[:, ::-1].ravel()
        return np.select([~is_returned, is_rough], [1 / _ONE_WAY_FACTOR, 1 / _ROUGH_FACTOR], ratio)

    def _dispersion(self) -> np.ndarray:
        """[side] -> the variance of its events from game to game, over their mean."""
        events = self._of_side[..., strata.EVENTS].sum(axis=1)
        sizes, squares, products, size_squares = self._moments
        rate = events[:, None] / np.maximum(sizes, 1e-9)
        spread = (squares - 2 * rate * products + rate * rate * size_squares).min(axis=1)
        overall = max(spread.sum() / max(events.sum(), 1), _LEAST_DISPERSION)
        return np.asarray(np.maximum(spread / np.maximum(events, 1), overall))
