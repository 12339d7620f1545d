"""Adds up each player's decisions, marks and costs over the games of a record."""

from collections import defaultdict
from dataclasses import astuple

import numpy as np

from analyzer.schema.review import MARKS, ReviewedPlayer
from analyzer.stats.estimates import Estimate, Sums, mean_estimate
from analyzer.studies.review.judged import DECIMALS, JudgedGames


class Tally:
    """Counts a player's game only if some decision of theirs in it is judged."""

    def __init__(self) -> None:
        self.games = 0
        # By name: games, the sum of their costs and of its square, decisions, unjudged, each mark.
        self._sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(5 + len(MARKS), object))

    def add(self, judged: JudgedGames) -> None:
        players = judged.games.players
        episodes = judged.slots * players.shape[1] + judged.seats
        whole_costs = np.rint(judged.costs * 10**DECIMALS)
        marks = (judged.marks == number for number in range(1, 1 + len(MARKS)))
        columns = (whole_costs, judged.is_judged, judged.is_unjudged, *marks)
        sums = np.array([np.bincount(episodes, one, players.size) for one in columns], np.int64)
        for name, (cost, decisions, *rest) in zip(players.flat, sums.T.tolist(), strict=True):
            self._sums[name] += np.array([decisions > 0, cost, cost**2, decisions, *rest], object)
        self.games += len(np.unique(judged.slots[judged.is_judged]))

    def rows(self) -> list[ReviewedPlayer]:
        """A row for each player who was judged, the one whose moves cost least first."""
        rows = []
        for name, (games, total, squares, decisions, unjudged, *marks) in self._sums.items():
            if games:
                parts = astuple(mean_estimate(Sums(total, squares, games)))
                cost = Estimate(*(None if one is None else one / 10**DECIMALS for one in parts))
                inaccuracies, mistakes, blunders = marks
                rows.append(
                    ReviewedPlayer(
                        name, games, decisions, inaccuracies, mistakes, blunders, cost, unjudged
                    )
                )
        return sorted(rows, key=lambda row: float(row.cost))
