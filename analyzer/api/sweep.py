"""The function `sweep` and its result."""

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
from analyzer.api.attributes import Key, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.sweep import SweepPage
from analyzer.schema.sweep import SweepAnswer
from analyzer.studies.sweep import SweepRequest


class SweepResult(StudyResult):
    """What `sweep` returns."""

    _command = Command(SweepRequest, SweepAnswer, SweepPage)

    field = table()
    """The opponents, with their weights."""
    varied = table()
    """Each parameter or rule option that was varied, with its values."""
    points = table()
    """A row for each point of the grid."""
    plotted = Key[str]()
    """The figure that the plots show. Only if one was asked for."""
    precision = Key[float]()
    """The precision that was asked for, if any."""
    stopped_by = Key[str]()
    """With a precision: "precision" if it was reached, or "games" if they ran out first."""


@checked
def sweep(
    strategy: Named | None = None,
    *,
    strategies: Several = None,
    field: Several = None,
    opponents: Several = None,
    vary: Settings = None,
    plot: str | None = None,
    precision: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 100_000,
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
) -> SweepResult:
    """How does a parameter or a rule option matter? Every point plays the same deals.

    Args:
        strategy: The player. By default, threshold.
        strategies: In place of `strategy`, as a result's `request` has it.
        field: Who fills the other seats, or their weights, as in {"liar": 0.3, "honest": 0.7}. By
            default, threshold.
        opponents: In place of a field, exactly who sits in each of the other seats.
        vary: A range or a list for each name, as in {"bluff_rate": "0:1:0.1", "stake": [5, 15]}.
        plot: The figure to draw in place of the objective, such as "safe" or "lie_share".
        precision: Ends each point once its objective is known to within this much either side.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play at each point, or with a precision the most.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" seats the players as listed.
        objective: What counts as better: "net_chips", "win_rate" or "loss_rate".
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the run in `out`, if it was stopped or had fewer games.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> result = analyzer.sweep(vary={"bluff_rate": "0:1:0.5"}, games=1_000, seed=1)
        >>> list(result.points.bluff_rate)
        [0.0, 0.5, 1.0]
    """
    return SweepResult._play(renamed(locals(), "strategy"))
