"""The function `optimize` and its result."""

from analyzer.api.arguments import (
    Named,
    Number,
    Path,
    Plugins,
    Scheduler,
    Settings,
    Several,
    checked,
    renamed,
)
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.optimize import OptimizePage
from analyzer.schema.optimize import OptimizeAnswer
from analyzer.studies.optimize import OptimizeRequest


class OptimizeResult(StudyResult):
    """What `optimize` returns."""

    _command = Command(OptimizeRequest, OptimizeAnswer, OptimizePage)

    field = table()
    """The opponents, with their weights."""
    best = row("best")
    """The best reply that was found, on fresh games."""
    start = row("start")
    """The strategy as it was given, on the same games."""
    parameters = table()
    """Each parameter's best value, and whether it matters."""
    margin = Key[float]()
    """What a parameter's worst value must cost, for it to matter."""
    profiles = table()
    """The score as each parameter goes from end to end."""
    progress = table()
    """How the search went."""


@checked
def optimize(
    strategy: Named | None = None,
    *,
    strategies: Several = None,
    field: Several = None,
    opponents: Several = None,
    budget: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    seating: str = "balanced",
    objective: str | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> OptimizeResult:
    """What is the best reply to these opponents, within one family?

    Args:
        strategy: Where to start. Parameters that are written in it stay fixed. By default,
            threshold.
        strategies: In place of `strategy`, as a result's `request` has it.
        field: Who fills the other seats, or their weights, as in {"liar": 0.3, "honest": 0.7}. By
            default, threshold.
        opponents: In place of a field, exactly who sits in each of the other seats.
        budget: The most games to play in all. By default, 50 million.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" seats the players as listed.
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
        >>> result = analyzer.optimize(field="skeptic", budget=100_000, seed=1)
        >>> bool(result.best.net_chips > result.start.net_chips)
        True
    """
    return OptimizeResult._play(renamed(locals(), "strategy"))
