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
from analyzer.strategies.plugins.marshal import Fields, counts_of


class Breach(IntEnum):
    """A way in which a user's function can go wrong."""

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
    # In a game with forced lies, these take the place of OTHER_VALUE and LEADER_PASSES.
    VALUE_NOT_DUE = 10
    PASSES = 11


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
    Breach.VALUE_NOT_DUE: "the rules called for {due}",
    Breach.PASSES: "the rules allowed no pass",
}


def play_breaches(move: Fields, view: View) -> dict[Breach, Lanes]:
    """Whether a play commits each breach.

    What is legal is read from the game, as the function may have altered its copy of the view.
    """
    legal = view.legal
    least, most = legal.stake_range
    laid, value, top, stake = move.counts("items"), move["value"], move["top"], move["stake"]
    held = counts_of(view.hand)
    count = total(laid)
    plays = count > 0
    wrong_pass, wrong_value = Breach.LEADER_PASSES, Breach.OTHER_VALUE
    if view.has.forced_lies:
        wrong_pass, wrong_value = Breach.PASSES, Breach.VALUE_NOT_DUE
    breaches = {
        Breach.NOT_HELD: any_lane((laid < 0) | (laid > held)),
        wrong_pass: ~legal.may_pass & ~plays,
        Breach.VALUE: plays & ((value < 0) | (value >= view.pack.values)),
        wrong_value: plays & (legal.values >> (value & 15) & 1 == 0),
        Breach.TOO_MANY: count > legal.limit,
    }
    if view.has.stakes:
        breaches[Breach.STAKE] = plays & ((stake < least) | (stake > most))
    if view.has.top:
        on_top = any_lane((lane_numbers(COUNT_WORDS) == top) & (laid > 0))
        breaches[Breach.TOP] = plays & (top != -1) & ~on_top
    return breaches
