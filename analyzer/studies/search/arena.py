"""Where a search plays: always on games that it has not used yet, and never past its budget."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Mix, Opponents, Table
from analyzer.errors import InputError
from analyzer.rules.metrics import MOVES
from analyzer.rules.options import Option
from analyzer.runner.jobs import Job
from analyzer.runner.runner import Runner
from analyzer.schema.rows import Estimates, ScoreRow
from analyzer.stats.estimates import Estimate, difference
from analyzer.studies.rows import Score
from analyzer.studies.setup import MOST_GAMES, Setup

_BUDGET = Option("budget", 1, 1, MOST_GAMES)


def read_budget(raw: object, usual: int, least: int) -> int:
    budget = usual if raw is None else _BUDGET.read_whole(raw)
    if budget < least:
        raise InputError(
            f"A budget of {budget:,} is too few games for this search to find anything. "
            f"Give at least {least:,}; the default is {usual:,}."
        )
    return budget


class StoppedError(Exception):
    """The run was interrupted. The study catches this, and reports what it has."""


@dataclass(frozen=True)
class Trial:
    """How a strategy did against a field."""

    strategy: Strategy
    # Of the objective.
    estimate: Estimate
    # The objective's value, signed so that more is better.
    merit: float
    estimates: Estimates
    games: int

    @property
    def row(self) -> ScoreRow:
        return ScoreRow(self.strategy.name, self.strategy.spelled, self.estimates, self.games)


class _Watched(Score):
    kind = "watched"

    def kept(self, totals: Totals) -> Totals:
        rules = self.table.rules
        columns = [rules.game.player_metrics.index(metric) for metric in MOVES]
        return super().kept(totals) | {"moves": totals["sums"][rules.players + 1, columns]}


class Budget:
    """The games that one command may still play, and its source of random choices."""

    def __init__(self, runner: Runner, games: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.spent = 0
        self.say, self.threads = runner.watcher.status, runner.threads
        self._runner, self._games, self._next = runner, games, 0

    @property
    def left(self) -> int:
        return self._games - self.spent

    def add(self, games: int) -> None:
        self._games += games

    def play(self, jobs: Sequence[Job]) -> list[Totals]:
        """The jobs share their deals with each other, and with no earlier ones."""
        first = jobs[0].table.whole(self._next)
        self._next = first + max(job.games for job in jobs)
        return self.spend([replace(job, first=first) for job in jobs])

    def spend(self, jobs: Sequence[Job]) -> list[Totals]:
        """For jobs that have deals of their own."""
        self.spent += sum(job.games for job in jobs)
        if self.left < 0:
            raise RuntimeError("A search planned more games than its budget.")
        totals = self._runner.run(jobs)
        if self._runner.stopped:
            raise StoppedError
        return totals


@dataclass(frozen=True)
class Arena:
    """Tries strategies against a field, under one set of rules and for one objective."""

    setup: Setup
    budget: Budget
    # Goes before each word on progress.
    heading: str = ""
    # Turns the tables: the field is player 0, and a candidate fills the rest and holds it down.
    defending: bool = False

    @property
    def sign(self) -> int:
        return -1 if self.setup.objective.less_is_better != self.defending else 1

    @property
    def tolerance(self) -> float:
        return self.setup.rules.tolerance(self.setup.objective)

    def say(self, text: str) -> None:
        self.budget.say(self.heading + text)

    def shown(self, value: float) -> str:
        return f"{value:z.1%}" if self.setup.objective.is_rate else f"{value:z,.1f} chips"

    def each(self, games: float, among: int = 1, field: Mix | None = None) -> int:
        """An equal share of some games, in whole turns of the table, or all orders of `field`."""
        group = self.setup.rules.players
        if isinstance(field, Opponents):
            group = max(group, self.setup.field_table(field, field).group)
        return max(2, int(games / among) // group) * group

    def gain(self, estimate: Estimate, over: Estimate) -> Estimate:
        """How much better one value of the objective is than another."""
        return difference(estimate, over) if self.sign > 0 else difference(over, estimate)

    def merits(self, strategies: Sequence[Strategy], field: Mix, games: float) -> np.ndarray:
        """The mean of each, signed so that more is better. `games` are shared among them."""
        return self.watch(strategies, field, games)[0]

    def watch(
        self, strategies: Sequence[Strategy], field: Mix, games: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Their merits, and how many moves of each kind player 0 made in a game."""
        metric, scores = self.setup.objective, self._scores(strategies, field, games)
        means = np.array([job.sums(totals, metric).mean for job, totals in scores])
        moves = np.array([totals["moves"] for _, totals in scores], float) / scores[0][0].games
        return self.sign * means, moves

    def trials(self, strategies: Sequence[Strategy], field: Mix, games: float) -> list[Trial]:
        metric, trials = self.setup.objective, []
        scores = self._scores(strategies, field, games)
        for strategy, (job, totals) in zip(strategies, scores, strict=True):
            merit = self.sign * job.sums(totals, metric).mean
            estimates = job.estimates(totals)
            trials.append(Trial(strategy, estimates[metric.name], merit, estimates, job.games))
        return trials

    def race(self, strategies: Sequence[Strategy], field: Mix, games: float) -> list[Strategy]:
        """Best first, by successive halving: the better half plays on, with more games each."""
        ranked = distinct(strategies)
        sums, running = np.zeros(len(ranked)), len(ranked)
        heats = (running - 1).bit_length()
        for _ in range(heats):
            weight = self.each(games / heats, running, field)
            sums = sums[:running] + weight * self.merits(ranked[:running], field, games / heats)
            order = np.argsort(-sums, kind="stable")
            ranked[:running], sums = [ranked[place] for place in order], sums[order]
            running = (running + 1) // 2
        return ranked

    def _scores(
        self, strategies: Sequence[Strategy], field: Mix, games: float
    ) -> Sequence[tuple[Score, Totals]]:
        each = self.each(games, len(strategies), field)
        jobs = [_Watched(self._table(strategy, field), each) for strategy in strategies]
        return list(zip(jobs, self.budget.play(jobs), strict=True))

    def _table(self, strategy: Strategy, field: Mix) -> Table:
        if self.defending:
            return self.setup.field_table(field, Mix.of(strategy))
        return self.setup.field_table(strategy, field)


def unplayed(setup: Setup, strategy: Strategy) -> ScoreRow:
    """The row of a strategy that a stopped search never got to measure."""
    return Score(setup.field_table(strategy, Mix.of(strategy)), 0).row(strategy, {})


def identity(strategy: Strategy) -> tuple[object, ...]:
    return (strategy.family, strategy.stem, *strategy.values.values())


def distinct(strategies: Sequence[Strategy]) -> list[Strategy]:
    """The first of each that plays alike."""
    first: dict[object, Strategy] = {}
    for strategy in strategies:
        first.setdefault(identity(strategy), strategy)
    return list(first.values())
