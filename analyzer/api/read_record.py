"""The function `read_record`, and the checked record that it returns."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from analyzer.api import arguments
from analyzer.api.arguments import Settings, public
from analyzer.execution.named_record import with_record_opened
from analyzer.games import read_changes, read_game
from analyzer.records.reading import read_results
from analyzer.report.words import counted
from analyzer.runner.watcher import Watcher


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
    given = with_record_opened({"record": record, "game": game, "rules": rules})
    source, spec = given["record"].open(), read_game(given["game"])
    results = read_results(source, spec, read_changes(spec, given["rules"]))
    checked = CheckedRecord(results.games, results.players, results.left_out)
    if len(checked.left_out):
        Watcher().warn(f"{source.name}: {checked.headline} They are listed in left_out.")
    return checked
