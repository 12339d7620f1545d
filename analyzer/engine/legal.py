"""Which moves are legal. A game states that once, in its subclass of `LegalMoves`.

The same code is traced into kernels, on vectors of games, and is run on the plain numbers of one
position, for advice. So it may use only operators, and the `where` and `minimum` of `self.xp`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from analyzer.engine.hands import Pack
from analyzer.lanes import BOOL

_NO_LIMIT = 255


class Facts(Protocol):
    """All that legality may depend on. In a kernel this is a `View`, which describes each fact."""

    @property
    def pack(self) -> Pack: ...
    @property
    def rules(self) -> Mapping[str, Any]: ...
    @property
    def leads(self) -> Any: ...
    @property
    def claimed_value(self) -> Any: ...
    @property
    def claimant_size(self) -> Any: ...
    @property
    def price(self) -> Any: ...
    @property
    def chips_with_stake(self) -> Any: ...
    def chosen(self, option: str, choice: str) -> Any: ...


class LegalMoves:
    """What one seat may do. Values are bits, as in hands.py.

    By default a leader names any value and must play, and the others claim that value or pass.
    """

    def __init__(self, facts: Facts, xp: ModuleType) -> None:
        """`xp` is `analyzer.lanes` for vectors, or NumPy for `PlainFacts`."""
        self.facts, self.xp = facts, xp

    @property
    def may_pass(self) -> Any:
        """Whether the seat may lay nothing on its turn. Letting a play go is always legal."""
        return ~self.facts.leads

    @property
    def may_play(self) -> Any:
        """Whether the seat may lay items on its turn. If not, it passes without being asked."""
        return self.facts.leads | self.affords(self.facts.chips_with_stake)

    def affords(self, chips: Any) -> Any:
        """Whether a seat with so many chips may play over the last play."""
        return self.constant(True)

    @property
    def picks_value(self) -> Any:
        """Whether the seat may claim any value at all."""
        return self.facts.leads

    @property
    def in_sequence(self) -> Any:
        """Whether each play of the game must claim the value after that of the play before."""
        return self.constant(False)

    @property
    def next_value(self) -> Any:
        """The value that is due for the next play, unless its player `picks_value`."""
        return self.facts.claimed_value

    @property
    def values(self) -> Any:
        """The set of values that the seat may claim. It includes `next_value`."""
        return self.xp.where(self.picks_value, (1 << self.facts.pack.values) - 1, self.next_value)

    @property
    def limit(self) -> Any:
        """The most items that one play may have."""
        most = self.facts.rules["max_play"]
        return self.xp.where(most > 0, most, _NO_LIMIT)

    @property
    def stake_range(self) -> tuple[Any, Any]:
        """The least and the most that the seat may put behind a play."""
        no_chips = self.facts.chips_with_stake
        return no_chips, no_chips

    @property
    def may_force(self) -> Any:
        """Whether a challenge of the last play may be the call Force."""
        return self.constant(False)

    def constant(self, truth: bool) -> Any:
        """An answer that does not depend on the facts."""
        return np.bool_(truth) if self.xp is np else BOOL(truth)


@dataclass(frozen=True)
class PlainFacts:
    """The `Facts` of one position, outside any kernel."""

    pack: Pack
    rules: Mapping[str, Any]
    leads: np.bool_  # not a bool, on which `~` is not logical
    claimed_value: int
    claimant_size: int
    price: int
    chips_with_stake: int

    def chosen(self, option: str, choice: str) -> np.bool_:
        return np.bool_(self.rules.get(option) == choice)
