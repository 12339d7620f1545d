"""The function `advise` and its result."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Named,
    Number,
    Path,
    Several,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, interval, row, table
from analyzer.api.result import FieldResult, play

if TYPE_CHECKING:
    from pandas import DataFrame


class AdviseResult(FieldResult):
    """What `advise` returns."""

    moves = table()
    """Each move with its objectives and how far it is `behind` the best, the best first."""
    next_moves = table()
    """From a record, the plays that you will have if you let the claim go and no one challenges."""
    advised = JsonKey[str | None]()
    """From a record, the name of the player who is advised."""
    lie_rate = JsonKey[float | None]()
    """The chance that the claim is a lie, or None if there is no claim."""
    lie_rate_low, lie_rate_high = interval()
    proof = JsonKey[str | None]()
    """Why the claim must be a lie, or None if it need not be."""
    claims = JsonKey[int | None]()
    """The number of games in which a claim of as many items came up."""
    false_claims = JsonKey[int | None]()
    """In how many of those such a claim was a lie."""
    matched = JsonKey[int]()
    """The number of games in which the position arose."""
    trials = JsonKey[int]()
    """How many times those games were played on, over all the moves."""
    conditions = JsonKey[list[str]]()
    """What those games have in common."""
    placed = JsonKey[list[str]]()
    """What they only came near, and was then made just as you gave it."""
    loosened = JsonKey[list[str]]()
    """The ways in which they stayed unlike your position, so that there were enough."""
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
    seen: str | Iterable[str | int] | None = None,
    record: Path | DataFrame | None = None,
    player: str | None = None,
    as_: Named | None = None,
    field: Several = None,
    opponents: Several = None,
    precision: Number | None = None,
    games: Number = 1_200_000,
    seating: str = "balanced",
    objective: str | None = None,
    **options: Unpack[CommonOptions],
) -> AdviseResult:
    """What should I do here? Ranks the moves in a position, from a summary of it or a record.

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
        seen: Cards that cannot have been in the claimant's hand: you laid them, or they were shown.
        record: The game so far, in place of a summary: a file, a DataFrame or a saved folder.
        player: Whom to advise in a record. By default, the next to decide whose hand is known.
        as_: The strategy that you play before and after the position. By default, expert.
        field: The strategies that fill the other seats, or their weights. By default, expert.
        precision: Stops once every interval is within this much either side. Without it, the
            leading moves are found to 0.75% of all the chips at the table, or one point of a rate.
        games: The most games to look through for the position.

    Example:
        >>> table = {"as_": "honest", "field": "liar", "games": 20_000, "seed": 1}
        >>> analyzer.advise("K 7", "1 K", **table).lie_rate > 0.8
        True
    """
    return play(AdviseResult, all_arguments(locals(), **options))
