"""Chips in proportion to the rules, so that a table at ten times the price plays the same."""

from analyzer.engine.context import KernelContext
from analyzer.engine.view import PublicView
from analyzer.lanes import F32, I16, I32, Lanes, Local, Value, maximum, minimum, repeat, where

STAKE_LEVELS = 8


def top_stake(view: PublicView) -> Lanes:
    """The largest stake that anyone could make under the rules."""
    buy_in, cap = view.rules["buy_in"], view.rules["max_stake"]
    return where(cap > 0, minimum(cap, buy_in), buy_in)


def level(part: Lanes, whole: Value, levels: int) -> Lanes:
    """A share, in steps of 1 / `levels`, rounded up and at most 100."""
    share = F32(part) / F32(maximum(whole, 1))
    return I16(minimum(share * levels + 0.999, 100.0))


def stake_level(view: PublicView, stake: Lanes) -> Lanes:
    """A stake on a scale from 1, for the least, to `STAKE_LEVELS`, for the top one alone."""
    least, top = view.rules["min_stake"], top_stake(view)
    between = level(maximum(stake - least, 0), top - least, STAKE_LEVELS - 2)
    return where((stake >= top) & (top > least), STAKE_LEVELS, 1 + between)


def smallest_step(context: KernelContext) -> Lanes:
    """The greatest common divisor of the rules' amounts."""
    buy_in, cap = context.rules["buy_in"], context.rules["max_stake"]
    divisor = Local(I32, buy_in, shared=True)
    for amount in (context.rules["min_stake"], context.rules["pass_price"], minimum(cap, buy_in)):
        rest = Local(I32, amount, shared=True)
        with repeat() as leave_if:
            leave_if(rest.value == 0)
            divisor.value, rest.value = rest.value, divisor.value % rest.value
    return divisor.value
