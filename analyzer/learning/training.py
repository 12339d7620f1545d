"""A whole run of training, as a sequence of stages."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner
from analyzer.learning.stage import Stage
from analyzer.rules.metrics import Metric
from analyzer.stats.estimates import Sums


@dataclass(frozen=True)
class StageScores:
    """The record of a finished stage: the games trained on so far, and the stage's own scores."""

    games: int
    scores: dict[str, Sums]


class Training(ABC):
    """Plans the stages that train one policy on a `budget` of games, in updates of `batch` games.

    The caller plays `next_stage` and hands its totals to `finish`, until the training is `over`.
    `learner` is the policy in training, as the last finished stage left it.
    """

    def __init__(self, learner: Learner, objective: Metric, budget: int, batch: int) -> None:
        self.learner, self.objective = learner, objective
        self.history: list[StageScores] = []
        self._updates, self._batch = budget // batch, batch

    @property
    def over(self) -> bool:
        return self.learner.stage == self.learner.stages

    @property
    def games(self) -> int:
        """The number of games in the stages that are finished."""
        return self._games_before(self.learner.stage)

    def policy(self, name: str = "policy") -> Strategy:
        """Return the policy as trained so far, with its weights frozen."""
        return self.learner.frozen(name)

    @abstractmethod
    def next_stage(self, threads: int) -> Stage:
        """Return the job that trains the next stage on this many threads."""

    @abstractmethod
    def finish(self, stage: Stage, totals: Totals) -> None:
        """Take the new weights and the scores from the totals of a stage that has been played."""

    def _stage(
        self,
        rotation: Sequence[Sequence[tuple[Table, int]]],
        learners: Sequence[Learner],
        threads: int,
    ) -> Stage:
        """Build the next stage, from the tables under each set of rules and their games.

        The very first table must have every family that will play, so that all share its kernel.
        """
        families = rotation[0][0][0].families
        shared = tuple(
            tuple((replace(table, extra_families=families), games) for table, games in tables)
            for tables in rotation
        )
        return Stage(
            shared[0][0][0],
            self._games_before(self.learner.stage + 1) - self.games,
            self.games,
            rotation=shared,
            learners=tuple(learners),
            objective=self.objective,
            threads=threads,
        )

    def _games_before(self, stage: int) -> int:
        """Return the games in all earlier stages, among which whole updates are shared evenly."""
        return self._updates * stage // self.learner.stages * self._batch
