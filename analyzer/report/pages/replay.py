"""One game, told turn by turn."""

from collections.abc import Sequence

from analyzer.report.sheets import Column, Sheet
from analyzer.report.words import Json, counted, names

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def finding(result: Json) -> str:
    game, turns, end = (
        f"game {result['index']}",
        counted(result["turns"], "turn"),
        result["events"][-1],
    )
    if "fault" in result:
        return f"A strategy goes wrong in {game}, after {turns}. This is the game up to then."
    if result["winner"] is None:
        return f"No one wins {game}: it is unfinished after {turns}."
    winner = names(result["players"])[result["winner"]]
    if "chips" not in end:
        state = "is unfinished" if end["unfinished"] else "ends"
        return f"{winner} wins {game}, which {state} after {turns}."
    way = "as the last player with chips" if end["hands"][end["seat"]] else "by shedding every card"
    return f"{winner} wins {game} {way}, after {turns}."


def sheets(result: Json) -> list[Sheet]:
    seated = [names(result["players"])[player] for player in result["seats"]]
    deal, *events = result["events"]
    seats = [
        Column("Seat", [str(seat) for seat in range(len(seated))], range(len(seated))),
        Column("Player", seated),
    ]
    turns = [event["turn"] for event in events]
    story = [
        Column("Turn", [str(turn) for turn in turns], turns),
        Column("What happened", [_told(event, seated) for event in events]),
        Column("Hand after", [_hand_after(event) for event in events], faint=True),
    ]
    caption = ""
    if "chips" in deal:
        stacks = [" ".join(f"{c:>3}" for c in event["chips"]) for event in events]
        safes = [event["safe"] for event in events]
        story += [Column("Chips", stacks), Column("Safe", [str(s) for s in safes], safes)]
        caption = "Chips are by seat, less any stake on the table."
    return [
        Sheet("The deal", [*seats, *_holdings(deal)]),
        Sheet("The game", story, caption),
        Sheet("The end", [*seats, *_holdings(result["events"][-1])]),
    ]


def notes(result: Json) -> list[str]:
    return []


def tables(result: Json) -> dict[str, Sequence[Json]]:
    def flat(event: Json) -> Json:
        row = {key: value for key, value in event.items() if key not in ("hands", "chips")}
        row |= {f"hand_{seat}": hand for seat, hand in enumerate(event["hands"])}
        row |= {f"chips_{seat}": chips for seat, chips in enumerate(event.get("chips", ()))}
        return {key: " ".join(v) if isinstance(v, list) else v for key, v in row.items()}

    return {"events": [flat(event) for event in result["events"]], "players": result["players"]}


def _holdings(event: Json) -> list[Column]:
    columns = [Column("Hand", [" ".join(hand) or "empty" for hand in event["hands"]])]
    if "chips" in event:
        columns.append(Column("Chips", [f"{c:,}" for c in event["chips"]], event["chips"]))
    return columns


def _hand_after(event: Json) -> str:
    if event["kind"] in ("lead", "play", "pick_up"):
        return " ".join(event["hands"][event["seat"]]) or "empty"
    return ""


def _told(event: Json, seated: Sequence[str]) -> str:
    who, amount = "" if event["seat"] is None else seated[event["seat"]], event.get("amount")
    items = " ".join(event.get("items", ()))
    match event["kind"]:
        case "lead" | "play":
            claim = f"{who} {event['kind']}s {event['count']} × {event['value']}"
            claim += f" for {amount}" if amount else ""
            on_top = f", {event['top']} on top" if "top" in event and event["count"] > 1 else ""
            return claim + (f" (a lie: {items}{on_top})" if event["lie"] else "")
        case "pass":
            return f"{who} passes" + (f" and pays {amount}" if amount else "")
        case "challenge":
            return _told_challenge(event, who, seated[event["claimant"]])
        case "stand":
            return f"  the play stands: {amount} back to {who}"
        case "pick_up":
            return f"  {who} picks up {items}"
        case "discard":
            return f"  all have passed: {items} is discarded"
        case "out" if "place" in event:
            return f"  {who} is out of dice, in {_ORDINALS[event['place'] - 1]} place"
        case "out":
            return f"  {who} is out of chips"
    if event["unfinished"]:
        return "The game reaches max_turns, unfinished"
    return f"{who} wins" + ("" if amount is None else f" and takes the safe of {amount}")


def _told_challenge(event: Json, who: str, claimant: str) -> str:
    shown, caught = " ".join(event["shown"]), event["caught"]
    if event["call"] == "force":
        answer = f"has no {event['value']}" if caught else f"shows a {shown}"
        return f"{who} calls Force, {'rightly' if caught else 'wrongly'}: {claimant} {answer}"
    told = f"{who} challenges, {'rightly' if caught else 'wrongly'} ({shown})"
    if "amount" not in event:
        return told
    if caught:
        return f"{told}: {claimant} takes it back and loses {event['amount']}"
    return f"{told}, and pays {event['amount']}"
