"""The function `replay` and its result."""

from collections.abc import Iterable

from analyzer.api.arguments import (
    Number,
    Partners,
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
from analyzer.report.pages.replay import ReplayPage
from analyzer.schema.replay import ReplayAnswer
from analyzer.studies.replay import ReplayRequest


class ReplayResult(StudyResult):
    """What `replay` returns."""

    _command = Command(ReplayRequest, ReplayAnswer, ReplayPage)

    index = Key[int]()
    seats = Key[list[int]]()
    """The player in each seat, by their place in `players`."""
    players = table()
    """What each did in this game."""
    winner = Key[int | None]()
    """A place in `players`."""
    turns = Key[int]()
    events = table()
    """Everything that happened, with the table as it then stood."""
    fault = Key[str]()
    """What a strategy did wrong. Only if one did."""


@checked
def replay(
    strategies: Several = None,
    *,
    index: Number = 0,
    roster: Rosters = None,
    team: Partners = None,
    moves: Iterable[str] | None = None,
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    seating: str = "balanced",
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> ReplayResult:
    """What happened in one game of a `simulate` run?

    Args:
        strategies: The players of that run.
        index: Which game, counting from 0.
        roster: CSV files or DataFrames with more strategies, one to a row.
        team: The teams of that run.
        moves: Those of the seats that are named "me", as `new_game` takes them.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: The seed of that run. It must be given.
        seating: "balanced" averages over the seats, and "fixed" seats the players as listed.
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the stopped run in `out`.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> game = analyzer.replay(["liar", "honest"], seed=1, index=7)
        >>> list(game.events.kind[:2])
        ['deal', 'lead']
    """
    return ReplayResult._play(locals())
