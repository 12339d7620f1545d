"""The public functions that play one table."""

from typing import Unpack

from analyzer.api.options import Number, Path, RosterOptions, Several
from analyzer.api.result import Result
from analyzer.api.session import run_command


def simulate(
    strategies: Several = None, *, per_game: Path | None = None, **options: Unpack[RosterOptions]
) -> Result:
    """How do these players fare at one table? The last one named fills the seats that are left.

    The result has `players`, `seats`, `summary` and, in the chip game, `flows`.
    `per_game` names a .csv, .csv.gz or .parquet file, which gets a row for each game.
    """
    return run_command("simulate", {"strategies": strategies, "per_game": per_game, **options})


def replay(
    strategies: Several = None, *, index: Number = 0, **options: Unpack[RosterOptions]
) -> Result:
    """What happened in game `index` of the `simulate` run with these strategies and this seed?

    The result has `events`, `winner` and `turns`.
    """
    return run_command("replay", {"strategies": strategies, "index": index, **options})
