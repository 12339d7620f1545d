"""What a family of strategies is to the engine."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, Protocol, Self, TypeVar, cast

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.faults import FaultExplainer
from analyzer.engine.hands import Hand
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.state import Field, State
from analyzer.engine.view import PublicView, View
from analyzer.lanes import (
    BOOL,
    F32,
    F64,
    I16,
    I32,
    Kind,
    Lanes,
    Local,
    maximum,
    minimum,
    sometimes,
    steps,
    when,
)
from analyzer.rules.options import Option, OptionValue, Stake
from analyzer.rules.spec import Rules
from analyzer.text.words import written


class Parameter(Field[Lanes]):
    """A family's parameter. Its default says whether it is yes/no, whole or real."""

    _option_type = Option

    def __init__(self, default: float, low: float = 0, high: float = 1, meaning: str = "") -> None:
        whole = I16 if max(-low, high) < 2**15 else I32
        super().__init__({bool: BOOL, int: whole, float: F32}[type(default)], cleared=False)
        self._option = self._option_type("", default, low, high, meaning)

    @property
    def option(self) -> Option:
        return replace(self._option, name=self.name)

    def converted(self, context: KernelContext, number: Lanes) -> Lanes:
        """Convert a number in the `strategies` array to the kind that the field holds."""
        return self.form(context).kinds[0](number)

    def __get__(self, state: State, owner: type) -> Lanes:
        seat = state.owner[0]
        if not seat.width:
            return super().__get__(state, owner)
        # To follow a seat that differs by lane is wasted work if all seats have the same value.
        value = Local(self.form(state.context), state.stores[self.name].read([0]))
        with when(cast(Family, state).differs[self.name]):
            value.value = super().__get__(state, owner)
        return value.value


class ChipsParameter(Parameter):
    """A parameter that is a number of chips. One too large for the kernel is clamped."""

    _option_type = Stake

    def form(self, context: KernelContext) -> Kind:
        return context.amount

    def converted(self, context: KernelContext, number: Lanes) -> Lanes:
        return context.capacity.capped(number)


class Record(State, ABC):
    """A memory of public events. Every seat would write the same, so one copy serves them all."""

    @abstractmethod
    def watch(self, view: PublicView, event: Event) -> None:
        """Update the record. It is called once for every event."""


R = TypeVar("R", bound=Record)


class Given(Protocol):
    """What a strategy is given beside its parameters: its `Data`, or several to choose among."""

    # The file as it was named, or the name of one that is built in.
    @property
    def source(self) -> str: ...
    @property
    def sha256(self) -> str: ...


class Data(Given, Protocol):
    """What a strategy plays some rules with, such as weights. Kernels read it by address."""

    @property
    def address(self) -> int: ...
    # Whether the kernel keeps its decisions, to be learned from.
    @property
    def learns(self) -> bool: ...


