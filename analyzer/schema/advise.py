"""The result of `advise`."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from analyzer.schema.answer import Answer, check_estimates
from analyzer.schema.rows import Estimates, Measured, MemberRow, NamedRow
from analyzer.stats.estimates import Estimate

Kind = Literal["challenge", "force", "pass", "truth", "lie"]
# With fewer games than this, no move is recommended.
LEAST_MATCHED = 30


class MoveRow(Struct, Measured, frozen=True):
    move: str
    kind: Kind
    items: int
    stake: int | None
    estimates: Estimates
    behind: Estimate


class AdviseAnswer(Answer, frozen=True):
    player: NamedRow
    field: list[MemberRow]
    matched: int
    conditions: list[str]
    loosened: list[str]
    lie_rate: Estimate
    # The share of the games in which a play was possible. In the rest, each play is a pass.
    playable: float | None
    moves: list[MoveRow]
    precision: float
    stopped_by: Literal["precision", "games"] | None

    @property
    def rivals(self) -> list[MoveRow]:
        """The moves that cannot be told from the first."""
        return [row for row in self.moves[1:] if not (row.behind.low or 0) > 0]

    def strategies(self) -> Iterable[NamedRow]:
        return self.player, *self.field

    def check(self) -> None:
        super().check()
        self._check_rows(self.moves, self.rules.objectives)
        check_estimates([self.lie_rate, *(row.behind for row in self.moves)])
