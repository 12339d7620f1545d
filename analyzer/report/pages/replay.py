"""One game, told turn by turn."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.report.page import StudyPage, Tables
from analyzer.report.sheets import (
    Column,
    Sheet,
    whole_column,
)
from analyzer.report.words import (
    counted,
    names,
    plain,
)
from analyzer.schema.codec import Json, to_json, to_rows
from analyzer.schema.replay import EventRow, ReplayAnswer

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


class ReplayPage(StudyPage[ReplayAnswer]):
    question = "What happened in this game?"

    def finding(self) -> str:
        result, end = self.result, self.result.events[-1]
        game, turns = f"game {result.index}", counted(result.turns, "turn")
        if result.fault:
            return f"A strategy goes wrong in {game}, after {turns}. This is the game up to then."
        if result.winner is None:
            return f"No one wins {game}: it is unfinished after {turns}."
        winner = names(result.players)[result.winner]
        if not result.rules.game.has.stakes:
            state = "is unfinished" if end.unfinished else "ends"
            return f"{winner} wins {game}, which {state} after {turns}."
        holds = end.hands[result.seats.index(result.winner)]
        way = "as the last player with chips" if holds else "by shedding every card"
        return f"{winner} wins {game} {way}, after {turns}."

    def sheets(self) -> list[Sheet]:
        result, game = self.result, self.result.rules.game
        seated = [names(result.players)[player] for player in result.seats]
        deal, *events = result.events
        seats = [whole_column("Seat", range(len(seated))), Column("Player", seated)]
        turns = [event.turn for event in events]
        story = [
            Column("Turn", [str(turn) for turn in turns], turns),
            Column("What happened", [plain(_told(event, seated, game.items)) for event in events]),
            Column("Hand after", [_hand_after(event) for event in events], faint=True),
        ]
        caption = ""
        if game.has.stakes:
            stacks = [" ".join(f"{c:>3}" for c in event.chips or ()) for event in events]
            safes = [event.safe for event in events]
            story += [Column("Chips", stacks), Column("Safe", [str(s) for s in safes], safes)]
            caption = "Chips are by seat, less any stake on the table."
        return [
            Sheet("The deal", [*seats, *_holdings(deal)]),
            Sheet("The game", story, caption),
            Sheet("The end", [*seats, *_holdings(result.events[-1])]),
        ]

    def tables(self) -> Tables:
        events = [_flat(event) for event in self.result.events]
        return {"events": events, "players": to_rows(self.result.players)}


def _flat(event: EventRow) -> Json:
    row = {key: value for key, value in to_json(event).items() if key not in ("hands", "chips")}
    row |= {f"hand_{seat}": hand for seat, hand in enumerate(event.hands)}
    row |= {f"chips_{seat}": chips for seat, chips in enumerate(event.chips or ())}
    return {key: " ".join(v) if isinstance(v, list) else v for key, v in row.items()}


def _holdings(event: EventRow) -> list[Column]:
    hands = Column("Hand", [_spelled(hand) or "empty" for hand in event.hands])
    return [hands, whole_column("Chips", event.chips)] if event.chips else [hands]


def _hand_after(event: EventRow) -> str:
    if event.kind in ("lead", "play", "pick_up") and event.seat is not None:
        return _spelled(event.hands[event.seat]) or "empty"
    return ""


def _spelled(items: Sequence[str] | None) -> str:
    return plain(" ".join(items or ()))


def _told(event: EventRow, seated: Sequence[str], item_name: str) -> str:
    who, amount = "" if event.seat is None else seated[event.seat], event.amount
    items = _spelled(event.items)
    match event.kind:
        case "lead" | "play":
            claim = f"{who} {event.kind}s {event.count} × {event.value}"
            claim += f" for {amount}" if amount else ""
            claim += f", at {event.card_stake} a card" if event.card_stake else ""
            on_top = f", {event.top} on top" if event.top and event.count != 1 else ""
            return claim + (f" (a lie: {items}{on_top})" if event.lie else "")
        case "pass":
            return f"{who} passes" + (f" and pays {amount}" if amount else "")
        case "challenge":
            return _told_challenge(event, who, seated[event.claimant or 0])
        case "stand":
            return f"  the play stands: {amount} back to {who}"
        case "pick_up":
            return f"  {who} picks up {items}"
        case "discard":
            return f"  all have passed: {items} is discarded"
        case "out" if event.place:
            return f"  {who} is out of {item_name}, in {_ORDINALS[event.place - 1]} place"
        case "out":
            return f"  {who} is out of chips"
    if event.unfinished:
        return "The game reaches max_turns, unfinished"
    if event.rake is not None:
        return f"{who} wins and takes {amount} from the safe, and the house keeps {event.rake}"
    return f"{who} wins" + ("" if amount is None else f" and takes the safe of {amount}")


def _told_challenge(event: EventRow, who: str, claimant: str) -> str:
    shown, how = _spelled(event.shown), "rightly" if event.caught else "wrongly"
    if event.call == "force":
        answer = f"has no {event.value}" if event.caught else f"shows a {shown}"
        return f"{who} calls Force, {how}: {claimant} {answer}"
    told = f"{who} challenges, {how} ({shown})"
    if event.amount is None:
        return told
    if event.caught:
        return f"{told}: {claimant} takes it back and loses {event.amount}"
    return f"{told}, and pays {event.amount}"
