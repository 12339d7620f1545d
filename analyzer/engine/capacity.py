"""How large a kernel's numbers may grow. Most tables need few bits, and run faster for it."""

from dataclasses import dataclass

from analyzer.engine.hands import Pack
from analyzer.lanes import Kind, Lanes, minimum


@dataclass(frozen=True)
class Capacity:
    """A game chooses one from its rules, and each has its own kernel."""

    pack: Pack
    # What holds an amount: a number that grows with the rules, such as chips or a limit on turns.
    amount: Kind

    def capped(self, number: Lanes) -> Lanes:
        """A setting as an amount. One that does not fit is beyond the game's reach anyway."""
        return self.amount(minimum(number, 2 ** (self.amount.bits - 1) - 1))
