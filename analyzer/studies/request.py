"""A question that has been read and checked, and is ready to be played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.seating import PartnerSeats, Seating
from analyzer.engine.table import Table
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import Job
from analyzer.runner.runner import Runner
from analyzer.schema.answer import Answer, Argument, Header
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.ineffective import ineffective_notes
from analyzer.studies.setup import Setup
from analyzer.studies.sources import (
    alone_notes,
    file_rows,
    unfamiliar_notes,
    untrained,
)
from analyzer.version import ENGINE, FORMAT, VERSION

A_co = TypeVar("A_co", bound=Answer, covariant=True)


class RowSink(Protocol):
    """Writes a row for each game, or for each move."""

    def job(self, table: Table, games: int) -> Job:
        """A job that counts everything, and has its games' rows among its totals."""

    def take(self, totals: Totals) -> None:
        """Remove the rows from a chunk's totals, and write them."""


@dataclass(frozen=True)
class EarlierTraining:
    """The weights that an earlier version's learner had reached when it was stopped."""

    weights: Weights
    games: int


@dataclass(frozen=True, kw_only=True)
class Request(ABC, Generic[A_co]):
    """The checked arguments of one study. Each study has a subclass, which reads and plays them."""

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
    # Whether a seed is drawn if none is given. If not, it is 0.
    draws_seed: ClassVar[bool] = True
    # Whether it prices moves with the judge, which measures them from those of `expert`.
    uses_judge: ClassVar[bool] = False
    # If it needs a given seed, what that is the seed of, for the message that asks for it.
    seed_for: ClassVar[str] = ""

    setup: Setup
    # Its own arguments as the result records them, from which it can be read again.
    arguments: Mapping[str, Argument]
    # The most games that it will play.
    planned_games: int

    @classmethod
    @abstractmethod
    def read(cls, setup: Setup, *args: Any, **kwargs: Any) -> Self:
        """Check the study's own arguments, which come as they were typed. Nothing is played."""

    @abstractmethod
    def play(self, runner: Runner) -> A_co:
        """Play the study. If the runner is stopped, the answer is as much as is known."""

    def notes(self) -> list[str]:
        """Sentences about anything in the request that could mislead a reader of the result."""
        setup, rules = self.setup, self.all_rules()
        return [
            *setup.catalog.notes,
            *setup.plugins.notes(setup.game),
            *ineffective_notes(self.strategies(), rules),
            *unfamiliar_notes(self.players_named(), rules),
            *self.team_notes(),
        ]

    def team_notes(self) -> list[str]:
        """Sentences on any policy that plays without the partner that it was trained with."""
        return alone_notes(self.players_named(), self.setup.rules)

    def all_rules(self) -> list[Rules]:
        """Every set of rules under which it plays."""
        return [self.setup.rules]

    def players_named(self) -> Iterable[Strategy]:
        """The strategies that play just as they were named, without being searched or trained."""
        return self.setup.catalog.named

    def _relied_on(self) -> list[Strategy]:
        """The strategies whose play the result rests on, and that it does not train."""
        judged_by = [self.setup.catalog.read_built_in(EXPERT)] if self.uses_judge else []
        return [*judged_by, *self.players_named()]

    @abstractmethod
    def strategies(self) -> Iterable[Strategy]:
        """The strategies whose parameters a reader would take the result to be about."""

    def with_rows(self, sink: RowSink) -> Self:
        """The same request, which also writes a row for each game."""
        raise TypeError(f"{self.command} has no row for each game")

    def going_on_from(self, earlier: EarlierTraining) -> Self:
        """The same request, which plays only the training that is left."""
        raise TypeError(f"{self.command} trains no policy of its own")

    def header(self, runner: Runner | None = None) -> Header:
        """What every result starts with. With no runner, it is as before the first game."""
        setup = self.setup
        shared: dict[str, Argument] = {
            "game": setup.game.name,
            "rules": dict(sorted(setup.changes.items())),
            "games": setup.games,
            "seed": setup.seed,
            "seating": setup.seating.value,
            "objective": setup.objective.name,
        }
        # The usual place of partners is left out, so that a run from before the option can go on.
        if setup.partners is not PartnerSeats.TOGETHER:
            shared["partners"] = setup.partners.value
        used = {name: shared[name] for name in self.shared if name in shared}
        unprepared = untrained(self._relied_on(), self.all_rules()) if runner else {}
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
            files=file_rows(setup.catalog.named, setup.rules),
            short_names=setup.catalog.short_names or None,
            untrained=list(unprepared) or None,
            notes=self.notes() if runner else [],
            partial=runner.stopped if runner else False,
        )
