"""The unit of work that a study hands to the runner."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from analyzer.engine.play import Stop, Totals, play_totals
from analyzer.engine.table import Table


@dataclass(frozen=True, eq=False)
class Job(ABC):
    """Games `first` to `first + games - 1` of some tables, reduced to totals of fixed size.

    The totals of any stretches of whole groups must add up to those of the whole. A job travels to
    a cluster's workers, so it holds plain data.
    """

    table: Table
    games: int
    first: int = 0

    # Names the layout of its totals in checkpoints, so it may never change.
    kind: ClassVar[str]
    # The most games in one call of `play`, for a job that keeps something for each of them.
    most_at_once: ClassVar[int] = 2**62
    # The most games in one task, for a job whose totals grow with them.
    most_in_task: ClassVar[int] = 2**62

    @property
    def tables(self) -> Sequence[Table]:
        """Each game's index is played once on each of these."""
        return (self.table,)

    @property
    def group(self) -> int:
        return self.table.group

    @abstractmethod
    def play(self, first: int, games: int, stop: Stop) -> Totals: ...

    @property
    def variant(self) -> tuple[int | str, ...]:
        """Whatever else decides its totals."""
        return ()

    def fingerprint(self, any_length: bool = False) -> str:
        """Tells a resumed run whether saved totals are this job's.

        It leaves out options and parameters that are at their defaults, so new ones change nothing.
        With `any_length`, it is the same for a job that only has more games.
        """
        told: list[object] = [self.kind, self.first, 0 if any_length else self.games, self.variant]
        for table in self.tables:
            rules, seating = table.rules, table.seating.value
            told += [rules.game.name, sorted(rules.changes.items()), table.seed, seating]
            told += [table.detail, *(player.digest for player in table.players)]
            told += [*table.teams, *(data.sha256 for data in table.data.values())]
        return hashlib.sha256(repr(told).encode()).hexdigest()[:16]


class AllMetrics(Job):
    """Everything that the engine counts."""

    kind = "all"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        return play_totals(self.table, first, games, stop)


def games_in(totals: Totals) -> int:
    """A job that was never started has empty totals."""
    return int(totals["games"][0]) if totals else 0
