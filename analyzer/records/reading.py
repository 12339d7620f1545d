"""Reads a whole record: the result of each legal game, and the cause against each other one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from analyzer.errors import InputError, quoted
from analyzer.records.cells import Cell, CellReader
from analyzer.records.checking import Fault, Played, check
from analyzer.records.gathering import whole_games
from analyzer.records.sources import Source
from analyzer.records.suggesting import suggestion
from analyzer.rules import metrics
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import GameSpec

# A record is refused if more than one game in so many is bad.
_ONE_BAD_IN = 10
# Rules are tried for only so many bad games, and a refusal names only so many.
_MOST_EXPLAINED = 5
_YES_NO = {
    metrics.WIN_RATE: "won",
    metrics.LOSS_RATE: "lost",
    metrics.BUST_RATE: "bust",
    metrics.SHED_RATE: "shed",
    metrics.UNFINISHED_RATE: "unfinished",
}
_NEED_ITEMS = (metrics.LIES, metrics.LIES_CAUGHT)


@dataclass(frozen=True)
class Results:
    """DataFrames with a row for each legal game, each of their seats, and each game left out."""

    games: Any
    players: Any
    left_out: Any


def column_of(metric: metrics.Metric) -> str:
    """The name of a figure's column in `Results`."""
    return _YES_NO.get(metric, metric.name)


def read_results(
    source: Source,
    game: GameSpec,
    changes: Mapping[str, OptionValue],
    keep: Callable[[Played], None] = lambda _: None,
) -> Results:
    """Check every game of a record, under a game's rules with these `changes`.

    `keep` is shown each batch of games as it is played.
    """
    cells, faults = CellReader(game, source.unit), dict[int, Fault]()
    games, players = list[Any](), list[Any]()
    try:
        for rows in whole_games(map(cells.rows, source.stretches)):
            checked = check(rows, cells, game, changes)
            for number, fault in sorted(checked.faults.items()):
                if fault.of_rules and len(faults) < _MOST_EXPLAINED:
                    hint = suggestion(rows[rows[:, Cell.GAME] == number], cells, game, changes)
                    fault = replace(fault, cause=f"{fault.cause} {hint}".strip())
                faults[number] = fault
            for played in checked.played:
                games.append(_games(played))
                players.append(_players(played))
                keep(played)
        if not cells.games.texts:
            raise InputError("It has no moves.")
    except InputError as error:
        joint = "," if str(error).startswith(f"{source.unit} ") else ":"
        raise InputError(f"{source.name}{joint} {error}") from None
    names = np.array(cells.games.texts, object)
    if len(faults) * _ONE_BAD_IN > len(names):
        raise _refusal(source, names, faults)
    seats = _in_order(players, names)
    seats["player"] = np.array(cells.players.texts, object)[seats["player"]]
    left_out = [(names[number], fault.line, fault.cause) for number, fault in faults.items()]
    return Results(
        _in_order(games, names), seats, pd.DataFrame(left_out, columns=["game", "line", "cause"])
    )


def _refusal(source: Source, names: np.ndarray, faults: Mapping[int, Fault]) -> InputError:
    causes = [
        (f"game {quoted(names[number])}, " if names[number] else "")
        + f"{source.unit} {fault.line}: {fault.cause}"
        for number, fault in list(faults.items())[:_MOST_EXPLAINED]
    ]
    if len(names) == 1:
        return InputError(f"{source.name}, {causes[0]}")
    opening = (
        f"{source.name}: {len(faults):,} of its {len(names):,} games cannot be used, which is "
        f"more than one in {_ONE_BAD_IN}. Check the game and the rules that you gave."
    )
    return InputError("\n  ".join([opening, *causes, *["..."][: len(faults) - len(causes)]]))


def _games(played: Played) -> Any:
    """A row for each legal game. One that is stopped has only its turns and the counts of moves."""
    outcomes, stopped = played.outcomes, played.is_stopped
    rules, unknown = outcomes.table.rules, np.asarray(~played.plays_known.all(axis=1))
    columns = {"game": played.games, "players": rules.players, "stopped": stopped}
    for metric in rules.game.table_metrics:
        if metric == metrics.TURNS:
            columns["turns"] = np.where(stopped, played.turns, outcomes.of_table(metric))
        else:
            columns |= _column(metric, outcomes.of_table(metric), stopped, unknown)
    return pd.DataFrame(columns)[played.is_legal]


def _players(played: Played) -> Any:
    """A row for each seat of each legal game."""
    rules, unknown = played.outcomes.table.rules, ~played.plays_known.ravel()
    games, seats = np.divmod(np.arange(played.players.size), rules.players)
    columns = {"game": played.games[games], "seat": seats, "player": played.players.ravel()}
    for metric in rules.game.player_metrics:
        if metric in rules.player_metrics or not metric.is_rate:
            values = played.outcomes.by_seat(metric).ravel()
            columns |= _column(metric, values, played.is_stopped[games], unknown)
    return pd.DataFrame(columns)[played.is_legal[games]]


def _column(
    metric: metrics.Metric, values: np.ndarray, stopped: np.ndarray, unknown: np.ndarray
) -> dict[str, Any]:
    """A figure under its name, missing where a game has no result or its items are `unknown`."""
    is_count = metric in (*metrics.MOVES, metrics.LIES_CAUGHT)
    missing = (stopped & (not is_count)) | (unknown & (metric in _NEED_ITEMS))
    if metric.is_rate:
        return {_YES_NO[metric]: pd.arrays.BooleanArray(values != 0, missing)}
    return {metric.name: pd.arrays.IntegerArray(values.astype(np.int32), missing)}


def _in_order(frames: list[Any], names: np.ndarray) -> Any:
    """One frame, with the games in the order of the record and by their names."""
    frame = pd.concat(frames).sort_values("game", kind="stable", ignore_index=True)
    frame["game"] = names[frame["game"]]
    return frame
