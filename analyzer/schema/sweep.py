"""The result of `sweep`."""

from collections.abc import Iterable, Sequence
from itertools import product, zip_longest

from analyzer.rules import metrics
from analyzer.schema.answer import Answer, require
from analyzer.schema.rows import (
    Estimates,
    Measured,
    MemberRow,
    NamedRow,
    Point,
    VariedRow,
)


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
