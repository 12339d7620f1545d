"""Is A better than B, and by how much?"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from analyzer.engine.play import Stop, Totals, play_outcomes
from analyzer.engine.table import Table
from analyzer.errors import InputError, quoted
from analyzer.rules.metrics import Metric
from analyzer.rules.words import as_number, written
from analyzer.runner.jobs import Job, merged
from analyzer.runner.runner import Runner
from analyzer.stats.estimates import Estimate
from analyzer.stats.paired import difference_estimate
from analyzer.stats.stopping import is_within, looks
from analyzer.strategies.catalog import as_texts
from analyzer.studies.rows import Score, field_rows, merit, named, span_of, sums_at
from analyzer.studies.setup import Json, Setup, Study

_SIDES = ("a", "b")


@dataclass(frozen=True, eq=False)
class Paired(Job):
    """The same games at two tables: the score of each, and the first less the second."""

    other: Table = field(kw_only=True)

    most_at_once = 4_096

    @property
    def tables(self) -> Sequence[Table]:
        return self.table, self.other

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        totals: Totals = {"games": np.array([games], object)}
        values, objectives = [], self.table.rules.objectives
        for side, table in zip(_SIDES, self.tables, strict=True):
            outcomes = play_outcomes(table, first, games, stop)
            if stop:
                return totals
            kept = Score(table, games).kept(outcomes.totals())
            totals |= {f"{side}_{name}": sums for name, sums in kept.items()}
            values.append(np.array([outcomes.of_player(0, metric) for metric in objectives]))
        gaps = (values[0] - values[1]).reshape(len(objectives), -1, self.group).sum(axis=2)
        # A gap is under 2**26 for 8 games, so the squares of one call fit in 64 bits.
        parts = {"sums": gaps, "squares": gaps**2, "differing": gaps != 0}
        return totals | {name: part.sum(axis=1).astype(object) for name, part in parts.items()}


class Compare(Study):
    command = "compare"
    default_games = 1_000_000

    def __init__(
        self,
        setup: Setup,
        strategies: object = None,
        field: object = None,
        precision: object = None,
    ) -> None:
        self._pair, self._field = (
            setup.catalog.read_all(strategies),
            setup.catalog.read_field(field),
        )
        if len(self._pair) != 2:
            raise InputError(
                f"compare takes two strategies, not {len(self._pair)}, as in: compare liar honest. "
                "For more, use tournament."
            )
        self.setup = setup.among([*self._pair, *self._field.strategies])
        self._raw = {"strategies": as_texts(strategies), "field": as_texts(field)}
        self._precision = _read_precision(precision, setup.objective)
        self._tables = [self.setup.field_table(strategy, self._field) for strategy in self._pair]
        self._games = self._tables[0].whole(setup.games)
        self.planned_games = 2 * self._games

    def arguments(self) -> Json:
        return {**self._raw, "precision": self._precision}

    def run(self, runner: Runner) -> Json:
        totals, stopped_by = self._play(runner)
        difference: Json = {}
        for metric in self.setup.rules.objectives:
            difference |= self._difference(totals, metric).named(metric.name)
        return {
            **{side: self._row(place, totals) for place, side in enumerate(_SIDES)},
            "field": field_rows(self._field),
            "difference": difference,
            "verdict": _verdict(self.setup.objective, self._difference(totals)),
            "precision": self._precision,
            "stopped_by": stopped_by,
        }

    def _play(self, runner: Runner) -> tuple[Totals, str | None]:
        table, other = self._tables
        totals: Totals = {}
        first = 0
        for end in looks(self._games, table.group) if self._precision else [self._games]:
            [more] = runner.run([Paired(table, end - first, first, other=other)])
            totals, first = merged(totals, more) if more else totals, end
            if runner.stopped:
                return totals, None
            if self._precision and is_within(self._difference(totals), self._precision):
                return totals, "precision"
        return totals, "games"

    def _difference(self, totals: Totals, metric: Metric | None = None) -> Estimate:
        rules, metric = self.setup.rules, metric or self.setup.objective
        place, (a, b) = rules.objectives.index(metric), self._pair
        return difference_estimate(
            sums_at(totals, place, self._tables[0].group),
            differing=totals["differing"][place] if totals else 0,
            # One strategy cannot differ from itself, however many games are played.
            span=0 if a.spelled == b.spelled else span_of(rules, metric),
        )

    def _row(self, place: int, totals: Totals) -> Json:
        prefix = f"{_SIDES[place]}_"
        own = {name[2:]: sums for name, sums in totals.items() if name.startswith(prefix)}
        return named(self._pair[place]) | Score(self._tables[place], self._games).metrics(own)


def _verdict(metric: Metric, difference: Estimate) -> str:
    ends = [merit(metric, end) for end in (difference.low, difference.high) if end is not None]
    return "a" if ends and min(ends) > 0 else "b" if ends and max(ends) < 0 else "undecided"


def _read_precision(raw: object, metric: Metric) -> float | None:
    if raw is None:
        return None
    number = float(as_number(raw) or 0)
    if metric.is_rate:
        fits, accepted = 0 < number < 1, "a share between 0 and 1, such as 0.005 or 0.5%"
    else:
        fits = 0 < number < float("inf") and "%" not in str(raw)
        accepted = f"a number above 0, in {metric.unit}, such as 0.1"
    if not fits:
        raise InputError(
            f"The precision of {metric.name} must be {accepted}, not {quoted(written(raw))}."
        )
    return number
