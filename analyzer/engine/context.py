"""What is the same for all the games of one call: its arrays, its rules and its switches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from analyzer.engine.capacity import Capacity
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    Buffer,
    Lanes,
    Value,
    active,
    only,
    steps,
    unrolled,
    when,
    where,
)
from analyzer.rules.spec import GameSpec, Rules

T = TypeVar("T")


class Arrays(NamedTuple, Generic[T]):
    """The kernel's arguments: NumPy arrays to the caller, and buffers inside."""

    args: T  # what to play, by `KernelArg`
    rules: T  # each option's value, encoded
    suspicions: T
    seatings: T  # [game of a group, seat] -> player
    mixes: T  # [player] -> its first row in `strategies`, and how many it has
    odds: T  # [row] -> where its share of its mix begins, out of 2**32
    strategies: T  # [row] -> its family's place, then its parameters
    links: T  # [family] -> the address of its compiled function, if a user wrote it
    data: T  # [row] -> the address of its `Data`, and whether its decisions are kept
    teams: T  # [player] -> the first of its team, and the partner after it or -1
    stop: T  # set by another thread to end the call early
    lineups: T  # [game, seat] -> the player there, and its row in `strategies`
    order: T  # see ordering.py
    outcomes: T  # [game, seat or the table, figure]
    sums: T  # see tally.py
    products: T  # see products.py
    counts: T  # see counts.py
    log: T  # see log.py
    fault: T  # see faults.py
    decided: T  # [game, seat] -> how many decisions were kept
    decisions: T  # laid out by the family that keeps them
    # The rest are for picked games: see picked.py.
    indices: T  # [game] -> its index
    made: T  # [game] -> how many moves it has been given; used only to order the games
    conditions: T  # what a guide looks for in every game, or the rows of a record
    given: T  # [game] -> moves to make
    seen: T  # [game] -> what is handed out
    deals: T  # [game, seat] -> whether its hand is given, and the hand's planes
    snapshots: T  # [game] -> see snapshots.py
    has_snapshot: T  # [game]


_KINDS = "i8 i8 f4 i2 i4 i8 f8 i8 i8 i2 i4 i4 i4 i4 i8 i8 i8 i4 i8 i4 i4 i8 i8 i4 i4 i4 i2 i4 i2"
DTYPES = Arrays(*map(np.dtype, _KINDS.split()))


class KernelArg(IntEnum):
    """The places in the kernel's `args` array."""

    SEED = 0
    FIRST = 1
    GAMES = 2
    BATCH = 3  # games that `outcomes` has room for
    GROUP = 4  # games that complete the seatings
    SHUFFLED = 5  # each group draws its own order of the players
    ROW = 6  # length of a row of `strategies`
    DETAIL = 7  # gather the tallies that are marked `detail`
    LOG = 8  # events that `log` has room for, or -1 to keep none
    MIXED = 9  # some player has more than one strategy to draw from
    ROWS = 10  # of `strategies`
    TEAMS = 11  # 0, or if some players are partners, the code of their `PartnerSeats`
    GIVEN = 12  # length of a row of `given`
    SEEN = 13  # length of a row of `seen`
    PRODUCTS = 14  # add up the sums in products.py
    SNAPSHOT = 15  # length of a row of `snapshots`, which the kernel writes here
    LINKS_READ = 16  # the `Family.link_reads` of all the table's families together


def encode_rules(rules: Rules) -> np.ndarray:
    """The kernel's `rules` array."""
    values = [option.encoded(rules[option.name]) for option in rules.game.options]
    return np.array(values, DTYPES.rules)


class KernelContext:
    """A kernel's arguments, as traced values. Rules are among them, so new ones need no compile."""

    def __init__(
        self, game: GameSpec, capacity: Capacity, buffers: Sequence[Buffer], picks: bool = False
    ) -> None:
        """`picks` says that the games to play are those in `indices`, and not a range."""
        self.game, self.capacity, self.picks = game, capacity, picks
        self.pack, self.amount = capacity.pack, capacity.amount
        self.arrays = Arrays(*buffers)
        self.args = {word: self.arrays.args[word] for word in KernelArg}
        self.detail = self.args[KernelArg.DETAIL] != 0
        self._options = {option.name: option for option in game.options}
        self.rules: dict[str, Lanes] = {}
        for place, option in enumerate(game.options):
            small = BOOL if isinstance(option.default, bool) else I16
            convert = small if option.high < 2**15 else capacity.capped
            self.rules[option.name] = convert(self.arrays.rules[place])
        self.players = self.rules["players"]
        # All that lasts from turn to turn, for snapshots: each `State`, and any buffer that has a
        # row for each lane, with the 32-bit words in a row.
        self.states: list[Any] = []
        self.memories: list[tuple[Buffer, int]] = []

    def chosen(self, option: str, choice: str) -> Lanes:
        """Whether an option is set to `choice`. False if the game has no such option."""
        if option not in self._options:
            return BOOL(False)
        return self.rules[option] == self._options[option].choices.index(choice)

    def switched_on(self, option: str) -> Lanes:
        """Whether a yes/no option is on. False if the game has no such option."""
        return self.rules.get(option, BOOL(False))

    def strategy(self, row: Lanes) -> tuple[Lanes, Buffer]:
        """A row of `strategies`: its family's place in the kernel, and its parameters."""
        start = self.arrays.strategies.after(row * self.args[KernelArg.ROW])
        return I16(start[0]), start.after(1)

    def index(self, first: Lanes, slot: Lanes) -> Lanes:
        """The index of the game in `slot` of the batch that starts at game `first`."""
        return self.arrays.indices[slot] if self.picks else first + slot

    def given(self, slot: Lanes, place: Value) -> Lanes:
        """Word `place` of each active game's row in the `given` array."""
        return self.arrays.given[where(active(), slot * I32(self.args[KernelArg.GIVEN]) + place, 0)]

    def seen(self, slot: Lanes) -> Buffer:
        """One game's row in the `seen` array."""
        return self.arrays.seen.after(slot * self.args[KernelArg.SEEN])

    def seats(self) -> Iterator[Lanes]:
        """A traced loop over the table's seats."""
        return steps(self.players)

    def wrapped(self, seat: Lanes) -> Lanes:
        """A seat number modulo the number of players, if it is under twice that."""
        return seat - where(seat >= self.players, self.players, 0)

    def others(self, me: Lanes) -> Iterator[Lanes]:
        """Loop over the seats as scalars, masking off the lanes in which the seat is `me`."""
        if not me.width:
            for number in steps(self.players - 1):
                yield number + (number >= me)
            return
        for number in self.seats():
            with only(number != me, skip=True):
                yield number

    def each(self, seat: Lanes, never: Lanes | None = None) -> Iterator[Lanes]:
        """Loop over the seats as scalars, each masked to the lanes in which it is `seat`.

        This turns a seat that differs by lane into cheap scalar indices. A scalar seat that it can
        `never` be is left out.
        """
        if not seat.width:
            yield seat
            return
        for number in self.seats() if never is None or never.width else self.others(never):
            with only(seat == number):
                yield number

    def each_other(self, seat: Lanes, me: Lanes) -> Iterator[Lanes]:
        """A faster `each` for a short block, where the seat is never the scalar `me`."""
        for number in unrolled(self.players):
            with when(number != me), only(seat == number):
                yield number
