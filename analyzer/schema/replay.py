"""The result of `replay`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Struct

from analyzer.schema.answer import Answer, require
from analyzer.schema.codec import Merged
from analyzer.schema.rows import NamedRow

Kind = Literal[
    "deal", "lead", "play", "pass", "challenge", "stand", "pick_up", "discard", "out", "end"
]
# Stands for an item that a record does not show.
UNKNOWN_ITEM = "?"
_PLAY_FIELDS = ("seat", "value", "count", "items", "lie")
# The optional fields that an event of each kind must have.
_REQUIRED_FIELDS: dict[Kind, tuple[str, ...]] = {
    "lead": _PLAY_FIELDS,
    "play": _PLAY_FIELDS,
    "challenge": ("seat", "value", "claimant", "call", "shown", "caught"),
}


class ReplayedPlayer(NamedRow, frozen=True):
    """A player, with their seat and what they did in the game."""

    seat: int
    # The value of each metric in this game. That of a rate is true or false.
    facts: Annotated[dict[str, bool | int], Merged.REST]


class EventRow(Struct, frozen=True, kw_only=True):
    """One event of a game. docs/keys.md says which kinds of event have which fields."""

    turn: int
    kind: Kind
    seat: int | None
    value: str | None = None
    count: int | None = None
    items: list[str] | None = None
    lie: bool | None = None
    top: str | None = None
    claimant: int | None = None
    call: Literal["bluff", "force"] | None = None
    shown: list[str] | None = None
    caught: bool | None = None
    place: int | None = None
    unfinished: bool | None = None
    amount: int | None = None
    card_stake: int | None = None
    rake: int | None = None
    # The table as the event left it.
    hands: list[list[str]]
    chips: list[int] | None = None
    safe: int | None = None
    player: int | None


class ReplayAnswer(Answer, frozen=True):
    index: int
    seats: list[int]
    players: list[ReplayedPlayer]
    winner: int | None
    turns: int
    events: list[EventRow]
    fault: str | None = None

    @property
    def failure(self) -> str | None:
        return self.fault

    def strategies(self) -> Iterable[NamedRow]:
        return self.players

    def check(self) -> None:
        super().check()
        everyone, stakes = list(range(len(self.players))), self.rules.game.has.stakes
        require(sorted(self.seats) == everyone and self.winner in (*everyone, None), "wrong seats")
        check_events(self.events, len(everyone), stakes)


def check_events(events: Sequence[EventRow], players: int, stakes: bool) -> None:
    """Check that each event of a game has the keys of its kind, and fits the table."""
    require(events, "it has no events")
    for event in events:
        needed = _REQUIRED_FIELDS.get(event.kind, ())
        if stakes:
            needed += ("chips", "safe")
        require(None not in (getattr(event, name) for name in needed), "an event lacks a key")
        seats = (event.seat, event.claimant, event.place and event.place - 1)
        require(set(seats) <= {*range(players), None}, "an event names no seat of the table")
        require(len(event.hands) == players, "an event lacks a hand")
        require(not stakes or len(event.chips or ()) == players, "an event lacks a stack")
