"""A sweep's points as arrays, with an axis for each value that was varied."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from matplotlib.axis import Axis

from analyzer.report.plots.scales import floats, with_ends
from analyzer.report.words import plain
from analyzer.rules.metrics import Metric
from analyzer.rules.options import OptionValue
from analyzer.rules.words import written
from analyzer.schema.rows import VariedRow, column
from analyzer.schema.sweep import SweepAnswer


@dataclass(frozen=True)
class Varied:
    name: str
    values: Sequence[OptionValue]
    is_rule: bool
    is_number: bool

    @classmethod
    def read(cls, axis: VariedRow) -> "Varied":
        values = axis.values
        is_number = len(values) > 1 and not isinstance(values[0], bool | str)
        ordered = sorted(values) if is_number else values
        return cls(axis.name, ordered, axis.kind == "rule", is_number)

    @property
    def labels(self) -> list[str]:
        return [plain(written(value)) for value in self.values]

    @property
    def positions(self) -> np.ndarray:
        return np.array(self.values if self.is_number else range(len(self.values)), float)

    def setting(self, place: int) -> str:
        return plain(f"{self.name} = {written(self.values[place])}")

    def label(self, axis: Axis, room: float, size: float) -> None:
        """Name the cells of a heat map, or as many of them as there is `room` for."""
        step = math.ceil(len(self.values) / max(1, math.floor(room)))
        step = next((even for even in (1, 2, 5, 10, 20, 25, 50, 100) if even >= step), step)
        axis.set_ticks(range(0, len(self.values), step), self.labels[::step], fontsize=size)
        axis.set_label_text(self.name)


class Grid:
    """The longest axis comes first. An axis with a single value is `held`, and not `varied`."""

    def __init__(self, result: SweepAnswer) -> None:
        axes = sorted(map(Varied.read, result.varied), key=lambda axis: -len(axis.values))
        self.varied = [axis for axis in axes if len(axis.values) > 1] or axes[:1]
        self.held = [axis.setting(0) for axis in axes[len(self.varied) :]]
        self._axes, self._rules = axes, result.rules
        by_values = {tuple(point.point[a.name] for a in axes): point for point in result.points}
        self._points = [by_values[values] for values in product(*(a.values for a in axes))]
        game = self._rules.game
        self.metrics = [
            metric
            for metric in game.player_metrics
            if metric in game.objectives and metric in self._points[0]
        ]

    def of(self, metric: Metric) -> list[np.ndarray]:
        """The values, and the low and high ends of their intervals."""
        return [self._shaped(part) for part in with_ends(column(self._points, metric))]

    def fair_share(self, metric: Metric) -> np.ndarray:
        """At each point, since a rule that is varied may change it."""
        names = [axis.name for axis in self._axes if axis.is_rule]
        changes = [tuple((name, point.point[name]) for name in names) for point in self._points]
        shares = {
            change: replace(self._rules, values={**self._rules.values, **dict(change)}).fair_share(
                metric
            )
            for change in set(changes)
        }
        return self._shaped(floats(shares[change] for change in changes))

    def _shaped(self, values: np.ndarray) -> np.ndarray:
        return values.reshape([len(axis.values) for axis in self.varied])
