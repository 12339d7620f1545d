"""The record of one game, for replays: each event, with the whole table as it then stood.

The array starts with the number of events, which goes on rising when there is no more room.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from analyzer.engine.hands import Hand, Pack
from analyzer.engine.lanes import Buffer, Value, active_lanes, element, when
from analyzer.engine.moves import Event, Happening
from analyzer.engine.setting import Order
from analyzer.rules.game import MAX_SEATS

if TYPE_CHECKING:
    from analyzer.engine.game import Game

_NUMBERS = 12


@dataclass(frozen=True)
class Entry:
    """An event read back. Values are numbered from 0, and items are a count for each value."""

    kind: Happening
    seat: int
    other: int
    value: int
    count: int
    amount: int
    leads: bool
    caught: bool
    force: bool
    top: int
    turn: int
    safe: int
    items: list[int]
    hands: list[list[int]]
    chips: list[int]


def entry_size(pack: Pack) -> int:
    return _NUMBERS + pack.planes + MAX_SEATS * (pack.planes + 1)


def write_event(game: Game, event: Event, hidden: Hand | None, top: Value) -> None:
    pack, log, room = game.pack, game.setting.arrays.log, game.setting.order[Order.LOG]
    told = (event.kind, event.seat, event.other, event.value, event.count, event.amount)
    told_too = (event.leads, event.caught, event.force, top)
    planes = pack.split(hidden or event.shown or 0)
    with when(room >= 0, rare=True):
        for lane in active_lanes():
            with when(log[0] < room):
                entry = log.after(1 + log[0] * entry_size(pack))
                numbers = [*told, *told_too, game.turns, game.public().get("safe", 0), *planes]
                seats = _put(entry, [element(number, lane) for number in numbers])
                for seat in game.setting.seats():
                    held = [game.chips_of(seat), *game.hand[seat].planes]
                    _put(seats.after(seat * len(held)), held)
            log[0] += 1


def read_events(log: np.ndarray, pack: Pack, players: int) -> list[Entry]:
    entries = []
    for row in log[1:].reshape(-1, entry_size(pack))[: log[0]].tolist():
        kind, seat, other, value, count, amount = row[:6]
        leads, caught, force, top, turn, safe = row[6:_NUMBERS]
        starts = range(_NUMBERS + pack.planes, len(row), pack.planes + 1)[:players]
        entry = Entry(
            kind=Happening(kind),
            seat=seat,
            other=other,
            value=value.bit_length() - 1,
            count=count,
            amount=amount,
            leads=bool(leads),
            caught=bool(caught),
            force=bool(force),
            top=top.bit_length() - 1,
            turn=turn,
            safe=safe,
            items=pack.counts(row[_NUMBERS : _NUMBERS + pack.planes]),
            hands=[pack.counts(row[start + 1 : start + 1 + pack.planes]) for start in starts],
            chips=[row[start] for start in starts],
        )
        entries.append(entry)
    return entries


def _put(buffer: Buffer, numbers: Sequence[Value]) -> Buffer:
    for place, number in enumerate(numbers):
        buffer[place] = number
    return buffer.after(len(numbers))
