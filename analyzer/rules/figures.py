"""What is counted in a game. Each game lists the figures that it has."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    unit: str = "per game"
    signed: bool = False
    less_is_better: bool = False

    @property
    def is_rate(self) -> bool:
        """A rate is 0 or 1 in each game; any other figure is a count."""
        return self.unit == _SHARE


_SHARE = "share of games"
_CHIPS = "chips per game"

WIN_RATE = Figure("win_rate", "Win rate", _SHARE)
LOSS_RATE = Figure("loss_rate", "Loss rate", _SHARE, less_is_better=True)
BUST_RATE = Figure("bust_rate", "Bust rate", _SHARE, less_is_better=True)
NET_CHIPS = Figure("net_chips", "Net chips", _CHIPS, signed=True)
PLACE = Figure("place", "Place")

SAFE_WON = Figure("safe_won", "Safe won", _CHIPS)
PAYMENTS = (
    Figure("paid_passes", "Passes", _CHIPS),
    Figure("paid_caught", "Caught lying", _CHIPS),
    Figure("paid_wrong_challenges", "Wrong challenges", _CHIPS),
)

MOVES = (
    Figure("plays", "Plays"),
    Figure("lies", "Lies"),
    Figure("challenges", "Challenges"),
    Figure("caught", "Challenges won"),
)
LIES_CAUGHT = Figure("lies_caught", "Lies caught")

TURNS = Figure("turns", "Turns")
UNFINISHED_RATE = Figure("unfinished_rate", "Unfinished", _SHARE)
SAFE = Figure("safe", "Safe", _CHIPS)
SHED_RATE = Figure("shed_rate", "Won by shedding", _SHARE)

OBJECTIVES = {figure.name: figure for figure in (NET_CHIPS, WIN_RATE, LOSS_RATE)}
