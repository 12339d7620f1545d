"""The rules that a user's function can break, and which of them a play does."""

from __future__ import annotations

from enum import IntEnum

from analyzer.engine.view import View
from analyzer.lanes import (
    Lanes,
    any_lane,
    lane_numbers,
    total,
)
from analyzer.strategies.plugins.layouts import COUNT_WORDS
from analyzer.strategies.plugins.marshal import Fields, counts_of, number_of


class Breach(IntEnum):
    NONE = 0
    EXCEPTION = 1
    FORCE = 2
    VALUE = 3
    OTHER_VALUE = 4
    NOT_HELD = 5
    LEADER_PASSES = 6
    TOO_MANY = 7
    TOP = 8
    STAKE = 9


# Each is filled in from the view that the strategy was shown.
BROKEN_RULES = {
    Breach.FORCE: "Force needs the rule force=true, and a claimant who still holds dice",
    Breach.VALUE: "a value is a number below {values}",
    Breach.OTHER_VALUE: "only a leader names a value, and this round's is value {value}",
    Breach.NOT_HELD: "a player can lay only items that they hold, and it held {hand}",
    Breach.LEADER_PASSES: "a leader cannot pass",
    Breach.TOO_MANY: "a play has at most max_play ({limit}) items",
    Breach.TOP: "the die on top must be one of those laid",
    Breach.STAKE: "the stake had to be from {least_stake} to {most_stake}",
}


def play_breaches(move: Fields, view: View) -> dict[Breach, Lanes]:
    """The limits are read from the game, as the function may alter its view."""
    least, most = view.stake_range
    laid, value, top, stake = move.counts("items"), move["value"], move["top"], move["stake"]
    held = counts_of(view.hand)
    count = total(laid)
    plays = count > 0
    breaches = {
        Breach.NOT_HELD: any_lane((laid < 0) | (laid > held)),
        Breach.LEADER_PASSES: view.leads & ~plays,
        Breach.VALUE: plays & ((value < 0) | (value >= view.pack.values)),
        Breach.OTHER_VALUE: plays & ~view.leads & (value != number_of(view.value)),
        Breach.TOO_MANY: count > view.limit,
    }
    if view.has.stakes:
        breaches[Breach.STAKE] = plays & ((stake < least) | (stake > most))
    if view.has.top:
        on_top = any_lane((lane_numbers(COUNT_WORDS) == top) & (laid > 0))
        breaches[Breach.TOP] = plays & (top != -1) & ~on_top
    return breaches
