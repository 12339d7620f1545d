"""The built-in policies of earlier releases, for the runs that began with them.

When `expert` is replaced, move its files to a folder beside this one, and add that to `RETIRED`
with the presets of that time. A run is matched to them by the hash that it saved, which for
a game with several networks is that of them all.
"""

from collections.abc import Mapping
from pathlib import Path

from analyzer.rules.options import OptionValue
from analyzer.storage.identity import Identity
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.families.policy.weights import load_weights
from analyzer.strategies.presets import EarlierExpert

FIRST_EXPERTS = Path(__file__).parent / "first_experts"
SECOND_EXPERTS = Path(__file__).parent / "second_experts"
_LEANINGS = ("lie_bias", "challenge_bias", "stake_bias", "temperature", "forgetting")
# For each folder of policy files, the parameters that `expert`, `club` and `novice` then had.
RETIRED: dict[Path, Mapping[str, Mapping[str, OptionValue]]] = {
    FIRST_EXPERTS: {"expert": {}, "club": {"blunder_rate": 0.15}, "novice": {"blunder_rate": 0.35}},
    SECOND_EXPERTS: {
        "expert": {},
        "club": dict(zip(_LEANINGS, (1.2, 1.4, -2.0, 1.5, 0.4), strict=True)),
        "novice": dict(zip(_LEANINGS, (1.5, 2.0, -2.0, 1.9, 0.8), strict=True)),
    },
}


def expert_of(saved: Identity | None) -> EarlierExpert | None:
    """The expert that a saved run played, or None if that is today's or it played none."""
    hashes = {row.sha256 for row in (saved and saved.files) or () if row.file == EXPERT}
    for folder, presets in RETIRED.items() if hashes else ():
        for path in folder.glob("*.npz"):
            if (weights := load_weights(path, EXPERT)).sha256 in hashes:
                return EarlierExpert(weights, presets)
    return None
