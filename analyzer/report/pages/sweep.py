"""The page of `sweep`: where on a grid of parameters and rules a strategy does best and worst."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from analyzer.callers import either, hint
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.precision import precision_notes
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
    score_text,
    with_interval,
)
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.options import OptionValue
from analyzer.schema.codec import to_rows
from analyzer.schema.grid import Dimension, dimensions
from analyzer.schema.rows import column
from analyzer.schema.sweep import PLOTTABLE, TABLE_METRICS, PointRow, SweepAnswer
from analyzer.stats.leaders import LEAST_GAMES, Standing
from analyzer.text.words import written

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# The most points that a terminal and a page list. With more, they list only the `_BEST` best.
_IN_TERMINAL, _ON_PAGE, _BEST = 120, 2_000, 10
_GRID_COLUMNS = 21
# How a sentence names each figure that is not a score, and the unit that follows its value.
_IN_WORDS = {
    metrics.TURNS: ("the length of a game", " turns"),
    metrics.UNFINISHED_RATE: ("the share of games left unfinished", ""),
    metrics.SAFE: ("the safe", " chips a game"),
    metrics.RAKE: ("the rake", " chips a game"),
    metrics.RAKE_KEPT: ("the rake kept", " chips a game"),
    metrics.BUST_RATE: ("its bust rate", ""),
    metrics.LIE_SHARE: ("the share of all plays that are lies", ""),
    metrics.CHALLENGED_SHARE: ("the share of all plays that are challenged", ""),
    metrics.FIRST_SEAT_ADVANTAGE: ("the first seat's advantage over an average seat", ""),
    metrics.TURNS_P90: ("the length that nine games in ten do not exceed", " turns"),
}
_TARGETS = (metrics.FIRST_SEAT_ADVANTAGE, metrics.TURNS_P90)
_UNKNOWN_IF = (
    "It is not measured where unlike players have fixed seats.",
    "There is no such length where over a tenth of the games go unfinished.",
)


class SweepPage(StudyPage[SweepAnswer]):
    question = "How much does the setting matter?"

    def finding(self) -> str:
        played, found = self._standing
        if not found and any(row.games >= LEAST_GAMES for row in self.result.points):
            return f"No point has a value for {_IN_WORDS[PLOTTABLE[self.result.shown.name]][0]}."
        if not found or not self._has_enough_games(played[found.order[0]]):
            return "These are too few games to compare the points."
        if self.result.shows_score:
            return self._score_finding(played, found)
        return self._figure_finding(played, found)

    def _figure_finding(self, played: Sequence[PointRow], found: Standing) -> str:
        """Where a figure that is neither better nor worse for being high is highest and lowest."""
        metric, top = self.result.shown, played[found.order[0]]
        figure, unit = _IN_WORDS[PLOTTABLE[metric.name]]
        if metric.name == metrics.FIRST_SEAT_ADVANTAGE.name:
            unit = " of games" if metric.is_rate else " chips a game"
        what = f"With {plain(top.name)} against {field_name(self.result.field)}, {figure}"
        if len(played) > 1 and len({row[metric] for row in played}) == 1:
            return f"{what} is {with_interval(metric, top[metric])}{unit} at every point."
        bottom = played[found.order[-1] if found.beaten is None else found.beaten]
        if len(played) == 1:
            return (
                f"{what} is {with_interval(metric, top[metric])}{unit} at {point_name(top.point)}."
            )
        high, low = (
            f"{point_name(row.point)}, where it is {with_interval(metric, row[metric])}{unit}"
            for row in (top, bottom)
        )
        if found.beaten is None:
            return (
                "These games show no clear difference between the points. "
                f"{what} was measured highest at {high}, and lowest at {low}."
            )
        if not found.rivals:
            return f"{what} is highest at {high}. It was measured lowest at {low}."
        return (
            f"{what} is higher at {high}, than at {low}. These games cannot tell the first "
            f"from {counted(len(found.rivals), 'other point')}."
        )

    def _score_finding(self, played: Sequence[PointRow], found: Standing) -> str:
        """Where the player does best and worst."""
        metric = self.result.shown
        best, field = played[found.order[0]], field_name(self.result.field)
        who = f"Against {field}, {plain(best.name)}"
        if len(played) == 1:
            return f"{who} {score_text(metric, best)} at {point_name(best.point)}."
        if len({row[metric] for row in played}) == 1 and not self.result.shares_differ:
            return (
                f"{who} {score_text(metric, best)} at every point: "
                "what was varied made no difference."
            )
        worst = played[found.order[-1] if found.beaten is None else found.beaten]
        high, low = (
            f"{point_name(row.point)}, where it {score_text(metric, row)}" for row in (best, worst)
        )
        if found.beaten is None:
            but = ", beyond their fair shares" if self.result.shares_differ else ""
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
        points, varied = self.result.points, self._dimensions
        found: list[Sheet] = []
        many = len(points) > _IN_TERMINAL
        grid = len(varied) == 2 and 1 < min(len(one.values) for one in varied) <= _GRID_COLUMNS
        if grid and len(points) <= _ON_PAGE:
            found += map(self._grid, dict.fromkeys([self.result.shown, self.result.objective]))
        if many or found:
            where = hint(either("--format csv prints", "result.points has"), "points.csv has")
            caption = f"Of {len(points):,}. {where} them all."
            played, standing = self._standing
            best = [played[at] for at in (standing.order if standing else [])[:_BEST]]
            title = "Best points" if self.result.shows_score else "Highest points"
            found.append(Sheet(title, self._columns(best), caption, key_columns=len(varied)))
        if len(points) <= _ON_PAGE:
            page_only, key_columns = bool(found), len(varied)
            found.append(
                Sheet("Points", self._columns(points), page_only=page_only, key_columns=key_columns)
            )
            found += self._table_sheets(page_only)
        return found

    def _table_sheets(self, page_only: bool) -> Iterator[Sheet]:
        """The tables of the figures that are not scores, where the result has them."""
        points, key_columns = self.result.points, len(self._dimensions)
        raked = any(row.rake for row in points)
        had = [m for m in TABLE_METRICS if m in points[0] and (raked or m != metrics.RAKE)]
        whose = "The bust rate is the player's, and the rest are the whole table's."
        for title, figures, caption in (
            (
                "How the games went",
                [m for m in had if m not in _TARGETS],
                whose if metrics.BUST_RATE in had else "",
            ),
            ("Seats and length", [m for m in had if m in _TARGETS], self._targets_caption(had)),
        ):
            if figures:
                shown = estimate_columns([*map(self.result.with_unit, figures)], points)
                columns = [*self._setting_columns(points), *shown]
                yield Sheet(title, columns, caption, page_only, key_columns)

    def _targets_caption(self, had: Sequence[Metric]) -> str:
        label, points = self.result.objective.label.lower(), self.result.points
        words = [f"The advantage is in {label}, over the mean of all seats."]
        for metric, cause in zip(_TARGETS, _UNKNOWN_IF, strict=True):
            if metric in had and any(row[metric].value is None for row in points):
                words.append(cause)
        return " ".join(words)

    def notes(self) -> list[str]:
        found, (_, standing) = [], self._standing
        if self.result.shows_score and standing and standing.rivals and standing.beaten is not None:
            found.append(
                "The first of the best points may owe its place to luck. "
                "To settle it, use compare with another seed."
            )
        result, metric = self.result, self.result.objective
        watched = [(row[metric], row.games) for row in result.points]
        found += precision_notes(metric, result.precision, result.stopped_by, watched, "a point")
        return found + unfinished_notes(result.points)

    def tables(self) -> Tables:
        return {"points": to_rows(self.result.points), "field": to_rows(self.result.field)}

    def draw(self) -> Drawings:
        from analyzer.report.plots.sweep import plots

        return plots(self.result, self.finding())

    def _has_enough_games(self, row: PointRow) -> bool:
        """Whether a point had enough games to be compared with others."""
        return row.games >= LEAST_GAMES and row[self.result.shown].ends is not None

    @cached_property
    def _standing(self) -> tuple[list[PointRow], Standing | None]:
        """The points that were played and their ranking, or None for it if there are none."""
        return self.result.ranked()

    def _columns(self, rows: Sequence[PointRow]) -> list[Column]:
        """The columns of a table of points: their settings, figures and game lengths."""
        result = self.result
        figures = dict.fromkeys([result.shown, result.objective, *result.rules.game.objectives])
        return [
            *self._setting_columns(rows),
            *estimate_columns([metric for metric in figures if metric in result.points[0]], rows),
            *([] if metrics.TURNS in figures else [metric_column(metrics.TURNS, rows, decimals=1)]),
        ]

    @cached_property
    def _dimensions(self) -> list[Dimension]:
        return dimensions(self.result.varied)

    def _setting_columns(self, rows: Sequence[PointRow]) -> list[Column]:
        """A column for each dimension of the grid, with its value at each row."""
        return [_axis_column(one, [one.at(row.point) for row in rows]) for one in self._dimensions]

    def _grid(self, metric: Metric) -> Sheet:
        """One metric of a two-dimensional sweep as a matrix, with the longer dimension down."""
        points = self.result.points
        down, across = sorted(self._dimensions, key=lambda one: -len(one.values))
        decimals = decimals_for(metric, column(points, metric))
        columns = [_axis_column(down, down.values)]
        for value in across.values:
            cells = [row for row in points if across.at(row.point) == value]
            columns.append(metric_column(metric, cells, written(value), decimals))
        title = f"{metric.label} by {down.name} (down) and {across.name} (across)"
        return Sheet(title, columns, key_columns=1)


def _axis_column(dimension: Dimension, values: Sequence[OptionValue]) -> Column:
    numbers = [float(value) for value in values] if dimension.is_number else None
    return Column(plain(dimension.name), [plain(written(value)) for value in values], numbers)
