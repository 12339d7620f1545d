"""The public functions that search. Each plays at most `budget` games, in place of `games`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from analyzer.api.options import Named, Number, Options, RosterOptions, Several
from analyzer.api.result import Result
from analyzer.api.session import run_command


def optimize(
    strategy: Named = None,
    *,
    field: Several = None,
    budget: Number | None = None,
    **options: Unpack[Options],
) -> Result:
    """What is the best reply to these opponents? Parameters written in `strategy` stay fixed.

    The result has `best`, `parameters` and `profiles`.
    """
    raw = {"strategies": strategy, "field": field, "budget": budget}
    return run_command("optimize", {**raw, **options})


def equilibrium(
    strategies: Several = None,
    *,
    closed: bool = False,
    budget: Number | None = None,
    **options: Unpack[RosterOptions],
) -> Result:
    """Which mixture is hardest for its own families to beat?

    Other ways of playing may take far more from it. With `closed`, only these strategies may play.
    The result has `mixture`, `best_reply`, `exploitability` and `rounds`.
    """
    raw = {"strategies": strategies, "closed": closed, "budget": budget}
    return run_command("equilibrium", {**raw, **options})


def audit(
    strategies: Several = None,
    *,
    vary: Mapping[str, Any] | Sequence[str] | str | None = None,
    budget: Number | None = None,
    **options: Unpack[Options],
) -> Result:
    """Are these rules fair, and is bluffing worth it? `vary` gives rule options several values.

    The result has `findings`, `points`, `seats` and `mixtures`.
    """
    raw = {"strategies": strategies, "vary": vary, "budget": budget}
    return run_command("audit", {**raw, **options})
