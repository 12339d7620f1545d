"""Training against opponents who do not change: a best reply."""

from collections.abc import Callable

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, Schedule
from analyzer.learning.stage import Stage
from analyzer.learning.training import Lesson, Training
from analyzer.rules.metrics import Metric
from analyzer.strategies.families.policy.weights import Weights

BATCH = 192
STAGES = 20
FROM_NOTHING = Schedule(rate=4e-3, first_bonus=0.02, last_bonus=0.001)
# A policy that plays well already would forget how, with larger steps.
GOING_ON = Schedule(rate=2.5e-3, first_bonus=0.02, last_bonus=0.0005, first_prize=1.0)


class Reply(Training):
    def __init__(
        self,
        start: Weights,
        trained: bool,
        seat: Callable[[Strategy], Table],
        objective: Metric,
        budget: int,
    ) -> None:
        """`seat` gives the table at which a strategy is player 0, with any partner after it."""
        schedule = GOING_ON if trained else FROM_NOTHING
        learner = Learner.starting(
            start.about, start.values, schedule, min(STAGES, budget // BATCH)
        )
        super().__init__(learner, objective, budget, BATCH)
        self._seat = seat
        # As it was with a quarter of its training to go, to tell whether it was still improving.
        self.earlier = self.policy()

    def next_stage(self, threads: int) -> Stage:
        table = self._seat(self.learner.seated)
        return self._stage([(table, BATCH)], [self.learner], table, threads)

    def finish(self, stage: Stage, totals: Totals) -> None:
        (self.learner,) = stage.trained(totals)
        if self.learner.stage == 3 * self.learner.stages // 4:
            self.earlier = self.policy()
        self.lessons.append(Lesson(self.games, {"learner": stage.sums(totals, 0)}))
