"""One pass over every decision of a record, which adds up what each seat did."""

from collections.abc import Mapping, Sequence

import numpy as np

from analyzer.learning.judge.judge import Judge
from analyzer.records.packing import PackedGames
from analyzer.runner.runner import Runner
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.profile.decisions import Decisions, over_games
from analyzer.studies.profile.seats import Seats
from analyzer.studies.profile.styles import STYLES, departures


class Survey:
    """Each array has an item for each of the seats. A cost that is not known is NaN."""

    def __init__(
        self, seats: Seats, judges: Mapping[int, Judge], average: Weights, companions: np.ndarray
    ) -> None:
        """`judges` is by the size of the table, and `average` plays as all the seats together."""
        self._seats, self._judges, self._average = seats, judges, average
        self._companions = companions
        self._sums = np.zeros((3, len(seats)))
        self.chances_to_call, self.staked, self.costs = self._sums
        self.departures = np.zeros((len(seats), len(STYLES), 2), np.float32)

    def run(self, runner: Runner, pieces: Sequence[PackedGames]) -> None:
        seats = self._seats
        for rows, sums, styles in over_games(runner, seats, pieces, self._of_piece):
            self._sums[:, rows], self.departures[rows] = sums, styles
        # Whether a hand stays known depends on the play, so such games are no fair sample.
        is_fair = seats.holds_for_account(~seats.is_shown | ~np.isnan(self.costs))
        self.costs[~(seats.is_shown & is_fair)] = np.nan

    def _of_piece(self, decisions: Decisions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        worths = np.full(len(decisions.rows), np.nan)
        if judge := self._judges.get(decisions.rules.players):
            worths = judge.price(decisions.positions, each_move=False).worth
        values = (decisions.is_open, decisions.stakes, -worths)
        sums = [decisions.by_seat(np.where(decisions.is_made, one, 0)) for one in values]
        styles = departures(decisions, decisions.predicted([self._average]), self._companions)
        return decisions.all_rows.ravel(), np.array(sums), styles
