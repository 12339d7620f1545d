"""The built-in policies of earlier releases, for the runs that began with them.

When a network of `expert` is replaced, move its file to a new folder beside this one, and add the
expert of that time to `RETIRED`. Any entry that names the file in `SHIPPED` must follow it there.
A run is matched to an entry by the hash that it saved.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from analyzer.rules.options import OptionValue
from analyzer.storage.identity import Identity
from analyzer.strategies.families.policy.expert import EXPERT, SHIPPED, Expert
from analyzer.strategies.presets import EarlierExpert

FIRST_EXPERTS = Path(__file__).parent / "first_experts"
SECOND_EXPERTS = Path(__file__).parent / "second_experts"
THIRD_EXPERTS = Path(__file__).parent / "third_experts"

_Presets = Mapping[str, Mapping[str, OptionValue]]
_LEVELS_BY_BLUNDERS: _Presets = {
    "expert": {},
    "club": {"blunder_rate": 0.15},
    "novice": {"blunder_rate": 0.35},
}
_LEANINGS = ("lie_bias", "challenge_bias", "stake_bias", "temperature", "forgetting")
_LEVELS_BY_LEANINGS: _Presets = {
    "expert": {},
    "club": dict(zip(_LEANINGS, (1.2, 1.4, -2.0, 1.5, 0.4), strict=True)),
    "novice": dict(zip(_LEANINGS, (1.5, 2.0, -2.0, 1.9, 0.8), strict=True)),
}


class Retired(NamedTuple):
    """An earlier expert's files, in the order of their hash, and the levels' parameters then."""

    game: str
    files: list[Path]
    presets: _Presets


RETIRED = (
    Retired("chips", [FIRST_EXPERTS / "cards.npz"], _LEVELS_BY_BLUNDERS),
    Retired("dice-strict", [FIRST_EXPERTS / "dice.npz"], _LEVELS_BY_BLUNDERS),
    Retired("cheat", [FIRST_EXPERTS / "cheat.npz"], _LEVELS_BY_BLUNDERS),
    Retired("chips", [SECOND_EXPERTS / "cards.npz"], _LEVELS_BY_LEANINGS),
    Retired("cheat", [SECOND_EXPERTS / "cheat.npz"], _LEVELS_BY_LEANINGS),
    Retired(
        "chips",
        [
            SHIPPED / "cards.npz",
            THIRD_EXPERTS / "cards-two.npz",
            *(SHIPPED / f"cards-{name}.npz" for name in ("three", "next", "anyone", "high")),
        ],
        _LEVELS_BY_LEANINGS,
    ),
)


def expert_of(saved: Identity | None) -> EarlierExpert | None:
    """The expert that a saved run played, or None if that is today's or it played none."""
    hashes = {row.sha256 for row in (saved and saved.files) or () if row.file == EXPERT}
    if not hashes:
        return None
    return next((one for one in _earlier_experts() if one.weights.sha256 in hashes), None)


@cache
def _earlier_experts() -> list[EarlierExpert]:
    """All of `RETIRED`, read once, as a batch asks for each of its studies."""
    return [EarlierExpert(Expert.load(game, files), presets) for game, files, presets in RETIRED]
