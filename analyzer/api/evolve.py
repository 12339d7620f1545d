"""The function `evolve` and its result."""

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
from analyzer.api.attributes import Key, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.evolve import EvolvePage
from analyzer.schema.evolve import EvolveAnswer
from analyzer.studies.evolve.request import EvolveRequest


class EvolveResult(StudyResult):
    """What `evolve` returns."""

    _command = Command(EvolveRequest, EvolveAnswer, EvolvePage)

    final = table()
    """Each strategy's share at the end as `weight`, and its objectives in that population."""
    path = table()
    """Each strategy's share as `weight`, generation by generation."""
    fixation = table()
    """The chance that one `mutant` takes over from a `resident`. Empty without a population."""
    generations = Key[int]()
    population = Key[int | None]()
    mutation = Key[float]()
    selection = Key[float]()
    runs = Key[int | None]()
    """The number of finite populations that the shares are the means of."""


@checked
def evolve(
    strategies: Several = None,
    *,
    roster: Rosters = None,
    generations: Number | None = None,
    population: Number | None = None,
    mutation: Number | None = None,
    selection: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 24_000,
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
) -> EvolveResult:
    """Which strategies spread if players copy winners?

    Args:
        strategies: Those present, or their first shares, as in {"liar": 0.1, "honest": 0.9}. By
            default, the six threshold presets in equal shares.
        roster: CSV files or DataFrames with more strategies, one to a row.
        generations: How many to follow. By default, 200.
        population: The number of players, for a Moran process. By default it is endless, and
            follows the replicator dynamics.
        mutation: The chance that a player takes any strategy at random. By default, 0.
        selection: How much payoffs count. At 1, the default, a buy-in more a game makes a player
            e times as likely to be copied.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play at each table that the strategies can make.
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
        >>> result = analyzer.evolve(["liar", "honest"], games=2_400, seed=1)
        >>> result.final.name[0]
        'honest'
    """
    return EvolveResult._play(locals())
