"""The result of `audit`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from analyzer.games import GAMES
from analyzer.rules import metrics
from analyzer.rules.metrics import CHALLENGED_SHARE, LIE_SHARE, SHARE_OF_GAMES, Metric
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Answer, check_estimates, require
from analyzer.schema.codec import Merged
from analyzer.schema.equilibrium import LEAST_TRUSTED_BUDGET, is_rough
from analyzer.schema.grid import count_points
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
    "collusion",
    "equilibrium",
    "learned_play",
]
# The kinds of finding that describe the equilibrium, and are only as good as it is.
AT_EQUILIBRIUM: tuple[Kind, ...] = ("seat_advantage", "dominance", "bluffing", "length")
Evidence = dict[str, Estimate | int | str | None]
# The metrics that are measured at a table of good players.
GOOD_PLAY_METRICS = (LIE_SHARE, CHALLENGED_SHARE, metrics.TURNS, metrics.UNFINISHED_RATE)
# A learned policy is too rough to draw lessons from if it and its attackers had fewer games than
# the first number, or if an attacker gains more than the second, in units of `Rules.tolerance`.
LEAST_TRUSTED_LEARN, ROUGH_LEARNED = 2_000_000, 30


def has_not_converged(
    gain: Estimate, honesty_cost: Estimate, tolerance: float, budget: float
) -> bool:
    """Whether a search's equilibrium is too rough to judge the rules by.

    `gain` is that of the best reply found. A player who never lies is a reply too, and may have
    gained more than that.
    """
    honest_gain = (-honesty_cost).low or 0
    return budget < LEAST_TRUSTED_BUDGET or is_rough(gain, tolerance) or honest_gain > 2 * tolerance


def has_not_learned(gain: Estimate, honesty_cost: Estimate, tolerance: float, games: float) -> bool:
    """Whether a learned policy had too few games, or is too exploitable, to judge the rules by."""
    most = max(gain.high or 0, (-honesty_cost).high or 0)
    return games < LEAST_TRUSTED_LEARN or most > ROUGH_LEARNED * tolerance


class FindingRow(Struct, frozen=True):
    """The outcome of one check under one set of rules. It is `flagged` if it shows a fault."""

    point: Point
    kind: Kind
    flagged: bool
    message: str
    evidence: Evidence
    # True if the search behind it has not converged, so that it says nothing of the rules.
    rough: bool = False

    @property
    def cited(self) -> NamedRow | None:
        """The strategy that the finding is about, if any."""
        spelled = self.evidence.get("strategy")
        if not isinstance(spelled, str):
            return None
        return NamedRow(str(self.evidence.get("name", spelled)), spelled)


class RulesRow(Struct, Measured, frozen=True):
    """The main figures of one set of rules, to compare with those of the others."""

    point: Point
    estimates: Estimates


class AuditSeatRow(Struct, Measured, frozen=True):
    """The figures of one seat, under one set of rules."""

    point: Point
    seat: int
    estimates: Estimates


class AuditMemberRow(Struct, frozen=True):
    """A member of the equilibrium, under one set of rules."""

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
        """The metrics that each row of `points` has."""
        objective = self.objective
        all_learned = self.points and all(map(self.learned, self.points))
        honesty = "lying only if forced" if self.rules.game.has.forced_lies else "never lying"
        return [
            Metric("leader_win_rate", "Leader wins, against all", SHARE_OF_GAMES),
            Metric("first_seat", "First seat", objective.unit, objective.signed),
            LIE_SHARE,
            CHALLENGED_SHARE,
            objective.gap("honesty_cost", f"Cost of {honesty}"),
            objective.gap("skill", "Gain over random"),
            metrics.TURNS,
            metrics.UNFINISHED_RATE,
            objective.gap("exploitability", "Exploitability"),
            *(self._learning_metrics if all_learned else ()),
        ]

    @property
    def _learning_metrics(self) -> list[Metric]:
        novice = self.objective.gap("skill_over_novice", "Gain over novice")
        return [
            *([novice] if all(novice in row for row in self.points) else []),
            self.objective.gap("learned_exploitability", "Gain of a learner"),
            self.objective.gap("collusion", "Gain of a pair"),
        ]

    @staticmethod
    def learned(row: RulesRow) -> bool:
        """Whether a row's figures of good play come from a learned policy, not from a search."""
        return "learned_exploitability" in row.estimates

    def is_rough(self, row: RulesRow) -> bool:
        """Whether the good play found under one set of rules has not been shown to converge."""
        rules = Rules(GAMES[self.header.game], self.header.rules | row.point)
        cost, tolerance = row.estimates["honesty_cost"], rules.tolerance(self.objective)
        count, learn = max(1, count_points(self.varied)), self.header.request.get("learn")
        if self.learned(row) and isinstance(learn, int):
            gain = row.estimates["learned_exploitability"]
            return has_not_learned(gain, cost, tolerance, learn / count)
        gain = row.estimates["exploitability"]
        return has_not_converged(gain, cost, tolerance, self.budget / count)

    def strategies(self) -> Iterable[NamedRow]:
        yield from (row.cited for row in self.findings if row.cited)
        yield from (row.member for row in self.mixtures)

    def check(self) -> None:
        super().check()
        self._check_rows(self.seats, [self.objective])
        for row in self.points:
            self._check_rules(row.point)
            require(all(metric in row for metric in self.compared), "a point lacks a figure")
            check_estimates(row.estimates.values())
