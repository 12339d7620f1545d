"""The view, the move and the event as Numba types."""

from typing import Any

import numba
from numba.extending import overload

from analyzer.lanes.scalars import with_members, with_setters
from analyzer.strategies.plugins import layouts, methods

VIEW, as_view = with_members(
    layouts.VIEW,
    [methods.random, methods.lay, methods.is_partner, methods.may_claim, methods.turns_until],
    [methods.hand, methods.sizes, methods.stacks],
)
MOVE, as_move = with_members(layouts.MOVE, attributes=[methods.items])
EVENT, as_event = with_members(layouts.EVENT, attributes=[methods.shown])

_as_flag = numba.njit(methods.as_flag)
_set_items = numba.njit(methods.set_items)


def _challenge(target: Any, value: Any) -> None:
    target.challenge = value


def _force(target: Any, value: Any) -> None:
    target.force = value


def _items(target: Any, value: Any) -> None:
    target.items = value


def _check_on_moves(plain: Any, checked: Any) -> None:
    """Use the `checked` setter on a move, and the `plain` one on a user's own records."""

    @overload(plain, strict=False)  # type: ignore[untyped-decorator]
    def choose(target: Any, value: Any) -> Any:
        return checked if isinstance(target, type(MOVE)) else plain


def _checked_challenge(target: Any, value: Any) -> None:
    target.challenge = _as_flag(value * 1.0)


def _checked_force(target: Any, value: Any) -> None:
    target.force = _as_flag(value * 1.0)


def _checked_items(target: Any, value: Any) -> None:
    _set_items(target, value)


_check_on_moves(_challenge, _checked_challenge)
_check_on_moves(_force, _checked_force)
_check_on_moves(_items, _checked_items)
COMPILER = with_setters({"challenge": _challenge, "force": _force, "items": _items})
