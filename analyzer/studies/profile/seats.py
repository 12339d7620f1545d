"""The seats of a record's legal games: who sat in each, how they did, and what is known of them."""

from collections.abc import Sequence

import numpy as np

from analyzer.records.packing import PackedGames
from analyzer.records.reading import Results, column_of
from analyzer.rules.metrics import LIES, Metric


class Seats:
    """Every seat of every legal game, in the order of the record. A seat's *row* is its place here.

    Games are counted among the legal ones, and accounts in the order in which they first sit.
    """

    def __init__(self, results: Results, pieces: Sequence[PackedGames]) -> None:
        self._results = results
        self._numbers = np.sort(np.concatenate([piece.numbers for piece in pieces]))
        self.sizes = results.games["players"].to_numpy(int)
        self.is_stopped = results.games["stopped"].to_numpy(bool)
        self.firsts = self.sizes.cumsum() - self.sizes
        self.game = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.account, names = results.players["player"].factorize()
        self.names: list[str] = names.tolist()

        is_dealt = np.zeros(len(self), bool)
        for piece in pieces:
            is_dealt[self.rows_of(piece)] = piece.is_dealt
        # A record may give a play's items only if it was challenged. What is shown is then no fair
        # sample. So an account counts only with all of its plays, or all that follow a given deal.
        has_plays = ~np.isnan(self.of_seats(LIES))
        self.is_shown = is_dealt & self.holds_for_account(has_plays | ~is_dealt)
        self.has_lies = self.is_shown | self.holds_for_account(has_plays)

    def __len__(self) -> int:
        return len(self.game)

    def games_of(self, piece: PackedGames) -> np.ndarray:
        return np.asarray(np.searchsorted(self._numbers, piece.numbers))

    def rows_of(self, piece: PackedGames) -> np.ndarray:
        """[game of the piece, seat] -> its row."""
        return np.asarray(self.firsts[self.games_of(piece), None] + np.arange(piece.rules.players))

    def holds_for_account(self, condition: np.ndarray) -> np.ndarray:
        """[row] -> whether a condition holds in every seat that the same account had."""
        return np.asarray(self.by_account(~condition)[self.account] == 0)

    def by_account(self, values: np.ndarray) -> np.ndarray:
        """Add up a value for each row."""
        return np.bincount(self.account, values, len(self.names))

    def by_game(self, values: np.ndarray) -> np.ndarray:
        """Add up a value for each row."""
        return np.bincount(self.game, values, len(self.sizes))

    def of_seats(self, metric: Metric) -> np.ndarray:
        """[row] -> a player's figure, or NaN where it is not known."""
        return np.asarray(self._results.players[column_of(metric)].to_numpy(float, na_value=np.nan))

    def of_games(self, metric: Metric) -> np.ndarray:
        """[game] -> a table's figure, or NaN where it is not known."""
        return np.asarray(self._results.games[column_of(metric)].to_numpy(float, na_value=np.nan))
