"""A legal move at random: the floor for comparisons."""

from analyzer.engine.family import Family
from analyzer.engine.moves import Call, Play
from analyzer.engine.view import View
from analyzer.lanes import (
    F32,
    I16,
    I32,
    Lanes,
    Local,
    any_lane,
    minimum,
    only,
    repeat,
    unsigned,
    where,
)

# The purposes of its random draws. Items take one each, from _ITEM up.
_CHALLENGE, _FORCE, _PASS, _VALUE, _COUNT, _STAKE, _ITEM = range(7)


class Random(Family):
    name = "random"
    summary = "Makes a legal move at random; the floor for comparisons."

    def challenge(self, view: View) -> Call:
        # A third, so that a challenge, a pass and a play are equally likely in the chip game.
        return Call(view.chance(F32(1 / 3), _CHALLENGE), view.chance(F32(1 / 2), _FORCE))

    def play(self, view: View) -> Play:
        legal = view.legal
        passes = legal.may_pass & view.chance(F32(1 / 2), _PASS)
        count = where(passes, 0, 1 + view.draw(_COUNT).below(minimum(view.size, legal.limit)))

        kept, top, taken = Local(view.pack, view.hand), Local(I16), Local(I16, shared=True)
        with repeat() as leave_if:
            takes = taken.value < count
            leave_if(~any_lane(takes))
            with only(takes):
                place = view.draw(_ITEM + taken.value).below(view.size - taken.value)
                top.value = kept.value.nth(place)
                kept.value -= view.pack.one(top.value)
            taken.value += 1
        stake = _stake(view, *legal.stake_range)
        return Play(_value(view), view.hand - kept.value, count, top.value, stake)


def _value(view: View) -> Lanes:
    """A uniform draw from the values that the seat may claim."""
    legal, draw = view.legal, view.draw(_VALUE)
    value = Local(
        I16, where(legal.picks_value, 1 << draw.below(view.pack.values), legal.next_value)
    )
    with only(~legal.picks_value & (legal.values != legal.next_value), skip=True):
        few = view.pack.one(legal.values)
        value.value = few.nth(draw.below(few.size()))
    return value.value


def _stake(view: View, least: Lanes, most: Lanes) -> Lanes:
    """A uniform draw from `least` to `most`."""
    # Draw.below gives 16 bits, and a stake may need more.
    return least + I32(unsigned(view.draw(_STAKE).bits) * unsigned(most - least + 1) >> 32)
