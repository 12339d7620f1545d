"""Keeps every lane busy: when a game ends, its outcome is written and the next takes its lane."""

from collections.abc import Sequence

from analyzer.engine import tally
from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.draws import RandomKey
from analyzer.engine.family import Family
from analyzer.engine.game import Deal, GameState
from analyzer.engine.guide import Guide, GuidedPlayers
from analyzer.engine.hands import Hand
from analyzer.engine.ordering import order_games
from analyzer.engine.players import SeatedPlayers
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.seating import lineup, seat_players
from analyzer.engine.snapshots import Snapshots
from analyzer.lanes import (
    I64,
    Lanes,
    Local,
    bit_count,
    in_lane,
    lane_bits,
    lane_numbers,
    minimum,
    only,
    repeat,
    set_bits,
    steps,
    when,
    where,
)


def drive(
    context: KernelContext,
    game_type: type[GameState],
    families: Sequence[type[Family]],
    guide: type[Guide] | None = None,
    script: type[ScriptedPlayers] | None = None,
) -> None:
    """Trace the whole kernel. It plays games in batches whose outcomes stay in the CPU's cache."""
    seated = script or SeatedPlayers
    players = GuidedPlayers(context, families, guide) if guide else seated(context, families)
    game = game_type(context, players)
    if isinstance(players, GuidedPlayers):
        players.guide.game = game
    snapshots = Snapshots(context) if any(family.scripted for family in families) else None
    deal = Deal(context)
    games, batch = context.args[KernelArg.GAMES], context.args[KernelArg.BATCH]
    drawn = (context.args[KernelArg.SHUFFLED] | context.args[KernelArg.MIXED]) != 0
    for done in steps(games, step=batch):
        first, count = context.args[KernelArg.FIRST] + done, minimum(batch, games - done)
        with when(~_stopped(context)):
            # Batches are whole groups, so only what is drawn differs between full ones.
            with when((done == 0) | drawn | (count < batch)):
                seat_players(context, first, count)
                order_games(context, len(families), count)
            _play_batch(game, players, deal, snapshots, first, count)
            if not context.picks:
                tally.add_up(context, count)


def _play_batch(
    game: GameState,
    players: SeatedPlayers,
    deal: Deal,
    snapshots: Snapshots | None,
    first: Lanes,
    count: Lanes,
) -> None:
    """Play `count` games from index `first`, refilling lanes as their games end."""
    width, game.first.value = lane_numbers().width, first
    started, occupied = Local(I64, shared=True), Local(I64, shared=True)
    with repeat() as leave_if:
        running = lane_bits(game.running)
        # Lanes are cleared together, so it pays to wait until a few are free.
        with when(bit_count(running) <= width - width // 8):
            for lane in set_bits(occupied.value & ~running):
                with in_lane(lane):
                    game.finish()
                    tally.record(game)
            with only(~game.running):
                game.clear()
                players.forget()
                game.start()
                if snapshots:
                    snapshots.clear()
            for lane in set_bits(lane_bits(~game.running)):
                with when(started.value < count):
                    with when(started.value & width - 1 == 0):
                        slots = game.context.arrays.order.after(started.value).row(width)
                        index = game.context.index(first, slots)
                        deal.key = RandomKey.of(game.context.args[KernelArg.SEED], index)
                        game.deal(deal)
                    _take_lane(game, players, lane, deal, snapshots, started.value)
                    started.value += 1
            occupied.value = lane_bits(game.running)
            leave_if(occupied.value == 0)
        leave_if(_stopped(game.context))
        game.advance()
        if snapshots:
            snapshots.take(game)


def _take_lane(
    game: GameState,
    players: SeatedPlayers,
    lane: Lanes,
    deal: Deal,
    snapshots: Snapshots | None,
    number: Lanes,
) -> None:
    """Start the `number`th game of the batch's order in a free lane."""
    slot = game.context.arrays.order[number]
    # A lane's number wraps round, so a game's number also names the lane in which it was dealt.
    with in_lane(number):
        key = deal.key
    with in_lane(lane):
        game.key, game.slot, game.running = key, slot, True
        for seat in game.context.seats():
            with in_lane(number):
                hand = deal.hand[seat]
            if game.context.picks:
                hand = _given_or_dealt(game.context, slot, seat, hand)
            game.hand[seat], game.player[seat] = hand, lineup(game.context, slot, seat)[0]
        players.sit(slot)
        if snapshots:
            snapshots.load(lane, slot)


def _given_or_dealt(context: KernelContext, slot: Lanes, seat: Lanes, dealt: Hand) -> Hand:
    """A seat's hand in `deals`, if it is given. Otherwise the one dealt, which is written there."""
    row = context.arrays.deals.after((I64(slot) * context.players + seat) * (1 + len(dealt.planes)))
    for place, plane in enumerate(dealt.planes, start=1):
        row[place] = where(row[0] != 0, row[place], plane)
    return dealt.pack.join([row[place] for place in range(1, 1 + len(dealt.planes))])


def _stopped(context: KernelContext) -> Lanes:
    return context.arrays.stop.fresh(0) != 0
