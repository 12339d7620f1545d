"""The function `review` and its result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from analyzer.api.arguments import CommonOptions, Path, Several, all_arguments, public
from analyzer.api.attributes import JsonKey, table
from analyzer.api.result import FieldResult, play

if TYPE_CHECKING:
    from pandas import DataFrame


class ReviewResult(FieldResult):
    """What `review` returns."""

    moves = table()
    """Each decision, with its `cost`, its `mark`, the `best` move and the `lie_chance`."""
    players = table()
    """Each player who was reviewed, with their marks and their `cost` for a game."""
    replays = JsonKey[list[dict[str, Any]]]()
    """The games with the costliest moves, as the page shows them."""
    left_out = table()
    """Each game of the record that cannot be used, with the `line` and the `cause`."""


@public
def review(
    record: Path | DataFrame | None = None,
    *,
    player: str | None = None,
    field: Several = None,
    opponents: Several = None,
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> ReviewResult:
    """Which of my moves were mistakes, and what did they cost?

    Under other rules than a game's defaults, or against another field than expert, the first call
    learns a judge, which takes about a minute.

    Args:
        record: A .csv, .csv.gz or .parquet file or a DataFrame, with a row for each move. Or a
            folder that `replay` or `play` saved, which brings its own game and rules.
        player: Whose moves to review. By default, those of everyone whose items are known.
        field: Whom they are taken to face, or their weights. By default, expert.
        seed: It makes no difference, as nothing is drawn.

    Example:
        >>> _ = analyzer.simulate(["liar", "honest"], games=24, seed=1, per_move="moves.csv")
        >>> analyzer.review("moves.csv", player="liar").players.cost[0] > 20
        np.True_
    """
    return play(ReviewResult, all_arguments(locals(), **options))
