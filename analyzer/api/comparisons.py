"""The public functions that set strategies, or values of an option, side by side."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from analyzer.api.options import Named, Number, Options, RosterOptions, Several
from analyzer.api.result import Result
from analyzer.api.session import run_command


def compare(
    a: Named,
    b: Named,
    *,
    field: Several = None,
    precision: Number | None = None,
    **options: Unpack[Options],
) -> Result:
    """Is `a` better than `b`, and by how much? Both play the same deals against the field.

    With `precision`, it stops once the objective's difference is known to within that either side.
    The result has `a`, `b`, `difference` and `verdict`.
    """
    own = {"strategies": [a, b], "field": field, "precision": precision}
    return run_command("compare", {**own, **options})


def tournament(strategies: Several = None, **options: Unpack[RosterOptions]) -> Result:
    """Who beats whom? With none named, all the built-in strategies play.

    The result has `ranking`, `matchups` and `cycles`.
    """
    return run_command("tournament", {"strategies": strategies, **options})


def sweep(
    strategy: Named = None,
    *,
    field: Several = None,
    vary: Mapping[str, Any] | Sequence[str] | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """How does a parameter or a rule option matter? Every point plays the same deals.

    `vary` gives each name a range or a list: `{"bluff_rate": "0:1:0.1", "stake": [5, 15]}`.
    The result has `points`.
    """
    return run_command("sweep", {"strategies": strategy, "field": field, "vary": vary, **options})
