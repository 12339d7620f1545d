"""The events of a game, in plain words."""

from collections.abc import Sequence

from analyzer.report.words import counted, plain
from analyzer.rules.spec import GameSpec
from analyzer.schema.replay import UNKNOWN_ITEM, EventRow
from analyzer.text.items import in_words

YOU = "You"
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def describe(event: EventRow, seated: Sequence[str], game: GameSpec) -> str:
    """An event as everyone at the table sees it. `seated` names the player in each seat."""
    who, amount = "" if event.seat is None else seated[event.seat], event.amount
    match event.kind:
        case "deal":
            return f"The {game.items} are dealt"
        case "lead" | "play":
            text = does(who, "lead" if event.kind == "lead" else "lay")
            text += f" {in_words(event.count or 0, plain(event.value or ''))}"
            text += f" for {amount:,}" if amount else ""
            return text + (f", at {event.card_stake:,} a {game.item}" if event.card_stake else "")
        case "pass":
            return does(who, "pass") + (f", which costs {amount:,}" if amount else "")
        case "challenge":
            return _challenge(event, who, seated[event.claimant or 0])
        case "stand":
            return f"The play stands, and {_mid_sentence(does(who, 'take'))} back {amount or 0:,}"
        case "pick_up":
            return f"{does(who, 'pick')} up {counted(event.count or 0, game.item, game.items)}"
        case "discard":
            return "All have passed, and the pile is put aside"
        case "out" if event.place:
            return f"{does(who, 'go')} out, in {ORDINALS[event.place - 1]} place"
        case "out":
            return f"{does(who, 'run')} out of chips"
    if event.unfinished:
        return "The game reaches max_turns, unfinished"
    text = does(who, "win") + ("" if amount is None else f" {amount:,} from the safe")
    return text + ("" if event.rake is None else f", and the house keeps {event.rake:,}")


def secret(event: EventRow) -> str:
    """What only the one who did it knows, to follow `describe`."""
    if set(event.items or ()) == {UNKNOWN_ITEM}:
        return ""
    if event.kind in ("pick_up", "discard"):
        return f" ({spelled(event.items)})"
    on_top = f", {plain(event.top)} on top" if event.top and event.count != 1 else ""
    return f" (a lie: {spelled(event.items)}{on_top})" if event.lie else ""


def spelled(items: Sequence[str] | None) -> str:
    return plain(" ".join(items or ()))


def _challenge(event: EventRow, who: str, claimant: str) -> str:
    shown, how = spelled(event.shown), "rightly" if event.caught else "wrongly"
    if event.call == "force":
        answer = f"cannot show a {event.value}" if event.caught else f"can show a {shown}"
        return f"{does(who, 'call')} Force, {how}: {_mid_sentence(claimant)} {plain(answer)}"
    text = f"{does(who, 'challenge')}, {how}" + (f" ({shown})" if shown else "")
    if event.amount is None:
        return text
    loser = claimant if event.caught else who
    back = (
        f"{_mid_sentence(does(loser, 'take'))} it back and {does(loser, 'lose')[len(loser) + 1 :]}"
    )
    return f"{text}: {back if event.caught else _mid_sentence(does(loser, 'pay'))} {event.amount:,}"


def does(who: str, verb: str) -> str:
    """A subject with its verb in agreement: "You pass", or "Bo passes"."""
    ending = "" if who == YOU else "es" if verb.endswith(("s", "o")) else "s"
    return f"{who} {verb}{ending}"


def _mid_sentence(text: str) -> str:
    """The text with a leading "You" in lower case."""
    return YOU.lower() + text[len(YOU) :] if text.partition(" ")[0] == YOU else text
