"""How does a parameter or a rule option matter?"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import tee
from typing import Self

from analyzer.callers import flag
from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError
from analyzer.inputs.grid import Axis, Values, grid_points, read_grid, vary_texts
from analyzer.inputs.precision import read_precision
from analyzer.rules.metrics import FIRST_SEAT_ADVANTAGE, RAKE, RAKE_KEPT, TURNS_P90
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import games_in
from analyzer.runner.runner import Runner
from analyzer.schema.codec import to_json
from analyzer.schema.rows import Estimates, ScoreRow, column
from analyzer.schema.sweep import PLOTTABLE, TABLE_METRICS, PointRow, SweepAnswer
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.precision import stopped_by
from analyzer.studies.request import Request
from analyzer.studies.rows import Score, field_rows
from analyzer.studies.scoring import scores, within_limit
from analyzer.studies.setup import Setup
from analyzer.studies.survey import Survey
from analyzer.studies.table_targets import first_seat_advantage, long_game
from analyzer.text.words import read_name


@dataclass(frozen=True, kw_only=True)
class SweepRequest(Request[SweepAnswer]):
    command = "sweep"
    extendable = True

    strategy: Strategy
    field: Mix
    axes: tuple[Axis, ...]
    # By the values of the rule options that vary.
    rules: Mapping[tuple[OptionValue, ...], Rules]
    plotted: str | None
    precision: float | None

    @classmethod
    def read(
        cls,
        setup: Setup,
        strategies: object = None,
        field: object = None,
        opponents: object = None,
        vary: object = None,
        plot: object = None,
        precision: object = None,
    ) -> Self:
        strategy = setup.catalog.read_one(cls.command, strategies)
        mix, axes = (
            setup.catalog.read_field(field, opponents),
            read_grid(vary, strategy.family, setup.game),
        )
        if not axes:
            raise InputError(f"Say what to vary, as in {flag('vary', 'bluff_rate=0:1:0.1')}.")
        setup = setup.among([strategy, *mix.strategies])
        tables = Counter(_rule_values(axes, point) for point in grid_points(axes))
        names = [axis.name for axis in axes if axis.is_rule]
        points = {values: dict(zip(names, values, strict=True)) for values in tables}
        rules = {values: setup.rules_at(point) for values, point in points.items()}
        # The rules need not hold without the varied options. The result then records the first's.
        try:
            setup.rules_at({})
        except InputError:
            setup = setup.under(next(iter(points.values())))
        games = sum(
            count * setup.field_table(strategy, mix, rules[values]).whole(setup.games)
            for values, count in tables.items()
        )
        asked = None if plot is None else read_name("figure to plot", plot, PLOTTABLE)
        plotted = asked and _column_of(asked, axes)
        aim = read_precision(precision, setup.objective)
        request = cls(
            setup=setup,
            arguments={
                "strategies": as_texts(strategies),
                "field": as_texts(field),
                "opponents": as_texts(opponents),
                "vary": vary_texts(axes),
                "plot": plotted,
                "precision": aim,
            },
            planned_games=within_limit(games),
            strategy=strategy,
            field=mix,
            axes=tuple(axes),
            rules=rules,
            plotted=plotted,
            precision=aim,
        )
        request._check_columns()
        return request

    def strategies(self) -> Iterable[Strategy]:
        varied = [axis for axis in self.axes if not axis.is_rule]
        held = self.strategy.changed({axis.name: axis.values[0] for axis in varied})
        yield from (held, *self.field.strategies)
        yield from (held.changed({axis.name: value}) for axis in varied for value in axis.values)

    def all_rules(self) -> list[Rules]:
        return list(self.rules.values())

    def play(self, runner: Runner) -> SweepAnswer:
        parameters = [axis.name for axis in self.axes if not axis.is_rule]
        to_play, to_name = tee(
            (self.strategy.changed({name: point[name] for name in parameters}), point)
            for point in grid_points(self.axes)
        )
        tables = (self._table(*entry) for entry in to_play)
        objective, precision = self.setup.objective, self.precision
        aim = (objective, precision) if precision else None
        points, unknown = [], self._unknown()
        for (strategy, point), (job, totals) in zip(
            to_name, scores(runner, tables, self.setup.games, Survey, aim), strict=True
        ):
            measured = self._measured(job, totals)
            estimates = {name: measured.get(name, blank) for name, blank in unknown.items()}
            points.append(
                PointRow(strategy.name, strategy.spelled, point, estimates, games_in(totals))
            )
        return SweepAnswer(
            header=self.header(runner),
            field=field_rows(self.field),
            varied=[axis.row for axis in self.axes],
            points=points,
            plotted=self.plotted,
            precision=precision,
            stopped_by=stopped_by(runner, precision, column(points, objective)) if aim else None,
        )

    def _table(self, strategy: Strategy, point: Values) -> Table:
        rules = self.rules[_rule_values(self.axes, point)]
        return self.setup.field_table(strategy, self.field, rules)

    def _unknown(self) -> Estimates:
        """A blank for every figure that any point has, so that all rows have the same keys."""
        game, varied = self.setup.game, {axis.name for axis in self.axes}
        had = {metric for rules in self.rules.values() for metric in rules.objectives}
        found = {metric.name: Estimate(None) for metric in game.player_metrics if metric in had}
        first = Survey(self._table(self.strategy, next(grid_points(self.axes))), 0)
        found |= self._measured(first, {})
        # A user's parameter wins over a column about the table. The player's own are needed.
        for metric in TABLE_METRICS:
            if varied & to_json({metric.name: Estimate(None)}).keys():
                found.pop(metric.name, None)
        return found

    def _measured(self, job: Score, totals: Totals) -> Estimates:
        """A point's figures, by the names of their columns."""
        estimates = job.estimates(totals) | {
            FIRST_SEAT_ADVANTAGE.name: first_seat_advantage(
                job.table, totals, self.setup.objective
            ),
            TURNS_P90.name: long_game(totals),
        }
        return {_column_of(name, self.axes): one for name, one in estimates.items()}

    def _check_columns(self) -> None:
        unknown = self._unknown()
        taken = to_json(ScoreRow("", "", unknown, 0))
        if clash := next((axis.name for axis in self.axes if axis.name in taken), None):
            raise InputError(f"{clash} is a column of the result. Rename the parameter to vary it.")
        if self.plotted and self.plotted not in unknown:
            raise InputError(
                f"This sweep does not measure {self.plotted}. Plot one of: {', '.join(unknown)}."
            )


def _column_of(figure: str, axes: Sequence[Axis]) -> str:
    """A figure's column. The rake that was kept gives way to the rule `rake`, if that varies."""
    taken = figure == RAKE.name and any(axis.name == RAKE.name for axis in axes)
    return RAKE_KEPT.name if taken else figure


def _rule_values(axes: Sequence[Axis], point: Values) -> tuple[OptionValue, ...]:
    return tuple(point[axis.name] for axis in axes if axis.is_rule)
