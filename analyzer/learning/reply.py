"""Trains a best response to opponents who do not change."""

from collections.abc import Callable, Sequence

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, Schedule
from analyzer.learning.stage import Stage
from analyzer.learning.training import StageScores, Training
from analyzer.rules.metrics import Metric
from analyzer.strategies.families.policy.weights import Weights

BATCH = 192
STAGES = 20
FROM_SCRATCH = Schedule(learning_rate=4e-3, first_entropy_bonus=0.02, last_entropy_bonus=0.001)
# With a higher learning rate, a policy that plays well already would forget how.
FINE_TUNING = Schedule(
    learning_rate=2.5e-3, first_entropy_bonus=0.02, last_entropy_bonus=0.0005, first_win_bonus=1.0
)


class Reply(Training):
    """Trains one policy against fixed opponents."""

    def __init__(
        self,
        start: Weights,
        trained: bool,
        seat: Callable[[Strategy], Sequence[Table]],
        objective: Metric,
        budget: int,
    ) -> None:
        """Begin from `start`, which is fine-tuned if it is `trained` already.

        `seat` returns a table for each set of rules, at which a given strategy is player 0, with
        any partner after it.
        """
        schedule = FINE_TUNING if trained else FROM_SCRATCH
        learner = Learner.starting(
            start.about, start.values, schedule, min(STAGES, budget // BATCH)
        )
        super().__init__(learner, objective, budget, BATCH)
        self._seat = seat
        # The policy with a quarter of its training to go, to tell whether it was still improving.
        self.earlier = self.policy()

    def next_stage(self, threads: int) -> Stage:
        rotation = [[(table, BATCH)] for table in self._seat(self.learner.live)]
        return self._stage(rotation, [self.learner], threads)

    def finish(self, stage: Stage, totals: Totals) -> None:
        (self.learner,) = stage.learners_after(totals)
        if self.learner.stage == 3 * self.learner.stages // 4:
            self.earlier = self.policy()
        self.history.append(StageScores(self.games, {"learner": stage.score(totals, 0)}))
