"""The log of a call's games, for replays and records: each event, with the table as it then stood.

The array starts with the number of events, which goes on rising when there is no more room.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.moves import Event, EventKind
from analyzer.engine.state import Seats
from analyzer.lanes import Buffer, Lanes, Value, active_lanes, element, when
from analyzer.rules.spec import MAX_SEATS


class LogWord(IntEnum):
    """The words of an entry. After the planes of its items come each seat's chips and hand."""

    KIND, SEAT, OTHER, VALUE, COUNT, AMOUNT, LEADS, CAUGHT, FORCE, TOP = range(10)
    TURN, SAFE, NAMED_STAKE = range(10, 13)
    SLOT = 13  # the game's place in its batch
    UNLAID = 14  # a play that ended the game before it was laid, which is no event of a replay
    ITEMS = 15


_NUMBERS = int(LogWord.ITEMS)


@dataclass(frozen=True, eq=False)
class TableState:
    """The table, as an event has left it."""

    slot: Lanes
    turn: Lanes
    safe: Value
    named_stake: Value
    hands: Seats[Hand]
    chips_of: Callable[[Value], Lanes]


@dataclass(frozen=True)
class Entry:
    """An event read back. Values are numbered from 0, and items are a count for each value."""

    kind: EventKind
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
    named_stake: int
    items: list[int]
    hands: list[list[int]]
    chips: list[int]


def entry_size(pack: Pack) -> int:
    return _NUMBERS + pack.planes + MAX_SEATS * (pack.planes + 1)


def write_event(
    context: KernelContext,
    event: Event,
    hidden: Hand | None,
    top: Value,
    table_state: Callable[[], TableState],
    unlaid: bool = False,
) -> None:
    """Log an event in each active lane, if a log is kept. `table_state` sees one lane."""
    pack, log, room = context.pack, context.arrays.log, context.args[KernelArg.LOG]
    details = (event.kind, event.seat, event.other, event.value, event.count, event.amount)
    flags = (event.leads, event.caught, event.force, top)
    planes = pack.split(hidden or event.shown or 0)
    with when(room >= 0, rare=True):
        for lane in active_lanes():
            with when(log[0] < room):
                entry, table = log.after(1 + log[0] * entry_size(pack)), table_state()
                stake = event.amount if unlaid else table.named_stake
                numbers = [
                    *details,
                    *flags,
                    table.turn,
                    table.safe,
                    stake,
                    table.slot,
                    unlaid,
                    *planes,
                ]
                seats = _put(entry, [element(number, lane) for number in numbers])
                for seat in context.seats():
                    held = [table.chips_of(seat), *table.hands[seat].planes]
                    _put(seats.after(seat * len(held)), held)
            log[0] += 1


def entries_in(log: np.ndarray, pack: Pack) -> np.ndarray:
    """A log that the kernel wrote, as [event, word]."""
    return log[1:].reshape(-1, entry_size(pack))[: log[0]]


def first_hands(entries: np.ndarray, players: int, planes: int) -> np.ndarray:
    """[game, seat] -> the planes of the hand dealt, worked back from each game's first lead."""
    leads = entries[np.unique(entries[:, LogWord.SLOT], return_index=True)[1], _NUMBERS:]
    hands = leads[:, planes:].reshape(len(leads), MAX_SEATS, 1 + planes)[:, :players, 1:]
    carry = np.zeros(len(leads), leads.dtype)
    for held, laid in zip(hands[:, 0].T, leads[:, :planes].T, strict=True):
        held[:], carry = held ^ laid ^ carry, held & laid | carry & (held | laid)
    return np.asarray(hands)


def read_events(log: np.ndarray, pack: Pack, players: int, first: int = 0) -> list[Entry]:
    """Decode a log that the kernel wrote, from its event number `first` on."""
    entries = []
    counts = cache(pack.counts)  # an event leaves most hands as they were
    for row in map(tuple, entries_in(log, pack)[first:].tolist()):
        if row[LogWord.UNLAID]:
            continue
        kind, seat, other, value, count, amount = row[:6]
        leads, caught, force, top, turn, safe, named_stake = row[6 : LogWord.SLOT]
        starts = range(_NUMBERS + pack.planes, len(row), pack.planes + 1)[:players]
        entry = Entry(
            kind=EventKind(kind),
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
            named_stake=named_stake,
            items=list(counts(row[_NUMBERS : _NUMBERS + pack.planes])),
            hands=[list(counts(row[start + 1 : start + 1 + pack.planes])) for start in starts],
            chips=[row[start] for start in starts],
        )
        entries.append(entry)
    return entries


def _put(buffer: Buffer, numbers: Sequence[Value]) -> Buffer:
    """Write numbers at the start of a buffer, and return the rest of it."""
    for place, number in enumerate(numbers):
        buffer[place] = number
    return buffer.after(len(numbers))
