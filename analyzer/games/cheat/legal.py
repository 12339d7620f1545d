"""What Cheat allows a seat to do."""

from typing import Any

from analyzer.engine.hands import rotated
from analyzer.engine.legal import LegalMoves
from analyzer.games.cards import RANKS

ACE = 1 << RANKS - 1


class CheatMoves(LegalMoves):
    @property
    def may_pass(self) -> Any:
        return self.facts.rules["passing"] & ~self.facts.leads

    @property
    def in_sequence(self) -> Any:
        return self.facts.chosen("ranks", "ascending")

    @property
    def picks_value(self) -> Any:
        return self.facts.leads & ~self.in_sequence

    @property
    def next_value(self) -> Any:
        last, where = self.facts.claimed_value, self.xp.where
        # Before the game's first play there is no last rank, and aces are due.
        above = where(last == 0, ACE, rotated(last, 1, RANKS))
        return where(self.facts.chosen("ranks", "round"), last, above)

    @property
    def values(self) -> Any:
        last = self.facts.claimed_value
        beside = last | rotated(last, RANKS - 1, RANKS)
        return super().values | self.xp.where(self.facts.chosen("ranks", "adjacent"), beside, 0)
