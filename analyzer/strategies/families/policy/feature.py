"""One of the things that a policy is shown."""

from collections.abc import Callable
from dataclasses import dataclass

from analyzer.lanes import Lanes
from analyzer.rules.spec import GameSpec


@dataclass(frozen=True)
class Feature:
    """One input of a policy: a whole number from 0 to `top`, which `of` reads from a state.

    Policy files refer to it by `name`, so a name must keep its meaning for ever. `top` may rise.
    """

    name: str
    top: int
    of: Callable[..., Lanes]
    # A trait, or "no" and a trait, if only such games have it.
    needs: str = ""
    # "asked" if it is 0 without a play to challenge; "picks" if 0 unless the seat picks the value.
    when: str = ""
    # For one that tells the rules: the options that it is worked out from, and any choice.
    options: tuple[str, ...] = ()
    choice: str = ""

    def is_in(self, game: GameSpec) -> bool:
        """Whether a policy for this game has it."""
        if self.options:
            found = [option for option in game.options if option.name == self.options[0]]
            return bool(found) and self.choice in ("", *found[0].choices)
        trait = self.needs.removeprefix("no ")
        return not trait or getattr(game.has, trait) == (trait == self.needs)
