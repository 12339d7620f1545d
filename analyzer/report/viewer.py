"""What a page's script needs to draw one game on a table, event by event."""

from collections.abc import Iterator, Sequence
from typing import Any

from analyzer.report.narration import ORDINALS, describe, secret
from analyzer.rules.spec import Rules
from analyzer.schema.codec import to_json
from analyzer.schema.replay import UNKNOWN_ITEM, EventRow
from analyzer.strategies.turn_rules import turn_rules, turns_on_pile
from analyzer.text.item_words import plural

# The most events that are listed, and that a page can step through. The data has them all.
MOST_STEPS = 5_000


def viewed(rules: Rules, seated: Sequence[str], events: Sequence[EventRow]) -> dict[str, Any]:
    """The `game` of replay.js. `seated` names the player in each seat."""
    game, end = rules.game, events[-1]
    steps = [
        to_json(event)
        | {"told": describe(event, seated, game), "secret": secret(event), "due": due}
        for event, due in zip(events[:MOST_STEPS], _due(rules, events), strict=False)
    ]
    return {
        "names": seated,
        "item": game.item,
        "items": game.items,
        "values": game.values,
        "unknown": UNKNOWN_ITEM,
        "pile": game.has.pile,
        "stakes": game.has.stakes,
        # Hands and the pile may be too large to lay out item by item.
        "large": turns_on_pile(game.has),
        "cut": len(events) > MOST_STEPS,
        "places": places(rules, events),
        "winner": end.seat if end.kind == "end" else None,
        "steps": steps,
    }


def places(rules: Rules, events: Sequence[EventRow]) -> list[str | None]:
    """The place of each seat, as in "2nd". All are None unless the game plays on for places."""
    seats = range(len(events[0].hands))
    if rules.values.get("finish") != "last":
        return [None for _ in seats]
    taken = {e.seat: e.place for e in events if e.kind == "out" and e.place}
    if events[-1].kind == "end" and not events[-1].unfinished:
        taken = dict.fromkeys(seats, len(seats)) | taken
    return [ORDINALS[taken[n] - 1] if n in taken else None for n in seats]


def _due(rules: Rules, events: Sequence[EventRow]) -> Iterator[str | None]:
    """Yield, for each event, the rank that is then due, where the ranks come in sequence."""
    values = rules.game.values
    in_sequence = rules.game.has.sequence and turn_rules(rules).in_sequence
    due = next((event.value for event in events if event.kind == "lead"), None)
    for event in events:
        if event.kind in ("lead", "play"):
            due = values[(values.index(event.value) + 1) % len(values)]
        yield plural(due) if in_sequence and due and event.kind != "end" else None
