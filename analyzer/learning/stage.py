"""A stretch of training as one job, so that it can be sent to a worker, saved and resumed."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass

import numpy as np

from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, saved_state
from analyzer.learning.worker import Trainee, Worker
from analyzer.rules.metrics import NET_CHIPS, Metric
from analyzer.runner.jobs import AllMetrics, Job
from analyzer.stats.estimates import Sums

# A thread with fewer games than this in an update would mostly wait.
_LEAST_A_THREAD = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class Stage(Job):
    """Its totals hold the learners as it leaves them. `table` is the first of its tables."""

    kind = "stage"
    most_in_task = 1

    # Each table with its games in one update. They share their rules and their kernel.
    shares: tuple[tuple[Table, int], ...]
    learners: tuple[Learner, ...]
    objective: Metric
    # This changes only the speed.
    threads: int = 1

    @property
    def group(self) -> int:
        return self.games  # it cannot be cut

    @property
    def batch(self) -> int:
        return sum(games for _, games in self.shares)

    @property
    def variant(self) -> tuple[int | str, ...]:
        tables = (AllMetrics(table, games).fingerprint() for table, games in self.shares)
        plans = ((*astuple(one.schedule), one.stage, one.stages) for one in self.learners)
        return (self.objective.name, *tables, *map(repr, plans))

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        batch, tables = self.batch, [table for table, _ in self.shares]
        trainees = [Trainee(learner, self.objective == NET_CHIPS) for learner in self.learners]
        threads = max(1, min(self.threads, batch // _LEAST_A_THREAD))
        workers = [Worker(tables, trainees, self.objective, stop) for _ in range(threads)]

        def play_part(number: int, start: int) -> None:
            for table, (_, share) in enumerate(self.shares):
                low, high = (share * n // threads for n in (number, number + 1))
                workers[number].play(table, start + low, high - low)
                start += share

        with ThreadPoolExecutor(threads) as pool:
            for done in range(0, games, batch):
                if stop:
                    break
                for trainee in trainees:
                    trainee.aim(done / games)
                parts = [pool.submit(play_part, n, first + done) for n in range(1, threads)]
                play_part(0, first + done)
                for part in parts:
                    part.result()
                for place, trainee in enumerate(trainees):
                    trainee.update([worker.gradients[place] for worker in workers])
        return {
            "games": np.array([games], object),
            "scores": np.sum([worker.scores for worker in workers], axis=0),
            "states": np.array([saved_state(trainee.adam) for trainee in trainees], object),
        }

    def trained(self, totals: Totals) -> list[Learner]:
        pairs = zip(self.learners, totals["states"], strict=True)
        return [learner.after(state) for learner, state in pairs]

    def sums(self, totals: Totals, table: int) -> Sums:
        """The objective of player 0 and any partner, at one of the tables."""
        total, squares = totals["scores"][table]
        return Sums(total, squares, self.games // self.batch * self.shares[table][1])
