"""What is counted in a game. Each game lists the metrics that it has."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    """A figure that is reported: its key in results, its label and its unit."""

    name: str
    label: str
    unit: str = "per game"
    signed: bool = False
    less_is_better: bool = False

    @property
    def is_rate(self) -> bool:
        """Whether it is a share, as of games or of plays, and not a count."""
        return self.unit.startswith("share of")

    def gap(self, name: str, label: str) -> "Metric":
        """The metric for a difference in this one. It is never shown with a plus sign."""
        return Metric(name, label, self.unit)

    def merit(self, value: float | None) -> float:
        """A value with its sign set so that more is better. An unknown value is the worst."""
        return -math.inf if value is None else -value if self.less_is_better else value


SHARE_OF_GAMES = "share of games"
SHARE_OF_PLAYS = "share of plays"
SHARE_OF_LIES = "share of its lies"
SHARE_OF_CHALLENGES = "share of its challenges"
CHIPS_A_GAME = "chips per game"

WIN_RATE = Metric("win_rate", "Win rate", SHARE_OF_GAMES)
LOSS_RATE = Metric("loss_rate", "Loss rate", SHARE_OF_GAMES, less_is_better=True)
BUST_RATE = Metric("bust_rate", "Bust rate", SHARE_OF_GAMES, less_is_better=True)
NET_CHIPS = Metric("net_chips", "Net chips", CHIPS_A_GAME, signed=True)
PLACE = Metric("place", "Place")

SAFE_WON = Metric("safe_won", "Safe won", CHIPS_A_GAME)
PAID_CAUGHT = Metric("paid_caught", "Caught lying", CHIPS_A_GAME)

PLAYS = Metric("plays", "Plays")
LIES = Metric("lies", "Lies")
CHALLENGES = Metric("challenges", "Challenges")
CAUGHT = Metric("caught", "Challenges won")
MOVES = (PLAYS, LIES, CHALLENGES, CAUGHT)
LIES_CAUGHT = Metric("lies_caught", "Lies caught")

TURNS = Metric("turns", "Turns")
TURNS_P90 = Metric("turns_p90", "Turns, 9 games in 10")
UNFINISHED_RATE = Metric("unfinished_rate", "Unfinished", SHARE_OF_GAMES)
SAFE = Metric("safe", "Safe", CHIPS_A_GAME)
RAKE = Metric("rake", "Rake", CHIPS_A_GAME)
# The same figure, in a row where `rake` is the value of the option.
RAKE_KEPT = Metric("rake_kept", "Rake kept", CHIPS_A_GAME)
SHED_RATE = Metric("shed_rate", "Won by shedding", SHARE_OF_GAMES)
LIE_SHARE = Metric("lie_share", "Plays that are lies", SHARE_OF_PLAYS)
CHALLENGED_SHARE = Metric("challenged_share", "Plays challenged", SHARE_OF_PLAYS)

# Its unit is that of the objective.
FIRST_SEAT_ADVANTAGE = Metric("first_seat_advantage", "First seat's advantage", signed=True)

OBJECTIVES = {metric.name: metric for metric in (NET_CHIPS, WIN_RATE, LOSS_RATE)}

# How each player's lies and challenges turned out. RATIOS has each one's numerator and denominator.
GOT_THROUGH = Metric("got_through", "Got through", SHARE_OF_LIES)
COST_PER_LIE = Metric("cost_per_lie", "Cost of a lie", "chips per lie")
CALLED_RIGHT = Metric("called_right", "Called right", SHARE_OF_CHALLENGES)
RATIOS = {
    GOT_THROUGH: (LIES_CAUGHT, LIES),  # reported as 1 minus this ratio
    COST_PER_LIE: (PAID_CAUGHT, LIES),
    CALLED_RIGHT: (CAUGHT, CHALLENGES),
}
