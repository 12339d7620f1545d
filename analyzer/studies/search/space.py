"""Maps a family's free parameters to the unit cube, in which the optimizers search."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.rules.options import Option, OptionValue, Stake, as_float
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.relevance import worth_searching

# A range wider than this is searched on a logarithmic scale.
_WIDE = 50
# The share of an axis that each end of a real range takes up: "always" and "never" are often best.
_END = 0.08


@dataclass(frozen=True)
class ParameterAxis:
    """Maps one parameter's values to positions from 0 to 1, and back."""

    option: Option

    def value(self, position: float) -> OptionValue:
        option = self.option
        if isinstance(option.default, bool):
            return position > 0.5
        share = min(max((position - self._end) / (1 - 2 * self._end), 0.0), 1.0)
        if not self._is_integer:
            # Finer toward the ends, where a chance of 0.99 plays quite unlike one of 1.
            share = math.sin(share * math.pi / 2) ** 2
        above = (
            math.expm1(share * math.log1p(self._span))
            if self._is_logarithmic
            else share * self._span
        )
        if self._is_integer:
            return round(option.low + above)
        decimals = 3 - min(0, math.floor(math.log10(self._span)))
        return float(min(max(round(option.low + above, decimals), option.low), option.high))

    def position(self, value: OptionValue) -> float:
        if isinstance(self.option.default, bool):
            return 0.75 if value else 0.25
        above = min(max(as_float(value) - self.option.low, 0.0), self._span)
        share = (
            math.log1p(above) / math.log1p(self._span)
            if self._is_logarithmic
            else above / self._span
        )
        if not self._is_integer:
            share = math.asin(math.sqrt(share)) * 2 / math.pi
        return self._end + share * (1 - 2 * self._end)

    def grid(self) -> list[OptionValue]:
        """Up to 11 values that span the parameter's range."""
        low, span = self.option.low, self._span
        if isinstance(self.option.default, bool):
            return [False, True]
        shares = [step / 10 for step in range(11)]
        above = [
            (1 + span) ** share - 1 if self._is_logarithmic else span * share for share in shares
        ]
        return list(dict.fromkeys(self.value(self.position(low + more)) for more in above))

    @property
    def _span(self) -> float:
        return self.option.high - self.option.low

    @property
    def _is_integer(self) -> bool:
        return isinstance(self.option, Stake) or isinstance(self.option.default, int)

    @property
    def _is_logarithmic(self) -> bool:
        return self._span > _WIDE

    @property
    def _end(self) -> float:
        """The share of the axis at each end that maps to that end of the range."""
        return max(_END, 0.5 / (self._span + 1)) if self._is_integer else _END


class Space:
    """The strategies that differ from `base` only in parameters that the user did not fix.

    Parameters that make no difference under the rules are left out too.
    """

    def __init__(self, base: Strategy, rules: Rules) -> None:
        self.base = base
        free = (o for o in base.family.options() if o.name not in base.given)
        useful = (worth_searching(option, rules) for option in free)
        self.axes = [ParameterAxis(option) for option in useful if option]

    def strategy(self, point: np.ndarray) -> Strategy:
        """The strategy at a point. Outside the cube it is mirrored, so no bounds are needed."""
        positions = np.abs((point[: len(self.axes)] + 1) % 2 - 1).tolist()
        pairs = zip(self.axes, positions, strict=True)
        return self.base.changed(
            {axis.option.name: axis.value(position) for axis, position in pairs}
        )

    def nearest(self, strategy: Strategy) -> Strategy:
        """The strategy in this space that is closest to one of the same family."""
        return self.strategy(self.point(strategy))

    def point(self, strategy: Strategy) -> np.ndarray:
        return np.array([axis.position(strategy.values[axis.option.name]) for axis in self.axes])


def spaces_of(strategies: Iterable[Strategy], rules: Rules) -> list[Space]:
    """The full space of each of the strategies' families that has anything to search."""
    # A policy is improved by training, and its parameters only move it away from what it learned.
    families = dict.fromkeys(one.family for one in strategies if one.family is not Policy)
    plain = (Strategy(f.name, f, {o.name: o.default for o in f.options()}) for f in families)
    return [space for space in (Space(base, rules) for base in plain) if space.axes]
