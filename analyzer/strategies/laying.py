"""Picks the items for a play, once a strategy knows how many true and false ones it wants."""

from analyzer.engine.hands import Hand
from analyzer.engine.moves import Play
from analyzer.engine.view import View
from analyzer.lanes import I16, Lanes, Local, any_lane, minimum, only, repeat, unmasked, where


def lay(view: View, hand: Hand, value: Lanes, true: Lanes, false: Lanes, stake: Lanes) -> Play:
    """A play of `true` items of `value` and `false` others, with a true one on top if it has any.

    The false items are those that it can best spare. Where a pass is not legal, a play of no items
    becomes one of a single item. Where it is not `safe_to_follow`, a play becomes a pass.
    """
    if view.has.forced_lies:
        forced, holds = ~view.legal.may_pass & (true + false == 0), hand.held & value != 0
        true, false = true + (forced & holds), false + (forced & ~holds)
    junk = hand.without(value)
    first = most_spare(view, junk)
    items = Local(view.pack, view.pack.of(value, true) | view.pack.one(where(false > 0, first, 0)))
    with only(false > 1, skip=True):
        items.value = view.pack.of(value, true) | _spare_items(view, junk, false, first)
    count = true + false
    if not view.has.asks_everyone:
        count = where(~view.legal.may_pass | view.safe_to_follow, count, 0)
    return Play(value, items.value, count, where(true > 0, value, first), stake)


def most_spare(view: View, junk: Hand) -> Lanes:
    """The value to lie with: that due last if they come in sequence, or else that held fewest."""
    if not view.has.sequence:
        return junk.fewest_held()
    due_last = view.waits.keeping(junk.held).most_held()
    return where(view.legal.in_sequence, due_last, junk.fewest_held())


def _spare_items(view: View, junk: Hand, wanted: Lanes, first: Lanes) -> Hand:
    """`wanted` items of `junk`, from the values that are most spare, beginning with `first`."""
    # Taking one from a value leaves it the most spare, so each value is taken whole.
    count = minimum(wanted, junk.count(first))
    taken, missing = Local(junk.pack, junk.pack.of(first, count)), Local(I16, wanted - count)
    left = Local(junk.pack, junk.without(first))
    with repeat() as leave_if:
        value = most_spare(view, left.value)
        count = minimum(missing.value, junk.count(value))
        with unmasked():
            taken.value |= junk.pack.of(value, count)
            left.value = left.value.without(value)
            missing.value -= count
        leave_if(~any_lane((missing.value > 0) & (count > 0)))
    return taken.value
