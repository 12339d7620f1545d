"""Jobs in which every seat draws from one mixture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.engine.play import Stop, Totals, play_outcomes
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.runner.jobs import Job, games_in
from analyzer.schema.rows import SeatRow, Summary
from analyzer.stats.equilibria import tangent
from analyzer.stats.estimates import Estimate, Sums, mean_estimate
from analyzer.studies.rows import TableTotals
from analyzer.studies.search.arena import Arena
from analyzer.studies.setup import Setup
from analyzer.studies.survey import move_shares, move_totals

_PROBES_A_TABLE = 0.7


def table_of(setup: Setup, mix: Mix) -> Table:
    """The players are all alike, so one seating is as good as every one."""
    players = (mix,) * setup.rules.players
    return Table(setup.rules, players, setup.seed, Seating.FIXED, company=setup.company)


@dataclass(frozen=True, eq=False)
class _OfMetric(Job):
    metric: Metric = metrics.WIN_RATE

    most_at_once = 16_384

    @property
    def variant(self) -> tuple[str]:
        return (self.metric.name,)


class _Meetings(_OfMetric):
    """For each pair of strategies: how often they met, and what the first of them got.

    The mix lists the strategies twice: by their weights, and then as *probes*. A meeting
    counts only if no one else at the table is a probe.
    """

    kind = "meetings"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        listed = self.table.players[0].strategies
        # A strategy that is itself a mixture has a row for each of its members.
        owners = np.repeat(np.arange(len(listed)), [len(one.members) for one in listed])
        size, rows = len(listed) // 2, owners[np.ascontiguousarray(outcomes.strategy_rows.T)]
        probes = (rows >= size).astype(np.int8)
        rows -= size * (rows >= size)
        all_probes, spare = probes.sum(axis=0, dtype=np.int8), size**2
        # Floats hold these sums exactly, as they stay far below 2**53.
        payoffs = outcomes.by_seat(self.metric).T.astype(float, order="C")
        totals, meetings = np.zeros((size, size)), np.zeros((size, size), np.int64)

        def by_cell(cells: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
            return np.bincount(cells, values, spare + 1)[:spare].reshape(size, size)

        for one, other in combinations(range(len(rows)), 2):
            counted = probes[one] + probes[other] == all_probes
            cells = np.where(counted, rows[one] * size + rows[other], spare)
            totals += by_cell(cells, payoffs[one]) + by_cell(cells, payoffs[other]).T
            meetings += by_cell(cells)
        return {
            "games": np.array([games], object),
            "totals": totals.astype(np.int64).astype(object),
            "meetings": (meetings + meetings.T).astype(object),
        }


def measure_tangent(
    arena: Arena, members: Sequence[Strategy], weights: np.ndarray, probes: np.ndarray, games: float
) -> np.ndarray:
    """Every member's payoff near this mixture, signed so that more is better, from one table.

    `probes` says how closely to measure each, whatever its weight.
    """
    players = arena.setup.rules.players
    probing = _PROBES_A_TABLE / players
    shares = [*((1 - probing) * weights).tolist(), *(probing * probes / probes.sum()).tolist()]
    table = table_of(arena.setup, Mix((*members, *members), tuple(shares)))
    [totals] = arena.budget.play(
        [_Meetings(table, arena.each(games), metric=arena.setup.objective)]
    )
    merits = arena.sign * totals["totals"].astype(float)
    return tangent(merits, totals["meetings"].astype(float), weights, players)


class OwnPayoff(_OfMetric):
    """What a player gets on average. Where the seats always add up alike, this is exact."""

    kind = "payoff"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        of_game = outcomes.by_seat(self.metric).sum(axis=1, dtype=np.int64)
        sums = [int(of_game.sum()), int(of_game @ of_game)]
        return {"games": np.array([games], object), "sums": np.array(sums, object)}

    def estimate(self, totals: Totals) -> Estimate:
        players = self.table.rules.players
        total, squares = totals["sums"]
        sums = Sums(total, squares, games_in(totals) * players, players)
        # A rate could be lowered by unfinished games too rare to have turned up.
        return mean_estimate(sums, span=1 if self.metric.is_rate else 0)


class _Habits(Job):
    """All the figures, and the products that the interval of a ratio of two of them needs."""

    kind = "habits"
    most_at_once = 16_384

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        totals = outcomes.totals()
        return {name: totals[name] for name in ("games", "sums", "squares")} | move_totals(outcomes)


def habits(arena: Arena, mix: Mix, games: float) -> tuple[Summary, list[SeatRow]]:
    """The figures of the table, and those of each seat."""
    table = table_of(arena.setup, mix)
    [totals] = arena.budget.play([_Habits(table, arena.each(games))])
    read = TableTotals(table, totals)
    summary = read.of_table() | move_shares(totals, games_in(totals))
    return Summary(summary), [
        SeatRow(seat, read.of_seat(seat)) for seat in range(table.rules.players)
    ]
