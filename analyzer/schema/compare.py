"""The result of `compare`."""

from collections.abc import Iterable
from typing import Literal

from analyzer.schema.answer import Answer, check_precision
from analyzer.schema.rows import (
    MemberRow,
    NamedRow,
    ScoreRow,
    StoppedBy,
    Summary,
)

Verdict = Literal["a", "b", "undecided"]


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
        check_precision(self.precision)
