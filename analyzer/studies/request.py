"""A question that has been read and checked, and is ready to be played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import Job
from analyzer.runner.runner import Runner
from analyzer.schema.answer import Answer, Argument, Header
from analyzer.studies.setup import Setup
from analyzer.studies.sources import file_rows, unfamiliar_notes
from analyzer.studies.void import void_notes
from analyzer.version import ENGINE, FORMAT, VERSION

A_co = TypeVar("A_co", bound=Answer, covariant=True)


class RowSink(Protocol):
    """Takes a row for each game."""

    def job(self, table: Table, games: int) -> Job:
        """One whose totals are all the figures, and the rows."""

    def take(self, totals: Totals) -> None:
        """Takes the rows out of each chunk's totals."""


@dataclass(frozen=True, kw_only=True)
class Request(ABC, Generic[A_co]):
    command: ClassVar[str]
    default_games: ClassVar[int] = 100_000
    # The shared options that mean something to it.
    shared: ClassVar[tuple[str, ...]] = ("game", "rules", "games", "seed", "seating", "objective")
    # Whether it takes any number of strategies, and so a roster.
    takes_roster: ClassVar[bool] = False
    # Whether its strategies may have weights, as a field's do.
    weighs_strategies: ClassVar[bool] = False
    # Whether it plays for long enough to be worth going on with.
    resumable: ClassVar[bool] = True
    # Whether a finished run can be given more games. Its jobs must then only grow longer.
    extendable: ClassVar[bool] = False
    # What it needs a seed for, if a drawn one is of no use.
    seed_for: ClassVar[str] = ""
    # What it makes that only a folder can hold.
    lost_without_out: ClassVar[str] = ""

    setup: Setup
    # Its own arguments as the result records them, from which it can be read again.
    arguments: Mapping[str, Argument]
    # The most games that it will play.
    planned_games: int

    @classmethod
    @abstractmethod
    def read(cls, setup: Setup, *args: Any, **kwargs: Any) -> Self:
        """Its keywords are the study's own arguments, as they were typed. It plays nothing."""

    @abstractmethod
    def play(self, runner: Runner) -> A_co:
        """If the runner is stopped, this is as much as is known."""

    def notes(self) -> list[str]:
        """What is known before any game that could mislead."""
        rules = self.all_rules()
        voids = void_notes(self.strategies(), rules)
        return voids + unfamiliar_notes(self.players_named(), rules)

    def all_rules(self) -> list[Rules]:
        return [self.setup.rules]

    def players_named(self) -> Iterable[Strategy]:
        """Those that play as they were named."""
        return self.setup.catalog.named

    @abstractmethod
    def strategies(self) -> Iterable[Strategy]:
        """Those whose parameters the result would be read as speaking of."""

    def with_rows(self, sink: RowSink) -> Self:
        raise TypeError(f"{self.command} has no row for each game")

    def header(self, runner: Runner | None = None) -> Header:
        """With no runner, as it is before any game."""
        setup = self.setup
        shared: dict[str, Argument] = {
            "game": setup.game.name,
            "rules": dict(sorted(setup.changes.items())),
            "games": setup.games,
            "seed": setup.seed,
            "seating": setup.seating.value,
            "objective": setup.objective.name,
        }
        used = {name: shared[name] for name in self.shared}
        return Header(
            format=FORMAT,
            command=self.command,
            version=VERSION,
            engine=ENGINE,
            game=setup.game.name,
            rules=dict(setup.rules.values),
            games=runner.games if runner else 0,
            seed=setup.seed,
            seating="fixed" if setup.seating is Seating.FIXED else "balanced",
            objective=setup.objective.name,
            plugins=setup.plugins.rows,
            request={**self.arguments, **used, "plugins": setup.plugins.files},
            files=file_rows(setup.catalog.named, setup.game),
            short_names=setup.catalog.short_names or None,
            notes=self.notes() if runner else [],
            partial=runner.stopped if runner else False,
        )
