"""How do these players fare at one table?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.inputs.precision import read_precision
from analyzer.runner.jobs import AllMetrics, Job
from analyzer.runner.runner import Runner
from analyzer.schema.rows import SeatRow, SpreadRow, Summary
from analyzer.schema.simulate import SimulateAnswer, TeamRow
from analyzer.stats.estimates import Estimate
from analyzer.studies import histograms, lineup
from analyzer.studies.precision import play_to_precision, stopped_by
from analyzer.studies.request import Request, RowSink
from analyzer.studies.rows import TableTotals
from analyzer.studies.setup import Setup
from analyzer.studies.sources import table_team_notes
from analyzer.studies.spreads import Spreads


@dataclass(frozen=True, kw_only=True)
class SimulateRequest(Request[SimulateAnswer]):
    command = "simulate"
    default_games = 1_000_000
    shared = (*Request.shared, "partners")
    takes_roster = True
    extendable = True

    players: tuple[Strategy, ...]
    table: Table
    precision: float | None
    rows: RowSink | None = None

    @classmethod
    def read(
        cls, setup: Setup, strategies: object = None, team: object = None, precision: object = None
    ) -> Self:
        seated = lineup.seat(setup, strategies, team)
        aim = read_precision(precision, seated.setup.objective)
        return cls(
            setup=seated.setup,
            arguments=seated.arguments | {"precision": aim},
            planned_games=seated.table.whole(setup.games),
            players=seated.players,
            table=replace(seated.table, products=True),
            precision=aim,
        )

    def with_rows(self, sink: RowSink) -> Self:
        return replace(self, rows=sink)

    def strategies(self) -> Iterable[Strategy]:
        return self.players

    def team_notes(self) -> list[str]:
        return table_team_notes(self.table)

    def play(self, runner: Runner) -> SimulateAnswer:
        table, games, rows = self.table, self.planned_games, self.rows
        job = rows.job(table, games) if rows else AllMetrics(table, games)
        sink = rows.take if rows else lambda _: None
        [totals] = play_to_precision(runner, [job], self.precision, self._objectives, sink)
        rules, read, spreads = self.setup.rules, TableTotals(table, totals), Spreads(table, totals)
        flows_low, flows_high = spreads.flow_ends()
        ended = stopped_by(runner, self.precision, self._objectives(job, totals))
        return SimulateAnswer(
            header=self.header(runner),
            players=[
                SpreadRow(
                    one.name, one.spelled, read.of_player(n) | spreads.ratios(n), spreads.net_sd(n)
                )
                for n, one in enumerate(self.players)
            ],
            seats=[SeatRow(seat, read.of_seat(seat)) for seat in range(rules.players)],
            summary=Summary(read.of_table()),
            flows=histograms.flows(rules, totals),
            flows_low=flows_low,
            flows_high=flows_high,
            places=histograms.places(rules, totals),
            detail=histograms.detail(rules, totals) if totals and self.setup.detail else None,
            teams=[
                TeamRow(
                    " + ".join(self.players[n].name for n in team), [*team], read.of_team(place)
                )
                for place, team in enumerate(self.table.teams)
            ]
            or None,
            precision=self.precision,
            stopped_by=ended if self.precision else None,
        )

    def _objectives(self, job: Job, totals: Totals) -> list[Estimate]:
        """The objective of each player and each team."""
        read, table = TableTotals(job.table, totals), job.table
        rows = [*map(read.of_player, range(len(table.players)))]
        rows += map(read.of_team, range(len(table.teams)))
        return [row[self.setup.objective.name] for row in rows]
