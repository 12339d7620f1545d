"""What a policy is shown in a game whose values come in sequence, as the ranks of Cheat do.

Where each play must claim the next value up, a player can tell which values will fall to them, and
so which of their items they will be able to lay honestly, and how soon.
"""

from dataclasses import replace
from functools import partial

from analyzer.engine.hands import rotated
from analyzer.lanes import I16, Lanes, bit_count, where
from analyzer.strategies.families.policy.feature import Feature
from analyzer.strategies.families.policy.info_state import InfoState


def _held_of_due(wait: int, s: InfoState) -> Lanes:
    """How many items it holds of the value that it must claim after `wait` more plays."""
    due = where(s.view.legal.in_sequence, _every_value(s), 0)
    for bit, plane in enumerate(s.waits.planes):
        due &= plane if wait >> bit & 1 else ~plane
    return s.hand.count(due)


def _every_value(s: InfoState) -> int:
    return (1 << s.view.pack.values) - 1


def _due_last(s: InfoState) -> Lanes:
    """Of the values that it holds, the one that will fall to it last, or 0 if that is due now."""
    return s.waits.keeping(s.hand.held).most_held()


def _plays_to_go(s: InfoState) -> Lanes:
    """The plays until every value that it holds has fallen to it."""
    return where(s.view.legal.in_sequence, 1 + s.waits.count(_due_last(s)), 0)


def _first_gap(s: InfoState) -> Lanes:
    """The wait, after the coming play, for the first value that it does not hold."""
    return s.waits.count(s.waits.without(s.hand.held).fewest_held())


def _beside(s: InfoState, value: Lanes, places: int) -> Lanes:
    """The value so many places above another."""
    return rotated(value, places % s.view.pack.values, s.view.pack.values)


def _held_beside_claim(places: int, s: InfoState) -> Lanes:
    return where(s.view.leads, 0, s.hand.count(_beside(s, s.view.claimed_value, places)))


def _is_beside_claim(places: int, s: InfoState) -> Lanes:
    return ~s.view.leads & (s.value == _beside(s, s.view.claimed_value, places))


def _beyond(size: Lanes, least: int) -> Lanes:
    """One level for every four items above `least`."""
    return where(size > least, size - least + 3 >> 2, 0)


def in_sequence(values: int) -> tuple[Feature, ...]:
    """The features for a game that has so many values."""
    found = (
        *(Feature(f"due_in_{wait}", 4, partial(_held_of_due, wait)) for wait in range(values)),
        Feature("due_last", 4, lambda s: s.hand.count(_due_last(s))),
        Feature("plays_to_go", values, _plays_to_go),
        Feature("gaps_to_go", 8, lambda s: _plays_to_go(s) - bit_count(s.hand.held)),
        Feature("first_gap", 6, _first_gap),
        Feature("held_below_claim", 4, partial(_held_beside_claim, -1)),
        Feature("held_of_claim", 4, partial(_held_beside_claim, 0)),
        Feature("held_above_claim", 4, partial(_held_beside_claim, 1)),
        Feature("value_is_below_claim", 1, partial(_is_beside_claim, -1)),
        Feature("value_is_above_claim", 1, partial(_is_beside_claim, 1)),
        Feature("held_above_value", 4, lambda s: s.hand.count(_beside(s, s.value, 1))),
        Feature("is_asked", 1, lambda s: I16(s.asked)),
        # The basic features stop at sizes that a hand in this game often passes.
        Feature("large_hand", 8, lambda s: _beyond(s.size, 16)),
        Feature("large_pile", 8, lambda s: _beyond(s.view.pile, 16)),
        Feature("claimant_large", 8, lambda s: _beyond(s.view.claimant_size, 12), when="asked"),
    )
    return tuple(replace(feature, needs="sequence") for feature in found)
