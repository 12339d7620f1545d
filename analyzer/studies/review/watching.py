"""One game of a record as the events of a replay, with the items that it does not show as "?"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec.structs import replace as amended

from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import Entry, read_events
from analyzer.engine.moves import EventKind
from analyzer.engine.script_layout import Breach, Verdict
from analyzer.schema.replay import UNKNOWN_ITEM, EventRow
from analyzer.schema.review import ReviewedGame
from analyzer.strategies.judging.noting import Note
from analyzer.studies.review.judged import JudgedGames
from analyzer.studies.story import Story

# A page steps through no more than this.
_MOST_EVENTS = 5_000
_OWN_MOVES = (EventKind.PLAY, EventKind.PASS, EventKind.CHALLENGE)


def watched(judged: JudgedGames) -> ReviewedGame:
    """The one game of `judged`, whose positions were followed with a log."""
    positions, rules = judged.positions, judged.games.scripts.rules
    arrays, pack = positions.outcomes.arrays, capacity_for(rules).pack
    entries = read_events(arrays.log, pack, rules.players)
    stopped = arrays.seen[Verdict.BREACH] == Breach.STOPPED
    if stopped:  # the engine finishes the turn in which the rows ran out
        entries = entries[: positions[Note.EVENTS][-1]]

    story, sizes = Story(positions.outcomes), positions.steps[0, Note.SIZES :][: rules.players]
    planes = arrays.deals.reshape(rules.players, -1)[:, 1:]
    # A replay works the deal back from the first lead, whose player's hand may be unknown here.
    hands, nothing = [pack.counts(hand) for hand in planes.tolist()], [0] * pack.values
    events = [story.deal(replace(entries[0], hands=hands, items=nothing))]
    events += map(story.event, entries)
    if not stopped:
        events.append(story.end(entries[-1]))
    events = list(_as_known(events[:_MOST_EVENTS], [None, *entries], sizes.tolist(), judged))

    [decisions] = judged.decisions
    return ReviewedGame(
        game=judged.games.names[0],
        names=judged.games.players[0].tolist(),
        events=events,
        moves=[judged.row(at) for at in decisions],
        places=[_place(judged, at, entries) for at in decisions],
    )


def _place(judged: JudgedGames, at: int, entries: Sequence[Entry]) -> int:
    """The event of a move, counting the deal as 0. For a play that is let go, that play's."""
    first = int(judged.positions[Note.EVENTS][at])
    if judged.lets_go(at):
        return first
    # A play that is never laid has no event, and goes with the last.
    own = (n for n in range(first, len(entries)) if entries[n].kind in _OWN_MOVES)
    return 1 + next(own, len(entries) - 1)


def _as_known(
    events: Sequence[EventRow],
    entries: Sequence[Entry | None],
    sizes: list[int],
    judged: JudgedGames,
) -> Iterator[EventRow]:
    """Mend what the engine wrote of items that it was not given. `sizes` are those of the deal."""
    has_pile, hands = judged.games.scripts.rules.game.has.pile, events[0].hands
    known = [len(hand) == size for hand, size in zip(hands, sizes, strict=True)]
    for event, entry in zip(events, [*entries, None], strict=False):
        seat, count, items = event.seat or 0, event.count or 0, event.items or []
        if event.kind in ("lead", "play") and entry:
            sizes[seat] -= count
            known[seat] &= len(items) == count
            lie, top = event.lie if items else False, event.top if entry.top >= 0 else None
            event = amended(event, items=_padded(items, count), lie=lie, top=top)
        elif event.kind == "challenge" and event.caught and not has_pile:
            sizes[event.claimant or 0] += count
        elif event.kind == "pick_up":
            sizes[seat] += count
            was_known, known[seat] = known[seat], len(event.hands[seat]) == sizes[seat]
            taken = Counter(event.hands[seat]) - Counter(hands[seat])
            items = list(taken.elements()) if was_known and known[seat] else []
            event = amended(event, items=_padded(items, count))
        elif event.kind == "discard":
            event = amended(event, items=_padded(items, count))
        seats = zip(event.hands, known, sizes, strict=True)
        hands = [hand if is_known else _padded([], size) for hand, is_known, size in seats]
        yield amended(event, hands=hands)


def _padded(items: list[str], count: int) -> list[str]:
    return items + [UNKNOWN_ITEM] * (count - len(items))
