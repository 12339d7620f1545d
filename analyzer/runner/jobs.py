"""The unit of work that a study hands to the runner."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from analyzer.engine.play import Stop, Totals, play_totals
from analyzer.engine.seating import PartnerSeats
from analyzer.engine.table import Table


@dataclass(frozen=True, eq=False)
class Job(ABC):
    """Games `first` to `first + games - 1` of some tables, reduced to totals of bounded size.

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
        """The tables to play. Each game's index is played once at each of them."""
        return (self.table,)

    @property
    def group(self) -> int:
        """The job is cut only at multiples of this many games: by default, one seating group."""
        return self.table.group

    @abstractmethod
    def play(self, first: int, games: int, stop: Stop) -> Totals:
        """Play a range of whole groups, and return their totals."""

    @property
    def variant(self) -> tuple[int | str, ...]:
        """Whatever decides the totals besides the kind, games and tables, for the fingerprint."""
        return ()

    def fingerprint(self, any_length: bool = False) -> str:
        """Return a hash of all that decides the totals, by which a resumed run finds saved ones.

        It leaves out options and parameters that are at their defaults, so new ones change nothing.
        With `any_length`, it is the same for a job that only has more games.
        """
        parts: list[object] = [self.kind, self.first, 0 if any_length else self.games, self.variant]
        for table in self.tables:
            rules, seating = table.rules, table.seating.value
            parts += [rules.game.name, sorted(rules.changes.items()), table.seed, seating]
            parts += [table.detail, *(player.digest for player in table.players)]
            parts += [*table.teams, *(data.sha256 for data in table.data.values())]
            if table.partners_out_of_order:
                # Totals that were saved without this mark are of games with the partners moved.
                parts.append("as listed")
            if table.teams and table.partners is not PartnerSeats.TOGETHER:
                parts.append(table.partners.value)
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class AllMetrics(Job):
    """A job whose totals hold every metric that the engine counts."""

    kind = "all"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        return play_totals(self.table, first, games, stop)


def games_in(totals: Totals) -> int:
    """Return how many games some totals cover. A job that was never started has empty totals."""
    return int(totals["games"][0]) if totals else 0
