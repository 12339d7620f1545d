"""One thread's part of an update: it plays some games, and adds up their gradients."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from analyzer.engine.kernels import Kernel, package_hash
from analyzer.engine.play import Outcomes, Recorder, Stop, aligned
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner
from analyzer.network import adam
from analyzer.network.adam import Adam
from analyzer.network.decision import KEPT, WORDS
from analyzer.network.gradient import DTYPES, GradientArrays, add_gradient, spread_down
from analyzer.network.shape import HIDDEN, layers
from analyzer.rules.metrics import WIN_RATE, Metric
from analyzer.strategies.families.policy.weights import Weights

# How far a later reward counts before the value's guess at it.
LAMBDA = 0.6
# Games whose decisions are held at one time. With few, they stay in the processor's cache.
_AT_ONCE = 96


@cache
def _gradient_kernel() -> Kernel:
    from analyzer.lanes import compiler  # imports Numba

    return compiler.compile_kernel(add_gradient, DTYPES, HIDDEN, "gradient" + package_hash())


@cache
def _step_kernel() -> Kernel:
    from analyzer.lanes import compiler

    return compiler.compile_kernel(adam.climb, adam.DTYPES, HIDDEN, "adam" + package_hash())


class Trainee:
    """A learner's weights as they change during a stage."""

    def __init__(self, learner: Learner, counts_in_hand: bool) -> None:
        assert isinstance(learner.seated.data, Weights)
        self.learner, self.data = learner, learner.seated.data
        start = learner.adam
        self.adam = Adam(start.weights.copy(), start.mean.copy(), start.square.copy(), start.filled)
        self.settings = np.array([0, LAMBDA, counts_in_hand], DTYPES.settings)
        self.second_back = aligned(HIDDEN * HIDDEN, DTYPES.second_back)
        self._scales = np.ones_like(start.weights)
        layers(self._scales).first[...] = self.data.shape.input_scales
        self._publish()

    def aim(self, done: float) -> None:
        """`done` is the share of the stage that is over."""
        learner = self.learner
        now = learner.schedule.at((learner.stage + done) / learner.stages)
        self._rate, self.settings[0], self.prize = now

    def update(self, gradients: Sequence[np.ndarray]) -> None:
        """It uses up the gradients, and leaves them at 0."""
        whole, *others = gradients
        for other in others:
            whole += other
            other.fill(0)
        spread_down(self.data.shape, whole)
        _step_kernel()(tuple(self.adam.next_step(whole, self._rate, self._scales)))
        self._publish()

    def _publish(self) -> None:
        self.data.packed.fill(self.adam.weights)
        self.second_back.reshape(HIDDEN, HIDDEN)[...] = layers(self.adam.weights).second.T


@dataclass(frozen=True)
class Seated:
    """A table's recorder, and for each row of its strategies the trainee that it is, or -1."""

    recorder: Recorder
    trainees: np.ndarray


class Worker:
    def __init__(
        self, tables: Sequence[Table], trainees: Sequence[Trainee], objective: Metric, stop: Stop
    ) -> None:
        rules = tables[0].rules
        self._trainees, self._objective, self._players = trainees, objective, rules.players
        # In buy-ins, or with a win worth as much as the whole table's.
        self._scale = objective.merit(rules.players / rules.span(objective))
        self._par = rules.fair_share(objective)
        self._decisions = aligned(_AT_ONCE * rules.players * KEPT * WORDS, DTYPES.decisions)
        self._tables = [self._seats(table, stop) for table in tables]
        self.gradients = [aligned(t.adam.weights.size, DTYPES.gradient) for t in trainees]
        # [table] -> the sum of player 0's objective with any partner's, and of its square.
        self.scores = np.zeros((len(tables), 2), object)

    def _seats(self, table: Table, stop: Stop) -> Seated:
        places = {id(trainee.data): place for place, trainee in enumerate(self._trainees)}
        trainees = np.array([places.get(id(strategy.data), -1) for strategy in table.strategies])
        return Seated(Recorder(table, _AT_ONCE, self._decisions, stop), trainees)

    def play(self, table: int, first: int, games: int) -> None:
        seats = self._tables[table]
        for start in range(first, first + games, _AT_ONCE):
            count = min(_AT_ONCE, first + games - start)
            outcomes = seats.recorder.play(start, count)
            payoffs = outcomes.by_seat(self._objective)[:count].astype(np.int64)
            seated = seats.trainees[outcomes.strategy_rows[:count]]
            side = max(map(len, seats.recorder.table.teams), default=1)
            scores = (payoffs * (outcomes.seating[:count] < side)).sum(axis=1).tolist()
            self.scores[table] += sum(scores), sum(score * score for score in scores)
            for place in range(len(self._trainees)):
                self._learn(place, seated == place, payoffs, outcomes)

    def _learn(self, place: int, own: np.ndarray, payoffs: np.ndarray, outcomes: Outcomes) -> None:
        episodes, trainee = np.flatnonzero(own), self._trainees[place]
        if not len(episodes):
            return
        seats, joint = own.sum(axis=1, keepdims=True), (payoffs * own).sum(axis=1, keepdims=True)
        shared = trainee.learner.schedule.solidarity * (seats < self._players)
        blended = payoffs + shared * (joint / np.maximum(seats, 1) - payoffs)
        rewards = (blended - self._par) * self._scale
        if trainee.prize:
            won = (outcomes.by_seat(WIN_RATE)[: len(own)] * own).sum(axis=1, keepdims=True)
            rewards += trainee.prize * (won - seats / self._players)
        arrays = GradientArrays(
            settings=trainee.settings,
            episodes=np.concatenate([[len(episodes)], episodes], dtype=DTYPES.episodes),
            rewards=rewards.astype(DTYPES.rewards).ravel(),
            lengths=outcomes.arrays.decided,
            decisions=self._decisions,
            weights=trainee.adam.weights,
            second_back=trainee.second_back,
            gradient=self.gradients[place],
        )
        _gradient_kernel()(tuple(arrays))
