"""The page of `optimize`: the best reply that was found, and which of its parameters matter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.sheets import (
    Column,
    Sheet,
    estimate_columns,
    with_intervals,
)
from analyzer.report.words import field_name, names, number, plain, score_text
from analyzer.schema.codec import to_rows
from analyzer.schema.optimize import OptimizeAnswer, ParameterRow
from analyzer.text.words import listing, written

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

_MATTERS = {True: "yes", False: "no", None: "unclear"}


class OptimizePage(StudyPage[OptimizeAnswer]):
    question = "What is the best reply?"

    def finding(self) -> str:
        metric, best, start = self.result.objective, self.result.best, self.result.start
        if best[metric].value is None:
            return "The search was stopped before its best so far could be checked on fresh games."
        return (
            f"Against {field_name(self.result.field)}, the best reply found "
            f"{score_text(metric, best)}. "
            f"Left as it was, {plain(start.name)} {score_text(metric, start)}."
        )

    def sheets(self) -> list[Sheet]:
        result, metric = self.result, self.result.objective
        rows, searched = [result.best, result.start], result.by_cost
        cost = metric.gap("cost", "Its cost")
        scores = [Column("Player", names(rows)), *estimate_columns(result.rules.objectives, rows)]
        columns = [
            Column("Parameter", [plain(row.parameter) for row in searched]),
            Column("Best", [written(row.value) for row in searched]),
            Column("Searched", [_searched_range(row) for row in searched], faint=True),
            Column("Matters", [_MATTERS[row.matters] for row in searched]),
            Column("Worst", ["" if row.worst is None else written(row.worst) for row in searched]),
            *with_intervals(cost, [row.cost for row in searched]),
        ]
        caption = (
            f"The cost is what the worst value loses in {metric.label.lower()}, with the other "
            "parameters held. A parameter matters if that is "
            f"{number(cost, result.margin)} or more."
        )
        return [Sheet("On fresh games", scores), Sheet("Parameters", columns, caption)]

    def notes(self) -> list[str]:
        result = self.result
        found = [f"To play it: {plain(result.best.strategy)}"]
        for role, words in (
            ("fixed", "Fixed as written"),
            ("unused", "Not searched, as idle here"),
        ):
            if some := [plain(row.parameter) for row in result.parameters if row.role == role]:
                found.append(f"{words}: {listing(some)}.")
        found.append(
            "A reply is tuned to these opponents, and may do badly against others. "
            "For a mixture that no member of a family beats by much, use equilibrium."
        )
        return found + unfinished_notes([result.best, result.start])

    def tables(self) -> Tables:
        result = self.result
        return {
            "best": to_rows([result.best]),
            "start": to_rows([result.start]),
            "parameters": to_rows(result.parameters),
            "profiles": to_rows(result.profiles),
            "progress": to_rows(result.progress),
            "field": to_rows(result.field),
        }

    def draw(self) -> Drawings:
        from analyzer.report.plots.optimize import plots

        return plots(self.result)


def _searched_range(row: ParameterRow) -> str:
    if isinstance(row.value, bool):
        return "false, true"
    return f"{written(row.low)} to {written(row.high)}"
