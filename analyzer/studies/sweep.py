"""How does a parameter or a rule option matter?"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import tee
from typing import Self

from analyzer.callers import flag
from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError
from analyzer.inputs.grid import Axis, Values, grid_points, read_grid
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import games_in
from analyzer.runner.runner import Runner
from analyzer.schema.codec import to_json
from analyzer.schema.rows import Estimates
from analyzer.schema.sweep import PointRow, SweepAnswer
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.request import Request
from analyzer.studies.rows import Score, field_rows
from analyzer.studies.scoring import scores, within_limit
from analyzer.studies.setup import Setup
from analyzer.studies.void import void_notes


@dataclass(frozen=True, kw_only=True)
class SweepRequest(Request[SweepAnswer]):
    command = "sweep"

    strategy: Strategy
    field: Mix
    axes: tuple[Axis, ...]
    # By the values of the rule options that vary.
    rules: Mapping[tuple[OptionValue, ...], Rules]

    @classmethod
    def read(
        cls, setup: Setup, strategies: object = None, field: object = None, vary: object = None
    ) -> Self:
        strategy = setup.catalog.read_one(cls.command, strategies)
        mix, axes = setup.catalog.read_field(field), read_grid(vary, strategy.family, setup.game)
        if not axes:
            raise InputError(f"Say what to vary, as in {flag('vary', 'bluff_rate=0:1:0.1')}.")
        setup = setup.among([strategy, *mix.strategies])
        rule_points = list(grid_points([axis for axis in axes if axis.is_rule]))
        rules = {tuple(point.values()): setup.rules_at(point) for point in rule_points}
        # The rules need not hold without the varied options. The result then records the first's.
        try:
            setup.rules_at({})
        except InputError:
            setup = setup.under(rule_points[0])
        each = math.prod(len(axis.values) for axis in axes if not axis.is_rule)
        games = sum(setup.field_table(strategy, mix, r).whole(setup.games) for r in rules.values())
        request = cls(
            setup=setup,
            arguments={
                "strategies": as_texts(strategies),
                "field": as_texts(field),
                "vary": [axis.text for axis in axes],
            },
            planned_games=within_limit(each * games),
            strategy=strategy,
            field=mix,
            axes=tuple(axes),
            rules=rules,
        )
        request._refuse_clashes()
        return request

    def strategies(self) -> Iterable[Strategy]:
        varied = [axis for axis in self.axes if not axis.is_rule]
        held = self.strategy.changed({axis.name: axis.values[0] for axis in varied})
        yield from (held, *self.field.strategies)
        yield from (held.changed({axis.name: value}) for axis in varied for value in axis.values)

    def notes(self) -> list[str]:
        return void_notes(self.strategies(), list(self.rules.values()))

    def play(self, runner: Runner) -> SweepAnswer:
        parameters = [axis.name for axis in self.axes if not axis.is_rule]
        to_play, to_name = tee(
            (self.strategy.changed({name: point[name] for name in parameters}), point)
            for point in grid_points(self.axes)
        )
        played = scores(runner, (self._table(*entry) for entry in to_play), self.setup.games)
        unknown = self._unknown()
        points = [
            PointRow(s.name, s.spelled, point, unknown | job.estimates(totals), games_in(totals))
            for (s, point), (job, totals) in zip(to_name, played, strict=True)
        ]
        varied = [axis.row for axis in self.axes]
        return SweepAnswer(field_rows(self.field), varied, points, header=self.header(runner))

    def _table(self, strategy: Strategy, point: Values) -> Table:
        rules = self.rules[tuple(point[axis.name] for axis in self.axes if axis.is_rule)]
        return self.setup.field_table(strategy, self.field, rules)

    def _unknown(self) -> Estimates:
        """Every objective that any point has, so that all rows have the same keys."""
        had = {metric for rules in self.rules.values() for metric in rules.objectives}
        return {m.name: Estimate(None) for m in self.setup.game.player_metrics if m in had}

    def _refuse_clashes(self) -> None:
        first = Score(self._table(self.strategy, next(grid_points(self.axes))), 0)
        taken = to_json(self._unknown()) | to_json(first.row(self.strategy, {}))
        if clash := next((axis.name for axis in self.axes if axis.name in taken), None):
            raise InputError(f"{clash} is a column of the result. Rename the parameter to vary it.")
