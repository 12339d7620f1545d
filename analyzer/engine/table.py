"""What to play: rules, players and a seed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

import numpy as np

from analyzer.engine.context import DTYPES
from analyzer.engine.family import Data, Family, Strategy
from analyzer.engine.guide import Guide
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.seating import PartnerSeats, Seating, Teams
from analyzer.rules.options import as_float
from analyzer.rules.spec import Rules


@dataclass(frozen=True, eq=False)
class Mix:
    """A player who draws one of these strategies before each game, in proportion to `weights`."""

    strategies: tuple[Strategy, ...]
    weights: tuple[float, ...]

    @classmethod
    def of(cls, *strategies: Strategy) -> Mix:
        return cls(strategies, (1.0,) * len(strategies))

    @property
    def shares(self) -> list[float]:
        total = sum(self.weights)
        return [weight / total for weight in self.weights]

    @cached_property
    def drawn(self) -> list[Strategy]:
        """The strategies, with each mixture among them replaced by its members."""
        return [member for strategy in self.strategies for member, _ in strategy.members]

    @cached_property
    def drawn_weights(self) -> list[Fraction]:
        return [
            Fraction(weight) * Fraction(share)
            for strategy, weight in zip(self.strategies, self.weights, strict=True)
            for _, share in strategy.members
        ]

    @cached_property
    def odds(self) -> list[int]:
        """Where the share of each of `drawn` begins, out of 2**32."""
        ends = list(accumulate(self.drawn_weights, initial=Fraction(0)))
        return [int(start * 2**32 / ends[-1]) for start in ends[:-1]]

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for two mixes of the same strategies with the same odds."""
        named = [(s.typed_as or s.family.name, sorted(s.changes.items())) for s in self.drawn]
        return hashlib.sha256(repr((named, self.odds)).encode()).hexdigest()

    @cached_property
    def parameters(self) -> list[list[float]]:
        """The parameters of each of `drawn`, as the kernel reads them."""
        return [[as_float(value) for value in s.values.values()] for s in self.drawn]


class Opponents(Mix):
    """A field that is not drawn from: each of its strategies has one seat."""

    @cached_property
    def seated(self) -> tuple[Mix, ...]:
        return tuple(Mix.of(strategy) for strategy in self.strategies)


@dataclass(frozen=True, eq=False)
class Table:
    """The rules, the players and the seed, which together fix the game at every index."""

    rules: Rules
    players: tuple[Mix, ...]
    seed: int
    seating: Seating = Seating.BALANCED
    detail: bool = False
    # Families to compile in beside those that play, so that a study's tables share one kernel.
    extra_families: tuple[type[Family], ...] = ()
    teams: Teams = ()
    partners: PartnerSeats = PartnerSeats.TOGETHER
    guide: type[Guide] | None = None
    # Whether to add up what products.py describes.
    products: bool = False
    # What takes the moves from a record, if they come from one. The players then only watch.
    script: type[ScriptedPlayers] | None = None

    def __post_init__(self) -> None:
        if len(self.players) != self.rules.players:
            raise ValueError(f"{len(self.players)} players for {self.rules.players} seats")

    @property
    def orders(self) -> np.ndarray:
        """[game of a group, seat] -> the player there."""
        return self.seating.orders(self.rules.players, self.teams, self.partners)

    @property
    def partners_out_of_order(self) -> bool:
        """Whether fixed seats keep some team from sitting side by side in its own order."""
        listed, together = range(self.rules.players), PartnerSeats.TOGETHER
        return self.seating is Seating.FIXED and not together.allows(listed, self.teams)

    @property
    def group(self) -> int:
        """How many games complete the seatings. Play whole groups."""
        return len(self.orders)

    def whole(self, games: int) -> int:
        """`games`, rounded up to whole groups."""
        return -(-games // self.group) * self.group

    @cached_property
    def families(self) -> tuple[type[Family], ...]:
        playing = (s.family for mix in self._mixes for s in mix.drawn)
        return in_order([*self.extra_families, *playing])

    @cached_property
    def strategies(self) -> list[Strategy]:
        """The strategy in each row of the kernel's table. Players who share a mix share rows."""
        return [strategy for mix in self._mixes for strategy in mix.drawn]

    @cached_property
    def data(self) -> dict[int, Data]:
        """The `Data` of each strategy that has any, by its row."""
        found = (s.family.data_for(s.data, self.rules) for s in self.strategies)
        return {row: data for row, data in enumerate(found) if data is not None}

    @cached_property
    def encoded(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The kernel's `mixes`, `odds` and `strategies`."""
        sizes = [len(mix.drawn) for mix in self._mixes]
        firsts = dict(zip(self._mixes, accumulate(sizes, initial=0), strict=False))
        mixes = np.array([(firsts[p], len(p.drawn)) for p in self.players], DTYPES.mixes)
        odds = np.array([start for mix in self._mixes for start in mix.odds], DTYPES.odds)
        parameters = [values for mix in self._mixes for values in mix.parameters]
        rows = np.zeros((len(parameters), 1 + max(map(len, parameters))), DTYPES.strategies)
        for row, strategy, values in zip(rows, self.strategies, parameters, strict=True):
            row[: 1 + len(values)] = self.families.index(strategy.family), *values
        return mixes, odds, rows

    @property
    def _mixes(self) -> Sequence[Mix]:
        return list(dict.fromkeys(self.players))


def in_order(families: Iterable[type[Family]]) -> tuple[type[Family], ...]:
    """Families without repeats, in the fixed order in which a kernel holds them."""
    return tuple(sorted(set(families), key=lambda family: (family.code_key(), family.name)))
