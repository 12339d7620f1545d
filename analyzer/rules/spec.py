"""What a game declares, and one checked choice of its options."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError
from analyzer.rules.metrics import Metric
from analyzer.rules.options import MOST_CHIPS as MOST_CHIPS
from analyzer.rules.options import Option, OptionValue

# A deck has this many cards of each value.
SUITS = 4
MAX_SEATS = 8


def _unit_span(_: "Rules") -> int:
    return 1


@dataclass(frozen=True)
class Traits:
    """What a game has. Code outside its package asks this, and never which game it is."""

    # Plays are backed with chips. Such a game has the options buy_in, min_stake, max_stake,
    # pass_price and rake, and its payments go into a safe.
    stakes: bool = False
    # The items come from a fixed deck, so each one that is seen says something about the rest.
    deck: bool = False
    # Plays gather in a pile that someone may have to pick up, so items can change hands.
    pile: bool = False
    # A play has an item on top, and the option reveal says whether a challenge shows no more.
    top: bool = False
    # The option force allows the call Force.
    force: bool = False
    # Challenges are asked for after each play, of all who may. Otherwise they wait for one's turn.
    asks_everyone: bool = False
    # A player may be unable either to pass or to pick the value, and so may have to lie.
    forced_lies: bool = False
    # The rules may have the values come due in a fixed order, so that a player can plan for them.
    sequence: bool = False


@dataclass(frozen=True)
class GameSpec:
    """All that a game declares about itself, apart from the code that plays it."""

    name: str
    summary: str
    has: Traits
    # Gives the subclass of GameState that plays some rules. It imports late, as reports need none.
    state_type: Callable[["Rules"], type[Any]]
    # What is laid, in the singular and the plural, and the values that it can have.
    item: str
    items: str
    values: tuple[str, ...]
    # The most items that one hand can come to hold.
    largest_hand: Callable[["Rules"], int]
    # Every game has players and max_play among them.
    options: tuple[Option, ...]
    # Raises InputError where options contradict each other.
    check: Callable[["Rules"], None]
    player_metrics: tuple[Metric, ...]
    table_metrics: tuple[Metric, ...]
    # The first is the default.
    objectives: tuple[Metric, ...]
    # The figures and objectives that it does not report under some rules, each with the reason.
    unreported: Callable[["Rules"], Mapping[Metric, str]]
    default_players: tuple[str, ...]
    # The most by which a signed figure can differ between two games.
    span: Callable[["Rules"], int] = _unit_span
    # Those of `player_metrics` that a player pays into the safe, one for each reason.
    payments: tuple[Metric, ...] = ()

    @property
    def defaults(self) -> dict[str, OptionValue]:
        return {option.name: option.default for option in self.options}


@dataclass(frozen=True)
class Rules:
    """A game, with a checked value for each of its options."""

    game: GameSpec
    values: Mapping[str, OptionValue]

    def __post_init__(self) -> None:
        self.game.check(self)

    def __getitem__(self, option: str) -> Any:
        return self.values[option]

    @property
    def changes(self) -> dict[str, OptionValue]:
        """The options that are not at their defaults."""
        defaults = self.game.defaults
        return {name: value for name, value in self.values.items() if value != defaults[name]}

    @property
    def players(self) -> int:
        return int(self["players"])

    @property
    def copies(self) -> int:
        """How many items there are of each value, in a game with the trait `deck`."""
        return 4 * int(self.values.get("decks", 1))

    @property
    def player_metrics(self) -> tuple[Metric, ...]:
        unreported = self.game.unreported(self)
        return tuple(metric for metric in self.game.player_metrics if metric not in unreported)

    @property
    def objectives(self) -> tuple[Metric, ...]:
        """The figures that say how well a player did, in the order that rows show them."""
        return tuple(metric for metric in self.player_metrics if metric in self.game.objectives)

    def objective(self, metric: Metric | None) -> Metric:
        """Check a chosen objective against these rules. None gives the game's default."""
        if metric is None:
            return self.game.objectives[0]
        if metric in self.objectives:
            return metric
        reason = self.game.unreported(self).get(metric, f"{self.game.name} does not count it")
        accepted = ", ".join(objective.name for objective in self.objectives)
        raise InputError(f"{metric.name} cannot be the objective: {reason}. Use one of {accepted}.")

    def span(self, metric: Metric) -> int:
        """The most by which an objective can differ between two games."""
        return 1 if metric.is_rate else self.game.span(self)

    def tolerance(self, metric: Metric) -> float:
        """A difference in an objective that no player would feel: by default, one chip a game."""
        return self.span(metric) / 400

    @property
    def raked(self) -> bool:
        """Whether the house takes a share of the safe."""
        return bool(self.values.get("rake"))

    def fair_share(self, metric: Metric, rake: float = 0.0) -> float:
        """What each of equal players scores on an objective, if every game is finished.

        `rake` is what the house was measured to keep from a game. Without it this is break-even.
        """
        return (1.0 if metric.is_rate else 0.0 - rake) / self.players
