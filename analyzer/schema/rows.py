"""The rows that several studies have."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from analyzer.rules.metrics import RAKE, RAKE_KEPT, Metric
from analyzer.rules.options import OptionValue
from analyzer.schema.codec import Merged
from analyzer.stats.estimates import Estimate

# By the name of each metric. Which there are depends on the game and its rules.
Estimates = Annotated[dict[str, Estimate], Merged.ESTIMATES]
# The value of each parameter or rule option that was varied.
Point = Annotated[dict[str, OptionValue], Merged.VARIED]
# None for a run that was stopped from outside.
StoppedBy = Literal["games", "precision"] | None


class Measured:
    """A row with estimates: `row[metric]` is one of them."""

    __slots__ = ()
    estimates: Estimates

    def __getitem__(self, metric: Metric) -> Estimate:
        return self.estimates[metric.name]

    def __contains__(self, metric: Metric) -> bool:
        return metric.name in self.estimates

    @property
    def rake(self) -> float:
        """What the house kept from a game at this row's table."""
        return next((self[m].value or 0.0 for m in (RAKE, RAKE_KEPT) if m in self), 0.0)


class NamedRow(Struct, frozen=True):
    name: str
    # With every parameter written out.
    strategy: str


class MemberRow(NamedRow, frozen=True):
    """One of a field or a mixture."""

    weight: float
    # It has a seat in every game, and is not drawn.
    seated: bool | None = None


class PlayerRow(NamedRow, Measured, frozen=True):
    estimates: Estimates


class ScoreRow(PlayerRow, frozen=True):
    """A player against a field."""

    games: int


class SpreadRow(PlayerRow, frozen=True):
    """With the standard deviation of the player's net in one game, where that is known."""

    net_chips_sd: float | None = None


class SeatRow(Struct, Measured, frozen=True):
    seat: int
    estimates: Estimates


class Summary(Struct, Measured, frozen=True):
    estimates: Estimates


class VariedRow(Struct, frozen=True):
    name: str
    kind: Literal["parameter", "rule"]
    values: list[OptionValue]
    # The names of all that vary with it, as in `a+b`. Their values pair off by position.
    together: str | None = None


def column(rows: Iterable[Measured], metric: Metric) -> list[Estimate]:
    return [row[metric] for row in rows]
