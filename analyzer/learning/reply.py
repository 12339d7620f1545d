"""Trains a best response to opponents who do not change."""

from collections.abc import Callable

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.learning.hyperparameters import tuned
from analyzer.learning.learner import Learner, Schedule
from analyzer.learning.stage import Stage
from analyzer.learning.training import Plan, Training
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.weights import Weights

BATCH = 192
STAGES = 20
FROM_SCRATCH = Schedule(learning_rate=4e-3, first_entropy_bonus=0.02, last_entropy_bonus=0.001)
# With a higher learning rate, a policy that plays well already would forget how.
FINE_TUNING = Schedule(
    learning_rate=2.5e-3, first_entropy_bonus=0.02, last_entropy_bonus=0.0005, first_win_bonus=1.0
)

PROLONGING = Schedule(
    learning_rate=1.5e-3, first_entropy_bonus=0.01, last_entropy_bonus=0.0005, first_win_bonus=0.6
)
# With more games than this, larger batches learn as much, and keep the threads busier.
_LONG = 2_000_000


class Reply(Training):
    """Trains one policy against fixed opponents."""

    def __init__(
        self,
        start: Weights,
        trained: bool,
        seat: Callable[[Strategy, Rules], Table],
        plan: Plan,
        stages: int = STAGES,
    ) -> None:
        """Begin from `start`, which is fine-tuned if it is `trained` already.

        `seat` returns the table under some rules at which a strategy is player 0, with any partner
        after it.
        """
        schedule, batch = tuned(
            FINE_TUNING if trained else FROM_SCRATCH, BATCH, plan.hyperparameters
        )
        stages = min(stages, plan.budget // batch)
        super().__init__(Learner.starting(start.about, start.values, schedule, stages), plan, batch)
        self._seat = seat
        # The policy with a quarter of its training to go, to tell whether it was still improving.
        self.earlier = self.policy()

    def prolong(self, games: int) -> None:
        """Once it is over, give it more games, with a new schedule that starts from its weights."""
        self._earlier_games, self._batch = self.games, BATCH * (1 + (games > _LONG))
        self._updates, last = games // self._batch, self.learner
        stages = min(STAGES, self._updates)
        self.learner = Learner.starting(last.about, last.adam.weights, PROLONGING, stages)

    def next_stage(self, threads: int) -> Stage:
        live, batch = self.learner.live, self._batch
        return self._stage(
            lambda rules: [(self._seat(live, rules), batch)], [self.learner], threads
        )

    def finish(self, stage: Stage, totals: Totals) -> None:
        (self.learner,) = stage.learners_after(totals)
        if 4 * self.games <= 3 * self._games_before(self.learner.stages):
            self.earlier = self.policy()
        self._record({"learner": stage.score(totals, 0)}, totals)

    @property
    def late_score(self) -> float:
        """Its mean objective over the last quarter of its stages."""
        last = [one.scores["learner"] for one in self.history[-max(1, self.learner.stages // 4) :]]
        return sum(sums.mean for sums in last) / max(1, len(last))
