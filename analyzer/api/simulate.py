"""The function `simulate` and its result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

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
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import Result, StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.simulate import SimulatePage
from analyzer.report.words import names
from analyzer.schema.simulate import SimulateAnswer
from analyzer.studies.simulate import SimulateRequest

if TYPE_CHECKING:
    from pandas import DataFrame


def _flows(matrix: list[list[float]], result: Result) -> DataFrame:
    import pandas as pd

    answer = result._page.result
    assert isinstance(answer, SimulateAnswer)
    return pd.DataFrame(matrix, index=names(answer.players), columns=names(answer.players))


def _places(matrix: list[list[float]], result: Result) -> DataFrame:
    return _flows(matrix, result).set_axis(range(1, len(matrix) + 1), axis="columns")


class SimulateResult(StudyResult):
    """What `simulate` returns."""

    _command = Command(SimulateRequest, SimulateAnswer, SimulatePage)

    players = table()
    """A row for each player, in the order named."""
    seats = table()
    """The same figures for each seat, whoever sat in it."""
    summary = row("summary")
    """The figures of the table as a whole."""
    flows = Key(_flows)
    """The chips a game that each player paid into a safe that another won. Only with stakes."""
    flows_low = Key(_flows)
    flows_high = Key(_flows)
    places = Key(_places)
    """How often each player took each place. Only under the rule finish=last."""
    teams = table()
    """The joint result of each team. Only if there is one."""
    detail = Key[dict[str, Any]]()
    """Histograms. Only if they were asked for."""
    precision = Key[float]()
    """The precision that was asked for, if any."""
    stopped_by = Key[str]()
    """With a precision: "precision" if it was reached, or "games" if they ran out first."""


@checked
def simulate(
    strategies: Several = None,
    *,
    roster: Rosters = None,
    team: Partners = None,
    per_game: Path | None = None,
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
) -> SimulateResult:
    """How do these players fare at one table?

    Args:
        strategies: The players. The last one fills the seats that are left.
        roster: CSV files or DataFrames with more strategies, one to a row.
        team: Partners who sit side by side, as ["a", "b"], or several teams, as ["a,b", "c,d"].
        per_game: A .csv, .csv.gz or .parquet file, which gets a row for each game.
        precision: Stops once every objective is known to within this much either side.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play, or with a precision the most.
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
        >>> result = analyzer.simulate(["liar", "honest"], games=10_000, seed=1)
        >>> list(result.players.name)
        ['liar', 'honest', 'honest', 'honest']
    """
    return SimulateResult._play(locals())
