"""The result of `sweep`."""

from collections.abc import Iterable, Sequence
from itertools import product, zip_longest

from analyzer.games import GAMES
from analyzer.rules import metrics
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Answer, require
from analyzer.schema.rows import (
    Estimates,
    Measured,
    MemberRow,
    NamedRow,
    Point,
    VariedRow,
)
from analyzer.stats.leaders import Standing, standing


class PointRow(NamedRow, Measured, frozen=True):
    point: Point
    estimates: Estimates
    games: int


class SweepAnswer(Answer, frozen=True):
    field: list[MemberRow]
    varied: list[VariedRow]
    points: list[PointRow]

    @property
    def axes(self) -> Sequence[VariedRow]:
        return self.varied

    def rules_at(self, row: PointRow) -> Rules:
        changes = {axis.name: row.point[axis.name] for axis in self.varied if axis.kind == "rule"}
        return Rules(GAMES[self.header.game], self.header.rules | changes)

    @property
    def shares_differ(self) -> bool:
        """Whether the objective's fair share differs between points, as with their players."""
        return len({self.rules_at(row).fair_share(self.objective) for row in self.points}) > 1

    def ranked(self) -> tuple[list[PointRow], Standing | None]:
        """The points that were played, and how they stand with their fair shares taken off."""
        metric = self.objective
        played = [row for row in self.points if row[metric].value is not None]
        if not played:
            return [], None
        rules = [self.rules_at(row) for row in played]
        gains = [row[metric] - at.fair_share(metric) for row, at in zip(played, rules, strict=True)]
        merits = [-gain for gain in gains] if metric.less_is_better else gains
        games, span = min(row.games for row in played), max(at.span(metric) for at in rules)
        return played, standing(merits, max(games, 1), span)

    def strategies(self) -> Iterable[NamedRow]:
        return *self.field, *self.points

    def check(self) -> None:
        super().check()
        names, values = [axis.name for axis in self.varied], [axis.values for axis in self.varied]
        require(names and self.points, "it varies nothing")
        require(all(len({type(value) for value in some}) == 1 for some in values), "mixed values")
        grid = (dict(zip(names, point, strict=True)) for point in product(*values))
        same = (row and row.point == point for row, point in zip_longest(self.points, grid))
        require(all(same), "its points are not those of its grid")
        self._check_rows(self.points, [self.objective, metrics.TURNS])
        require(len({tuple(row.estimates) for row in self.points}) == 1, "a point lacks a figure")
        of_rules = [axis for axis in self.varied if axis.kind == "rule"]
        for changes in product(*([(a.name, value) for value in a.values] for a in of_rules)):
            self._check_rules(dict(changes))