class Family(State, ABC):
    """A way of playing. Declare each `Parameter` on the class, and any memory as `Field`s.

    Every seat has its own copy of both, and memory starts each game as zeros. The methods run with
    only the lanes that they are asked about active. They must answer with legal moves, which the
    engine takes on trust and the referee in the tests checks.
    """

    private = True
    name: ClassVar[str]
    summary: ClassVar[str]
    # Other defaults for inherited parameters.
    defaults: ClassVar[Mapping[str, OptionValue]] = {}
    # A family that needs many registers is faster with fewer games in a vector.
    most_lanes: ClassVar[int] = 64
    # Being asked changes nothing in it, so it may be asked for a challenge out of turn.
    pure: ClassVar[bool] = True
    # It takes its moves from outside, so it plays only in picked games.
    scripted: ClassVar[bool] = False
    # The records that it reads, through `record`.
    records: ClassVar[tuple[type[Record], ...]] = ()
    # For a user's strategy, the hash of all that it plays by.
    identity: ClassVar[str] = ""

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context)
        self.place = place  # among the kernel's families
        self._kept = kept
        self._in_use: dict[str, Lanes] = {}
        # Whether a parameter has more than one value among the table's strategies of this family.
        self.differs: dict[str, Lanes] = {}
        for column, parameter in enumerate(self.parameters()):
            self._scan_parameter(column, parameter)

    def _scan_parameter(self, column: int, parameter: Parameter) -> None:
        """Note whether a parameter varies or is ever nonzero, and preset it in each seat."""
        least, most = Local(F64, math.inf, shared=True), Local(F64, -math.inf, shared=True)
        for row in steps(self.context.args[KernelArg.ROWS]):
            family, values = self.context.strategy(row)
            with when(family == self.place):
                least.value = minimum(least.value, values[column])
                most.value = maximum(most.value, values[column])
        self.differs[parameter.name] = least.value < most.value
        self._in_use[parameter.name] = (least.value < 0) | (most.value > 0)
        with when(least.value <= most.value):
            for seat in self.context.seats():
                value = parameter.converted(self.context, least.value)
                setattr(self.of(seat), parameter.name, value)

    def if_anyone_has(self, parameter: str) -> AbstractContextManager[None]:
        """A block that is jumped over when a parameter is 0 for the whole table."""
        return sometimes(self._in_use[parameter])

    def record(self, kind: type[R]) -> R:
        """The table's one copy of a record that is listed in `records`."""
        return cast(R, self._kept[kind])

    @classmethod
    def parameters(cls) -> list[Parameter]:
        return [v for v in cls.variables().values() if isinstance(v, Parameter)]

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """The settings that a user can give. Those of `parameters` come first, in order."""
        declared = (parameter.option for parameter in cls.parameters())
        return tuple(replace(o, default=cls.defaults.get(o.name, o.default)) for o in declared)

    @classmethod
    def code_key(cls) -> str:
        """A key that is equal for two families only if they compile to the same code."""
        return f"{cls.__module__}.{cls.__qualname__}"

    @classmethod
    def link(cls) -> int:
        """The address of a separately compiled function that the vector code calls, if any."""
        return 0

    @classmethod
    def link_reads(cls) -> int:
        """A bit for each costly input that the function at `link` may read."""
        return 0

    @classmethod
    def data_for(cls, given: Given | None, rules: Rules) -> Data | None:
        """The data with which a strategy plays some rules, if it was `given` this or none."""
        return None

    @classmethod
    def members_of(cls, strategy: "Strategy") -> tuple[tuple["Strategy", float], ...]:
        """The strategies, with their shares, that one draws from. By default, itself."""
        return ((strategy, 1.0),)

    @classmethod
    def sources(cls) -> tuple[tuple[str, str], ...]:
        """The files that all of the family's strategies depend on, each with its hash."""
        return ()

    @classmethod
    def diagnosis(cls) -> FaultExplainer | None:
        """For a family with a `link`: a slow stand-in that can tell what went wrong."""
        return None

    @classmethod
    def observes(cls) -> bool:
        """Whether it needs to be told of events."""
        return cls.observe is not Family.observe

    @abstractmethod
    def challenge(self, view: View) -> Call:
        """Decide whether to challenge the open play."""

    @abstractmethod
    def play(self, view: View) -> Play:
        """Choose a play or a pass. It is called only where `view.legal.may_play`."""

    def observe(self, view: View, event: Event) -> None:
        """Take note of an event, this seat's own moves included. The seat is a scalar here."""

    def see_exchange(self, view: View, seat: Lanes, lost: Hand, gained: Hand) -> None:
        """Mend any memory of a seat's items, as `advise` has exchanged some. Learn nothing."""


@cache
def defaults_of(family: type[Family]) -> Mapping[str, OptionValue]:
    return {option.name: option.default for option in family.options()}


@dataclass(frozen=True)
class Strategy:
    """A family with a value for every parameter. Those that were typed are `given`."""

    name: str
    family: type[Family]
    values: Mapping[str, OptionValue]
    given: frozenset[str] = frozenset()
    data: Given | None = None
    # For a built-in strategy, what is typed to name its family. A user's may have the usual name.
    typed_as: str = ""

    @property
    def members(self) -> tuple[tuple["Strategy", float], ...]:
        """The strategies that it draws one from before each game, each with its share."""
        return self.family.members_of(self)

    @property
    def sources(self) -> tuple[tuple[str, str], ...]:
        """The path and the hash of each file that it was read from."""
        own = ((self.data.source, self.data.sha256),) if self.data and not self.typed_as else ()
        return own + self.family.sources()

    @property
    def stem(self) -> str:
        """What is typed to name it, before any parameters."""
        return self.typed_as or (self.family.name if self.data is None else self.data.source)

    @property
    def spelled(self) -> str:
        """The strategy with every parameter written out, in a form that can be typed back in."""
        return self._written(self.values)

    @property
    def in_short(self) -> str:
        """Like `spelled`, with only the values that are not the family's defaults."""
        return self._written(self.changes)

    @property
    def changes(self) -> dict[str, OptionValue]:
        """The parameters that are not at the family's defaults."""
        defaults = defaults_of(self.family)
        return {name: value for name, value in self.values.items() if value != defaults[name]}

    def _written(self, names: Iterable[str]) -> str:
        values = ",".join(f"{name}={written(self.values[name])}" for name in names)
        return f"{self.stem}:{values}" if values else self.stem

    def changed(self, values: Mapping[str, OptionValue], name: str | None = None) -> Self:
        """A copy with other values for some parameters."""
        return replace(self, name=name or self.name, values={**self.values, **values})
