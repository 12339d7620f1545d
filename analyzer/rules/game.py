"""What a game declares, and one checked choice of its options."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError
from analyzer.rules.figures import OBJECTIVES, Figure
from analyzer.rules.options import Option, OptionValue
from analyzer.rules.words import read_name

MAX_SEATS = 8


def _unit_span(_: "Rules") -> int:
    return 1


@dataclass(frozen=True)
class Game:
    name: str
    summary: str
    # Games that differ only in their defaults share one turn in the engine.
    turn: str
    item: str
    values: tuple[str, ...]
    options: tuple[Option, ...]
    # Raises InputError where options contradict each other.
    check: Callable[["Rules"], None]
    player_figures: tuple[Figure, ...]
    table_figures: tuple[Figure, ...]
    # The first is the default.
    objectives: tuple[Figure, ...]
    # The figures and objectives that it does not report under some rules, each with the reason.
    unreported: Callable[["Rules"], Mapping[Figure, str]]
    default_players: tuple[str, ...]
    # The most by which a signed figure can differ between two games.
    span: Callable[["Rules"], int] = _unit_span


@dataclass(frozen=True)
class Rules:
    game: Game
    values: Mapping[str, OptionValue]

    def __post_init__(self) -> None:
        self.game.check(self)

    def __getitem__(self, option: str) -> Any:
        return self.values[option]

    @property
    def players(self) -> int:
        return int(self["players"])

    @property
    def player_figures(self) -> tuple[Figure, ...]:
        unreported = self.game.unreported(self)
        return tuple(figure for figure in self.game.player_figures if figure not in unreported)

    @property
    def objectives(self) -> tuple[Figure, ...]:
        """The figures that say how well a player did, in the order that rows show them."""
        return tuple(figure for figure in self.player_figures if figure in self.game.objectives)

    def read_objective(self, typed: object) -> Figure:
        if typed is None:
            return self.game.objectives[0]
        figure = OBJECTIVES[read_name("objective", typed, OBJECTIVES)]
        if figure in self.objectives:
            return figure
        reason = self.game.unreported(self)[figure]
        accepted = ", ".join(objective.name for objective in self.objectives)
        raise InputError(f"{figure.name} cannot be the objective: {reason}. Use one of {accepted}.")

    def fair_share(self, figure: Figure) -> float:
        """What each of equal players scores on an objective, if every game is finished."""
        return 1 / self.players if figure.is_rate else 0.0
