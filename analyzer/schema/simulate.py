"""The result of `simulate`."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from analyzer.rules.metrics import NET_CHIPS, RAKE, SAFE_WON
from analyzer.schema.answer import Answer, check_matrix, require
from analyzer.schema.rows import (
    Estimates,
    Measured,
    NamedRow,
    PlayerRow,
    SeatRow,
    Summary,
)
from analyzer.stats.estimates import Estimate

HOUSE = "(the house)"


class Lengths(Struct, frozen=True):
    edges: list[int]
    shares: list[float]


class Nets(Struct, frozen=True):
    edges: list[int]
    shares: list[list[float]]  # [player][bin]


class Stacks(Struct, frozen=True):
    turns: list[int]
    chips: list[list[float]]  # [player][turn]
    safe: list[float]


class Detail(Struct, frozen=True):
    lengths: Lengths
    nets: Nets | None = None
    stacks: Stacks | None = None

    def check(self, players: int) -> None:
        _check_histogram(self.lengths.edges, [self.lengths.shares], 1)
        if self.nets:
            _check_histogram(self.nets.edges, self.nets.shares, players)
        if stacks := self.stacks:
            rows: list[Sequence[float]] = [stacks.turns, stacks.safe, *stacks.chips]
            check_matrix(rows, 2 + players, len(self.lengths.shares), "stacks")


class TeamRow(Struct, Measured, frozen=True):
    """The objectives of its players, added up."""

    name: str
    # Their places among the players, in the order in which they sit.
    players: list[int]
    estimates: Estimates


class SimulateAnswer(Answer, frozen=True):
    players: list[PlayerRow]
    seats: list[SeatRow]
    summary: Summary
    flows: list[list[float]] | None = None  # [payer][winner], in chips a game
    places: list[list[float]] | None = None  # [player][place - 1], as shares of games
    detail: Detail | None = None
    teams: list[TeamRow] | None = None

    @property
    def accounts(self) -> list[PlayerRow]:
        """The rows of the ledger: the players, and the house if it takes a rake."""
        if not self.rules.raked:
            return self.players
        takes = dict.fromkeys((NET_CHIPS.name, SAFE_WON.name), self.summary[RAKE])
        pays = {metric.name: Estimate(0.0) for metric in self.rules.game.payments}
        return [*self.players, PlayerRow(HOUSE, "", takes | pays)]

    def strategies(self) -> Iterable[NamedRow]:
        return self.players

    def check(self) -> None:
        super().check()
        rules = self.rules
        require(len(self.players) == len(self.seats) == rules.players, "a player is missing")
        self._check_rows([*self.players, *self.seats], rules.player_metrics)
        self._check_rows([self.summary], rules.game.table_metrics)
        for name, matrix in (("flows", self.flows), ("places", self.places)):
            if matrix is not None:
                check_matrix(matrix, rules.players, rules.players, name)
        self._check_rows(self.teams or (), rules.objectives)
        for team in self.teams or ():
            require(set(team.players) <= set(range(rules.players)), "a team has a stranger")
        if self.detail:
            self.detail.check(rules.players)


def _check_histogram(edges: list[int], shares: list[list[float]], rows: int) -> None:
    check_matrix(shares, rows, len(edges) - 1, "a histogram")
    require(edges == sorted(set(edges)) and all(map(any, shares)), "a histogram is out of order")
