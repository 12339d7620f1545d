"""The options that all studies share, read and checked."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from analyzer.callers import flag
from analyzer.engine.family import Family, Strategy
from analyzer.engine.seating import PartnerSeats, Seating, Teams
from analyzer.engine.table import Mix, Opponents, Table, in_order
from analyzer.errors import InputError
from analyzer.games import read_changes, read_game
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.run_options import SEED
from analyzer.rules.metrics import OBJECTIVES, Metric
from analyzer.rules.options import Option, OptionValue
from analyzer.rules.spec import MAX_SEATS, GameSpec, Rules
from analyzer.strategies.catalog import Catalog
from analyzer.text.words import read_name, written

MOST_GAMES = 10**13
GAMES = Option("games", 100_000, 1, MOST_GAMES)
SEATING = Option("seating", "balanced", choices=("balanced", "fixed"))
TEAM = Option("team", 1, 1, 2)
PARTNERS = Option("partners", "together", choices=tuple(one.value for one in PartnerSeats))
DETAIL = Option("detail", False)


@dataclass(frozen=True)
class Setup:
    """The game, rules, seed and other shared options of one study, and the tables that follow."""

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
    extra_families: tuple[type[Family], ...] = ()
    # How many seats the player has who meets a field.
    team: int = 1
    partners: PartnerSeats = PartnerSeats.TOGETHER

    @classmethod
    def read(cls, raw: Mapping[str, object], catalog: Catalog, games: int) -> Setup:
        """Check the shared options that were given in `raw`. `games` is the study's default."""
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
            partners=PartnerSeats(PARTNERS.read(raw.get("partners", PARTNERS.default))),
        )

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.game, {**self.game.defaults, **self.changes})

    @cached_property
    def objective(self) -> Metric:
        return self.rules.objective(self.chosen_objective)

    def under(self, changes: Mapping[str, OptionValue]) -> Setup:
        """The same, with further changes to the rules."""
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
        """The same, with these strategies' families compiled into the kernel of every table."""
        families = (member.family for one in strategies for member, _ in one.members)
        return replace(self, extra_families=in_order([*self.extra_families, *families]))

    def table(self, players: Sequence[Mix], teams: Teams = ()) -> Table:
        self.check_partners(teams)
        shared = self.seed, self.seating, self.detail, self.extra_families
        return Table(self.rules, tuple(players), *shared, teams, self.partners)

    def check_partners(self, teams: Teams) -> None:
        """Raise InputError if these teams cannot sit as `partners` says."""
        option, players = flag("partners", self.partners.value), self.rules.players
        if self.partners is PartnerSeats.TOGETHER:
            return
        if not teams:
            raise InputError(f"{option} says where a team sits. Give {flag('team')} too.")
        if self.seating is Seating.FIXED:
            raise InputError(
                f"{flag('seating', 'fixed')} keeps the seats as listed, and {option} would move "
                "them. Give only one."
            )
        if self.partners is PartnerSeats.APART and 2 * (size := max(map(len, teams))) > players:
            raise InputError(
                f"A team of {size} cannot sit apart at a table of {players}. That takes "
                f"{2 * size} players."
            )

    def as_team(self, raw: object) -> Setup:
        """The same, with the size of team that was typed."""
        if (team := TEAM.read_whole(raw)) >= self.rules.players:
            raise InputError("A team of 2 would have no opponent at a table of 2. Add players.")
        self.check_partners(_first_players(team))
        return replace(self, team=team)

    def field_table(self, player: Strategy | Mix, field: Mix, rules: Rules | None = None) -> Table:
        """Player 0, with any partner who plays as it does, against a field in the other seats."""
        side = [player if isinstance(player, Mix) else Mix.of(player)] * self.team
        rules, seating = rules or self.rules, self.seating
        others = [field] * (rules.players - self.team)
        if not isinstance(field, Opponents):
            seating = Seating.FIXED if seating is Seating.FIXED else Seating.ROTATED
        elif (count := len(field.seated)) == len(others):
            others = list(field.seated)
        else:
            fits = f", or set players={count + self.team}" if count + self.team <= MAX_SEATS else ""
            raise InputError(
                f"A table of {rules.players} has {len(others)} other seats, and the "
                f"opponents named are {count}. Name one for each seat{fits}."
            )
        shared = self.seed, seating, False, self.extra_families
        return Table(rules, (*side, *others), *shared, _first_players(self.team), self.partners)


def _first_players(size: int) -> Teams:
    """The team of the first `size` players, or none if that is a single one."""
    return (tuple(range(size)),) if size > 1 else ()


def draw_seed() -> int:
    return secrets.randbelow(2**32)
