"""Keeps every lane busy: when a game ends, its outcome is written and the next takes its lane."""

from collections.abc import Sequence

from analyzer.engine import tally
from analyzer.engine.draws import Key
from analyzer.engine.family import Family
from analyzer.engine.game import Deal, Game
from analyzer.engine.lanes import (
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
from analyzer.engine.players import Players
from analyzer.engine.seating import lineup, seat_players
from analyzer.engine.setting import Order, Setting


def drive(setting: Setting, game_type: type[Game], families: Sequence[type[Family]]) -> None:
    """The whole kernel. Games are played in batches whose outcomes stay in the CPU's cache."""
    game, deal = game_type(setting, Players(setting, families)), Deal(setting)
    games, batch = setting.order[Order.GAMES], setting.order[Order.BATCH]
    for done in steps(games, step=batch):
        first, count = setting.order[Order.FIRST] + done, minimum(batch, games - done)
        with when(~_stopped(setting)):
            seat_players(setting, first, count)
            _play_batch(game, deal, first, count)
            tally.add_up(setting, count)


def _play_batch(game: Game, deal: Deal, first: Lanes, count: Lanes) -> None:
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
                game.players.forget()
                game.start()
            for lane in set_bits(lane_bits(~game.running)):
                with when(started.value < count):
                    with when(started.value & width - 1 == 0):
                        index = first + started.value + lane_numbers()
                        deal.key = Key.of(game.setting.order[Order.SEED], index)
                        game.deal(deal)
                    _take_lane(game, lane, deal, started.value)
                    started.value += 1
            occupied.value = lane_bits(game.running)
            leave_if(occupied.value == 0)
        leave_if(_stopped(game.setting))
        game.advance()


def _take_lane(game: Game, lane: Lanes, deal: Deal, slot: Lanes) -> None:
    # A lane's number wraps round, so a slot also names the lane in which its game was dealt.
    with in_lane(slot):
        key = deal.key
    with in_lane(lane):
        game.key, game.slot, game.running = key, slot, True
        for seat in game.setting.seats():
            with in_lane(slot):
                hand = deal.hand[seat]
            game.hand[seat] = hand
            game.players.sit(seat, lineup(game.setting, slot, seat)[1])


def _stopped(setting: Setting) -> Lanes:
    return setting.arrays.stop.fresh(0) != 0
