"""What is counted in a game. Each game lists the metrics that it has."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    unit: str = "per game"
    signed: bool = False
    less_is_better: bool = False

    @property
    def is_rate(self) -> bool:
        """A rate is 0 or 1 in each game; any other figure is a count."""
        return self.unit == SHARE_OF_GAMES


SHARE_OF_GAMES = "share of games"
CHIPS_A_GAME = "chips per game"

WIN_RATE = Metric("win_rate", "Win rate", SHARE_OF_GAMES)
LOSS_RATE = Metric("loss_rate", "Loss rate", SHARE_OF_GAMES, less_is_better=True)
BUST_RATE = Metric("bust_rate", "Bust rate", SHARE_OF_GAMES, less_is_better=True)
NET_CHIPS = Metric("net_chips", "Net chips", CHIPS_A_GAME, signed=True)
PLACE = Metric("place", "Place")

SAFE_WON = Metric("safe_won", "Safe won", CHIPS_A_GAME)
PAID_CAUGHT = Metric("paid_caught", "Caught lying", CHIPS_A_GAME)

MOVES = (
    Metric("plays", "Plays"),
    Metric("lies", "Lies"),
    Metric("challenges", "Challenges"),
    Metric("caught", "Challenges won"),
)
LIES_CAUGHT = Metric("lies_caught", "Lies caught")

TURNS = Metric("turns", "Turns")
UNFINISHED_RATE = Metric("unfinished_rate", "Unfinished", SHARE_OF_GAMES)
SAFE = Metric("safe", "Safe", CHIPS_A_GAME)
SHED_RATE = Metric("shed_rate", "Won by shedding", SHARE_OF_GAMES)

OBJECTIVES = {metric.name: metric for metric in (NET_CHIPS, WIN_RATE, LOSS_RATE)}
