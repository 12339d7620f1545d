"""The two halves of an update: rollouts that add up gradients, and the step that uses them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.engine.play import Outcomes, Recorder, Stop, aligned
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, rate_scales
from analyzer.learning.optimizer import Optimizer
from analyzer.network import diagnostics, gradient
from analyzer.network.adam import Adam
from analyzer.network.decision import KEPT, words_for
from analyzer.network.episodes import EPISODE_DTYPES, EpisodeArrays, Settings
from analyzer.network.gradient import GradientSum
from analyzer.network.packing import Packed
from analyzer.rules.metrics import WIN_RATE, Metric
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.weights import Weights

# Games whose decisions are held at one time. With few, they stay in the processor's cache.
_GAMES_AT_ONCE = 96


def as_rewards(payoffs: np.ndarray, rules: Rules, objective: Metric) -> np.ndarray:
    """Return how far payoffs are above a fair share, in buy-ins or for a rate in fair shares."""
    scale = objective.merit(rules.players / rules.span(objective))
    return np.asarray((payoffs - rules.fair_share(objective)) * scale)


class Trainee:
    """A learner's weights and optimizer state while a stage changes them. All threads share it.

    `adds_reward_so_far` says that the value network predicts only the reward still to come, so that
    the reward so far must be added to it.
    """

    def __init__(self, learner: Learner, adds_reward_so_far: bool) -> None:
        assert isinstance(learner.live.data, Weights)
        self.learner, self.data = learner, learner.live.data
        start = learner.adam
        state = Adam(
            start.weights.copy(),
            start.first_moment.copy(),
            start.second_moment.copy(),
            start.bias_correction,
        )
        scales = rate_scales(learner.about)
        self.optimizer = Optimizer(
            self.data.shape, state, self.data.packed, scales, learner.schedule.optimizer
        )
        reference = start.weights if learner.reference is None else learner.reference
        self.reference = Packed(self.data.shape, reference, ())
        self._adds_reward_so_far = adds_reward_so_far

    def apply_schedule(self, done: float) -> None:
        """Set the learning rate and the bonuses for when the share `done` of the stage is over."""
        learner, schedule = self.learner, self.learner.schedule
        now = schedule.at((learner.stage + done) / learner.stages)
        self._learning_rate, bonus, self.win_bonus = now
        settings = Settings(
            bonus, schedule.kl_penalty, schedule.gae_lambda, self._adds_reward_so_far
        )
        self.settings = np.array(settings, EPISODE_DTYPES.settings)

    def update(self, gradients: Sequence[GradientSum]) -> None:
        """Take a step on the sum of the threads' gradients, and reset those to 0."""
        self.optimizer.step(gradients, self._learning_rate, self.learner.schedule.weight_decay)


@dataclass(frozen=True)
class _RecordedTable:
    """A table's recorder, and the trainee's number for each row of its strategies, or else -1."""

    recorder: Recorder
    trainees: np.ndarray


class RolloutWorker:
    """One thread's part of each update: plays games, and adds up a gradient for each trainee."""

    def __init__(
        self, tables: Sequence[Table], trainees: Sequence[Trainee], objective: Metric, stop: Stop
    ) -> None:
        self._trainees, self._objective = trainees, objective
        # The trainees' decisions share one array, so they must be of one size.
        [self._width] = {trainee.learner.about.width for trainee in trainees}
        episodes = _GAMES_AT_ONCE * max(table.rules.players for table in tables)
        self._decisions = aligned(
            episodes * KEPT * words_for(self._width), EPISODE_DTYPES.decisions
        )
        self._tables = [self._record(table, stop) for table in tables]
        self.gradients = [trainee.optimizer.new_sum() for trainee in trainees]
        # [table] -> the sum of player 0's objective with any partner's, and of its square.
        self.scores = np.zeros((len(tables), 2), object)
        # The first trainee's decisions are added to these sums while `diagnoses` is set.
        self.diagnostics = np.zeros(len(diagnostics.Sum), diagnostics.DTYPES[-1])
        self.diagnoses = False

    def _record(self, table: Table, stop: Stop) -> _RecordedTable:
        places = {id(trainee.data): place for place, trainee in enumerate(self._trainees)}
        trainees = np.array([places.get(id(strategy.data), -1) for strategy in table.strategies])
        return _RecordedTable(Recorder(table, _GAMES_AT_ONCE, self._decisions, stop), trainees)

    def play(self, table: int, first: int, games: int) -> None:
        """Play a range of games at one table, and add them to `gradients` and `scores`."""
        recorded = self._tables[table]
        for start in range(first, first + games, _GAMES_AT_ONCE):
            count = min(_GAMES_AT_ONCE, first + games - start)
            outcomes = recorded.recorder.play(start, count)
            payoffs = outcomes.by_seat(self._objective)[:count].astype(np.int64)
            trainee_at = recorded.trainees[outcomes.strategy_rows[:count]]
            team_size = max(map(len, recorded.recorder.table.teams), default=1)
            scores = (payoffs * (outcomes.seating[:count] < team_size)).sum(axis=1).tolist()
            self.scores[table] += sum(scores), sum(score * score for score in scores)
            for place in range(len(self._trainees)):
                self._add_gradient(place, trainee_at == place, payoffs, outcomes)

    def _add_gradient(
        self, place: int, own: np.ndarray, payoffs: np.ndarray, outcomes: Outcomes
    ) -> None:
        """Work out the rewards of trainee number `place`, and add their gradient to its sum.

        `own[game, seat]` says whether the trainee had that seat.
        """
        episodes, trainee = np.flatnonzero(own), self._trainees[place]
        if not len(episodes):
            return
        rules, objective = outcomes.table.rules, self._objective
        seats = own.sum(axis=1, keepdims=True)
        team_payoffs = (payoffs * own).sum(axis=1, keepdims=True)
        spirit = trainee.learner.schedule.team_spirit * (seats < rules.players)
        blended = payoffs + spirit * (team_payoffs / np.maximum(seats, 1) - payoffs)
        rewards = as_rewards(blended, rules, objective)
        if trainee.win_bonus:
            won = (outcomes.by_seat(WIN_RATE)[: len(own)] * own).sum(axis=1, keepdims=True)
            rewards += trainee.win_bonus * (won - seats / rules.players)
        arrays = EpisodeArrays(
            settings=trainee.settings,
            reference=np.array([trainee.reference.address], EPISODE_DTYPES.reference),
            numbers=np.concatenate([[len(episodes)], episodes], dtype=EPISODE_DTYPES.numbers),
            rewards=rewards.astype(EPISODE_DTYPES.rewards).ravel(),
            lengths=outcomes.arrays.decided,
            decisions=self._decisions,
        )
        sums = trainee.optimizer.arrays_for(self.gradients[place])
        network_kernel(gradient.add_gradient, gradient.DTYPES, self._width)((*arrays, *sums))
        if self.diagnoses and place == 0:
            kernel = network_kernel(diagnostics.add_diagnostics, diagnostics.DTYPES, self._width)
            kernel((*arrays, self.diagnostics))
