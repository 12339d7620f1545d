"""What some attacks took from a table. `exploit` and `equilibrium` both report it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from analyzer.schema.answer import FileRow
from analyzer.schema.rows import Measured, PlayerRow, ScoreRow, Summary
from analyzer.schema.train import StageRow
from analyzer.stats.estimates import Estimate

Method = Literal[
    "search",
    "from_nothing",
    "from_target",
    "from_expert",
    "from_challenger",
    "from_bluffer",
    "wide",
]
# With fewer games than this for each, attacks that find little may only have been too short.
TRUSTED_TRAINING = 300_000


class AttackRow(ScoreRow, frozen=True):
    method: Method
    # Those that it was trained or searched for on, against this table.
    training_games: int
    gain: Estimate


class Exploitation(Struct, frozen=True):
    team: int
    exploitability: Estimate
    # The objective of a player who plays as the table does.
    payoff: Summary
    best_reply: ScoreRow | None
    # What the last quarter of the best reply's training added.
    late_gain: Estimate
    attacks: list[AttackRow]
    # The table at which the best reply was measured: first it and any partner, then the others.
    players: list[PlayerRow]
    progress: list[StageRow]
    policies: list[FileRow]

    @property
    def is_short(self) -> bool:
        return max((row.training_games for row in self.attacks), default=0) < TRUSTED_TRAINING

    @property
    def scored(self) -> Iterable[Measured]:
        return *self.attacks, *([self.best_reply] if self.best_reply else [])

    @property
    def estimates(self) -> Iterable[Estimate]:
        return self.exploitability, self.late_gain, *(row.gain for row in self.attacks)
