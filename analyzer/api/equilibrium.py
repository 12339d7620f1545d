"""The function `equilibrium` and its result."""

from typing import Any

from analyzer.api.arguments import (
    Number,
    Path,
    Plugins,
    Rosters,
    Scheduler,
    Settings,
    Several,
    checked,
)
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.equilibrium import EquilibriumPage
from analyzer.schema.equilibrium import EquilibriumAnswer
from analyzer.studies.equilibrium import EquilibriumRequest


class EquilibriumResult(StudyResult):
    """What `equilibrium` returns."""

    _command = Command(EquilibriumRequest, EquilibriumAnswer, EquilibriumPage)

    mixture = table()
    """The strategies to draw from before each game, with their weights."""
    best_reply = row("best_reply")
    """The best reply that a fresh search found, or None if the run was stopped."""
    exploitability = Key[float | None]()
    """What that reply gains. It is a lower bound, for the families that were searched."""
    exploitability_low = Key[float | None]()
    exploitability_high = Key[float | None]()
    learned_exploitability = Key[float | None]()
    """What the best trained attacker gains, or None if nothing was learned."""
    learned_exploitability_low = Key[float | None]()
    learned_exploitability_high = Key[float | None]()
    learned = Key[dict[str, Any]]()
    """Those attacks, with the keys of `exploit`. Only if something was learned."""
    payoff = row("payoff")
    """The objective of a player who draws from the mixture too."""
    families = Key[list[str]]()
    """The families that were searched."""
    summary = row("summary")
    """The figures of a table that plays the mixture."""
    rounds = table()
    """How the search went."""


@checked
def equilibrium(
    strategies: Several = None,
    *,
    roster: Rosters = None,
    closed: bool = False,
    budget: Number | None = None,
    learn: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    objective: str | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> EquilibriumResult:
    """Which mixture is hardest for its own families to beat? Other play may take far more from it.

    Args:
        strategies: Where to start. By default, the threshold presets.
        roster: CSV files or DataFrames with more strategies, one to a row.
        closed: Lets only these strategies play, and searches for no others.
        budget: The most games for the search. By default, 300 million.
        learn: Games for training attackers, apart from the budget; 0 is none. By default, 4
            million, or none if the budget is below its default.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: Repeats a run. By default one is drawn.
        objective: What counts as better: "net_chips", "win_rate" or "loss_rate".
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the stopped run in `out`.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> result = analyzer.equilibrium(["liar", "honest"], closed=True, budget=500_000, seed=1)
        >>> result.mixture.name[0]
        'honest'
    """
    return EquilibriumResult._play(locals())
