"""The result of `train`."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from analyzer.rules.metrics import CHALLENGED_SHARE, LIE_SHARE, TURNS
from analyzer.schema.answer import Answer, FileRow, check_estimates
from analyzer.schema.rows import (
    Estimates,
    Measured,
    MemberRow,
    NamedRow,
    PlayerRow,
    ScoreRow,
    SeatRow,
    Summary,
)
from analyzer.stats.estimates import Estimate

POLICY_FILE = "policy.npz"


def is_rising(late_gain: Estimate) -> bool:
    """Whether the last quarter of a training run significantly improved the policy."""
    return (late_gain.low or 0) > 0


class StageRow(Struct, Measured, frozen=True):
    """A point of a learning curve: the means over one stage, which ended after `games` games."""

    curve: str
    games: int
    estimates: Estimates


class DiagnosticsRow(Struct, frozen=True):
    """How learning went in one stage, from a sample of the policy's decisions."""

    games: int
    entropy: float
    kl: float
    explained_variance: float | None


class TrainAnswer(Answer, frozen=True):
    policy: FileRow
    team: int
    training_games: int
    progress: list[StageRow]
    diagnostics: list[DiagnosticsRow] | None = None
    # Only for a best reply.
    field: list[MemberRow] | None = None
    best: ScoreRow | None = None
    late_gain: Estimate | None = None
    players: list[PlayerRow] | None = None
    # Only after a league, from a table at which every seat plays the policy.
    summary: Summary | None = None
    seats: list[SeatRow] | None = None

    @property
    def policies(self) -> Sequence[FileRow]:
        return [self.policy]

    def strategies(self) -> Iterable[NamedRow]:
        return *(self.field or ()), *([self.best] if self.best else ())

    def check(self) -> None:
        super().check()
        self._check_rows([*self.progress, *(self.seats or ())], [self.objective])
        self._check_rows([self.best] if self.best else [], self.rules.objectives)
        self._check_rows(self.players or (), self.rules.player_metrics)
        self._check_rows(
            [self.summary] if self.summary else [], [LIE_SHARE, CHALLENGED_SHARE, TURNS]
        )
        check_estimates([self.late_gain] if self.late_gain else [])
