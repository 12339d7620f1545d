"""The page of `advise`: the best move in a position, and what each other move gives up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.callers import flag, hint
from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import Column, Sheet, estimate_columns, with_intervals
from analyzer.report.words import counted, field_name, listing, plain, with_interval
from analyzer.rules.metrics import LIE_SHARE, WIN_RATE
from analyzer.schema.advise import LEAST_MATCHED, AdviseAnswer
from analyzer.schema.codec import to_rows
from analyzer.strategies.turn_rules import turn_rules

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings


class AdvisePage(StudyPage[AdviseAnswer]):
    question = "What should I do here?"

    def finding(self) -> str:
        result = self.result
        if result.matched < LEAST_MATCHED or not result.moves:
            return (
                f"This position came up in {counted(result.matched, 'game')}, which is too few to "
                "advise on." + hint(f" Give more {flag('games')}, or another {flag('field')}.")
            )
        if self._is_lost:
            return "Someone has gone out in first place, so no move can win." + hint(
                f" To avoid coming last, make loss_rate the {flag('objective')}."
            )
        best, rivals = plain(result.moves[0].move), [plain(row.move) for row in result.rivals]
        must_lie = all(row.kind == "lie" for row in result.moves)
        if must_lie and len(result.moves) == 1:
            return f"You must lie, so {best}."
        if not rivals:
            only = len(result.moves) == 1
            advice = f"Your only move is to {best}." if only else f"Your best move is to {best}."
        elif len(rivals) <= 2:
            advice = (
                f"You could {' or '.join([best, *rivals])}: these games cannot tell them apart."
            )
        else:
            advice = f"It looks best to {best}, but these games cannot tell that from "
            advice += f"{len(rivals)} other moves."
        if must_lie:
            return f"You hold no rank that you may claim and cannot pass, so you must lie. {advice}"
        if result.lie_rate.value is None:
            return advice
        return (
            f"{advice} The claim is a lie {with_interval(LIE_SHARE, result.lie_rate)} of the time."
        )

    @property
    def _is_lost(self) -> bool:
        """Whether the aim is to win, though the last play has put its player out."""
        request = self.header.request
        is_out = request.get("round") is not None and request.get("left") == 0
        plays_on = self.result.rules.values.get("finish") == "last"
        return is_out and plays_on and self.result.objective == WIN_RATE

    def sheets(self) -> list[Sheet]:
        metric, rows = self.result.objective, self.result.moves
        if not rows:
            return []
        columns = [
            Column("Move", [plain(row.move) for row in rows]),
            *estimate_columns([metric], rows),
            *with_intervals(metric.gap("behind", "Behind"), [row.behind for row in rows]),
        ]
        caption = (
            "The figures are for the whole game. Every move was tried in the same games, and "
            "the intervals of Behind allow for the number of moves that were compared."
        )
        return [Sheet("The moves", columns, caption)]

    def notes(self) -> list[str]:
        result, turn = self.result, turn_rules(self.result.rules)
        alike = (
            "The same position with every rank moved up alike counts too"
            if turn.order_matters
            else "Values are interchangeable"
        )
        found = [
            f"This is the mean of {counted(result.matched, 'game')} against "
            f"{field_name(result.field)}, with you playing as {plain(result.player.name)} before "
            f"and after. Each had {plain(listing(result.conditions))}. {alike}, and "
            "whatever else happened is averaged over."
        ]
        if turn.in_sequence and any(row.kind == "lie" for row in result.moves):
            found.append(
                "Each lie uses the cards that you will need last, if the turn keeps going round."
            )
        if result.loosened:
            loosened = plain(listing(result.loosened))
            found.append(f"Too few games matched exactly, so it allowed {loosened}.")
        if result.playable is not None and result.playable < 0.995:
            found.append(
                f"In {1 - result.playable:.0%} of them you could not afford to play, or the "
                "claimant had no cards left, and each play counts as a pass there."
                + hint(f" {flag('left')} and {flag('chips')} narrow that.")
            )
        is_close = result.rivals and not self._is_lost
        if is_close and result.stopped_by and result.matched >= LEAST_MATCHED:
            more = hint(
                f"More {flag('games')}"
                if result.stopped_by == "games"
                else f"A finer {flag('precision')}",
                on_page="More games",
            )
            found.append(f"{more} may tell the leading moves apart.")
        return found

    def tables(self) -> Tables:
        return {"moves": to_rows(self.result.moves), "field": to_rows(self.result.field)}

    def draw(self) -> Drawings:
        from analyzer.report.plots.advise import plots

        return plots(self.result)
