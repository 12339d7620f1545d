"""The function `replay` and its result."""

from collections.abc import Iterable
from typing import Unpack

from analyzer.api.arguments import (
    CommonOptions,
    Number,
    Rosters,
    Several,
    Teams,
    all_arguments,
    public,
)
from analyzer.api.attributes import JsonKey, table
from analyzer.api.result import StudyResult, play


class ReplayResult(StudyResult):
    """What `replay` returns."""

    index = JsonKey[int]()
    seats = JsonKey[list[int]]()
    """The player in each seat, as an index into `players`."""
    players = table()
    """What each player did in this game."""
    winner = JsonKey[int | None]()
    """The winner, as an index into `players`, or None if there is none."""
    turns = JsonKey[int]()
    events = table()
    """Everything that happened, with the table as it then stood."""
    fault = JsonKey[str]()
    """What a strategy did wrong. Only if one did."""


@public
def replay(
    strategies: Several = None,
    *,
    index: Number = 0,
    roster: Rosters = None,
    team: Teams = None,
    partners: str = "together",
    moves: Iterable[str] | None = None,
    deal: Iterable[str | None] | None = None,
    seating: str = "balanced",
    **options: Unpack[CommonOptions],
) -> ReplayResult:
    """What happened in one game of a `simulate` run?

    Args:
        strategies: The players of that run.
        index: Which game, counting from 0.
        team: The teams of that run.
        moves: The moves of the seats that are named "me", as `new_game` takes them.
        deal: The hand of each seat in such a game, as `new_game` takes them.
        seed: The seed of that run. It must be given.

    Example:
        >>> game = analyzer.replay(["liar", "honest"], seed=1, index=7)
        >>> list(game.events.kind[:2])
        ['deal', 'lead']
    """
    return play(ReplayResult, all_arguments(locals(), **options))
