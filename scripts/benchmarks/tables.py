"""The tables that are timed on one core, with their targets for each width of vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scripts.benchmarks.measure import ROOT
from tests import baseline

Seats = Sequence[Mapping[str, Any]]
# The least speed, as a ratio, by the bits in a vector.
Targets = Mapping[int, float]

ALIKE: Seats = [{}] * 4
DIFFERENT: Seats = [
    {"bluff_rate": 0},
    {"bluff_rate": 0.8},
    {"challenge_threshold": 0.2},
    {"stake": 25, "bluff_stake": 25},
]
# As in a search or a roster, no two seats agree on any number, and no part of the code is skipped.
_NAMES = (
    "bluff_rate bluff_size disguise hold_back challenge_threshold endgame_threshold challenge_rate "
    "stake bluff_stake caution"
)
EVERY_PARAMETER: Seats = [
    dict(zip(_NAMES.split(), values, strict=True))
    for values in (
        (0.2, 2, True, 0.1, 0.6, 0.1, 0.05, 10, 5, 0.5),
        (0.5, 1, False, 0.3, 0.4, 0.2, 0.1, 25, 15, 0.2),
        (0.3, 2, False, 0.2, 0.7, 0.0, 0.02, 5, 20, 0.8),
        (0.4, 3, True, 0.05, 0.5, 0.3, 0.15, 15, 10, 0.3),
    )
]


@dataclass(frozen=True)
class Timed:
    name: str
    games: int
    against_c: Targets
    game: str = "chips"
    rules: Mapping[str, Any] = field(default_factory=dict)
    # The C program has only `threshold` players, and plays these whatever the `players` are.
    seats: Seats = tuple(ALIKE)
    players: Sequence[str] = ()
    plugins: Sequence[str] = ()
    games_in_c: int = 100_000

    @property
    def arguments(self) -> dict[str, Any]:
        return {
            "strategies": self.players or baseline.as_strategies(self.seats),
            "game": self.game,
            "rules": self.rules,
            "plugins": self.plugins,
        }


_CHIPS = {512: 2.5, 256: 1.2, 128: 1}
_CHEAT = {512: 1.3, 256: 1.3}
_AS_FAST = {512: 1, 256: 1, 128: 1}

# docs/speed.md gives the reason for each target that is below our aim.
TABLES = (
    Timed("chips, four default players", 600_000, _CHIPS),
    Timed("chips, four different players", 600_000, _CHIPS, seats=DIFFERENT),
    Timed("chips, every parameter in use", 600_000, {256: 2.1}, seats=EVERY_PARAMETER),
    Timed("dice, the default table", 2_000_000, {512: 1.5, 256: 1.3, 128: 0.6}, game="dice"),
    Timed(
        "dice-strict, a long table",
        600_000,
        _AS_FAST,
        game="dice-strict",
        rules={"dice": 7, "finish": "last"},
        seats=[{"challenge_threshold": 0.8}] * 4,
    ),
    Timed("cheat, four default players", 100_000, _CHEAT, game="cheat", games_in_c=20_000),
    Timed("cheat-rounds, four default players", 1_000_000, _CHEAT, game="cheat-rounds"),
    Timed("chips, four counters", 300_000, {512: 1.5}, players=["counter"]),
    Timed("chips, four adaptives", 80_000, {512: 0.38, 256: 0.29}, players=["adaptive"]),
    Timed(
        "chips, the example plugin",
        150_000,
        {512: 1, 256: 1},
        players=["my-strategy", "threshold"],
        plugins=[str(ROOT / "docs" / "examples" / "my_strategy.py")],
    ),
)
