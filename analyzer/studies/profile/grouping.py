"""Sorts the accounts into groups that play alike, and names each group by how it plays."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from analyzer.rules.spec import Rules
from analyzer.schema.profile import CHALLENGE_SHARE, MEAN_STAKE, OWN_LIE_SHARE
from analyzer.schema.rows import Estimates
from analyzer.stats.clustering import Clusters, find_clusters
from analyzer.studies.profile.seats import Seats
from analyzer.studies.profile.styles import STYLES, account_styles

MOST_GROUPS = 8
# The groups are found among the accounts with most games, which must have at least a few.
_MOST_CLUSTERED, _LEAST_GAMES = 2_000, 5
_HOW_OFTEN = ("hardly", "seldom", "sometimes", "often", "mostly")
# Where each of those words but the first begins.
_LYING, _CHALLENGING = (0.03, 0.15, 0.4, 0.65), (0.03, 0.12, 0.25, 0.5)
_STAKING = {"stakes low": 0.0, "stakes middling": 0.3, "stakes high": 0.65}


class Groups:
    """The groups of a record, from the one with most seats. An account that is hidden has -1."""

    def __init__(
        self, seats: Seats, departures: np.ndarray, counted: np.ndarray, seed: int
    ) -> None:
        """An account's style is that of its seats that are `counted`."""
        self._seats, self._departures = seats, departures
        games = seats.by_account(counted)
        regulars = np.argsort(-games, kind="stable")[:_MOST_CLUSTERED]
        regulars = regulars[games[regulars] >= _LEAST_GAMES]
        styles, precisions = account_styles(seats, departures, counted)
        found = find_clusters(styles[regulars], precisions[regulars], MOST_GROUPS, seed)
        nearest = found.chances(styles, precisions).argmax(axis=1)
        sizes = np.bincount(nearest, seats.by_account(seats.is_shown), len(found.shares))
        kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        self._clusters, self.count = Clusters(found.shares[kept], found.centres[kept]), len(kept)
        chances = self._clusters.chances(styles, precisions)
        self.of_account = np.where(games > 0, chances.argmax(axis=1), -1)
        self.chance = chances.max(axis=1)
        self.of_seat = np.where(seats.is_shown, self.of_account[seats.account], -1)

    def is_broad(self, counted: np.ndarray, is_apart: np.ndarray) -> np.ndarray:
        """[account] -> whether its group's `counted` seats are a sound guide to its usual play.

        They are not if they are largely its own, or largely of those who sit with companions. A
        policy that imitated them would take any collusion there for a habit.
        """
        whole, apart = (
            np.bincount(self.of_seat[rows], minlength=self.count)[self.of_account]
            for rows in (counted, counted & is_apart)
        )
        return np.asarray((2.5 * self._seats.by_account(counted) < whole) & (2 * apart > whole))

    def drawn(self, counted: np.ndarray, seed: int) -> np.ndarray:
        """[account] -> a group drawn by its chances, going only by the seats that are `counted`."""
        chances = self._clusters.chances(*account_styles(self._seats, self._departures, counted))
        tickets = np.random.default_rng(seed).random((len(chances), 1))
        return np.asarray((chances.cumsum(axis=1)[:, :-1] <= tickets).sum(axis=1))

    def names(self, rules: Rules, figures: Sequence[Estimates]) -> list[str]:
        """A name for each group, given its figures. No two are the same."""
        names = [_habits_in_words(rules, one) for one in figures]
        while twins := _first_twins(names):
            centres = self._clusters.centres[twins]
            style = int(np.ptp(centres, axis=0).argmax())
            middle = (centres[:, style].max() + centres[:, style].min()) / 2
            for group, level in zip(twins, centres[:, style], strict=True):
                words = STYLES[style].more if level > middle else STYLES[style].less
                is_said = names[group].count(",") > 2 or np.ptp(centres[:, style]) == 0
                names[group] += f" ({group + 1})" if is_said else f", {words}"
        return names


def _habits_in_words(rules: Rules, figures: Estimates) -> str:
    words = [
        f"{_HOW_OFTEN[np.searchsorted(starts, figures[metric.name].value or 0, 'right')]} {verb}"
        for metric, starts, verb in (
            (OWN_LIE_SHARE, _LYING, "lies"),
            (CHALLENGE_SHARE, _CHALLENGING, "challenges"),
        )
    ]
    if rules.game.has.stakes:
        least, most = rules["min_stake"], min(rules["max_stake"] or np.inf, rules["buy_in"])
        if most > least:
            share = max(0, (figures[MEAN_STAKE.name].value or 0) - least) / (most - least)
            words.append([text for text, start in _STAKING.items() if share >= start][-1])
    return ", ".join(words)


def _first_twins(names: Sequence[str]) -> list[int]:
    """The places of the first name that comes more than once, if any does."""
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[name].append(place)
    return next((some for some in places.values() if len(some) > 1), [])
