"""The public function that follows one player's chips over many games."""

from typing import Unpack

from analyzer.api.options import Named, Number, Options, Several
from analyzer.api.result import Result
from analyzer.api.session import run_command


def bankroll(
    strategy: Named = None,
    *,
    field: Several = None,
    bankroll: Number | None = None,
    length: Number | None = None,
    **options: Unpack[Options],
) -> Result:
    """How do `bankroll` chips run over `length` games, and how likely is ruin?

    `games` are played in all, as sessions of `length` games. The result has `ruin_rate`,
    `bankroll_needed`, `final`, `drawdown` and `path`.
    """
    own = {"strategies": strategy, "field": field, "bankroll": bankroll, "length": length}
    return run_command("bankroll", {**own, **options})
