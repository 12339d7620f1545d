"""How do these players fare at one table?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from analyzer.engine.family import Strategy
from analyzer.engine.table import Table
from analyzer.runner.jobs import AllMetrics
from analyzer.runner.runner import Runner
from analyzer.schema.rows import PlayerRow, SeatRow, Summary
from analyzer.schema.simulate import SimulateAnswer, TeamRow
from analyzer.studies import histograms, lineup
from analyzer.studies.request import Request, RowSink
from analyzer.studies.rows import TableTotals
from analyzer.studies.setup import Setup


@dataclass(frozen=True, kw_only=True)
class SimulateRequest(Request[SimulateAnswer]):
    command = "simulate"
    default_games = 1_000_000
    takes_roster = True

    players: tuple[Strategy, ...]
    table: Table
    rows: RowSink | None = None

    @classmethod
    def read(cls, setup: Setup, strategies: object = None, team: object = None) -> Self:
        seated = lineup.seat(setup, strategies, team)
        return cls(
            setup=seated.setup,
            arguments=seated.arguments,
            planned_games=seated.table.whole(setup.games),
            players=seated.players,
            table=seated.table,
        )

    def with_rows(self, sink: RowSink) -> Self:
        return replace(self, rows=sink)

    def strategies(self) -> Iterable[Strategy]:
        return self.players

    def play(self, runner: Runner) -> SimulateAnswer:
        if self.rows:
            [totals] = runner.run([self.rows.job(self.table, self.planned_games)], self.rows.take)
        else:
            [totals] = runner.run([AllMetrics(self.table, self.planned_games)])
        rules, read = self.setup.rules, TableTotals(self.table, totals)
        return SimulateAnswer(
            header=self.header(runner),
            players=[
                PlayerRow(strategy.name, strategy.spelled, read.of_player(number))
                for number, strategy in enumerate(self.players)
            ],
            seats=[SeatRow(seat, read.of_seat(seat)) for seat in range(rules.players)],
            summary=Summary(read.of_table()),
            flows=histograms.flows(rules, totals),
            places=histograms.places(rules, totals),
            detail=histograms.detail(rules, totals) if totals and self.setup.detail else None,
            teams=[
                TeamRow(
                    " + ".join(self.players[n].name for n in team), [*team], read.of_team(place)
                )
                for place, team in enumerate(self.table.teams)
            ]
            or None,
        )
