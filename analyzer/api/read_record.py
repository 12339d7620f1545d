"""The function `read_record`, and the checked record that it returns."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analyzer.api import arguments
from analyzer.api.arguments import Settings, public
from analyzer.errors import InputError
from analyzer.execution.commands import COMMANDS
from analyzer.execution.loading import read_result
from analyzer.games import read_changes, read_game
from analyzer.inputs.python import is_frame
from analyzer.inputs.run_options import required_path
from analyzer.records.reading import read_results
from analyzer.records.replays import rows_of
from analyzer.records.sources import file_source, frame_source
from analyzer.report.words import counted, names
from analyzer.rules.spec import Rules
from analyzer.runner.watcher import Watcher
from analyzer.schema.replay import ReplayAnswer
from analyzer.storage.results import result_file


@dataclass(frozen=True, repr=False, eq=False)
class CheckedRecord:
    """What `read_record` returns. Printed, it is its headline."""

    games: pd.DataFrame
    """A row for each legal game, with its figures and whether it is `stopped`."""
    players: pd.DataFrame
    """A row for each seat of those games, with its `player` and their figures."""
    left_out: pd.DataFrame
    """A row for each game that cannot be used, with the `line` and the `cause`."""

    @property
    def headline(self) -> str:
        """How many games were read, and how many are stopped or left out."""
        text = f"Read {counted(len(self.games), 'game')}"
        if stopped := int(self.games["stopped"].sum()):
            text += f", with {stopped:,} stopped before the end"
        if len(self.left_out):
            text += f", and left out {len(self.left_out):,} that cannot be used"
        return f"{text}."

    def __repr__(self) -> str:
        return self.headline


@public
def read_record(
    record: arguments.Path | pd.DataFrame, *, game: str | None = None, rules: Settings = None
) -> CheckedRecord:
    """Play the games of a record from their deals, check every move, and give their results.

    A few games that cannot be used are left out, with a warning. If more than one in ten cannot,
    it raises `InputError`.

    Args:
        record: A .csv, .csv.gz or .parquet file or a DataFrame, with a row for each move. Or a
            folder that `replay` or `play` saved, which brings its own game and rules.

    Example:
        >>> _ = analyzer.simulate(games=240, seed=1, per_move="moves.csv")
        >>> analyzer.read_record("moves.csv")
        Read 240 games.
    """
    if is_frame(record):
        source = frame_source(record)
    elif (path := required_path("record", record)).is_dir():
        if game or rules:
            raise InputError(f"{path} brings its own game and rules. Leave them out.")
        frame, saved = _saved_games(path)
        source, game, rules = frame_source(frame, str(path)), saved.game.name, saved.changes
    else:
        source = file_source(path)
    spec = read_game(game)
    results = read_results(source, spec, read_changes(spec, rules))
    checked = CheckedRecord(results.games, results.players, results.left_out)
    if len(checked.left_out):
        Watcher().warn(f"{source.name}: {checked.headline} They are listed in left_out.")
    return checked


def _saved_games(folder: Path) -> tuple[pd.DataFrame, Rules]:
    """The record of the games in a folder that `replay` or `play` saved, and their rules."""
    games = [path for path in folder.iterdir() if re.fullmatch(r"game-\d+", path.name)]
    rows, found = [], []
    for path in sorted(games, key=lambda path: (len(path.name), path.name)) or [folder]:
        answer = read_result(result_file(path), COMMANDS)[0].result
        if not isinstance(answer, ReplayAnswer):
            raise InputError(f"{path} was not saved by replay or play, so it holds no moves.")
        found.append(answer.rules)
        if answer.rules.values != found[0].values or answer.rules.game != found[0].game:
            raise InputError(f"{path} has other rules than the games before it. Name it alone.")
        seated = [names(answer.players)[player] for player in answer.seats]
        name = path.name.removeprefix("game-") if games else answer.index
        rows += [{"game": name} | row for row in rows_of(answer.events, seated)]
    return pd.DataFrame(rows, dtype=object), found[0]
