"""The page of `audit`: the faults found in a set of rules, or in several side by side."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from analyzer.callers import flag, hint
from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import (
    Column,
    Sheet,
    estimate_columns,
    whole_column,
)
from analyzer.report.words import counted, plain, point_name, short_listing, with_interval
from analyzer.schema.audit import AT_EQUILIBRIUM, AuditAnswer, FindingRow, Kind
from analyzer.schema.codec import to_rows
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# For each kind of finding: its topic, and what is wrong if it is flagged.
_KINDS: dict[Kind, tuple[str, str]] = {
    "forced_win": ("Sure win", "the first leader has a forced win"),
    "leader_held": ("Sure win", "the first leader can hardly be stopped"),
    "seat_advantage": ("Seats", "the seats are unequal"),
    "dominance": ("Dominance", "one strategy is enough"),
    "bluffing": ("Bluffing", "bluffing does not pay"),
    "skill": ("Skill", "skill hardly counts"),
    "length": ("Length", "games are very short"),
    "unfinished": ("Unfinished games", "some games do not end within the limit on turns"),
    "collusion": ("Collusion", "two players gain by colluding"),
    "equilibrium": ("Accuracy", ""),
    "learned_play": ("Accuracy", ""),
}


class AuditPage(StudyPage[AuditAnswer]):
    question = "Are these rules fair?"

    def finding(self) -> str:
        result, points = self.result, self.result.points
        if not points:
            return "The audit was stopped before it was complete."
        rough = [row.point for row in points if result.is_rough(row)]
        flagged = [
            row
            for row in result.findings
            if row.flagged and not (row.point in rough and row.kind in AT_EQUILIBRIUM)
        ]
        if rough:
            return self._too_rough([point_name(point) for point in rough], flagged)
        if not result.varied:
            faults = listing([_KINDS[row.kind][1] for row in flagged])
            return f"The audit found that {faults}." if faults else "The audit found no fault."
        flags = {point_name(at.point): sum(r.point == at.point for r in flagged) for at in points}
        fewest = min(flags.values())
        best = [label for label, count in flags.items() if count == fewest]
        if len(best) == len(points):
            return f"Each set of rules has {counted(fewest, 'fault')}."
        return f"The fewest faults, {fewest}, were found under {'; '.join(best)}."

    def sheets(self) -> list[Sheet]:
        result = self.result
        found = self._side_by_side() if result.varied and result.points else []
        for label in dict.fromkeys(point_name(row.point) for row in result.findings):
            rows = [row for row in result.findings if point_name(row.point) == label]
            under = f" under {label}" if label else ""
            columns = [
                Column("Topic", [_KINDS[row.kind][0] for row in rows]),
                Column("Fault", [_fault_mark(row) for row in rows]),
                Column("Finding", [plain(row.message) for row in rows]),
            ]
            found.append(Sheet(f"Findings{under}", columns))
            if seats := [row for row in result.seats if row.point == rows[0].point]:
                scores = estimate_columns([result.objective], seats)
                columns = [whole_column("Seat", [row.seat for row in seats]), *scores]
                learned = any(row.kind == "learned_play" for row in rows)
                played = "the learned policy" if learned else "the mixture that the search found"
                caption = f"Everyone plays {played}. Seat 0 leads first."
                found.append(Sheet(f"Seats{under}", columns, caption, page_only=bool(label)))
        return found

    def notes(self) -> list[str]:
        found = [
            f"The forced win{' under ' + point_name(row.point) if row.point else ''}: "
            f"{plain(row.cited.name)}"
            for row in self.result.findings
            if row.kind == "forced_win" and row.cited
        ]
        families = listing([plain(name) for name in self.result.families])
        source = (
            f"These findings come from learned play, and from searching {families} strategies."
            if self._has_learned
            else f"These findings speak for {families} strategies alone, and collusion was not "
            "looked for"
            + hint(
                f": {flag('learn')} does that, and takes good play from a learned policy.",
                on_page=".",
            )
        )
        found.append(
            f"{source} They are evidence and not proof: other ways to play may change them. "
            "Intervals cover the luck of the games, but not that of the search."
        )
        return found

    def tables(self) -> Tables:
        result = self.result
        return {
            "findings": to_rows(result.findings),
            "points": to_rows(result.points),
            "seats": to_rows(result.seats),
            "mixtures": to_rows(result.mixtures),
        }

    def draw(self) -> Drawings:
        from analyzer.report.plots.audit import plots

        return plots(self.result)

    @property
    def _has_learned(self) -> bool:
        return any(map(self.result.learned, self.result.points))

    def _too_rough(self, labels: Sequence[str], flagged: Sequence[FindingRow]) -> str:
        """The finding when the equilibrium has not converged under the rules named in `labels`.

        `flagged` holds the faults that can still be reported, as they do not depend on it.
        """
        under = (
            f" under {short_listing(labels, 'of the sets of rules')}" if self.result.varied else ""
        )
        what, more = ("the search for an equilibrium", "budget")
        if self._has_learned:
            what, more = ("learned play", "learn")
        text = f"Too rough to tell: {what} has not been shown to converge{under}."
        text += hint(f" Give it a larger {flag(more)}.")
        faults = []
        for kind in dict.fromkeys(row.kind for row in flagged):
            fault = _KINDS[kind][1]
            where = [point_name(row.point) for row in flagged if row.kind == kind]
            if any(where):
                fault += f" under {short_listing(where, 'of the sets of rules')}"
            faults.append(fault)
        return f"{text} Even so, it found that {'; and that '.join(faults)}." if faults else text

    def _side_by_side(self) -> list[Sheet]:
        """Tables that compare the sets of rules: a column each for up to three, else a row each."""
        compared, points = self.result.compared, self.result.points
        labels = [point_name(row.point) for row in points]
        if len(points) <= 3:
            columns = [
                Column(label, [with_interval(m, row[m]) for m in compared], [None] * len(compared))
                for label, row in zip(labels, points, strict=True)
            ]
            return [Sheet("Side by side", [Column("", [m.label for m in compared]), *columns])]
        return [
            Sheet(
                "Side by side, continued" if start else "Side by side",
                [Column("Rules", labels), *estimate_columns(compared[start : start + 3], points)],
            )
            for start in range(0, len(compared), 3)
        ]


def _fault_mark(row: FindingRow) -> str:
    """The Fault cell: "yes" for a fault, "?" if the finding is too rough to tell, else blank."""
    if row.flagged:
        return "yes"
    return "?" if row.rough else ""
