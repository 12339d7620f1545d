"""The study `chart`: a strategy's play on one page, and how well playing by that page does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Mix, Table
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import Job
from analyzer.runner.runner import Runner
from analyzer.schema.chart import CHART_FILE, CellRow, ChartAnswer, StrengthRow
from analyzer.schema.rows import NamedRow
from analyzer.strategies.catalog import as_texts
from analyzer.strategies.charts.cells import Cell, Part, cells_under, figure
from analyzer.strategies.charts.reading import chart_of
from analyzer.strategies.charts.tally import PileTally, Tally
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.presets import THRESHOLD_PRESETS
from analyzer.strategies.turn_rules import turns_on_pile
from analyzer.studies.request import Request
from analyzer.studies.rows import field_rows
from analyzer.studies.scoring import scores, within_limit
from analyzer.studies.setup import Setup

# A chart's percents are multiples of this.
_STEP = 5
# A chart is weakest against honest players, so they count most. With `high-roller` in the mix,
# the chart of `expert` did worse against nearly every preset.
_DEFAULT_FIELD = ("threshold@1", "honest@3", "liar@1", "skeptic@1", "trusting@1", "cautious@1")
# The fields against which the chart and its source are compared.
_TEST_FIELDS = ("threshold", *THRESHOLD_PRESETS, "adaptive")


def _tally_for(rules: Rules) -> type[Tally | PileTally]:
    return PileTally if turns_on_pile(rules.game.has) else Tally


class CellCounts(Job):
    """Counts how often player 0 met each cell's situation, and how often it made that move."""

    kind = "cells"
    # Few enough that the longest games cannot overflow a count.
    most_at_once = 2_048

    @property
    def cells(self) -> int:
        return len(_tally_for(self.table.rules).cells)

    @property
    def variant(self) -> tuple[int | str, ...]:
        return (self.cells,)

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        picked = PickedGames(self.table, games, 0, 2 * self.cells, stop)
        picked.indices[:] = np.arange(first, first + games)
        picked.play(games)
        return {"games": np.array([games], object), "cells": picked.seen[0].astype(object)}


@dataclass(frozen=True, kw_only=True)
class ChartRequest(Request[ChartAnswer]):
    command = "chart"
    default_games = 40_000

    source: Strategy
    field: Mix
    table: Table

    @classmethod
    def read(
        cls, setup: Setup, strategies: object = None, field: object = None, opponents: object = None
    ) -> Self:
        source = setup.catalog.read_one(cls.command, as_texts(strategies) or EXPERT)
        mix = setup.catalog.read_field(field or (None if opponents else _DEFAULT_FIELD), opponents)
        table = replace(setup.field_table(source, mix), guide=_tally_for(setup.rules))
        each = setup.field_table(source, Mix.of(source)).whole(setup.games)
        return cls(
            setup=setup,
            arguments={
                "strategies": as_texts(strategies),
                "field": as_texts(field),
                "opponents": as_texts(opponents),
            },
            planned_games=within_limit(table.whole(setup.games) + 2 * len(_TEST_FIELDS) * each),
            source=source,
            field=mix,
            table=table,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.source, *self.field.strategies

    def play(self, runner: Runner) -> ChartAnswer:
        job = CellCounts(self.table, self.table.whole(self.setup.games))
        [totals] = runner.run([job])
        cells = self._cells(totals.get("cells", np.zeros(2 * job.cells, int)).reshape(-1, 2))
        chart = chart_of("the chart", {cell: row.percent for cell, row in cells.items()})
        strength = [] if runner.stopped else self._strength(runner, chart)

        def part(name: Part) -> list[CellRow]:
            return [row for cell, row in cells.items() if cell.part == name]

        return ChartAnswer(
            header=self.header(runner),
            source=NamedRow(self.source.name, self.source.spelled),
            field=field_rows(self.field),
            challenging=part("challenging"),
            playing=part("playing"),
            staking=part("staking"),
            strength=strength,
        )

    def _cells(self, counts: np.ndarray) -> dict[Cell, CellRow]:
        """Each cell's row, from `counts`: [cell] -> (times seen, times that its move was made)."""
        rules, found = self.setup.rules, dict[Cell, CellRow]()
        for cell, places in cells_under(rules).items():
            seen, taken = map(int, counts[places].sum(axis=0))
            percent = _STEP * round(100 * taken / max(seen, 1) / _STEP)
            if cell.move == "pass":  # both may have been rounded up
                percent = min(percent, 100 - (found[cell._replace(move="lie")].percent or 0))
            shown = figure(cell, percent, seen, rules)
            found[cell] = CellRow(cell.move, cell.situation, shown, seen)
        return found

    def _strength(self, runner: Runner, chart: Strategy) -> list[StrengthRow]:
        """Play the chart, and the strategy that it describes, against each test field."""
        fields = [self.setup.catalog.read_built_in(name) for name in _TEST_FIELDS]
        # The chart was drawn up from other games than these.
        setup = replace(self.setup, seed=self.setup.seed ^ 1).among([chart, self.source, *fields])
        matchups = [(player, field) for field in fields for player in (chart, self.source)]
        tables = (setup.field_table(player, Mix.of(field)) for player, field in matchups)
        rows = []
        for (player, field), (job, totals) in zip(
            matchups, scores(runner, tables, setup.games), strict=True
        ):
            row = job.row(player, totals)
            spelled = CHART_FILE if player is chart else player.spelled
            rows.append(StrengthRow(row.name, spelled, row.estimates, row.games, field.name))
        return rows
