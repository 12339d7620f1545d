"""The options and figures of any game that is played for places."""

from analyzer.rules import metrics
from analyzer.rules.options import Option
from analyzer.rules.spec import Rules

ENDING = (
    Option(
        "finish",
        "first",
        meaning="stop at the first player out, or play on until one is left",
        choices=("first", "last"),
    ),
    Option("max_turns", 1000, 1, 100_000, "turns after which a game is unfinished"),
)

OBJECTIVES = (metrics.WIN_RATE, metrics.LOSS_RATE)
PLAYER_METRICS = (*OBJECTIVES, metrics.PLACE, *metrics.MOVES, metrics.LIES_CAUGHT)
TABLE_METRICS = (metrics.TURNS, *metrics.MOVES, metrics.UNFINISHED_RATE)


def unreported(title: str, rules: Rules) -> dict[metrics.Metric, str]:
    """The figures that such a game lacks, each with the reason. `title` names it in a sentence."""
    reasons = {
        metrics.NET_CHIPS: f"{title} is played without chips",
        metrics.PLACE: "some players take no place, so places are counted and not averaged",
    }
    if rules["finish"] == "first":
        reasons[metrics.LOSS_RATE] = "a game has a loser only under the rule finish=last"
    return reasons
