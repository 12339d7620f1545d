"""The record of a game that `replay` or `play` saved."""

from collections.abc import Iterator, Sequence

from analyzer.schema.replay import EventRow

Cells = dict[str, str | int | None]


def rows_of(events: Sequence[EventRow], seated: Sequence[str]) -> Iterator[Cells]:
    """The rows for a replay's events, given the name in each seat."""
    turn = 0
    for event in events:
        row: Cells = {"player": None if event.seat is None else seated[event.seat]}
        match event.kind:
            case "deal":
                for name, hand in zip(seated, event.hands, strict=True):
                    yield {"player": name, "move": "deal", "items": " ".join(hand)}
            case "lead" | "play":
                row |= {"move": "play", "items": " ".join(event.items or ()), "top": event.top}
                yield row | {"value": event.value, "stake": event.card_stake or event.amount}
            case "challenge":
                move = "force" if event.call == "force" else "challenge"
                yield row | {"move": move, "items": " ".join(event.shown or ())}
            case "pass" | "pick_up":
                yield row | {"move": event.kind, "items": " ".join(event.items or ())}
            case "stand" if event.turn > turn and not event.hands[event.seat or 0]:
                # Someone played over the last cards. That took a turn, but is not an event.
                yield {"move": "play"}
        turn = event.turn
