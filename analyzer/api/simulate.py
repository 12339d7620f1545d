"""The function `simulate` and its result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Number,
    Path,
    Rosters,
    Several,
    Teams,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, row, table
from analyzer.api.result import Result, StudyResult, play
from analyzer.report.words import names
from analyzer.schema.simulate import SimulateAnswer

if TYPE_CHECKING:
    from pandas import DataFrame


def _player_by_player(matrix: list[list[float]], result: Result) -> DataFrame:
    import pandas as pd

    answer = result._page.result
    assert isinstance(answer, SimulateAnswer)
    return pd.DataFrame(matrix, index=names(answer.players), columns=names(answer.players))


def _player_by_place(matrix: list[list[float]], result: Result) -> DataFrame:
    return _player_by_player(matrix, result).set_axis(range(1, len(matrix) + 1), axis="columns")


class SimulateResult(StudyResult):
    """What `simulate` returns."""

    players = table()
    """A row for each player, in the order named."""
    seats = table()
    """The figures of each seat, whoever sat in it."""
    summary = row()
    """The figures of the table as a whole."""
    flows = JsonKey(_player_by_player)
    """The chips per game that each player paid into a safe that another won. Only with stakes."""
    flows_low = JsonKey(_player_by_player)
    flows_high = JsonKey(_player_by_player)
    places = JsonKey(_player_by_place)
    """How often each player took each place. Only under the rule finish=last."""
    teams = table()
    """The joint result of each team. Only if there is one."""
    detail = JsonKey[dict[str, Any]]()
    """Histograms of game lengths and chips. Only with `detail`."""
    precision = JsonKey[float]()
    """The precision that was asked for, if any."""
    stopped_by = JsonKey[str]()
    """With a precision: "precision" if it was reached, or "games" if they ran out first."""


@public
def simulate(
    strategies: Several = None,
    *,
    roster: Rosters = None,
    team: Teams = None,
    partners: str = "together",
    per_game: Path | None = None,
    per_move: Path | None = None,
    precision: Number | None = None,
    games: Number = 1_000_000,
    seating: str = "balanced",
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> SimulateResult:
    """How do these players fare at one table?

    Args:
        strategies: The players. The last one fills the seats that are left.
        team: Partners, as ["a", "b"], or several teams, as ["a,b", "c,d"].
        per_game: A .csv, .csv.gz or .parquet file, which gets a row for each game.
        per_move: Such a file for the complete record of the games, with a row for each move.
        precision: Stops once every objective is known to within this much either side.
        games: How many games to play, or with a precision the most.

    Example:
        >>> result = analyzer.simulate(["liar", "honest"], games=10_000, seed=1)
        >>> list(result.players.name)
        ['liar', 'honest', 'honest', 'honest']
    """
    return play(SimulateResult, all_arguments(locals(), **options))
