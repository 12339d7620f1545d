"""The moves that a `threshold` player could make. Its chances are left to the reference figures."""

import json
from collections import Counter
from types import SimpleNamespace

# The engine compares in single precision, so this near the line it may go either way.
ROUNDING = 2e-7


class Unknown:
    """Any other family: whatever is legal will do."""

    def __getattr__(self, name):
        return lambda *_, **__: None


class Threshold:
    def __init__(self, spelled, values):
        pairs = (pair.split("=") for pair in spelled.removeprefix("threshold:").split(","))
        self.own = SimpleNamespace(**{name: json.loads(value) for name, value in pairs})
        self.values = values

    def check_call(self, calls, suspicion, emptied, risk):
        own = self.own
        threshold = own.endgame_threshold if emptied else own.challenge_threshold
        excess = suspicion - (threshold + own.caution * risk + 1e-6)
        if excess > ROUNDING:
            assert calls
        elif excess < -ROUNDING:
            assert calls in _possible(own.challenge_rate * (1 - own.caution * risk))

    def check_force(self, force, allowed):
        assert force in _possible(self.own.force_rate if allowed else 0)

    def check_lead(self, hand, value):
        assert value == max(self.values, key=lambda candidate: hand[candidate])

    def check_choice(self, hand, value, allowed):
        held = [candidate for candidate in self.values if candidate in allowed and hand[candidate]]
        assert value == max(held, key=hand.get, default=allowed[0])

    def check_play(self, hand, value, limit, risk, laid, top=None, must=False, order=None):
        """`must` says that it may not pass, and `order` lists the values to take junk from."""
        own, true = self.own, hand[value]
        junk = hand.total() - true
        lies = laid[value] < laid.total()
        chance = 1 if must and not true else own.bluff_rate * (1 - own.caution * risk)
        assert lies in _possible(chance if junk else 0)
        if lies:
            assert laid == self._lie(hand, value, limit, order)
        else:
            could_hold = 2 <= true <= limit and junk
            holds = _possible(own.hold_back if could_hold else 0)
            assert laid.total() in {min(true, limit) - held for held in holds}
        if top and laid[value]:
            assert top == value

    def check_stake(self, stake, lie, least, most):
        assert stake == max(least, min(self.own.bluff_stake if lie else self.own.stake, most))

    def check_gave_game_away(self):
        raise AssertionError("threshold laid over a play that had emptied a hand")

    def _lie(self, hand, value, limit, order):
        junk = +Counter({other: count for other, count in hand.items() if other != value})
        covered = self.own.disguise and hand[value] and limit > 1
        lie = Counter()
        for _ in range(min(self.own.bluff_size, junk.total(), limit - bool(covered))):
            left = junk - lie
            held = [other for other in order or reversed(self.values) if left[other]]
            lie[held[0] if order else min(held, key=left.get)] += 1
        if covered:
            lie[value] = min(hand[value], limit - lie.total())
        return lie


def _possible(chance):
    return {False} if chance == 0 else {True} if chance == 1 else {False, True}
