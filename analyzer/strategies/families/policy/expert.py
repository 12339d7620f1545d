"""The built-in policy, which has a network for dice, and with cards one for each kind of table."""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from analyzer.engine.family import Data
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


def expert_for(rules: Rules) -> Weights:
    """The network with which `expert` plays some rules. Raises InputError if it has none."""
    for game in NETWORKS:
        if same_inputs(GAMES[game], rules.game):
            return networks_for(game)[_network_for(game, rules)]
    raise InputError(
        f"{EXPERT} cannot play {rules.game.name}: no built-in policy was trained for that game."
    )


def _network_for(game: str, rules: Rules) -> str:
    if game == "dice-strict":
        return "dice"
    return _chip_network(rules) if game == "chips" else _cheat_network(rules)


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


@cache
def networks_for(game: str) -> dict[str, Weights]:
    """The networks of one of the games in `NETWORKS`, by name.

    Where there are several, each bears the hash of them all, as a study may play any of them.
    """
    found = {name: load_weights(SHIPPED / f"{name}.npz", EXPERT) for name in NETWORKS[game]}
    if len(found) == 1:
        return found
    sha256 = hashlib.sha256("".join(one.sha256 for one in found.values()).encode()).hexdigest()
    return {name: replace(one, file_sha256=sha256) for name, one in found.items()}


def weights_for(given: Data | None, rules: Rules) -> Weights:
    """The weights with which a policy plays some rules: those `given`, or else the built-in ones.

    Raises InputError if they were trained for a game that gives a policy other inputs.
    """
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
