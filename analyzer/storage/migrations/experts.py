"""The built-in policies of earlier releases, for the runs that began with them.

When a network of `expert` is replaced, move its file to a new folder beside this one, and add the
expert of that time to `RETIRED`. Any entry that names the file in `SHIPPED` must follow it there.
A run is matched to an entry by the hash that it saved.
"""

from collections.abc import Mapping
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
_BLUNDERING: _Presets = {
    "expert": {},
    "club": {"blunder_rate": 0.15},
    "novice": {"blunder_rate": 0.35},
}
_LEANINGS = ("lie_bias", "challenge_bias", "stake_bias", "temperature", "forgetting")
_LEANING: _Presets = {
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
    Retired("chips", [FIRST_EXPERTS / "cards.npz"], _BLUNDERING),
    Retired("dice-strict", [FIRST_EXPERTS / "dice.npz"], _BLUNDERING),
    Retired("cheat", [FIRST_EXPERTS / "cheat.npz"], _BLUNDERING),
    Retired("chips", [SECOND_EXPERTS / "cards.npz"], _LEANING),
    Retired("cheat", [SECOND_EXPERTS / "cheat.npz"], _LEANING),
    Retired(
        "chips",
        [
            SHIPPED / "cards.npz",
            THIRD_EXPERTS / "cards-two.npz",
            *(SHIPPED / f"cards-{name}.npz" for name in ("three", "next", "anyone", "high")),
        ],
        _LEANING,
    ),
)


def expert_of(saved: Identity | None) -> EarlierExpert | None:
    """The expert that a saved run played, or None if that is today's or it played none."""
    hashes = {row.sha256 for row in (saved and saved.files) or () if row.file == EXPERT}
    for game, files, presets in RETIRED if hashes else ():
        if (expert := Expert.load(game, files)).sha256 in hashes:
            return EarlierExpert(expert, presets)
    return None
