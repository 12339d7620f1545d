"""Who sits where in each game, and which strategy each of them brings."""

from collections.abc import Sequence
from enum import Enum
from functools import cache
from itertools import pairwise, permutations

import numpy as np

from analyzer.engine.context import DTYPES, KernelArg, KernelContext
from analyzer.engine.draws import FIELD, SHUFFLE, RandomKey
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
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

# The players of each team.
Teams = tuple[tuple[int, ...], ...]


class PartnerSeats(Enum):
    """Where the players of a team sit, unless the seats are fixed."""

    TOGETHER = "together"  # side by side, in the team's order
    APART = "apart"  # no two side by side
    ANYWHERE = "anywhere"

    def allows(self, order: Sequence[int], teams: Teams) -> bool:
        """Whether the players may sit round a table in this order."""
        neighbours = set(pairwise([*order, order[0]]))
        if self is PartnerSeats.TOGETHER:
            return all(pair in neighbours for team in teams for pair in pairwise(team))
        pairs = (pair for team in teams for pair in permutations(team, 2))
        return self is PartnerSeats.ANYWHERE or neighbours.isdisjoint(pairs)

    @property
    def code(self) -> int:
        """Its value as `KernelArg.TEAMS`, where 0 is for a table with no team."""
        return 1 + list(PartnerSeats).index(self)


class Seating(Enum):
    """How players are seated. Unless it is fixed, each *group* of games seats them fairly.

    That is, the group gives every player every seat equally often.
    """

    FIXED = "fixed"
    BALANCED = "balanced"
    # As good as balanced when all players but one, or but a team, are alike. Groups are smaller.
    ROTATED = "rotated"

    def orders(
        self, players: int, teams: Teams = (), partners: PartnerSeats = PartnerSeats.TOGETHER
    ) -> np.ndarray:
        """The player in each seat, for each game of a group."""
        return _orders(self, players, teams, partners)

    def shuffled(self, players: int) -> bool:
        """Whether each group first puts the players in a random order."""
        return self is Seating.BALANCED and players > _MOST_PLAYERS_IN_ALL_ORDERS


@cache
def _orders(seating: Seating, players: int, teams: Teams, partners: PartnerSeats) -> np.ndarray:
    listed = tuple(range(players))
    if seating is Seating.FIXED:
        return np.array([listed], DTYPES.seatings)
    allowed = (order for order in permutations(listed) if partners.allows(order, teams))
    if seating is Seating.BALANCED and not seating.shuffled(players):
        return np.array(list(allowed), DTYPES.seatings)
    # A shuffled group rotates its own order, in which the kernel has placed the teams.
    rotated = [listed]
    if teams and seating is Seating.ROTATED:
        # The others are alike, so orders that differ only in theirs count as one.
        others = [player for player in listed if not any(player in team for team in teams)]
        rotated = [o for o in allowed if o[0] == 0 and [p for p in o if p in others] == others]
    return np.array([np.roll(o, turn) for o in rotated for turn in listed], DTYPES.seatings)


def encode_teams(players: int, teams: Teams) -> np.ndarray:
    """The kernel's `teams` array."""
    rows = [(player, -1) for player in range(players)]
    for team in teams:
        for player, partner in pairwise([*team, -1]):
            rows[player] = team[0], partner
    return np.array(rows, DTYPES.teams).ravel()


def lineup(context: KernelContext, slot: Lanes, seat: Value) -> Buffer:
    """Two words for a seat of a game of the batch: its player, and their strategy's row."""
    return context.arrays.lineups.after((I64(slot) * context.players + seat) * 2)


def seat_players(context: KernelContext, first: Lanes, games: Lanes) -> None:
    """Write the lineups of a batch."""
    seed, group = context.args[KernelArg.SEED], context.args[KernelArg.GROUP]
    listed = Buffer.scratch(I16, MAX_SEATS)
    for player in context.seats():
        listed[player] = player
    member = Local(group.kind, first % group, shared=True)
    for slot in steps(games):
        index = context.index(first, slot)
        if context.picks:
            member.value = index % group
        starts_group = (member.value == 0) | (slot == 0) | context.picks
        with when(starts_group & (context.args[KernelArg.SHUFFLED] != 0)):
            _draw_order(context, listed, RandomKey.of(seed, index - member.value))
        for seat in context.seats():
            player = listed[context.arrays.seatings[member.value * context.players + seat]]
            place = lineup(context, slot, seat)
            place[0], place[1] = player, context.arrays.mixes[2 * player]
        with when(context.args[KernelArg.MIXED] != 0):
            key = RandomKey.of(seed, index)
            for seat in context.seats():
                place = lineup(context, slot, seat)
                place[1] = _draw_strategy(context, place[0], key)
        member.value = where(member.value + 1 < group, member.value + 1, 0)


def _draw_order(context: KernelContext, listed: Buffer, key: RandomKey) -> None:
    """Put the players in a random order, among those that `PartnerSeats` allows."""
    partners, attempt = context.args[KernelArg.TEAMS], Local(I32, shared=True)
    with repeat() as leave_if:
        # Fisher and Yates's shuffle, from the inside out.
        for player in context.seats():
            place = key.draw(attempt.value, SHUFFLE, player).below(player + 1)
            listed[player] = listed[place]
            listed[place] = player
        leave_if(partners != PartnerSeats.APART.code)
        leave_if(~_has_partners_side_by_side(context, listed))
        attempt.value += 1
    with when(partners == PartnerSeats.TOGETHER.code, rare=True):
        _gather_teams(context, listed)


def _has_partners_side_by_side(context: KernelContext, listed: Buffer) -> Lanes:
    found, teams = Local(BOOL, shared=True), context.arrays.teams
    for place in context.seats():
        found.value |= teams[2 * listed[place]] == teams[2 * listed[context.wrapped(place + 1)]]
    return found.value


def _gather_teams(context: KernelContext, listed: Buffer) -> None:
    """Reorder `listed` in the kernel, so that each team sits where its first player is."""
    before, placed = Buffer.scratch(I16, MAX_SEATS), Local(I16, shared=True)
    before.put_row(listed.row(MAX_SEATS))
    for place in context.seats():
        player = Local(I16, before[place], shared=True)
        with when(context.arrays.teams[2 * player.value] == player.value), repeat() as leave_if:
            listed[placed.value] = player.value
            placed.value += 1
            player.value = context.arrays.teams[2 * player.value + 1]
            leave_if(player.value < 0)


def _draw_strategy(context: KernelContext, player: Lanes, key: RandomKey) -> Lanes:
    """Draw one row of a player's mix, by a binary search of its odds."""
    mix = context.arrays.mixes.after(2 * player)
    row, rows = Local(I32, mix[0], shared=True), Local(I32, mix[1], shared=True)
    with when(rows.value > 1):
        ticket = unsigned(key.draw(0, FIELD, player).bits)
        with repeat() as leave_if:
            half = rows.value >> 1
            row.value += where(context.arrays.odds[row.value + half] <= ticket, half, 0)
            rows.value -= half
            leave_if(rows.value == 1)
    return row.value
