"""The result of `profile`."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Literal

from msgspec import Struct

from analyzer.rules.metrics import SHARE_OF_PLAYS, Metric
from analyzer.schema.answer import Answer, FileRow, check_estimates, require
from analyzer.schema.rows import Estimates, LeftOut, Measured, MemberRow, NamedRow
from analyzer.stats.estimates import Estimate, difference

OWN_LIE_SHARE = Metric("lie_share", "Lies", SHARE_OF_PLAYS)
CHALLENGE_SHARE = Metric("challenge_share", "Challenges", "share of chances")
MEAN_STAKE = Metric("mean_stake", "Stake", "chips per play")
COST = "cost"

# An account is ranked by skill only with so many games whose moves all have a cost.
LEAST_RANKED = 30
# Two accounts are tested as a pair only with so many games together.
LEAST_TOGETHER = 5
# A strategy that is learned from fewer decisions keeps much of the one that it started from.
FEW_DECISIONS = 2_000

Evidence = Literal[
    "challenges_withheld",
    "lies_covered",
    "wrong_challenges",
    "lies_caught",
    "lies_fed",
    "unusual_moves",
]


def cost_metric(objective: Metric) -> Metric:
    return objective.gap(COST, "Cost")


def relative_gap(found: Estimate, truth: Estimate) -> Estimate:
    """How far one estimate is above another, as a share of that other, which must be above 0."""
    if not truth.value:
        return Estimate(None)
    gap = astuple(difference(found, truth))
    return Estimate(*(None if part is None else part / truth.value for part in gap))


class AccountRow(Struct, Measured, frozen=True):
    """One account. A figure that the record cannot tell has no value."""

    name: str
    games: int
    estimates: Estimates
    # Its place by cost, from 1 for the lowest, if it has enough games.
    rank: int | None
    group: str | None
    group_chance: float | None
    # The file of a strategy for it alone, if one was asked for, and what that was learned from.
    strategy: str | None
    decisions: int | None


class GroupRow(MemberRow, Measured, frozen=True, kw_only=True):
    """One kind of player. Its `weight` is its share of the seats."""

    accounts: int
    # Those that its strategy was learned from.
    decisions: int
    estimates: Estimates


class PairRow(Struct, frozen=True):
    """Two accounts. The `p_value` allows for the number of pairs that were tested."""

    a: str
    b: str
    games: int
    # How often one of them won those games.
    win_rate: Estimate
    kind: Evidence
    evidence: str
    p_value: float
    flagged: bool


class FitRow(Struct, frozen=True):
    """A figure of the table in the games that were held out, and as the groups' strategies play."""

    figure: str
    record: Estimate
    # With the groups seated as in those games, and with each seat drawn from the field.
    fitted: Estimate
    drawn: Estimate


class ProfileAnswer(Answer, frozen=True):
    players: list[AccountRow]
    groups: list[GroupRow]
    # The groups as a mixture. It is empty if they stand for too few of the seats.
    field: list[MemberRow]
    pairs: list[PairRow]
    pairs_tested: int
    fit: list[FitRow]
    held_out: int
    stopped: int
    # The share of all seats whose items the record shows.
    shown: float
    clones: list[FileRow]
    left_out: list[LeftOut]

    @property
    def policies(self) -> Sequence[FileRow]:
        return self.clones

    @property
    def ranked(self) -> list[AccountRow]:
        """The accounts that have a rank, from the first."""
        return sorted((row for row in self.players if row.rank), key=lambda row: row.rank or 0)

    @property
    def habits(self) -> list[Metric]:
        """The figures that tell most about how someone plays."""
        stake = [MEAN_STAKE] if self.rules.game.has.stakes else []
        return [OWN_LIE_SHARE, CHALLENGE_SHARE, *stake]

    def strategies(self) -> Iterable[NamedRow]:
        return self.groups

    def check(self) -> None:
        super().check()
        wanted = {metric.name for metric in (self.objective, *self.habits)} | {COST}
        rows: list[Measured] = [*self.players, *self.groups]
        require(all(wanted <= row.estimates.keys() for row in rows), "a row lacks a figure")
        check_estimates(one for row in rows for one in row.estimates.values())
        check_estimates(one for row in self.fit for one in (row.record, row.fitted, row.drawn))
        check_estimates(row.win_rate for row in self.pairs)
        require(all(row.estimates[COST].ends for row in self.ranked), "a ranked cost is unknown")
        figures = {metric.name for metric in self.rules.game.table_metrics}
        require(all(row.figure in figures for row in self.fit), "its fit has a strange figure")
