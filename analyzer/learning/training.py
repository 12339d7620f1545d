"""A whole run of training, as a row of stages."""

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
class Lesson:
    """A finished stage: the games of training so far, and the scores in its own games."""

    games: int
    scores: dict[str, Sums]


class Training(ABC):
    """`learner` is the one that it is for, as the last finished stage left it."""

    def __init__(self, learner: Learner, objective: Metric, budget: int, batch: int) -> None:
        self.learner, self.objective = learner, objective
        self.lessons: list[Lesson] = []
        self._updates, self._batch = budget // batch, batch

    @property
    def over(self) -> bool:
        return self.learner.stage == self.learner.stages

    @property
    def games(self) -> int:
        return self._games_before(self.learner.stage)

    def policy(self, name: str = "policy") -> Strategy:
        return self.learner.frozen(name)

    @abstractmethod
    def next_stage(self, threads: int) -> Stage: ...

    @abstractmethod
    def finish(self, stage: Stage, totals: Totals) -> None: ...

    def _stage(
        self,
        shares: Sequence[tuple[Table, int]],
        learners: Sequence[Learner],
        company: Table,
        threads: int,
    ) -> Stage:
        """`company` is a table with every family that will play, so that one kernel serves."""
        shares = [(replace(table, company=company.families), games) for table, games in shares]
        return Stage(
            shares[0][0],
            self._games_before(self.learner.stage + 1) - self.games,
            self.games,
            shares=tuple(shares),
            learners=tuple(learners),
            objective=self.objective,
            threads=threads,
        )

    def _games_before(self, stage: int) -> int:
        return self._updates * stage // self.learner.stages * self._batch
