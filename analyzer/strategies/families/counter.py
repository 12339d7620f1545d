"""The reference strategy, with a memory for the items that it has seen."""

from types import MappingProxyType

from analyzer.engine.moves import Play
from analyzer.engine.view import View
from analyzer.lanes import Lanes
from analyzer.strategies.counting import Counting
from analyzer.strategies.families.threshold import Threshold


class Counter(Counting, Threshold):
    name = "counter"
    summary = "Plays as threshold does, but its suspicion allows for every item that it has seen."
    # Memory raises most suspicions, so it needs a higher bar; and the truth cannot lose a stake.
    defaults = MappingProxyType({"challenge_threshold": 0.8, "stake": 25})

    def suspicion(self, view: View) -> Lanes:
        return 1 - self.honest_chance(view)

    def play(self, view: View) -> Play:
        self.note_hand(view)
        return super().play(view)
