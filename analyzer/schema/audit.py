"""The result of `audit`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from analyzer.rules import metrics
from analyzer.rules.metrics import SHARE_OF_GAMES, Metric
from analyzer.schema.answer import Answer, check_estimates, require
from analyzer.schema.codec import Merged
from analyzer.schema.equilibrium import CHALLENGED_SHARE, LIE_SHARE
from analyzer.schema.rows import (
    Estimates,
    Measured,
    MemberRow,
    NamedRow,
    Point,
    VariedRow,
)
from analyzer.stats.estimates import Estimate

Kind = Literal[
    "forced_win",
    "leader_held",
    "seat_advantage",
    "dominance",
    "bluffing",
    "skill",
    "length",
    "unfinished",
    "equilibrium",
]
Evidence = dict[str, Estimate | int | str | None]


class FindingRow(Struct, frozen=True):
    point: Point
    kind: Kind
    flagged: bool
    message: str
    evidence: Evidence


class RulesRow(Struct, Measured, frozen=True):
    """The figures that stand side by side when rules are varied."""

    point: Point
    estimates: Estimates


class AuditSeatRow(Struct, Measured, frozen=True):
    point: Point
    seat: int
    estimates: Estimates


class AuditMemberRow(Struct, frozen=True):
    point: Point
    member: Annotated[MemberRow, Merged.FIELDS]


class AuditAnswer(Answer, frozen=True):
    findings: list[FindingRow]
    varied: list[VariedRow]
    points: list[RulesRow]
    seats: list[AuditSeatRow]
    mixtures: list[AuditMemberRow]
    families: list[str]

    @property
    def axes(self) -> Sequence[VariedRow]:
        return self.varied

    @property
    def compared(self) -> list[Metric]:
        """The metrics of `points`."""
        objective = self.objective
        return [
            Metric("leader_win_rate", "Leader wins, against all", SHARE_OF_GAMES),
            Metric("first_seat", "First seat", objective.unit, objective.signed),
            LIE_SHARE,
            CHALLENGED_SHARE,
            objective.gap("honesty_cost", "Cost of never lying"),
            objective.gap("skill", "Gain over random"),
            metrics.TURNS,
            metrics.UNFINISHED_RATE,
            objective.gap("exploitability", "Exploitability"),
        ]

    def strategies(self) -> Iterable[NamedRow]:
        cited = (row.evidence.get("strategy") for row in self.findings)
        yield from (NamedRow(text, text) for text in cited if isinstance(text, str))
        yield from (row.member for row in self.mixtures)

    def check(self) -> None:
        super().check()
        self._check_rows(self.seats, [self.objective])
        for row in self.points:
            require(all(metric in row for metric in self.compared), "a point lacks a figure")
            check_estimates(row.estimates.values())
