"""Totals as the rows of a result: a name, a strategy, and each figure with its interval."""

import math
from collections.abc import Sequence

from analyzer.engine.family import Strategy
from analyzer.engine.play import Stop, Totals, play_totals
from analyzer.engine.table import Mix, Table
from analyzer.rules import figures
from analyzer.rules.figures import Figure
from analyzer.rules.game import Rules
from analyzer.runner.jobs import Job, games_in
from analyzer.stats.estimates import Estimate, Sums, mean_estimate, rate_estimate
from analyzer.studies.setup import Json


def estimate(rules: Rules, figure: Figure, sums: Sums) -> Estimate:
    if figure.is_rate:
        return rate_estimate(sums)
    if figure.signed:
        return mean_estimate(sums, span=rules.game.span(rules))
    return mean_estimate(sums, floor=0.0)


def span_of(rules: Rules, figure: Figure) -> int:
    """The most by which an objective can differ between two games."""
    return 1 if figure.is_rate else rules.game.span(rules)


def sums_at(totals: Totals, place: int | tuple[int, int], group: int) -> Sums:
    if not totals:
        return Sums(0, 0, 0, group)
    return Sums(totals["sums"][place], totals["squares"][place], games_in(totals), group)


def named(strategy: Strategy) -> Json:
    return {"name": strategy.name, "strategy": strategy.spelled}


def field_rows(field: Mix) -> list[Json]:
    shares = zip(field.strategies, field.shares, strict=True)
    return [{**named(strategy), "weight": share} for strategy, share in shares]


class Figures:
    """Reads the totals of an `AllFigures` job."""

    def __init__(self, table: Table, totals: Totals) -> None:
        self._rules, self._group, self._totals = table.rules, table.group, totals

    def of_seat(self, seat: int) -> Json:
        return self._row(seat, self._rules.game.player_figures, self._rules.player_figures)

    def of_player(self, player: int) -> Json:
        return self.of_seat(self._rules.players + 1 + player)

    def of_table(self) -> Json:
        declared = self._rules.game.table_figures
        return self._row(self._rules.players, declared, declared)

    def _row(self, row: int, declared: Sequence[Figure], wanted: Sequence[Figure]) -> Json:
        values: Json = {}
        for figure in wanted:
            sums = sums_at(self._totals, (row, declared.index(figure)), self._group)
            values |= estimate(self._rules, figure, sums).named(figure.name)
        return values


class Score(Job):
    """Only player 0's objectives and how long the games ran, for studies with many tables."""

    _OF_TABLE = (figures.TURNS, figures.UNFINISHED_RATE)

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        return self.kept(play_totals(self.table, first, games, stop))

    def kept(self, totals: Totals) -> Totals:
        rules = self.table.rules
        game = rules.game
        places = [(rules.players + 1, game.player_figures.index(f)) for f in rules.objectives]
        places += [(rules.players, game.table_figures.index(f)) for f in self._OF_TABLE]
        rows, columns = zip(*places, strict=True)
        kept = {name: totals[name][rows, columns] for name in ("sums", "squares")}
        return {"games": totals["games"], **kept}

    def sums(self, totals: Totals, figure: Figure) -> Sums:
        place = (*self.table.rules.objectives, *self._OF_TABLE).index(figure)
        return sums_at(totals, place, self.group)

    def estimate(self, totals: Totals, figure: Figure) -> Estimate:
        return estimate(self.table.rules, figure, self.sums(totals, figure))

    def figures(self, totals: Totals) -> Json:
        values: Json = {}
        for figure in (*self.table.rules.objectives, *self._OF_TABLE):
            values |= self.estimate(totals, figure).named(figure.name)
        return values | {"games": games_in(totals)}


def merit(figure: Figure, value: float | None) -> float:
    """A value of an objective, signed so that more is better. An unknown one is the worst."""
    return -math.inf if value is None else -value if figure.less_is_better else value
