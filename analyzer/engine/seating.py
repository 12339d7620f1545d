"""Who sits where in each game, and which strategy each of them brings."""

from enum import Enum
from functools import cache
from itertools import permutations

import numpy as np

from analyzer.engine.context import DTYPES, KernelArg, KernelContext
from analyzer.engine.draws import FIELD, SHUFFLE, Key
from analyzer.lanes import (
    I16,
    I32,
    I64,
    Buffer,
    Cell,
    Lanes,
    Value,
    repeat,
    steps,
    unsigned,
    when,
    where,
)
from analyzer.rules.spec import MAX_SEATS

# Above this, a group of all orders would be too large a unit for an interval.
_MOST_PLAYERS_IN_ALL_ORDERS = 4


class Seating(Enum):
    """Games come in *groups*, and each group gives every player every seat equally often."""

    FIXED = "fixed"
    BALANCED = "balanced"
    # As good as balanced when all players but one are alike, and with smaller groups.
    ROTATED = "rotated"

    def orders(self, players: int) -> np.ndarray:
        """The player in each seat, for each game of a group."""
        return _orders(self, players)

    def shuffled(self, players: int) -> bool:
        """Whether each group first puts the players in a random order."""
        return self is Seating.BALANCED and players > _MOST_PLAYERS_IN_ALL_ORDERS


@cache
def _orders(seating: Seating, players: int) -> np.ndarray:
    listed = np.arange(players, dtype=DTYPES.seatings)
    if seating is Seating.FIXED:
        return listed.reshape(1, players)
    if seating is Seating.BALANCED and not seating.shuffled(players):
        return np.array(list(permutations(listed)))
    return np.array([np.roll(listed, turn) for turn in range(players)])


def lineup(context: KernelContext, slot: Lanes, seat: Value) -> Buffer:
    """The player in a seat of a game of the batch, then the row of their strategy."""
    return context.arrays.lineups.after((I64(slot) * context.players + seat) * 2)


def seat_players(context: KernelContext, first: Lanes, games: Lanes) -> None:
    """Write the lineups of a batch."""
    seed, group = context.args[KernelArg.SEED], context.args[KernelArg.GROUP]
    listed = Buffer.scratch(I16, MAX_SEATS)
    for player in context.seats():
        listed[player] = player
    member = Cell(group.kind, first % group, shared=True)
    for slot in steps(games):
        starts_group = (member.value == 0) | (slot == 0)
        with when(starts_group & (context.args[KernelArg.SHUFFLED] != 0)):
            _shuffle(context, listed, Key.of(seed, first + slot - member.value))
        for seat in context.seats():
            player = listed[context.arrays.seatings[member.value * context.players + seat]]
            place = lineup(context, slot, seat)
            place[0], place[1] = player, context.arrays.mixes[2 * player]
        with when(context.args[KernelArg.MIXED] != 0):
            key = Key.of(seed, first + slot)
            for seat in context.seats():
                place = lineup(context, slot, seat)
                place[1] = _draw_strategy(context, place[0], key)
        member.value = where(member.value + 1 < group, member.value + 1, 0)


def _shuffle(context: KernelContext, listed: Buffer, key: Key) -> None:
    """Fisher and Yates's shuffle, from the inside out."""
    for player in context.seats():
        place = key.draw(0, SHUFFLE, player).below(player + 1)
        listed[player] = listed[place]
        listed[place] = player


def _draw_strategy(context: KernelContext, player: Lanes, key: Key) -> Lanes:
    """One row of a player's mix, by a binary search of its odds."""
    mix = context.arrays.mixes.after(2 * player)
    row, rows = Cell(I32, mix[0], shared=True), Cell(I32, mix[1], shared=True)
    with when(rows.value > 1):
        ticket = unsigned(key.draw(0, FIELD, player).bits)
        with repeat() as leave_if:
            half = rows.value >> 1
            row.value += where(context.arrays.odds[row.value + half] <= ticket, half, 0)
            rows.value -= half
            leave_if(rows.value == 1)
    return row.value
