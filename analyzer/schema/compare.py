"""The result of `compare`."""

from collections.abc import Iterable
from typing import Literal

from analyzer.schema.answer import Answer, require
from analyzer.schema.rows import (
    MemberRow,
    NamedRow,
    ScoreRow,
    Summary,
)

Verdict = Literal["a", "b", "undecided"]
StoppedBy = Literal["games", "precision"] | None


class CompareAnswer(Answer, frozen=True):
    a: ScoreRow
    b: ScoreRow
    field: list[MemberRow]
    difference: Summary
    verdict: Verdict
    precision: float | None
    stopped_by: StoppedBy

    def strategies(self) -> Iterable[NamedRow]:
        return self.a, self.b, *self.field

    def check(self) -> None:
        super().check()
        self._check_rows([self.a, self.b, self.difference], self.rules.objectives)
        require(self.precision is None or self.precision > 0, "its precision is not above 0")
