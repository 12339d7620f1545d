"""The built-in policies of earlier releases, for the runs that began with them.

When `expert` is replaced, move its files to a folder beside this one, and add that to `RETIRED`
with the presets of that time. A run is matched to them by the hash that it saved.
"""

from collections.abc import Mapping
from pathlib import Path

from analyzer.rules.options import OptionValue
from analyzer.storage.identity import Identity
from analyzer.strategies.families.policy.weights import EXPERT, load_weights
from analyzer.strategies.presets import EarlierExpert

FIRST_EXPERTS = Path(__file__).parent / "first_experts"
# For each folder of policy files, the parameters that `expert`, `club` and `novice` then had.
RETIRED: dict[Path, Mapping[str, Mapping[str, OptionValue]]] = {
    FIRST_EXPERTS: {"expert": {}, "club": {"blunder_rate": 0.15}, "novice": {"blunder_rate": 0.35}},
}


def expert_of(saved: Identity | None) -> EarlierExpert | None:
    """The expert that a saved run played, or None if that is today's or it played none."""
    hashes = {row.sha256 for row in (saved and saved.files) or () if row.file == EXPERT}
    for folder, presets in RETIRED.items() if hashes else ():
        for path in folder.glob("*.npz"):
            if (weights := load_weights(path, EXPERT)).sha256 in hashes:
                return EarlierExpert(weights, presets)
    return None
