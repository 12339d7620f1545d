"""The page of `evolve`: which strategies survive if players copy winners, and which can invade."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.callers import flag, hint
from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import UNKNOWN, counted, interval, names, number, plain, short_listing
from analyzer.rules.metrics import Metric
from analyzer.schema.codec import to_rows
from analyzer.schema.evolve import FIXATION, SHARE, EvolveAnswer
from analyzer.stats.estimates import Estimate
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# The smallest share, or change in a share, that is worth a mention.
_NOTABLE = 0.01
_MOST_IN_FINDING = 4
# The most strategies whose matrix of fixation probabilities fits a terminal.
_IN_TERMINAL = 8


class EvolvePage(StudyPage[EvolveAnswer]):
    question = "Which strategies spread if players copy winners?"

    def finding(self) -> str:
        result = self.result
        if not result.path:
            return "The run was stopped before the population could be followed."
        rows = [row for row in result.final if float(row.weight) >= _NOTABLE][:_MOST_IN_FINDING]
        parts = [
            f"{name} has {number(SHARE, row.weight.value)} ({interval(SHARE, row.weight, 1)})"
            for name, row in zip(names(rows), rows, strict=True)
        ]
        after = f"After {counted(result.generations, 'generation')}"
        if result.population:
            return (
                f"{after}, on average over populations of {result.population:,}, {listing(parts)}."
            )
        return f"{after}, {listing(parts)} of the population."

    def sheets(self) -> list[Sheet]:
        result, rows = self.result, self.result.final
        starts = [row.start for row in rows]
        columns = [
            Column("Strategy", names(rows)),
            Column("At the start", [number(SHARE, share) for share in starts], starts),
            *_share_columns(SHARE, "At the end", [row.weight for row in rows]),
            *estimate_columns([result.objective], rows),
        ]
        caption = f"{result.objective.label} against a field in the final shares."
        return [Sheet("Shares of the population", columns, caption), *self._fixation()]

    def notes(self) -> list[str]:
        result, found = self.result, []
        if not result.path:
            return []
        if moving := [plain(row.name) for row in result.final if self._is_moving(row.name)]:
            found.append(
                f"The last quarter of the generations still moved the share of "
                f"{short_listing(moving, 'strategies')} by over a point. "
                f"More {hint(flag('generations'), 'generations')} would show whether that settles "
                "or goes round in a cycle."
            )
        if result.population:
            alone = "" if result.mutation else " Without mutation, each in time keeps one strategy."
            found.append(
                f"The shares are means over {result.runs:,} populations, and any one of them may "
                f"be far from the mean.{alone}"
            )
        else:
            found.append(
                hint(
                    f"This population is infinite. With {flag('population', 50)}, chance plays a "
                    "part, and the result tells how often one newcomer takes over.",
                    on_page="This population is infinite, so chance plays no part.",
                )
            )
        return [*found, "Only these strategies were present, and another start may end elsewhere."]

    def tables(self) -> Tables:
        result = self.result
        found: Tables = {"final": to_rows(result.final), "path": to_rows(result.path)}
        return found | ({"fixation": to_rows(result.fixation)} if result.fixation else {})

    def draw(self) -> Drawings:
        from analyzer.report.plots.evolve import plots

        return plots(self.result, self.finding())

    def _is_moving(self, name: str) -> bool:
        """Whether a strategy's share still changed notably in the last quarter of the run."""
        path = self.result.path_of(name)
        late = [row.weight for row in path[3 * (len(path) - 1) // 4 :]]
        values = [float(share) for share in late]
        # The means of a finite number of runs move by chance too.
        ends = late[-1].ends if self.result.population else None
        return max(values) - min(values) > max(_NOTABLE, 2 * (ends[1] - ends[0]) if ends else 0)

    def _fixation(self) -> list[Sheet]:
        """The fixation probabilities of a finite population, as a matrix and as a list."""
        result, rows = self.result, self.result.fixation
        if not (rows and result.population):
            return []
        chances = {(row.mutant, row.resident): row.fixation.value for row in rows}
        who = names(result.final)
        matrix = [Column("One of", [f"{n} {name}" for n, name in enumerate(who, start=1)])]
        for place, resident in enumerate(result.final, start=1):
            values = [chances.get((row.name, resident.name)) for row in result.final]
            texts = [number(FIXATION, value).replace(UNKNOWN, "") for value in values]
            matrix.append(Column(f"among {place}", texts, values))
        caption = (
            "The chance that one player's strategy takes over a population that all play another, "
            "without mutation. For one that is no better or worse, it is "
            f"{1 / result.population:.1%}."
        )
        each = [
            Column("One of", [plain(row.mutant) for row in rows]),
            Column("Among", [plain(row.resident) for row in rows]),
            *_share_columns(FIXATION, FIXATION.label, [row.fixation for row in rows], 2),
        ]
        return [
            Sheet("Chances of fixation", matrix, caption, len(who) > _IN_TERMINAL, key_columns=1),
            Sheet("Each chance, with its interval", each, page_only=True),
        ]


def _share_columns(
    metric: Metric, header: str, estimates: list[Estimate], decimals: int = 1
) -> list[Column]:
    """Columns of shares and their intervals, to a fixed number of decimals.

    `decimals_for` would give too many, as a share that has died out has a tiny interval.
    """
    values = [one.value for one in estimates]
    spans = [interval(metric, one, decimals) for one in estimates]
    return [
        Column(header, [number(metric, value, decimals) for value in values], values),
        Column("95% interval", spans, values, faint=True),
    ]
