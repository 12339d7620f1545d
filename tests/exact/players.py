"""The chance of each move of `threshold`, and of a policy file, at the small table.

A player is called with a state, and with the events that its seat has seen.
"""

import json
from collections import Counter
from functools import cache
from math import ceil, comb

import numpy as np

from tests.exact import DICE
from tests.exact.game import BLUFF, DECLINE, FACES, FORCE, PASS, Play
from tests.exact.memory import Memory


def chance_to_roll(needed, dice):
    return sum(comb(dice, n) * 5 ** (dice - n) for n in range(max(needed, 0), dice + 1)) / 6**dice


def threshold(state, _):
    """With its default parameters."""
    hand, left = Counter(state.hands[state.seat]), len(state.hands[1 - state.seat])
    if state.laid:
        suspicion = 1 - chance_to_roll(len(state.laid), left + len(state.laid))
        return {BLUFF if suspicion > (0.5 if left else 0) + 1e-6 else DECLINE: 1}
    face = state.face or max(FACES, key=lambda one: hand[one])
    honest = Play(face, (face,) * hand[face]) if hand[face] else PASS
    junk = [one for one in reversed(FACES) if hand[one] and one != face]
    return {honest: 0.7, Play(face, (min(junk, key=hand.get),)): 0.3} if junk else {honest: 1}


class Policy:
    """A policy file of format 2, with the usual moves and random ties."""

    def __init__(self, path):
        with np.load(path) as file:
            self._weights = {name: file[name].astype(float) for name in file.files}
            inputs = json.loads(file["about"].tobytes())["inputs"]
        # For each input, and each of its levels from 1, the sum of the rows that are then on.
        first, self._sums = np.rint(self._weights["first"] * 1024) / 1024, {}
        for name, top in inputs:
            self._sums[name], first = list(first[:top].cumsum(axis=0)), first[top:]
        self._chances = cache(self._work_out)

    def __call__(self, state, events):
        hand, left = state.hands[state.seat], len(state.hands[1 - state.seat])
        view = hand, left, state.face, len(state.laid), len(state.pile), state.seat
        return self._chances(view, events)

    def _work_out(self, view, events):
        hand, left, face, claim, pile, seat = view
        hand, memory, found = Counter(hand), Memory(seat, events), Counter()
        for (value, rarest, second), share in _choices_of_face(hand, face):
            moves = _calls(left) if claim else _plays(hand, not face, value, rarest, second)
            levels = _levels(hand, left, not face, claim, pile, memory, value, rarest, second)
            odds = np.exp(self._logits(levels)[list(moves)])
            for move, chance in zip(moves.values(), odds / odds.sum(), strict=True):
                for made, part in _with_junk(hand, *move) if type(move) is tuple else [(move, 1)]:
                    found[made] += share * chance * part
        return found

    def _logits(self, levels):
        weights = self._weights
        rows = [self._sums[name][:level][-1] for name, level in levels.items() if level > 0]
        first = np.maximum(np.sum(rows, axis=0), 0)
        second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
        return weights["output"] @ second + weights["output_bias"]


def _tied(hand, without, pick):
    """The faces that a hand holds most or fewest of, each with its chance. 0 stands for none."""
    held = {face: count for face, count in hand.items() if count and face not in without}
    tied = [face for face in held if held[face] == pick(held.values())] or [0]
    return [(face, 1 / len(tied)) for face in tied]


def _choices_of_face(hand, face):
    if face:
        return [((face, _tied(hand, [face], min)[0][0], 0), 1)]
    return [
        ((value, rarest, second), a * b * c)
        for value, a in _tied(hand, [], max)
        for rarest, b in _tied(hand, [value], min)
        for second, c in _tied(hand, [value, rarest], max)
    ]


def _calls(left):
    return {1: BLUFF, 3: DECLINE} | ({2: FORCE} if left else {})


