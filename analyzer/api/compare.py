"""The function `compare` and its result."""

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
from analyzer.report.pages.compare import ComparePage
from analyzer.schema.compare import CompareAnswer
from analyzer.studies.compare import CompareRequest


class CompareResult(StudyResult):
    """What `compare` returns."""

    _command = Command(CompareRequest, CompareAnswer, ComparePage)

    a = row("a")
    b = row("b")
    field = table()
    """The opponents, with their weights."""
    difference = row("difference")
    """The objectives of `a` minus those of `b`, on the same deals."""
    verdict = Key[str]()
    """Which is better: "a", "b" or "undecided"."""
    precision = Key[float | None]()
    stopped_by = Key[str | None]()
    """What ended the run: "precision" or "games"."""


@checked
def compare(
    a: Named | None = None,
    b: Named | None = None,
    *,
    strategies: Several = None,
    field: Several = None,
    opponents: Several = None,
    precision: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 1_000_000,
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
) -> CompareResult:
    """Is `a` better than `b`, and by how much? Both play the same deals against the field.

    Args:
        a: One strategy.
        b: The other.
        strategies: In place of `a` and `b`, as a result's `request` has it.
        field: Who fills the other seats, or their weights, as in {"liar": 0.3, "honest": 0.7}. By
            default, threshold.
        opponents: In place of a field, exactly who sits in each of the other seats.
        precision: Stops once the difference is known to within this either side.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: The most that each plays.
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
        >>> analyzer.compare("liar", "honest", field="skeptic", games=10_000, seed=1).verdict
        'b'
    """
    return CompareResult._play(renamed(locals(), "a", "b"))
