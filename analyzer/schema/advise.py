"""The result of `advise`."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from analyzer.schema.answer import Answer, check_estimates
from analyzer.schema.rows import Estimates, Measured, MemberRow, NamedRow, StoppedBy
from analyzer.stats.estimates import Estimate

Kind = Literal["challenge", "force", "pass", "truth", "lie"]
# If the position arose in fewer games than this, no move is recommended.
LEAST_MATCHED = 30
# Two moves are close if they are within this many times `Rules.tolerance`: 2% of the table's chips.
_CLOSE = 8
# From a record: the judge is trusted to call a move close only if `expert` makes it this often.
_OFTEN = 0.05


class MoveRow(Struct, Measured, frozen=True):
    """One move, with the objectives of the games that went on from it."""

    move: str
    kind: Kind
    items: int
    stake: int | None
    estimates: Estimates
    # How much worse its objective is than the best move's.
    behind: Estimate
    # From a record: the chance that `expert` makes it.
    chance: float | None = None


class AdviseAnswer(Answer, frozen=True):
    player: NamedRow
    field: list[MemberRow]
    lie_rate: Estimate
    moves: list[MoveRow]
    precision: float
    # Why the claim must be a lie, if it must.
    proof: str | None

    # These tell of the games that were played for a summary.
    matched: int
    trials: int
    conditions: list[str]
    placed: list[str]
    loosened: list[str]
    # Where no play was possible, each play counts as a pass.
    playable: float | None
    # The games with a claim of as many items as this one, and those in which one was false.
    claims: int | None
    false_claims: int | None
    stopped_by: StoppedBy

    # From a record: who is advised, and their plays if their turn follows a call that is let go.
    advised: str | None
    next_moves: list[MoveRow]

    def rivals(self, rows: Sequence[MoveRow]) -> list[MoveRow]:
        """The moves that cannot be told from the first of `rows`."""
        if self.advised is None:
            return [row for row in rows[1:] if not (row.behind.low or 0) > 0]
        often = (row for row in rows[1:] if (row.chance or 0) >= _OFTEN)
        return [row for row in often if abs(float(row.behind)) <= self.precision]

    def is_close(self, row: MoveRow) -> bool:
        """Whether a move is known to give up so little that it will do as well as the best."""
        most = row.behind.value if self.advised is not None else row.behind.high
        return most is not None and most <= _CLOSE * self.rules.tolerance(self.objective)

    def strategies(self) -> Iterable[NamedRow]:
        return self.player, *self.field

    def check(self) -> None:
        super().check()
        rows = [*self.moves, *self.next_moves]
        self._check_rows(rows, self.rules.objectives if self.advised is None else [self.objective])
        check_estimates([self.lie_rate, *(row.behind for row in rows)])