def _plays(hand, leads, value, rarest, second):
    """The legal moves by their numbers. A play is a face, and how many dice are true and false."""
    held, junk = hand[value], hand.total() - hand[value]
    plays = [
        (held, value, held, 0),
        *((held > count, value, count, 0) for count in (1, 2, 3)),
        *((junk >= count, value, 0, count) for count in (1, 2, 3, 4)),
        (held and junk > 1, value, held, 1),
        (held and junk, value, held, junk),
        (leads and second, second, hand[second], 0),
        (leads and rarest, rarest, hand[rarest], 0),
        (leads and rarest, rarest, 0, 1),
    ]
    found = {number: play[1:] for number, play in enumerate(plays, 4) if play[0]}
    return found if leads else {0: PASS} | found


def _with_junk(hand, face, true, false, junk=()):
    """Each way to fill a play from the faces that are held fewest, with its chance."""
    if len(junk) == false:
        return [(Play(face, tuple(sorted((face,) * true + junk))), 1)]
    return [
        (play, share * chance)
        for one, share in _tied(hand, [face, *junk], min)
        for play, chance in _with_junk(hand, face, true, false, (junk + (one,) * hand[one])[:false])
    ]


def _level(part, whole, levels):
    return ceil(part / max(whole, 1) * levels - 0.001)


def _levels(hand, left, leads, claim, pile, memory, value, rarest, second):
    """What the policy is shown, by the names in its file. The rest are 0."""
    me, other = memory.seats[memory.seat], memory.seats[1 - memory.seat]
    others = [count for face, count in hand.items() if face != value]
    neighbour = {
        "size": 1 + left,
        "call_rate": _level(other.calls, me.plays + 2, 14),
        "claimed": other.claimed[value],
        "passed_on": value in other.passed_on,
        "known": memory.known[value],
        "is_claimant": not leads,
    }
    found = {
        "always": 1,
        "leads": leads,
        "size": hand.total(),
        "true": hand[value],
        "junk": sum(others),
        "other_values": len(others),
        "rarest": hand[rarest] - 1,
        "other_pairs": sum(count > 1 for count in others),
        "other_triples": sum(count > 2 for count in others),
        "claimed": me.claimed[value],
        "passed_on": value in me.passed_on,
        "caught": me.caught,
        "believed": me.believed,
        "calls": me.calls,
        "claimed_by_others": memory.claimed[value] - me.claimed[value],
        "smallest_hand": 8 - left,
        "pile": pile,
        "own_in_pile": memory.pile.total(),
        "junk_in_pile": memory.pile.total() - memory.pile[value],
        **{
            f"{who}_{name}": level
            for who in ("next", "after_next", "previous")
            for name, level in neighbour.items()
        },
        "value": value,
        "next_led": other.led,
        "next_junk": other.junk,
        "rule_dice": DICE - 1,
        "rule_max_play": 8,
        "rule_reveal_play": 1,
        "rule_force": 1,
    }
    if leads:
        found |= {
            "rarest_claimed": memory.claimed[rarest],
            "rarest_own_claim": me.claimed[rarest],
            "rarest_passed_on": rarest in me.passed_on,
            "rarest_value": rarest,
            "second_claimed": memory.claimed[second or rarest],
        }
    return found | (_of_claim(left, claim, memory, value) if claim else {})


def _of_claim(left, claim, memory, value):
    other, known = memory.seats[1 - memory.seat], memory.known_before_play
    honest = chance_to_roll(claim - known[value], max(left + claim - known.total(), 0))
    return {
        "claim": claim,
        "claimant_size": 10 - left,
        "suspicion": int((1 - honest) * 10.5),
        "impossible": honest == 0,
        "was_lead": memory.was_lead,
        "may_force": left > 0,
        "claimant_passed_on": value in other.passed_on,
        "claimant_claimed": other.claimed[value] - claim,
        "claimant_caught": other.caught,
        "claimant_believed": other.believed,
        "claimant_follows": _level(other.follows, other.follows + other.passes + 1, 6),
        "claimant_passes": (other.passes + 1) // 2,
        "claimant_calls": other.calls,
        "claim_is_known": known[value] >= claim,
        "claimant_known": _level(known.total(), left + claim, 4),
        "value_of_lead": value * memory.was_lead,
        "value_of_single": value * (claim == 1),
        "claimant_led": other.led,
        "below_led": value < other.led,
        "claimant_junk": other.junk,
        "below_junk": value < other.junk,
        "above_led": 0 < other.led < value,
        "above_junk": 0 < other.junk < value,
    }
