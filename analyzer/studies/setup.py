"""The options that all studies share, read and checked."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from analyzer.engine.family import Family, Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Opponents, Table, in_order
from analyzer.errors import InputError
from analyzer.games import read_changes, read_game
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.run_options import SEED
from analyzer.rules.metrics import OBJECTIVES, Metric
from analyzer.rules.options import Option, OptionValue
from analyzer.rules.spec import MAX_SEATS, GameSpec, Rules
from analyzer.rules.words import read_name, written
from analyzer.strategies.catalog import Catalog

MOST_GAMES = 10**13
GAMES = Option("games", 100_000, 1, MOST_GAMES)
SEATING = Option("seating", "balanced", choices=("balanced", "fixed"))
DETAIL = Option("detail", False)


@dataclass(frozen=True)
class Setup:
    game: GameSpec
    changes: Mapping[str, OptionValue]
    games: int
    seed: int
    seating: Seating
    chosen_objective: Metric | None
    detail: bool
    catalog: Catalog
    plugins: Plugins = field(default_factory=Plugins)
    # Every family of the study. Its tables all use one kernel, compiled for these.
    company: tuple[type[Family], ...] = ()

    @classmethod
    def read(cls, raw: Mapping[str, object], catalog: Catalog, games: int) -> Setup:
        """`raw` holds the shared options that were given."""
        game, named = read_game(raw.get("game")), raw.get("objective")
        return cls(
            game=game,
            changes=read_changes(game, raw.get("rules")),
            games=GAMES.read_whole(raw.get("games", games)),
            seed=SEED.read_whole(raw.get("seed", draw_seed())),
            seating=Seating(SEATING.read(raw.get("seating", SEATING.default))),
            chosen_objective=None
            if named is None
            else OBJECTIVES[read_name("objective", named, OBJECTIVES)],
            detail=bool(DETAIL.read(raw.get("detail", False))),
            catalog=catalog,
        )

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.game, {**self.game.defaults, **self.changes})

    @cached_property
    def objective(self) -> Metric:
        return self.rules.objective(self.chosen_objective)

    def under(self, changes: Mapping[str, OptionValue]) -> Setup:
        return replace(self, changes={**self.changes, **changes})

    def rules_at(self, point: Mapping[str, OptionValue]) -> Rules:
        """The rules at one point of a grid, which must have the objective too."""
        try:
            rules = self.under(point).rules
            rules.objective(self.chosen_objective)
        except InputError as error:
            where = ", ".join(f"{name}={written(value)}" for name, value in point.items())
            raise InputError(f"At {where}: {error}" if point else str(error)) from None
        return rules

    def among(self, strategies: Iterable[Strategy]) -> Setup:
        return replace(self, company=in_order([*self.company, *(s.family for s in strategies)]))

    def table(self, players: Sequence[Mix]) -> Table:
        return Table(self.rules, tuple(players), self.seed, self.seating, self.detail, self.company)

    def field_table(self, player: Strategy | Mix, field: Mix, rules: Rules | None = None) -> Table:
        """Player 0 against a field in every other seat."""
        first = player if isinstance(player, Mix) else Mix.of(player)
        rules = rules or self.rules
        if not isinstance(field, Opponents):
            seating = Seating.FIXED if self.seating is Seating.FIXED else Seating.ROTATED
            players = (first, *[field] * (rules.players - 1))
            return Table(rules, players, self.seed, seating, company=self.company)
        if (count := len(field.seated)) != rules.players - 1:
            fits = f", or set players={count + 1}" * (count < MAX_SEATS)
            raise InputError(
                f"A table of {rules.players} has {rules.players - 1} other seats, and the "
                f"opponents named are {count}. Name one for each seat{fits}."
            )
        return Table(rules, (first, *field.seated), self.seed, self.seating, company=self.company)


def draw_seed() -> int:
    return secrets.randbelow(2**32)
