"""Which value is which, as a policy is shown it.

A player who breaks ties by the order of the values gives their hand away by those that they lead
and lie with. These features let a policy read that.
"""

from collections.abc import Callable

from analyzer.lanes import Lanes, bit_count, where
from analyzer.strategies.families.policy.feature import Feature
from analyzer.strategies.families.policy.info_state import InfoState


def _number(value: Lanes) -> Lanes:
    """A value's place in their order, from 1. It is 0 for none."""
    return where(value != 0, bit_count(value - 1) + 1, 0)


def _is_below(lower: Lanes, higher: Lanes) -> Lanes:
    return (lower != 0) & (lower < higher)


def _led(s: InfoState) -> Lanes:
    return s.habits.last_led[s.claimant]


def _junk(s: InfoState) -> Lanes:
    return s.habits.last_junk[s.claimant]


def which_value(values: int) -> tuple[Feature, ...]:
    """The features for a game that has so many values."""

    def named(name: str, of: Callable[[InfoState], Lanes], when: str = "") -> Feature:
        return Feature(name, values, lambda s: _number(of(s)), when=when)

    return (
        named("value", lambda s: s.value),
        named("rarest_value", lambda s: s.rarest, "picks"),
        named("next_led", lambda s: s.habits.last_led[s.neighbour(0)]),
        named("next_junk", lambda s: s.habits.last_junk[s.neighbour(0)]),
        named("value_of_lead", lambda s: where(s.habits.was_lead, s.value, 0), "asked"),
        named("value_of_single", lambda s: where(s.view.claim == 1, s.value, 0), "asked"),
        named("claimant_led", _led, "asked"),
        named("claimant_junk", _junk, "asked"),
        Feature("below_led", 1, lambda s: _is_below(s.value, _led(s)), when="asked"),
        Feature("above_led", 1, lambda s: _is_below(_led(s), s.value), when="asked"),
        Feature("below_junk", 1, lambda s: _is_below(s.value, _junk(s)), when="asked"),
        Feature("above_junk", 1, lambda s: _is_below(_junk(s), s.value), when="asked"),
    )
