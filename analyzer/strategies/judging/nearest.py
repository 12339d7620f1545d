"""Describes any play as the nearest of a policy's numbered plays, and how it departs from that."""

from itertools import islice, pairwise

from analyzer.engine.hands import Hand
from analyzer.engine.moves import Play
from analyzer.engine.view import View
from analyzer.lanes import BOOL, F32, I16, Lanes, bit_count, clip, maximum, where
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.moves import (
    FIRST_PLAY,
    PASS,
    STAKES,
    USUAL_STAKES,
    numbered_plays,
    usual_plays,
)
from analyzer.strategies.laying import lay

_FAR = 10_000


def nearest_play(state: InfoState, play: Play, legal: Lanes) -> tuple[Lanes, list[Lanes]]:
    """The nearest of the `legal` numbered plays, and the size of each departure from it.

    The departures are: another value; a value that is not held; more true items; fewer; more false
    ones; fewer; false ones that were worth keeping; and a false one on top of true ones. They are
    all 0 for a numbered play. If no play is legal, the nearest move is a pass.
    """
    view, hand = state.view, state.hand
    true, held = play.items.count(play.value), hand.count(play.value)
    false = play.count - true
    top_matters = view.chosen("reveal", "top")
    false_top = top_matters & (true > 0) & (play.top != 0) & (play.top != play.value)

    # Its distance, number, value, true and false items, and whether it names the false ones.
    best = [I16(_FAR), I16(PASS), play.value, true, false, BOOL(False)]
    for number, one in enumerate(islice(numbered_plays(state), usual_plays(view.has)), FIRST_PLAY):
        its_true, its_false = I16(one.true), I16(one.false)
        its_count = its_true + its_false
        # What decides a challenge counts most, then whether the hand is emptied, then the counts.
        distance = (
            where((its_false > 0) ^ (false > 0), I16(1024), 0)
            + where(top_matters & ((its_true > 0) ^ ((true > 0) & ~false_top)), I16(512), 0)
            + where((its_count == state.size) ^ (play.count == state.size), I16(256), 0)
            + 8 * _gap(its_count, play.count)
            + 4 * _gap(its_true, true)
            + where(one.value != play.value, 2 + 2 * _gap(hand.count(one.value), held), 0)
        )
        if one.junk is not None:
            distance = where(play.items.held == one.junk, distance - 1, _FAR)
        nearer = (legal & 1 << number != 0) & (distance < best[0])
        found = (distance, I16(number), one.value, its_true, its_false, BOOL(one.junk is not None))
        best = [where(nearer, new, old) for new, old in zip(found, best, strict=True)]

    _, move, value, its_true, its_false, names_junk = best
    other_value = value != play.value
    return move, [
        F32(other_value),
        F32(other_value & (held == 0)),
        *map(_amount, (true - its_true, its_true - true, false - its_false, its_false - false)),
        _amount(where(names_junk, 0, _waste(view, play, true, false))),
        F32(false_top),
    ]


def stake_shares(view: View, stake: Lanes) -> list[Lanes]:
    """A stake as a blend of a policy's stakes: of the two on either side, by how near each is."""
    least, most = view.legal.stake_range
    share = F32(stake - least) / F32(maximum(most - least, 1))
    passed = [
        clip((share - a) * (1 / (b - a)), 0.0, 1.0) for a, b in pairwise(STAKES[:USUAL_STAKES])
    ]
    return [more - less for more, less in pairwise([F32(1), *passed, F32(0)])]


def _waste(view: View, play: Play, true: Lanes, false: Lanes) -> Lanes:
    """How much worse its false items are than those that a policy would spare.

    That is the further values that it leaves in the hand or, where values come in sequence, a unit
    for every four plays by which one of them is due sooner.
    """
    spare = lay(view, view.hand, play.value, true, false, play.stake).items
    left = bit_count((view.hand - play.items).held) - bit_count((view.hand - spare).held)
    if not view.has.sequence:
        return left

    def soonest(items: Hand) -> Lanes:
        return view.waits.count(view.waits.keeping(items.held).fewest_held())

    return where(view.legal.in_sequence, soonest(spare) - soonest(play.items) + 3 >> 2, left)


def _gap(one: Lanes, other: Lanes) -> Lanes:
    return maximum(one - other, other - one)


def _amount(count: Lanes) -> Lanes:
    return F32(clip(count, 0, 4)) * 0.5
