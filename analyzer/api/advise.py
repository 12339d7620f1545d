"""The function `advise` and its result."""

from collections.abc import Iterable
from typing import Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Named,
    Number,
    Several,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, interval, row, table
from analyzer.api.result import FieldResult, play


class AdviseResult(FieldResult):
    """What `advise` returns."""

    moves = table()
    """Each move with its objectives and how far it is `behind` the best, the best first."""
    lie_rate = JsonKey[float | None]()
    """How often the claim was a lie, or None if there is no claim."""
    lie_rate_low, lie_rate_high = interval()
    matched = JsonKey[int]()
    """The number of games in which the position arose."""
    conditions = JsonKey[list[str]]()
    """What those games have in common."""
    loosened = JsonKey[list[str]]()
    """The conditions that had to be widened or dropped to find enough games."""
    playable = JsonKey[float | None]()
    """With chips, the share of the matched games in which a play was possible."""
    player = row()
    """The strategy that played before and after the position."""
    precision = JsonKey[float]()
    """The precision that it aimed for."""
    stopped_by = JsonKey[str | None]()
    """Why it ended: "precision" or "games", or None if it was interrupted."""


@public
def advise(
    hand: str | Iterable[str | int] | None = None,
    claim: str | tuple[int, str | int] | None = None,
    *,
    round: str | int | None = None,
    stake: Number | None = None,
    left: Number | None = None,
    chips: Number | None = None,
    safe: Number | None = None,
    pile: Number | None = None,
    as_: Named | None = None,
    field: Several = None,
    opponents: Several = None,
    precision: Number | None = None,
    games: Number = 300_000,
    seating: str = "balanced",
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> AdviseResult:
    """What should I do here? Ranks the moves in a position by playing on after each.

    Args:
        hand: Your cards or dice, as "K K 7 2".
        claim: The play that you may challenge, as "2 K". With neither this nor `round`, you lead.
        round: On your turn to lay, the round's value or the rank that is due. Under ranks=adjacent,
            that of the last play.
        stake: The stake of the last play.
        left: How many items the player of the last play has left.
        chips: Your chips.
        safe: The chips in the safe.
        pile: The items in the pile, including those of the last play.
        as_: The strategy that you play before and after the position. By default, expert.
        field: The strategies that fill the other seats, or their weights. By default, expert.
        precision: Stops once every interval is within this much either side. By default, 1% of all
            the chips at the table, or one point of a rate.
        games: The most games to look through for the position.

    Example:
        >>> table = {"as_": "honest", "field": "liar", "games": 20_000, "seed": 1}
        >>> analyzer.advise("K 7", "1 K", **table).lie_rate > 0.8
        True
    """
    return play(AdviseResult, all_arguments(locals(), **options))
