"""The result of `equilibrium`."""

from collections.abc import Iterable

from msgspec import Struct

from analyzer.rules import metrics
from analyzer.rules.metrics import SHARE_OF_GAMES, Metric
from analyzer.schema.answer import Answer, check_estimates, require
from analyzer.schema.rows import (
    MemberRow,
    NamedRow,
    ScoreRow,
    Summary,
)
from analyzer.stats.estimates import Estimate

LIE_SHARE = Metric("lie_share", "Plays that are lies", SHARE_OF_GAMES)
CHALLENGED_SHARE = Metric("challenged_share", "Plays challenged", SHARE_OF_GAMES)


class RoundRow(Struct, frozen=True):
    round: int
    games: int
    members: int
    exploitability: Estimate


class EquilibriumAnswer(Answer, frozen=True):
    mixture: list[MemberRow]
    best_reply: ScoreRow | None
    exploitability: Estimate
    payoff: Summary
    families: list[str]
    summary: Summary | None
    rounds: list[RoundRow]

    @property
    def gain(self) -> Metric:
        """What `exploitability` is measured in."""
        return self.objective.gap("exploitability", "Exploitability")

    def strategies(self) -> Iterable[NamedRow]:
        return *self.mixture, *([self.best_reply] if self.best_reply else [])

    def check(self) -> None:
        super().check()
        require(self.mixture, "its mixture is empty")
        check_estimates([self.exploitability, *(row.exploitability for row in self.rounds)])
        if self.summary:
            self._check_rows([self.summary], [LIE_SHARE, CHALLENGED_SHARE, metrics.TURNS])
