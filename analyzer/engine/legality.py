"""Which rules, if any, the play of a user's function breaks."""

from __future__ import annotations

from analyzer.engine.faults import Breach
from analyzer.engine.lanes import (
    Lanes,
    lane_bits,
    lane_numbers,
    total,
)
from analyzer.engine.layouts import COUNT_WORDS
from analyzer.engine.showing import Fields, counts_of, number_of
from analyzer.engine.view import View


def play_breaches(move: Fields, view: View) -> dict[Breach, Lanes]:
    """The limits are read from the game, as the function may alter its view."""
    least, most = view.stake_range
    laid, value, top, stake = move.counts("items"), move["value"], move["top"], move["stake"]
    held = counts_of(view.hand)
    count = total(laid)
    plays = count > 0
    breaches = {
        Breach.NOT_HELD: lane_bits((laid < 0) | (laid > held)) != 0,
        Breach.LEADER_PASSES: view.leads & ~plays,
        Breach.VALUE: plays & ((value < 0) | (value >= view.pack.values)),
        Breach.OTHER_VALUE: plays & ~view.leads & (value != number_of(view.value)),
        Breach.TOO_MANY: count > view.limit,
    }
    if view.has_chips:
        return breaches | {Breach.STAKE: plays & ((stake < least) | (stake > most))}
    on_top = lane_bits((lane_numbers(COUNT_WORDS) == top) & (laid > 0)) != 0
    return breaches | {Breach.TOP: plays & (top != -1) & ~on_top}
