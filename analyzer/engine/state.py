"""Classes whose attributes are variables of the games in play."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from analyzer.engine.context import KernelContext
from analyzer.engine.hands import Hand, Pack, PairedPlanes
from analyzer.lanes import Form, Kind, Lanes, Store, Value
from analyzer.rules.spec import MAX_SEATS

T = TypeVar("T")


def items(context: KernelContext) -> Pack:
    """The form of a variable that holds cards or dice, whichever the game has."""
    return context.pack


def stored_items(context: KernelContext) -> Form[Hand]:
    """Like `items`, in as few vectors as can be. It pays where each seat has such a variable."""
    return PairedPlanes(context.pack) if context.pack.values <= 8 else context.pack


def amount(context: KernelContext) -> Kind:
    """The form of a number that grows with the rules: see `Capacity`."""
    return context.amount


class Variable(Generic[T]):
    """A descriptor that declares a variable of a `State`."""

    depth: ClassVar[int] = 0

    def __init__(
        self, form: Form[T] | Callable[[KernelContext], Form[T]], cleared: bool = True
    ) -> None:
        """A variable is `cleared` when a game starts. Skip that if it is always set first."""
        self._form, self.cleared = form, cleared

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def form(self, context: KernelContext) -> Form[T]:
        form: Any = self._form
        return form if hasattr(form, "kinds") else form(context)  # type: ignore[no-any-return]


class Field(Variable[T]):
    """One value for each game."""

    def __get__(self, state: State, owner: type) -> T:
        return state.stores[self.name].read(state.owner)  # type: ignore[no-any-return]

    def __set__(self, state: State, value: T | Value) -> None:
        state.stores[self.name].write(state.owner, value)


class PerSeat(Variable[T]):
    """One value for each seat of each game."""

    depth = 1

    def __get__(self, state: State, owner: type) -> Seats[T]:
        return Seats(state.stores[self.name], state.owner)


class Seats(Generic[T]):
    """A `PerSeat` variable, to be indexed by seat."""

    def __init__(self, store: Store[T], owner: Sequence[Lanes]) -> None:
        self._store, self._owner = store, owner

    def __getitem__(self, seat: Value) -> T:
        return self._store.read([*self._owner, seat])

    def __setitem__(self, seat: Value, value: T | Value) -> None:
        self._store.write([*self._owner, seat], value)

    def clear(self) -> None:
        self._store.clear(self._owner)


class State:
    """Holds the storage for the variables that its class declares.

    A `private` state has a copy for each seat, reached through `of`.
    """

    private: ClassVar[bool] = False

    def __init__(self, context: KernelContext) -> None:
        self.context = context
        self.owner: tuple[Lanes, ...] = ()
        self.stores: dict[str, Store[Any]] = {
            name: Store(v.form(context), v.depth + self.private, MAX_SEATS, context.players)
            for name, v in self.variables().items()
        }
        context.states.append(self)

    @classmethod
    def variables(cls) -> dict[str, Variable[Any]]:
        declared = {name: v for base in reversed(cls.__mro__) for name, v in vars(base).items()}
        return {name: v for name, v in declared.items() if isinstance(v, Variable)}

    def of(self, seat: Lanes) -> Self:
        """One seat's copy of a private state."""
        own = copy.copy(self)
        own.owner = (seat,)
        return own

    def clear(self) -> None:
        """Zero the `cleared` variables in the active lanes."""
        cleared = [self.stores[name] for name, v in self.variables().items() if v.cleared]
        self._clear(cleared, self.owner)

    def _clear(self, stores: Sequence[Store[Any]], index: tuple[Lanes, ...]) -> None:
        # All the variables share one loop over the seats.
        for store in stores:
            if store.depth == len(index):
                store.write(index, 0)
        if deeper := [store for store in stores if store.depth > len(index)]:
            for seat in self.context.seats():
                self._clear(deeper, (*index, seat))
