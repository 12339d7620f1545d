"""The page of `advise`: the best move in a position, and what each other move gives up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.callers import flag, hint
from analyzer.report.costs import lie_text
from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import Column, Sheet, estimate_columns, with_intervals
from analyzer.report.words import counted, field_name, number, plain, with_interval
from analyzer.rules.metrics import LIE_SHARE, WIN_RATE
from analyzer.schema.advise import LEAST_MATCHED, AdviseAnswer, MoveRow
from analyzer.schema.codec import to_rows
from analyzer.strategies.turn_rules import turn_rules
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# If so many games had such a claim and none a false one, the field is said never to lie so.
_CLAIMS_FOR_NEVER = 1_000


class AdvisePage(StudyPage[AdviseAnswer]):
    question = "What should I do here?"

    def finding(self) -> str:
        result = self.result
        if self._is_lost:
            return "Someone has gone out in first place, so no move can win." + hint(
                f" To avoid coming last, make loss_rate the {flag('objective')}."
            )
        if not result.moves or (result.advised is None and result.matched < LEAST_MATCHED):
            sure = "So challenge it: you cannot be wrong." if result.proof else ""
            parts = [self._certainty(), sure, self._never(), self._why_no_figures()]
        else:
            advice = [self._advice(result.moves), self._next(), self._chance()]
            parts = [self._certainty(), self._never(), *advice]
        return " ".join(filter(None, parts))

    @property
    def _is_lost(self) -> bool:
        """Whether the aim is to win, though the last play has put its player out."""
        request = self.header.request
        is_out = request.get("round") is not None and request.get("left") == 0
        plays_on = self.result.rules.values.get("finish") == "last"
        return is_out and plays_on and self.result.objective == WIN_RATE

    def _certainty(self) -> str:
        result = self.result
        if result.proof:
            return f"The claim is a certain lie, as {plain(result.proof)}."
        is_true = result.advised is not None and result.lie_rate.value == 0
        return "The claim is certainly true." if is_true else ""

    def _never(self) -> str:
        """A sentence to say that the field does not lie with as many items, if it does not."""
        claims = self.result.claims or 0
        if self.result.false_claims or claims < _CLAIMS_FOR_NEVER:
            return ""
        return (
            f"This field never makes such a lie: a claim of that many "
            f"{self.result.rules.game.items} came up in {claims:,} games, and was always true."
            + hint(f" If your opponents might, name another {flag('field')}.")
        )

    def _chance(self) -> str:
        result = self.result
        if result.lie_rate.value is None or self._certainty() or self._never():
            return ""
        if result.advised is not None:
            return f"The chance that the claim is a lie is {lie_text(result.lie_rate.value)}."
        rate = with_interval(LIE_SHARE, result.lie_rate)
        return f"The claim is a lie {rate} of the time."

    def _why_no_figures(self) -> str:
        result, games = self.result, counted(self.header.games, "game")
        if self.header.partial:
            return "The run was stopped before the moves were priced."
        too_few = "too few to price the moves" if result.proof else "too few to advise on"
        opening = "This position is rare" if result.matched else "This position was not reached"
        count = f"{opening}: it came up in {result.matched:,} of {games}, which is {too_few}."
        other_ways = hint(
            f" Give more {flag('games')}, another {flag('field')}, or the game so far as a "
            f"{flag('record')}."
        )
        return count if self._never() else count + other_ways

    def _advice(self, rows: list[MoveRow]) -> str:
        result = self.result
        best, rivals = plain(rows[0].move), result.rivals(rows)
        must_lie = all(row.kind == "lie" for row in rows)
        if len(rows) == 1:
            return f"You must lie, so {best}." if must_lie else f"Your only move is to {best}."
        if not rivals:
            advice = f"Your best move is to {best}."
        elif all(map(result.is_close, rivals)):
            advice = f"You could {best} or {plain(rivals[0].move)}: either will do."
            if len(rivals) == 2:
                advice += f" It will also do to {plain(rivals[1].move)}."
            elif len(rivals) > 2:
                advice += f" So will {len(rivals) - 1} other moves."
        elif len(rivals) <= 2:
            choice = " or ".join(plain(row.move) for row in [rows[0], *rivals])
            advice = f"You could {choice}: these games cannot tell them apart."
        else:
            advice = f"It looks best to {best}, but these games cannot tell that from "
            advice += f"{len(rivals)} other moves."
        if must_lie:
            return f"You hold no rank that you may claim and cannot pass, so you must lie. {advice}"
        return advice

    def _next(self) -> str:
        if not (rows := self.result.next_moves):
            return ""
        return f"If no one challenges, it is then your turn. {self._advice(rows)}"

    def sheets(self) -> list[Sheet]:
        result = self.result
        titled = {"The moves": result.moves, "Your turn, if no one challenges": result.next_moves}
        return [self._sheet(title, rows) for title, rows in titled.items() if rows]

    def _sheet(self, title: str, rows: list[MoveRow]) -> Sheet:
        metric, moves = self.result.objective, Column("Move", [plain(row.move) for row in rows])
        behind = metric.gap("behind", "Behind")
        if self.result.advised is None:
            figures = [
                *estimate_columns([metric], rows),
                *with_intervals(behind, [row.behind for row in rows]),
            ]
            caption = (
                "The figures are for the whole game. Every move was tried in the same games, and "
                "the intervals of Behind allow for the number of moves that were compared."
            )
        else:
            scores, gaps = [row[metric].value for row in rows], [row.behind.value for row in rows]
            chances = [row.chance or 0 for row in rows]
            figures = [
                Column(metric.label, [number(metric, score) for score in scores], scores),
                Column(behind.label, [number(behind, gap) for gap in gaps], gaps),
                Column("Expert makes it", list(map(lie_text, chances)), chances),
            ]
            caption = (
                "The figures are the judge's, for the whole game. It knows least about the moves "
                "that expert seldom makes, so such a move is not advised even if it looks better."
            )
        return Sheet(title, [moves, *figures], caption)

    def notes(self) -> list[str]:
        result = self.result
        if result.advised is not None:
            return [
                f"This is for {plain(result.advised)} at the end of the record, from only what "
                f"that seat has seen. The others are taken to be {field_name(result.field)}, and "
                f"you to play on as {plain(result.player.name)}."
            ]
        return self._notes_on_games() if result.moves else []

    def _notes_on_games(self) -> list[str]:
        result, turn = self.result, turn_rules(self.result.rules)
        alike = (
            "The same position with every rank moved up alike counts too"
            if turn.order_matters
            else "Values are interchangeable"
        )
        found = [
            f"The position arose in {counted(result.matched, 'game')} against "
            f"{field_name(result.field)}, which were played on {counted(result.trials, 'time')} "
            f"in all, with you playing as {plain(result.player.name)} before and after. Each had "
            f"{plain(listing(result.conditions))}. {alike}, and whatever else happened is "
            "averaged over."
        ]
        if result.placed:
            found.append(
                f"Before your move, each was changed to have {plain(listing(result.placed))} just "
                "as you gave. The intervals do not allow for how that game's past may differ."
            )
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
        is_open = not (self._is_lost or all(map(result.is_close, result.rivals(result.moves))))
        if is_open and result.stopped_by and result.matched >= LEAST_MATCHED:
            more = hint(
                f"More {flag('games')}"
                if result.stopped_by == "games"
                else f"A finer {flag('precision')}",
                on_page="More games",
            )
            found.append(f"{more} may tell the leading moves apart.")
        return found

    def tables(self) -> Tables:
        result = self.result
        later = {"next_moves": to_rows(result.next_moves)} if result.next_moves else {}
        return {"moves": to_rows(result.moves), **later, "field": to_rows(result.field)}

    def draw(self) -> Drawings:
        from analyzer.report.plots.advise import plots

        return plots(self.result)
