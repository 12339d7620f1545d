"""A stage of training as one job, so that it can be sent to a worker, saved and resumed."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, cycle, islice

import numpy as np

from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Table
from analyzer.learning.learner import Learner, saved_state
from analyzer.learning.worker import RolloutWorker, Trainee
from analyzer.rules.metrics import NET_CHIPS, Metric
from analyzer.runner.jobs import AllMetrics, Job
from analyzer.stats.estimates import Sums

# A thread with fewer games than this in an update would mostly wait.
_LEAST_GAMES_A_THREAD = 16
# One update in so many is diagnosed. It is a prime, so that all the sets of rules get their turn.
_DIAGNOSED = 17

# Each table, with its number of games in one update. All have the same rules and kernel.
TableGames = tuple[tuple[Table, int], ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Stage(Job):
    """A run of updates, each of which plays a batch of games and takes one step of the optimizer.

    Its totals hold each learner's weights and optimizer state at the end, the scores at each
    table, and the first learner's diagnostics. The inherited `table` is its very first.
    """

    kind = "stage"
    most_in_task = 1

    # The tables under each set of rules. Only the first set is scored.
    rotation: tuple[TableGames, ...]
    # The sets that the updates take, as places in `rotation`. After the last they start again.
    turns: tuple[int, ...]
    learners: tuple[Learner, ...]
    objective: Metric
    # This changes only the speed.
    threads: int = 1

    @property
    def group(self) -> int:
        return self.games  # so the runner never cuts a stage into chunks

    @property
    def batch(self) -> int:
        """The number of games in one update."""
        return sum(games for _, games in self.rotation[0])

    @property
    def variant(self) -> tuple[int | str, ...]:
        tables = (AllMetrics(*pair).fingerprint() for pair in chain(*self.rotation))
        schedules = ((*one.schedule.identity, one.stage, one.stages) for one in self.learners)
        return (self.objective.name, *self.turns, *tables, *map(repr, schedules))

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        """Train for `games` games. Each thread plays an even part of every table's games."""
        batch, tables = self.batch, [table for table, _ in chain(*self.rotation)]
        trainees = [Trainee(learner, self.objective == NET_CHIPS) for learner in self.learners]
        threads = max(1, min(self.threads, batch // _LEAST_GAMES_A_THREAD))
        workers = [RolloutWorker(tables, trainees, self.objective, stop) for _ in range(threads)]

        def play_part(number: int, start: int) -> None:
            update = (start - first) // batch
            turn, left = self.turns[update % len(self.turns)], games // batch - 1 - update
            workers[number].diagnoses = left % _DIAGNOSED == 0
            before = sum(map(len, self.rotation[:turn]))
            for table, (_, share) in enumerate(self.rotation[turn], before):
                low, high = (share * n // threads for n in (number, number + 1))
                workers[number].play(table, start + low, high - low)
                start += share

        with ThreadPoolExecutor(threads) as pool:
            for done in range(0, games, batch):
                if stop:
                    break
                for trainee in trainees:
                    trainee.apply_schedule(done / games)
                parts = [pool.submit(play_part, n, first + done) for n in range(1, threads)]
                play_part(0, first + done)
                for part in parts:
                    part.result()
                for place, trainee in enumerate(trainees):
                    trainee.update([worker.gradients[place] for worker in workers])
        return {
            "games": np.array([games], object),
            "scores": np.sum([worker.scores for worker in workers], axis=0),
            "diagnostics": np.sum([one.diagnostics.astype(object) for one in workers], axis=0),
            "states": np.array(
                [saved_state(trainee.optimizer.state) for trainee in trainees], object
            ),
            # With this, a later release can read the first learner's weights.
            "layout": np.array([json.dumps(trainees[0].data.description)], object),
        }

    def learners_after(self, totals: Totals) -> list[Learner]:
        """Return the learners as this stage left them, from its totals."""
        pairs = zip(self.learners, totals["states"], strict=True)
        return [learner.after_stage(state) for learner, state in pairs]

    def score(self, totals: Totals, table: int) -> Sums:
        """Return the sums of the objective at one table, for player 0 and any partner together."""
        total, squares = totals["scores"][table]
        updates = list(islice(cycle(self.turns), self.games // self.batch)).count(0)
        return Sums(total, squares, updates * self.rotation[0][table][1])
