"""The result of `review`."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from analyzer.rules.metrics import Metric
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Answer, check_estimates, require
from analyzer.schema.replay import EventRow, check_events
from analyzer.schema.rows import LeftOut, MemberRow, NamedRow
from analyzer.stats.estimates import Estimate

Mark = Literal["inaccuracy", "mistake", "blunder"]
MARKS: tuple[Mark, ...] = ("inaccuracy", "mistake", "blunder")


def mark_costs(rules: Rules, objective: Metric) -> list[float]:
    """The least cost of each mark: a share of all the chips at the table, or points of a rate."""
    if objective.is_rate:
        return [0.05, 0.1, 0.2]
    return [rules.span(objective) / parts for parts in (40, 20, 10)]


class ReviewedMove(Struct, frozen=True):
    """One decision. Costs and prospects are in the units of the objective."""

    game: str
    turn: int
    player: str
    move: str
    best: str
    cost: float
    mark: Mark | None
    lie_chance: float | None
    # The result that the player could expect just before it.
    prospects: float
    hand: str


class ReviewedPlayer(Struct, frozen=True):
    name: str
    games: int
    decisions: int
    inaccuracies: int
    mistakes: int
    blunders: int
    # For a game.
    cost: Estimate
    # Decisions at which the record does not show the player's hand, or the items that they laid.
    unjudged: int

    @property
    def marks(self) -> tuple[int, int, int]:
        return self.inaccuracies, self.mistakes, self.blunders


class ReviewedGame(Struct, frozen=True):
    """A game to watch. `names` is by seat, and `places` has each move's place in `events`."""

    game: str
    names: list[str]
    events: list[EventRow]
    moves: list[ReviewedMove]
    places: list[int]


class ReviewAnswer(Answer, frozen=True):
    field: list[MemberRow]
    players: list[ReviewedPlayer]
    moves: list[ReviewedMove]
    # The games with the costliest moves, in the order of the record.
    replays: list[ReviewedGame]
    left_out: list[LeftOut]

    @property
    def is_random(self) -> bool:
        return False

    @property
    def costliest(self) -> list[ReviewedMove]:
        """The costliest marked moves of the whole record, which are all in `replays`."""
        marked = [move for game in self.replays for move in game.moves if move.mark]
        marked.sort(key=lambda move: -move.cost)
        return marked if len(self.replays) == self.header.games else marked[: len(self.replays)]

    def strategies(self) -> Iterable[NamedRow]:
        return self.field

    def check(self) -> None:
        super().check()
        require(self.field, "it has no field")
        require(all(row.cost.value is not None for row in self.players), "a player has no cost")
        check_estimates(row.cost for row in self.players)
        for game in self.replays:
            check_events(game.events, len(game.names), self.rules.game.has.stakes)
            require(len(game.moves) == len(game.places) > 0, "a game's moves lack their places")
            require(all(move.player in game.names for move in game.moves), "a move has no seat")
