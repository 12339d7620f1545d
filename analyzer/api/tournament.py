"""The function `tournament` and its result."""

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
from analyzer.report.pages.tournament import TournamentPage
from analyzer.schema.tournament import TournamentAnswer
from analyzer.studies.tournament import TournamentRequest


class TournamentResult(StudyResult):
    """What `tournament` returns."""

    _command = Command(TournamentRequest, TournamentAnswer, TournamentPage)

    ranking = table()
    """Each strategy against the even mix of all, best first."""
    matchups = table()
    """Each strategy against a field of each other one."""
    cycles = Key[list[list[str]]]()
    """Strategies of which each beats the next, and the last beats the first."""


@checked
def tournament(
    strategies: Several = None,
    *,
    roster: Rosters = None,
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
) -> TournamentResult:
    """Who beats whom?

    Args:
        strategies: The entrants. By default, your own and all that are built in but the policies.
        roster: CSV files or DataFrames with more strategies, one to a row.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play at each table.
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
        >>> result = analyzer.tournament(["liar", "honest"], games=10_000, seed=1)
        >>> list(result.ranking.name)
        ['honest', 'liar']
    """
    return TournamentResult._play(locals())
