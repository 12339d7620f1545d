"""The result of `sweep`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from analyzer.games import GAMES
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Answer, check_precision, require
from analyzer.schema.grid import points_of
from analyzer.schema.rows import (
    Estimates,
    Measured,
    MemberRow,
    NamedRow,
    Point,
    StoppedBy,
    VariedRow,
)
from analyzer.stats.estimates import unseen_share
from analyzer.stats.leaders import Standing, standing

# The metrics of the table that a point has besides the player's score, if its game has them.
TABLE_METRICS = (
    metrics.SAFE,
    metrics.RAKE,
    metrics.RAKE_KEPT,
    metrics.BUST_RATE,
    metrics.LIE_SHARE,
    metrics.CHALLENGED_SHARE,
    metrics.FIRST_SEAT_ADVANTAGE,
    metrics.TURNS_P90,
)
# Every metric that a sweep can plot, by name.
PLOTTABLE = {
    metric.name: metric
    for metric in (
        *metrics.OBJECTIVES.values(),
        metrics.TURNS,
        metrics.UNFINISHED_RATE,
        *TABLE_METRICS,
    )
}


class PointRow(NamedRow, Measured, frozen=True):
    """The player's figures at one point of the grid."""

    point: Point
    estimates: Estimates
    games: int


class SweepAnswer(Answer, frozen=True):
    field: list[MemberRow]
    varied: list[VariedRow]
    points: list[PointRow]
    plotted: str | None = None
    precision: float | None = None
    stopped_by: StoppedBy = None

    @property
    def axes(self) -> Sequence[VariedRow]:
        return self.varied

    def rules_at(self, row: PointRow) -> Rules:
        changes = {axis.name: row.point[axis.name] for axis in self.varied if axis.kind == "rule"}
        return Rules(GAMES[self.header.game], self.header.rules | changes)

    @property
    def shown(self) -> Metric:
        """The figure that the sweep is about: the one that was to be plotted, or the objective."""
        return self.with_unit(PLOTTABLE[self.plotted]) if self.plotted else self.objective

    def with_unit(self, metric: Metric) -> Metric:
        """The same metric, but that the first seat's advantage is in the objective's unit."""
        is_advantage = metric == metrics.FIRST_SEAT_ADVANTAGE
        return replace(metric, unit=self.objective.unit) if is_advantage else metric

    @property
    def shows_score(self) -> bool:
        """Whether that figure is an objective, so that it has a fair share and a better side."""
        return self.shown.name in metrics.OBJECTIVES

    @property
    def shares_differ(self) -> bool:
        """Whether that figure's fair share differs between points, as when `players` varies."""
        shares = {self.rules_at(row).fair_share(self.shown) for row in self.points}
        return self.shows_score and len(shares) > 1

    def ranked(self) -> tuple[list[PointRow], Standing | None]:
        """Return the points that have the figure that is shown, and their standing by it.

        A score stands by its gain over a fair share, and any other figure by its size.
        """
        metric = self.shown
        played = [row for row in self.points if row[metric].value is not None]
        if not played:
            return [], None
        games = max(1, min(row.games for row in played))
        if not self.shows_score:
            # Their intervals allow for rare games already, so the least span will do. But a
            # percentile moves in whole turns, and its interval may have no width.
            span = 1 / unseen_share(games) if metric == metrics.TURNS_P90 else 1
            return played, standing([row[metric] for row in played], games, span)
        rules = [self.rules_at(row) for row in played]
        gains = [row[metric] - at.fair_share(metric) for row, at in zip(played, rules, strict=True)]
        merits = [-gain for gain in gains] if metric.less_is_better else gains
        return played, standing(merits, games, max(at.span(metric) for at in rules))

    def strategies(self) -> Iterable[NamedRow]:
        return *self.field, *self.points

    def check(self) -> None:
        super().check()
        require(self.varied and self.points, "it varies nothing")
        pairs = zip_longest(self.points, points_of(self.varied))
        require(all(row and row.point == at for row, at in pairs), "its points are not its grid's")
        self._check_rows(self.points, [self.objective, metrics.TURNS])
        require(len({tuple(row.estimates) for row in self.points}) == 1, "a point lacks a figure")
        require(self.plotted is None or self.plotted in self.points[0].estimates, "nothing to plot")
        require(self.plotted is None or self.plotted in PLOTTABLE, "it plots no known figure")
        check_precision(self.precision)
        for point in points_of([axis for axis in self.varied if axis.kind == "rule"]):
            self._check_rules(point)
