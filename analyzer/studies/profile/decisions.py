"""Follows the games of a record on several threads, and gives their decisions as arrays."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

import numpy as np

from analyzer.learning.imitation import predictions
from analyzer.learning.judge.positions import Positions
from analyzer.network.imitation import Prediction
from analyzer.network.shape import HEAD
from analyzer.network.steps import NONE, Step
from analyzer.records.packing import PackedGames
from analyzer.runner.runner import Runner
from analyzer.strategies.caller import Laid
from analyzer.strategies.families.policy.weights import Weights
from analyzer.strategies.judging.noting import Note
from analyzer.studies.judging.following import followed
from analyzer.studies.profile.seats import Seats
from analyzer.studies.search.budget import StoppedError

T = TypeVar("T")


class Decisions:
    """The decisions of some games. Each array has an item for each of the `positions`.

    A *set of moves* has a bit for each of a policy's numbered moves.
    """

    def __init__(self, positions: Positions, rows: np.ndarray, seats: Seats) -> None:
        """`rows` is [game, seat] -> its row among the `seats`."""
        self.positions, self.rules, self.all_rows = positions, positions.outcomes.table.rules, rows
        # Its place in `all_rows.flat`.
        self.episodes = positions[Note.SLOT] * rows.shape[1] + positions[Note.SEAT]
        self.rows = rows.ravel()[self.episodes]
        made = positions.steps[:, Note.MADE : Note.MADE + Laid.WORDS].copy()
        self.lays = made[:, Laid.COUNT] > 0
        self.stakes = made[:, Laid.STAKE] * (self.lays & (positions[Note.CONCEDES] == 0))
        self.lies = np.bitwise_or.reduce(made[:, Laid.PLANES :], axis=1) != made[:, Laid.VALUE]
        self.is_open, moves = positions[Note.IS_OPEN] != 0, positions[Step.MOVE]
        self.is_made = self.lays | (moves != NONE)
        self.legal = positions[Step.LEGAL_MOVES].copy()
        self.move = np.where(moves == NONE, 0, 1 << np.maximum(moves, 0)) & self.legal
        # Whether the record shows the position and the move, and the move is like a policy's.
        self.is_known = seats.is_shown[self.rows] & (positions[Note.HAND_KNOWN] != 0)
        self.is_known &= (self.move != 0) & (positions[Note.CONCEDES] == 0)

    def by_seat(self, values: np.ndarray) -> np.ndarray:
        """Add up a value for each decision, in the order of `all_rows.flat`."""
        return np.bincount(self.episodes, values, self.all_rows.size)

    def predicted(self, policies: Sequence[Weights], which: np.ndarray | int = 0) -> np.ndarray:
        """The `Prediction` of one of the policies for each decision that `is_known`."""
        return predictions(self.positions, policies, np.where(self.is_known, which, -1))

    def choice(
        self, predicted: np.ndarray, event: int, among: int
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For two sets of moves, of which `among` includes `event`, give three arrays.

        They say whether a move `among` them was made with a free choice of the `event`, whether it
        was the event, and the chance of that by the prediction.
        """
        is_free = (self.legal & event != 0) & (self.legal & among & ~event != 0)
        members = np.array([event, among]) >> np.arange(HEAD)[:, None] & 1
        of_event, of_all = (predicted[:, : Prediction.OF_VARIANTS] @ members.astype(np.float32)).T
        chance = of_event / np.maximum(of_all, 1e-12)
        return self.is_known & is_free & (self.move & among != 0), self.move & event != 0, chance

    @cached_property
    def order(self) -> np.ndarray:
        """The decisions game by game, and those of each game as they came."""
        return np.argsort(self.positions[Note.SLOT], kind="stable")

    @cached_property
    def open_play(self) -> np.ndarray:
        """Where a play is open, the decision in which it was laid."""
        order, found = self.order, np.zeros(len(self.order), int)
        latest = np.maximum.accumulate(np.where(self.lays[order], np.arange(len(order)), 0))
        found[order[1:]] = order[latest[:-1]]
        return found

    @cached_property
    def first_answer(self) -> np.ndarray:
        """For a play, the first decision in which it could be challenged. Otherwise -1."""
        earlier, later, found = self.order[:-1], self.order[1:], np.full(len(self.order), -1)
        found[earlier] = np.where(self.lays[earlier] & self.is_open[later], later, -1)
        return found


def over_games(
    runner: Runner,
    seats: Seats,
    pieces: Sequence[PackedGames],
    work: Callable[[Decisions], T],
    wanted: np.ndarray | None = None,
) -> Iterator[T]:
    """Yield in order what `work` makes of each piece's games, or of those that are `wanted`.

    Raises StoppedError if the runner is told to stop.
    """

    def follow(piece: PackedGames, games: np.ndarray) -> T:
        positions = followed(piece.scripts().only(games), with_plays=False)
        return work(Decisions(positions, seats.rows_of(piece)[games], seats))

    def taken() -> T:
        games, result = waiting.popleft()
        runner.watcher.advance(games)
        return result.result()

    wanted = np.ones(len(seats.sizes), bool) if wanted is None else wanted
    waiting: deque[tuple[int, Future[T]]] = deque()
    with ThreadPoolExecutor(runner.threads) as pool:
        for piece in pieces:
            if runner.should_stop():
                raise StoppedError
            if len(games := np.flatnonzero(wanted[seats.games_of(piece)])):
                waiting.append((len(games), pool.submit(follow, piece, games)))
            if len(waiting) > 2 * runner.threads:
                yield taken()
        while waiting:
            yield taken()
