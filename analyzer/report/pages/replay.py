"""One game, told turn by turn."""

from __future__ import annotations

from typing import Any

from analyzer.callers import either, hint
from analyzer.report.narration import describe, does, secret, spelled
from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import (
    Column,
    Sheet,
    whole_column,
)
from analyzer.report.viewer import MOST_STEPS, places, viewed
from analyzer.report.words import (
    counted,
    names,
)
from analyzer.schema.codec import Json, to_json, to_rows
from analyzer.schema.replay import EventRow, ReplayAnswer


class ReplayPage(StudyPage[ReplayAnswer]):
    question = "What happened in this game?"
    template = "replay.html"

    def finding(self) -> str:
        result, end = self.result, self.result.events[-1]
        game, turns = f"game {result.index}", counted(result.turns, "turn")
        if result.fault:
            return f"A strategy goes wrong in {game}, after {turns}. This is the game up to then."
        if result.winner is None:
            return f"No one wins {game}: it is unfinished after {turns}."
        wins = does(names(result.players)[result.winner], "win")
        if not result.rules.game.has.stakes:
            state = "is unfinished" if end.unfinished else "ends"
            return f"{wins} {game}, which {state} after {turns}."
        holds = end.hands[result.seats.index(result.winner)]
        way = (
            "as the last player with chips"
            if holds
            else f"by shedding every {result.rules.game.item}"
        )
        return f"{wins} {game} {way}, after {turns}."

    def sheets(self) -> list[Sheet]:
        result, game = self.result, self.result.rules.game
        seated = [names(result.players)[player] for player in result.seats]
        deal, *events = result.events[:MOST_STEPS]
        seats = [whole_column("Seat", range(len(seated))), Column("Player", seated)]
        turns = [event.turn for event in events]
        story = [
            Column("Turn", [str(turn) for turn in turns], turns),
            Column(
                "What happened", [describe(event, seated, game) + secret(event) for event in events]
            ),
            Column("Hand after", [_hand_after(event) for event in events], faint=True),
        ]
        caption = ""
        if game.has.stakes:
            stacks = [" ".join(f"{c:>3}" for c in event.chips or ()) for event in events]
            safes = [event.safe for event in events]
            story += [Column("Chips", stacks), Column("Safe", [str(s) for s in safes], safes)]
            caption = "Chips are by seat, less any stake on the table."
        if len(result.events) > MOST_STEPS:
            where = hint(either("--format csv prints", "result.events has"), "events.csv has")
            cut = f"The first {MOST_STEPS:,} of {len(result.events):,} events. {where} them all."
            caption = f"{caption} {cut}".strip()
        taken = places(result.rules, result.events)
        ranked = [Column("Place", [place or "" for place in taken])] if any(taken) else []
        return [
            Sheet("The deal", [*seats, *_holdings(deal)]),
            Sheet("The game", story, caption),
            Sheet("The end", [*seats, *ranked, *_holdings(result.events[-1])]),
        ]

    def template_values(self) -> dict[str, Any]:
        """What the page's script draws."""
        result = self.result
        seated = [names(result.players)[player] for player in result.seats]
        return {"game": viewed(result.rules, seated, result.events), "most_events": MOST_STEPS}

    def tables(self) -> Tables:
        events = [_flat(event) for event in self.result.events]
        return {"events": events, "players": to_rows(self.result.players)}


def _flat(event: EventRow) -> Json:
    """An event as a row of a CSV file, with a column for each seat's hand and chips."""
    row = {key: value for key, value in to_json(event).items() if key not in ("hands", "chips")}
    row |= {f"hand_{seat}": hand for seat, hand in enumerate(event.hands)}
    row |= {f"chips_{seat}": chips for seat, chips in enumerate(event.chips or ())}
    return {key: " ".join(v) if isinstance(v, list) else v for key, v in row.items()}


def _holdings(event: EventRow) -> list[Column]:
    hands = Column("Hand", [spelled(hand) or "empty" for hand in event.hands])
    return [hands, whole_column("Chips", event.chips)] if event.chips else [hands]


def _hand_after(event: EventRow) -> str:
    if event.kind in ("lead", "play", "pick_up") and event.seat is not None:
        return spelled(event.hands[event.seat]) or "empty"
    return ""
