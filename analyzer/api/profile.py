"""The function `profile` and its result."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from analyzer.api.arguments import CommonOptions, Path, all_arguments, public
from analyzer.api.attributes import JsonKey, table
from analyzer.api.result import StudyResult, play

if TYPE_CHECKING:
    from pandas import DataFrame


class ProfileResult(StudyResult):
    """What `profile` returns. `save` writes the strategies too, and field.csv."""

    players = table()
    """Each account with its results, its habits, its `cost` for a game and its `group`."""
    groups = table()
    """Each kind of player, with its `weight`, its figures and the `strategy` that plays like it."""
    field = table()
    """The groups as a mixture. It is empty if the record hides the items of most seats."""
    pairs = table()
    """The pairs with most `evidence` that they favour each other, and whether each is `flagged`."""
    pairs_tested = JsonKey[int]()
    fit = table()
    """The figures of the games that were held out, beside those of the groups' strategies."""
    held_out = JsonKey[int]()
    """The number of games that the groups' strategies were not learned from."""
    stopped = JsonKey[int]()
    """The number of games that the record does not follow to their end."""
    shown = JsonKey[float]()
    """The share of all the seats whose items the record shows."""
    clones = JsonKey[list[dict[str, str]]]()
    """The file of each strategy that was learned, within the result's folder, and its hash."""
    left_out = table()
    """Each game of the record that cannot be used, with the `line` and the `cause`."""


@public
def profile(
    record: Path | DataFrame | None = None,
    *,
    player: str | Iterable[str] | None = None,
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> ProfileResult:
    """Who plays here, how, and with whose help?

    Under other rules than a game's defaults, the first call learns a judge for each size of table,
    which takes about a minute.

    Args:
        record: A .csv, .csv.gz or .parquet file or a DataFrame, with a row for each move. Or a
            folder that `replay` or `play` saved, which brings its own game and rules.
        player: Accounts for which to learn strategies of their own, beside those of the groups.
        seed: It decides which games are held out and learned from. By default, 0.

    Example:
        >>> _ = analyzer.simulate(["liar", "honest"], games=48, seed=1, per_move="games.csv")
        >>> len(analyzer.profile("games.csv").groups)
        2
    """
    return play(ProfileResult, all_arguments(locals(), **options))
