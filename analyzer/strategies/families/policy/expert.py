"""The built-in policy, which has a network for dice, and with cards one for each kind of table."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from analyzer.engine.family import Given
from analyzer.errors import InputError
from analyzer.games import GAMES
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.features import same_inputs
from analyzer.strategies.families.policy.weights import Weights, load_weights

EXPERT = "expert"
SHIPPED = Path(__file__).parent / "experts"
# The files in SHIPPED, for a game and for all others that show a policy the same things.
NETWORKS = {
    "chips": ("cards", "cards-two", "cards-three", "cards-next", "cards-anyone", "cards-high"),
    "dice-strict": ("dice",),
    "cheat": ("cheat", "cheat-adjacent", "cheat-india", "cheat-russia", "cheat-round"),
}


@dataclass(frozen=True, eq=False)
class Expert:
    """The `networks` with which `expert` plays one of the games in `NETWORKS`, by name.

    Where there are several, each bears the hash of them all, as a study may play any of them.
    """

    game: str
    networks: Mapping[str, Weights]
    sha256: str
    source = EXPERT

    @classmethod
    def load(cls, game: str, files: Sequence[Path]) -> Self:
        found = {path.stem: load_weights(path, EXPERT) for path in files}
        joined = "".join(one.sha256 for one in found.values())
        sha256 = joined if len(found) == 1 else hashlib.sha256(joined.encode()).hexdigest()
        networks = {name: replace(one, file_sha256=sha256) for name, one in found.items()}
        return cls(game, networks, sha256)

    def network_for(self, rules: Rules) -> Weights:
        if len(self.networks) == 1:
            return next(iter(self.networks.values()))
        # A retired expert is picked from in the same way, so a change here must allow for those.
        return self.networks[(_chip_network if self.game == "chips" else _cheat_network)(rules)]


@cache
def shipped_expert(game: str) -> Expert:
    """Today's expert for one of the games in `NETWORKS`."""
    return Expert.load(game, [SHIPPED / f"{name}.npz" for name in NETWORKS[game]])


def expert_for(rules: Rules) -> Weights:
    """The network with which `expert` plays some rules. Raises InputError if it has none."""
    for game in NETWORKS:
        if same_inputs(GAMES[game], rules.game):
            return shipped_expert(game).network_for(rules)
    raise InputError(
        f"{EXPERT} cannot play {rules.game.name}: no built-in policy was trained for that game."
    )


def _cheat_network(rules: Rules) -> str:
    if rules["ranks"] != "round":
        return "cheat" if rules["ranks"] == "ascending" else "cheat-adjacent"
    # Further from their own forms, these two networks leave many games unfinished.
    form = rules["passing"], rules["after_challenge"]
    if form == (True, "winner"):
        return "cheat-india"
    if form == (False, "skip_loser") and rules["challengers"] == "next" and rules.players >= 4:
        return "cheat-russia"
    return "cheat-round"


def _chip_network(rules: Rules) -> str:
    if rules.players <= 3:
        return "cards-two" if rules.players == 2 else "cards-three"
    if rules["challengers"] != "in_turn":
        return f"cards-{rules['challengers']}"
    return "cards" if 0 < 2 * rules["max_stake"] <= rules["buy_in"] else "cards-high"


def weights_for(given: Given | None, rules: Rules) -> Weights:
    """The weights with which a policy plays some rules: those `given`, or else the built-in ones.

    Raises InputError if they were trained for a game that gives a policy other inputs.
    """
    if isinstance(given, Expert):
        given = given.network_for(rules)
    if not isinstance(given, Weights):
        return expert_for(rules)
    trained, game = given.game, rules.game
    if not same_inputs(trained, game):
        cause = (
            "the two games show a policy different things"
            if trained.items == game.items
            else f"a policy for {trained.items} knows nothing of {game.items}"
        )
        raise InputError(
            f"{given.source} was trained for {trained.name}, and cannot play {game.name}: {cause}."
        )
    return given
