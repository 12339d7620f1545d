"""The rules that a user's strategy can break, and the error that stops its run."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Protocol

from analyzer.errors import RunError
from analyzer.rules.game import Game


class Word(IntEnum):
    """The kernel's `fault` array: about the lowest-numbered game that went wrong."""

    GAME_AFTER = 0  # its index plus 1, so that 0 is none
    BREACH = 1
    SEAT = 2
    TURN = 3
    EVENTS = 4  # how many had been logged


class Breach(IntEnum):
    NONE = 0
    EXCEPTION = 1
    FORCE = 2
    VALUE = 3
    OTHER_VALUE = 4
    NOT_HELD = 5
    LEADER_PASSES = 6
    TOO_MANY = 7
    TOP = 8
    STAKE = 9


# Each is filled in from the view that the strategy was shown.
BROKEN_RULES = {
    Breach.FORCE: "Force needs the rule force=true, and a claimant who still holds dice",
    Breach.VALUE: "a value is a number below {values}",
    Breach.OTHER_VALUE: "only a leader names a value, and this round's is value {value}",
    Breach.NOT_HELD: "a player can lay only items that they hold, and it held {hand}",
    Breach.LEADER_PASSES: "a leader cannot pass",
    Breach.TOO_MANY: "a play has at most max_play ({limit}) items",
    Breach.TOP: "the die on top must be one of those laid",
    Breach.STAKE: "the stake had to be from {least_stake} to {most_stake}",
}


class Inquest(Protocol):
    """Stands in for a user's function while a game that went wrong is played again."""

    address: int

    def verdict(self, breach: Breach, turn: int, seat: int, game: Game) -> str:
        """What the strategy did, as the rest of a sentence that begins with its name."""


@dataclass
class StrategyError(RunError):
    """`replay` holds the arguments with which `replay` shows the game."""

    message: str
    replay: dict[str, Any]

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.replay)
