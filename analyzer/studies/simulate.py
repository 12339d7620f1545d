"""How do these players fare at one table?"""

from collections.abc import Callable

from analyzer.engine.play import Totals
from analyzer.runner.jobs import AllMetrics, Job
from analyzer.runner.runner import Runner
from analyzer.strategies.catalog import as_texts
from analyzer.studies import lineup
from analyzer.studies.histograms import detail, matrices
from analyzer.studies.rows import Metrics, named
from analyzer.studies.setup import Json, Setup, Study


class Simulate(Study):
    command = "simulate"
    default_games = 1_000_000

    def __init__(self, setup: Setup, strategies: object = None) -> None:
        self._raw = strategies
        self.setup, self._players, self.table = lineup.seat(setup, strategies)
        self.planned_games = self.table.whole(setup.games)
        # An export of single games puts its own job and sink here.
        self.job: Job = AllMetrics(self.table, self.planned_games)
        self.sink: Callable[[Totals], None] = lambda _: None

    def arguments(self) -> Json:
        return {"strategies": as_texts(self._raw)}

    def run(self, runner: Runner) -> Json:
        [totals] = runner.run([self.job], self.sink)
        rules, metrics = self.setup.rules, Metrics(self.table, totals)
        return {
            "players": [named(s) | metrics.of_player(n) for n, s in enumerate(self._players)],
            "seats": [{"seat": seat} | metrics.of_seat(seat) for seat in range(rules.players)],
            "summary": metrics.of_table(),
            **matrices(rules, totals),
            **({"detail": detail(rules, totals)} if totals and self.setup.detail else {}),
        }
