"""The function `audit` and its result."""

from typing import Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Number,
    Settings,
    Several,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, table
from analyzer.api.result import StudyResult, play


class AuditResult(StudyResult):
    """What `audit` returns."""

    findings = table()
    """A row for each check of the rules, with whether it is `flagged` as a fault."""
    varied = table()
    """Each rule option that was varied, with its values."""
    points = table()
    """The main figures, for each set of rules."""
    seats = table()
    """What each seat is worth."""
    mixtures = table()
    """The equilibrium behind the findings."""
    families = JsonKey[list[str]]()
    """The families that were searched."""


@public
def audit(
    strategies: Several = None,
    *,
    vary: Settings = None,
    budget: Number | None = None,
    learn: Number | None = None,
    partners: str = "together",
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> AuditResult:
    """Are these rules fair, and is bluffing worth it under them?

    Args:
        strategies: The families of these are searched. By default, the threshold presets.
        vary: Several values for rule options, as in {"pass_price": [0, 3]}.
        budget: The most games for the search. By default, 300 million.
        learn: Games for training policies, on top of the budget; 0 trains none. By default, 6
            million for each set of rules, or none if the budget is below its default.
        partners: Where the pair sits that tries collusion: "together", "apart" or "anywhere".

    Example:
        >>> result = analyzer.audit(game="dice", budget=2_000_000, seed=1)
        >>> result.findings.kind[0]
        'forced_win'
    """
    return play(AuditResult, all_arguments(locals(), **options))
