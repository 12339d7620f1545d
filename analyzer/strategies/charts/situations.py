"""Which cell of a group a decision falls in."""

from analyzer.engine.view import View
from analyzer.lanes import I16, I32, Lanes, minimum, where
from analyzer.strategies.charts.cells import (
    CLAIMS,
    COPIES,
    HANDS,
    NEAR,
    PILES,
    SMALL,
    SMALL_PILE,
)
from analyzer.strategies.families.policy.amounts import top_stake


def of_claim(view: View) -> Lanes:
    """The place in the group `challenge` of the open play."""
    return _claim_row(view) * len(COPIES) + _copies(view)


def of_claim_on_pile(view: View) -> Lanes:
    """The place of the open play in the group `challenge` of `PILE_GROUPS`."""
    return (_claim_row(view) * len(PILES) + (view.pile > SMALL_PILE)) * len(COPIES) + _copies(view)


def _claim_row(view: View) -> Lanes:
    left = I16(view.claimant_size > 0) + (view.claimant_size > NEAR)
    return left * len(CLAIMS) + minimum(view.claim, len(CLAIMS)) - 1


def _copies(view: View) -> Lanes:
    return minimum(view.hand.count(view.claimed_value), len(COPIES) - 1)


def of_hand(view: View) -> Lanes:
    """The place in a group that goes by the size of the hand."""
    return I16(view.size > SMALL)


def of_price(view: View) -> Lanes:
    """The place in a group that goes by the price and the size of the hand."""
    if not view.has.stakes:
        return of_hand(view)
    is_high = 2 * I32(view.price) > I32(view.rules["min_stake"]) + top_stake(view)
    return where(is_high, len(HANDS), 0) + of_hand(view)


def of_pile(view: View) -> Lanes:
    """The place in a group that goes by the sizes of the pile and the hand."""
    return where(view.pile > SMALL_PILE, len(HANDS), 0) + of_hand(view)


def of_play(view: View, is_lie: Lanes) -> Lanes:
    """The place in the group `top_stake`."""
    return where(view.leads, 2, 0) + I16(is_lie)


def largest_lie(view: View, value: Lanes) -> tuple[Lanes, Lanes]:
    """The true and the false items of the largest legal lie, with room for a true one."""
    held = view.hand.count(value)
    false = minimum(view.size - held, view.legal.limit - ((held > 0) & (view.legal.limit > 1)))
    return minimum(held, view.legal.limit - false), false
