"""How does a parameter or a rule option matter?"""

import math
from itertools import tee

from analyzer.engine.family import Strategy
from analyzer.engine.table import Table
from analyzer.errors import InputError
from analyzer.runner.runner import Runner
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.grid import Values, grid_points, read_grid, rules_at
from analyzer.studies.rows import Score, field_rows, named
from analyzer.studies.scoring import scores, within_limit
from analyzer.studies.setup import Json, Setup, Study


class Sweep(Study):
    command = "sweep"

    def __init__(
        self, setup: Setup, strategies: object = None, field: object = None, vary: object = None
    ) -> None:
        self._strategy, *others = setup.catalog.read_all(strategies) or [
            setup.catalog.read("threshold")
        ]
        if others:
            raise InputError(
                f"sweep takes one strategy, not {1 + len(others)}. Name its opponents with --field."
            )
        self._field = setup.catalog.read_field(field)
        self._axes = read_grid(vary, self._strategy.family, setup.game)
        if not self._axes:
            raise InputError("Say what to vary, as in --vary bluff_rate=0:1:0.1.")
        self._raw = {"strategies": as_texts(strategies), "field": as_texts(field)}
        setup = setup.among([self._strategy, *self._field.strategies])
        rule_points = list(grid_points([axis for axis in self._axes if axis.is_rule]))
        self._rules = {tuple(point.values()): rules_at(setup, point) for point in rule_points}
        # The rules need not hold without the varied options. The result then records the first's.
        try:
            rules_at(setup, {})
        except InputError:
            setup = setup.under(rule_points[0])
        self.setup = setup
        each = math.prod(len(axis.values) for axis in self._axes if not axis.is_rule)
        games = sum(self._table(self._strategy, point).whole(setup.games) for point in rule_points)
        self.planned_games = within_limit(each * games)
        self._unknown = self._blank_figures()

    def arguments(self) -> Json:
        return {**self._raw, "vary": [axis.text for axis in self._axes]}

    def run(self, runner: Runner) -> Json:
        parameters = [axis.name for axis in self._axes if not axis.is_rule]
        to_play, to_name = tee(
            (self._strategy.changed({name: point[name] for name in parameters}), point)
            for point in grid_points(self._axes)
        )
        played = scores(runner, (self._table(*entry) for entry in to_play), self.setup.games)
        points = [
            named(strategy) | point | self._unknown | job.metrics(totals)
            for (strategy, point), (job, totals) in zip(to_name, played, strict=True)
        ]
        varied = [
            {"name": a.name, "kind": "rule" if a.is_rule else "parameter", "values": list(a.values)}
            for a in self._axes
        ]
        return {"field": field_rows(self._field), "varied": varied, "points": points}

    def _table(self, strategy: Strategy, point: Values) -> Table:
        rules = self._rules[tuple(point[axis.name] for axis in self._axes if axis.is_rule)]
        return self.setup.field_table(strategy, self._field, rules)

    def _blank_figures(self) -> Json:
        """Every objective that any point has, so that all rows have the same keys."""
        had = {metric for rules in self._rules.values() for metric in rules.objectives}
        blank: Json = {}
        for metric in filter(had.__contains__, self.setup.game.player_metrics):
            blank |= Estimate(None).named(metric.name)
        first = Score(self._table(self._strategy, next(grid_points(self._axes))), 0)
        taken = named(self._strategy) | blank | first.metrics({})
        if clash := next((axis.name for axis in self._axes if axis.name in taken), None):
            raise InputError(f"{clash} is a column of the result. Rename the parameter to vary it.")
        return blank
