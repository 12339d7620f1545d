"""A whole run of training, as a sequence of stages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, derived_seed
from analyzer.learning.rule_sets import RuleSets
from analyzer.learning.stage import Stage
from analyzer.network.diagnostics import Diagnostics
from analyzer.rules.metrics import Metric
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.stats.estimates import Sums


@dataclass(frozen=True)
class StageScores:
    """The record of a finished stage: the games trained on so far, and the stage's own scores."""

    games: int
    scores: dict[str, Sums]
    diagnostics: Diagnostics | None


@dataclass(frozen=True)
class Plan:
    """What a training is for, how many games it has, and any hyperparameters that were given."""

    rule_sets: RuleSets
    objective: Metric
    seed: int
    budget: int
    hyperparameters: Mapping[str, OptionValue] = field(default_factory=dict)


class Training(ABC):
    """Makes the stages that train one policy by a `plan`, in updates of `batch` games.

    The caller plays `next_stage` and hands its totals to `finish`, until the training is `over`.
    `learner` is the policy in training, as the last finished stage left it.
    """

    def __init__(self, learner: Learner, plan: Plan, batch: int) -> None:
        self.learner, self.objective = learner, plan.objective
        self._rule_sets, self._seed = plan.rule_sets, plan.seed
        self.history: list[StageScores] = []
        self._updates, self._batch = plan.budget // batch, batch
        # The games before the present `learner` began its schedule.
        self._earlier_games = 0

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

    def _record(self, scores: dict[str, Sums], totals: Totals) -> None:
        """Add the stage that has just been finished to the `history`."""
        self.history.append(StageScores(self.games, scores, Diagnostics.of(totals["diagnostics"])))

    def _stage(
        self,
        tables_under: Callable[[Rules], Sequence[tuple[Table, int]]],
        learners: Sequence[Learner],
        threads: int,
    ) -> Stage:
        """Build the next stage. `tables_under` gives an update's tables, each with its games.

        The very first table must have every family that will play, so that all share its kernel.
        """
        games = self._games_before(self.learner.stage + 1) - self.games
        seed = derived_seed(self._seed, "rules", self.games)
        sets, turns = self._rule_sets.for_stage(seed, games // self._batch)
        rotation = [tables_under(rules) for rules in sets]
        families = rotation[0][0][0].families
        shared = tuple(
            tuple((replace(table, extra_families=families), games) for table, games in tables)
            for tables in rotation
        )
        return Stage(
            shared[0][0][0],
            games,
            self.games,
            rotation=shared,
            turns=tuple(turns),
            learners=tuple(learners),
            objective=self.objective,
            threads=threads,
        )

    def _games_before(self, stage: int) -> int:
        """Return the games in all earlier stages, among which whole updates are shared evenly."""
        return self._earlier_games + self._updates * stage // self.learner.stages * self._batch
