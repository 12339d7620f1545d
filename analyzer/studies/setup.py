"""The options that all studies share, read and checked."""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from analyzer.engine.family import Family, Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table, in_order
from analyzer.games import read_changes, read_game, read_rules
from analyzer.rules.metrics import Metric
from analyzer.rules.options import Option, OptionValue
from analyzer.rules.spec import GameSpec, Rules
from analyzer.runner.runner import Runner
from analyzer.strategies.catalog import Catalog

MOST_GAMES = 10**13
GAMES = Option("games", 100_000, 1, MOST_GAMES)
SEED = Option("seed", 0, 0, 2**63 - 1)
SEATING = Option("seating", "balanced", choices=("balanced", "fixed"))
DETAIL = Option("detail", False)

Json = dict[str, Any]


@dataclass(frozen=True)
class Setup:
    game: GameSpec
    changes: Mapping[str, OptionValue]
    games: int
    seed: int
    seating: Seating
    raw_objective: object
    detail: bool
    catalog: Catalog
    # Every family of the study. Its tables all use one kernel, compiled for these.
    company: tuple[type[Family], ...] = ()

    @classmethod
    def read(cls, raw: Mapping[str, object], catalog: Catalog, games: int) -> Setup:
        """`raw` holds the shared options that were given."""
        game = read_game(raw.get("game"))
        return cls(
            game=game,
            changes=read_changes(game, raw.get("rules")),
            games=GAMES.read_whole(raw.get("games", games)),
            seed=SEED.read_whole(raw.get("seed", draw_seed())),
            seating=Seating(SEATING.read(raw.get("seating", SEATING.default))),
            raw_objective=raw.get("objective"),
            detail=bool(DETAIL.read(raw.get("detail", False))),
            catalog=catalog,
        )

    @cached_property
    def rules(self) -> Rules:
        return read_rules(self.game, self.changes)

    @cached_property
    def objective(self) -> Metric:
        return self.rules.read_objective(self.raw_objective)

    def under(self, changes: Mapping[str, OptionValue]) -> Setup:
        return replace(self, changes={**self.changes, **changes})

    def among(self, strategies: Iterable[Strategy]) -> Setup:
        return replace(self, company=in_order([*self.company, *(s.family for s in strategies)]))

    def table(self, players: Sequence[Mix]) -> Table:
        return Table(self.rules, tuple(players), self.seed, self.seating, self.detail, self.company)

    def field_table(self, player: Strategy | Mix, field: Mix, rules: Rules | None = None) -> Table:
        """Player 0 against a field in every other seat."""
        first = player if isinstance(player, Mix) else Mix.of(player)
        rules = rules or self.rules
        players = (first, *[field] * (rules.players - 1))
        seating = Seating.FIXED if self.seating is Seating.FIXED else Seating.ROTATED
        return Table(rules, players, self.seed, seating, company=self.company)


class Study(ABC):
    """A question. Making one checks all of its input, and plays nothing.

    Its constructor takes a `Setup`, then its own arguments as keywords, as they were typed.
    """

    command: ClassVar[str]
    default_games: ClassVar[int] = 100_000
    # The shared options that mean something to it.
    shared: ClassVar[tuple[str, ...]] = ("game", "rules", "games", "seed", "seating", "objective")

    setup: Setup
    # The most games that it will play.
    planned_games: int

    @abstractmethod
    def arguments(self) -> Json:
        """Its own arguments, as JSON from which the same study can be made again."""

    @abstractmethod
    def run(self, runner: Runner) -> Json:
        """Its part of the result. If the runner is stopped, as much as is known."""


def draw_seed() -> int:
    return secrets.randbelow(2**32)
