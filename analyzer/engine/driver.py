"""Keeps every lane busy: when a game ends, its outcome is written and the next takes its lane."""

from collections.abc import Sequence

from analyzer.engine import tally
from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.draws import Key
from analyzer.engine.family import Family
from analyzer.engine.game import Deal, GameState
from analyzer.engine.players import SeatedPlayers
from analyzer.engine.seating import lineup, seat_players
from analyzer.lanes import (
    I64,
    Cell,
    Lanes,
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
)


def drive(
    context: KernelContext, game_type: type[GameState], families: Sequence[type[Family]]
) -> None:
    """The whole kernel. Games are played in batches whose outcomes stay in the CPU's cache."""
    players = SeatedPlayers(context, families)
    game, deal = game_type(context, players), Deal(context)
    games, batch = context.args[KernelArg.GAMES], context.args[KernelArg.BATCH]
    for done in steps(games, step=batch):
        first, count = context.args[KernelArg.FIRST] + done, minimum(batch, games - done)
        with when(~_stopped(context)):
            seat_players(context, first, count)
            _play_batch(game, players, deal, first, count)
            tally.add_up(context, count)


def _play_batch(
    game: GameState, players: SeatedPlayers, deal: Deal, first: Lanes, count: Lanes
) -> None:
    width, game.first.value = lane_numbers().width, first
    started, occupied = Cell(I64, shared=True), Cell(I64, shared=True)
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
            for lane in set_bits(lane_bits(~game.running)):
                with when(started.value < count):
                    with when(started.value & width - 1 == 0):
                        index = first + started.value + lane_numbers()
                        deal.key = Key.of(game.context.args[KernelArg.SEED], index)
                        game.deal(deal)
                    _take_lane(game, players, lane, deal, started.value)
                    started.value += 1
            occupied.value = lane_bits(game.running)
            leave_if(occupied.value == 0)
        leave_if(_stopped(game.context))
        game.advance()


def _take_lane(
    game: GameState, players: SeatedPlayers, lane: Lanes, deal: Deal, slot: Lanes
) -> None:
    # A lane's number wraps round, so a slot also names the lane in which its game was dealt.
    with in_lane(slot):
        key = deal.key
    with in_lane(lane):
        game.key, game.slot, game.running = key, slot, True
        for seat in game.context.seats():
            with in_lane(slot):
                hand = deal.hand[seat]
            game.hand[seat] = hand
            players.sit(seat, lineup(game.context, slot, seat)[1])


def _stopped(context: KernelContext) -> Lanes:
    return context.arrays.stop.fresh(0) != 0
