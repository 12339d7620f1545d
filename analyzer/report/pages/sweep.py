"""A grid of parameters and rule options: where the strategy does best and worst."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from analyzer.callers import either
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.sheets import (
    Column,
    Sheet,
    estimate_columns,
    metric_column,
)
from analyzer.report.words import (
    counted,
    decimals_for,
    field_name,
    plain,
    point_name,
    score,
)
from analyzer.rules import metrics
from analyzer.rules.options import OptionValue
from analyzer.rules.words import written
from analyzer.schema.codec import to_rows
from analyzer.schema.rows import column
from analyzer.schema.sweep import PointRow, SweepAnswer
from analyzer.stats.leaders import LEAST_GAMES, Standing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Plot

# The most points that a terminal and a page list. Of more, they show the best.
_IN_TERMINAL, _ON_PAGE, _BEST = 120, 2_000, 10
_GRID_COLUMNS = 21


class SweepPage(StudyPage[SweepAnswer]):
    question = "How much does the setting matter?"

    def finding(self) -> str:
        metric, (played, found) = self.result.objective, self._standing
        if not found or not self._is_enough(played[found.order[0]]):
            return "These are too few games to compare the points."
        best, field = played[found.order[0]], field_name(self.result.field)
        who = f"Against {field}, {plain(best.name)}"
        if len(played) == 1:
            return f"{who} {score(metric, best)} at {point_name(best.point)}."
        if len({row[metric] for row in played}) == 1 and not self.result.shares_differ:
            return (
                f"{who} {score(metric, best)} at every point: what was varied made no difference."
            )
        worst = played[found.order[-1] if found.beaten is None else found.beaten]
        high, low = (
            f"{point_name(row.point)}, where it {score(metric, row)}" for row in (best, worst)
        )
        if found.beaten is None:
            but = ", beyond their fair shares" * self.result.shares_differ
            return (
                f"These games show no clear difference between the points{but}. "
                f"{who} was measured best at {high}, and worst at {low}."
            )
        if self.result.shares_differ:
            who = f"Points are compared by the distance from their own fair shares. {who}"
        if not found.rivals:
            return f"{who} does best at {high}. It was measured worst at {low}."
        return (
            f"{who} does better at {high}, than at {low}. These games cannot tell the first "
            f"from {counted(len(found.rivals), 'other point')}."
        )

    def sheets(self) -> list[Sheet]:
        points, varied = self.result.points, self.result.varied
        found, many = [], len(points) > _IN_TERMINAL
        grid = len(varied) == 2 and 1 < min(len(axis.values) for axis in varied) <= _GRID_COLUMNS
        if grid and len(points) <= _ON_PAGE:
            found.append(self._grid())
        if many or found:
            where = either("--format csv prints", "result.points has")
            caption = f"Of {len(points):,}. {where} them all."
            played, standing = self._standing
            best = self._columns(
                [played[at] for at in (standing.order if standing else [])[:_BEST]]
            )
            found.append(Sheet("Best points", best, caption, keys=len(varied)))
        if len(points) <= _ON_PAGE:
            every = self._columns(points)
            found.append(Sheet("Points", every, page_only=bool(found), keys=len(varied)))
        return found

    def notes(self) -> list[str]:
        found, (_, standing) = [], self._standing
        if standing and standing.rivals and standing.beaten is not None:
            found.append(
                "The first of the best points may owe its place to luck. "
                "To settle it, use compare with another seed."
            )
        return found + unfinished_notes(self.result.points)

    def tables(self) -> Tables:
        return {"points": to_rows(self.result.points), "field": to_rows(self.result.field)}

    def draw(self) -> list[Plot]:
        from analyzer.report.plots.sweep import plots

        return plots(self.result, self.finding())

    def _is_enough(self, row: PointRow) -> bool:
        return row.games >= LEAST_GAMES and row[self.result.objective].ends is not None

    @cached_property
    def _standing(self) -> tuple[list[PointRow], Standing | None]:
        return self.result.ranked()

    def _columns(self, rows: Sequence[PointRow]) -> list[Column]:
        result = self.result
        objectives = dict.fromkeys([result.objective, *result.rules.game.objectives])
        return [
            *(_axis_column(a.name, [row.point[a.name] for row in rows]) for a in result.varied),
            *estimate_columns(
                [metric for metric in objectives if metric in result.points[0]], rows
            ),
            metric_column(metrics.TURNS, rows, decimals=1),
        ]

    def _grid(self) -> Sheet:
        metric, points = self.result.objective, self.result.points
        down, across = sorted(self.result.varied, key=lambda axis: -len(axis.values))
        decimals = decimals_for(metric, column(points, metric))
        columns = [_axis_column(down.name, down.values)]
        for value in across.values:
            cells = [row for row in points if row.point[across.name] == value]
            columns.append(metric_column(metric, cells, written(value), decimals))
        title = f"{metric.label} by {down.name} (down) and {across.name} (across)"
        return Sheet(title, columns, keys=1)


def _axis_column(name: str, values: Sequence[OptionValue]) -> Column:
    numbers = [v for v in values if isinstance(v, int | float) and not isinstance(v, bool)]
    return Column(name, [written(value) for value in values], numbers or None)
