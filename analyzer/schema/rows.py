"""The kinds of row that the results of several studies share."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from analyzer.rules.metrics import RAKE, RAKE_KEPT, Metric
from analyzer.rules.options import OptionValue
from analyzer.schema.codec import Merged
from analyzer.stats.estimates import Estimate

# A row's estimates, by the names of their metrics. Which it has depends on the game and its rules.
Estimates = Annotated[dict[str, Estimate], Merged.ESTIMATES]
# The value of each parameter or rule option that was varied.
Point = Annotated[dict[str, OptionValue], Merged.VARIED]
# What ended a run: None if it was interrupted.
StoppedBy = Literal["games", "precision"] | None


class Measured:
    """A mixin for rows that hold `estimates`, so that `row[metric]` gives one of them."""

    __slots__ = ()
    estimates: Estimates

    def __getitem__(self, metric: Metric) -> Estimate:
        return self.estimates[metric.name]

    def __contains__(self, metric: Metric) -> bool:
        return metric.name in self.estimates

    @property
    def rake(self) -> float:
        """The mean that the house kept from a game at this row's table, or 0 with no rake."""
        return next((self[m].value or 0.0 for m in (RAKE, RAKE_KEPT) if m in self), 0.0)


class NamedRow(Struct, frozen=True):
    """A strategy, under its label or else the name that was typed."""

    name: str
    # The name with every parameter written out.
    strategy: str


class MemberRow(NamedRow, frozen=True):
    """A member of a field or a mixture, with its share of the draws."""

    weight: float
    # True if it has a seat in every game, and so is not drawn.
    seated: bool | None = None


class PlayerRow(NamedRow, Measured, frozen=True):
    """A player with their figures."""

    estimates: Estimates


class ScoreRow(PlayerRow, frozen=True):
    """A player's figures against a field, with the number of games behind them."""

    games: int


class SpreadRow(PlayerRow, frozen=True):
    """A player's figures, with the standard deviation of their net in one game, if it is known."""

    net_chips_sd: float | None = None


class SeatRow(Struct, Measured, frozen=True):
    """The figures of one seat, whoever sat in it."""

    seat: int
    estimates: Estimates


class Summary(Struct, Measured, frozen=True):
    """Figures that belong to no named player, such as those of a whole table."""

    estimates: Estimates


class VariedRow(Struct, frozen=True):
    """A parameter or rule option that was varied, with its values."""

    name: str
    kind: Literal["parameter", "rule"]
    values: list[OptionValue]
    # The names of those that vary together with it, as in `a+b`. Their values pair off by position.
    together: str | None = None


class LeftOut(Struct, frozen=True):
    """A game of a record that cannot be used."""

    game: str
    line: int
    cause: str


def column(rows: Iterable[Measured], metric: Metric) -> list[Estimate]:
    """Return one metric's estimate from each row."""
    return [row[metric] for row in rows]
