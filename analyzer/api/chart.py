"""The function `chart` and its result."""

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
from analyzer.api.attributes import row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.chart import ChartPage
from analyzer.schema.chart import ChartAnswer
from analyzer.studies.chart import ChartRequest


class ChartResult(StudyResult):
    """What `chart` returns. `save` writes chart.csv, which can be named like any strategy."""

    _command = Command(ChartRequest, ChartAnswer, ChartPage)

    source = row("source")
    """The strategy that was charted."""
    field = table()
    """The opponents against whom it was watched."""
    challenging = table()
    """Each cell's `move`, `situation` and `percent`, and how often the situation was `seen`."""
    playing = table()
    """The same for lying, passing and leading."""
    staking = table()
    """The same for stakes. It is empty with dice."""
    strength = table()
    """The chart, and then its source, `against` each of some tables."""


@checked
def chart(
    strategy: Named | None = None,
    *,
    strategies: Several = None,
    field: Several = None,
    opponents: Several = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 40_000,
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
) -> ChartResult:
    """How does a strategy play, on one page?

    Args:
        strategy: The one to chart. By default, the expert.
        strategies: In place of `strategy`, as a result's `request` has it.
        field: Against whom it is watched, or their weights. By default, some threshold presets.
        opponents: In place of a field, exactly who sits in each of the other seats.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many to watch, and to play at each table that measures the chart.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" takes the first alone.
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
        >>> playing = analyzer.chart("honest", games=400, seed=1).playing
        >>> int(playing.percent[playing.move == "lie"].max())
        0
    """
    return ChartResult._play(renamed(locals(), "strategy"))
