"""The function `train` and its result."""

from collections.abc import Iterable
from typing import Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Number,
    Path,
    Settings,
    Several,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, interval, row, table
from analyzer.api.result import StudyResult, play


class TrainResult(StudyResult):
    """What `train` returns. `save` writes the policy too."""

    policy = JsonKey[dict[str, str]]()
    """The `file` of the policy, within the result's folder, and its `sha256`."""
    team = JsonKey[int]()
    """The number of seats that the policy plays."""
    training_games = JsonKey[int]()
    """The games that it learned from. The rest measured it."""
    progress = table()
    """The mean objective in each stage of training."""
    diagnostics = table()
    """The entropy, KL divergence and explained variance in each stage."""
    field = table()
    """The opponents, with their weights. Only for a reply."""
    best = row()
    """The reply's figures on fresh games, added up over a pair. Only for a reply."""
    late_gain = JsonKey[float | None]()
    """What the last quarter of the training added. Only for a reply."""
    late_gain_low, late_gain_high = interval()
    players = table()
    """Each player at the reply's table. Only for a reply."""
    summary = row()
    """The figures of a table that plays the policy. Only after a league."""
    seats = table()
    """What each seat is worth at a table that plays the policy. Only after a league."""


@public
def train(
    *,
    field: Several = None,
    opponents: Several = None,
    start: Path | None = None,
    team: Number = 1,
    partners: str = "together",
    budget: Number | None = None,
    width: Number | None = None,
    also: Iterable[Settings] | Settings = None,
    across: Settings = None,
    hyperparameters: Settings = None,
    attackers: Several = None,
    rounds: Number | None = None,
    seating: str = "balanced",
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> TrainResult:
    """Train a policy: a best reply to a field or, with no field, one that is hard to exploit.

    Args:
        field: The strategies to reply to, or their weights, as in {"liar": 0.3, "honest": 0.7}.
        start: The policy to start from: "expert", or a file. By default, random weights.
        team: With 2, it learns a colluding pair. Their field is by default the expert.
        budget: The most games to play in all. By default, a million for a reply and 5 million for
            a league.
        width: The units in each of the network's two layers: 64, 128, 192 or 256. By default, those
            of `start`, or else 64.
        also: More rules to train under in turn, each as changes to `rules`, as in
            [{"players": 3}, {"players": 6, "decks": 2}].
        across: Values for some rule options, written as for `sweep`, as in {"players": "2:8"}.
            Half of the updates are then under rules in which up to four of them are drawn anew.
        hyperparameters: Settings of the learner, as in {"learning_rate": 0.002, "batch": 768}.
        attackers: Policy files, such as replies to `start`, that the league is to withstand too.
        rounds: Harden `start` in so many rounds, each of which trains a new attacker against it and
            then defends it. The default budget is then 1.5 million games a round.
        seating: "balanced" trains a reply for every seat, and "fixed" for the first alone.

    Example:
        >>> result = analyzer.train(field="liar", budget=20_000, seed=1)
        >>> bool(result.best.net_chips > 0)
        True
    """
    return play(TrainResult, all_arguments(locals(), **options))
