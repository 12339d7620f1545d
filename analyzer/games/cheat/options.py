"""The options and figures of Cheat."""

from functools import partial
from typing import Any

from analyzer.errors import InputError
from analyzer.games.cards import DECK, RANK_NAMES
from analyzer.games.piles import options as piles
from analyzer.rules.options import Option
from analyzer.rules.spec import MAX_SEATS, GameSpec, Rules, Traits


def _state_type(_: Rules) -> type[Any]:
    from analyzer.games.cheat.turn import CheatGame

    return CheatGame


def _all_cards(rules: Rules) -> int:
    return DECK * int(rules["decks"])


def _check(rules: Rules) -> None:
    if rules["passing"] and rules["ranks"] != "round":
        raise InputError(
            f"passing=true needs ranks=round, not ranks={rules['ranks']}: a pass gives up the "
            "rank of a round, and here the rank can change with every play. "
            "Set ranks=round, or passing=false."
        )


def _cheat_game(
    name: str, summary: str, ranks: str, passing: bool, after_challenge: str
) -> GameSpec:
    options = (
        Option("players", 4, 2, MAX_SEATS, "players at the table"),
        Option("decks", 1, 1, 2, "decks of 52 cards"),
        Option("max_play", 4, 1, 8, "most cards in one play"),
        Option(
            "ranks",
            ranks,
            meaning="the rank to claim: the next one up, one beside the last, or the leader's",
            choices=("ascending", "adjacent", "round"),
        ),
        Option("passing", passing, meaning="anyone but the leader may pass; only with ranks=round"),
        Option(
            "challengers",
            "anyone",
            meaning="who may challenge a play",
            choices=("anyone", "next"),
        ),
        Option(
            "after_challenge",
            after_challenge,
            meaning="who leads after a challenge",
            choices=("next", "winner", "skip_loser"),
        ),
        *piles.ENDING,
    )
    return GameSpec(
        name=name,
        summary=summary,
        has=Traits(deck=True, pile=True, asks_everyone=True, forced_lies=True, sequence=True),
        state_type=_state_type,
        item="card",
        items="cards",
        largest_hand=_all_cards,
        values=RANK_NAMES,
        options=options,
        check=_check,
        player_metrics=piles.PLAYER_METRICS,
        table_metrics=piles.TABLE_METRICS,
        objectives=piles.OBJECTIVES,
        unreported=partial(piles.unreported, "Cheat"),
        default_players=("honest", "liar", "skeptic", "trusting"),
    )


CHEAT = _cheat_game(
    "cheat",
    "Cheat, or I Doubt It: each play claims the next rank up.",
    ranks="ascending",
    passing=False,
    after_challenge="next",
)
CHEAT_ROUNDS = _cheat_game(
    "cheat-rounds",
    "Cheat in rounds: all claim the leader's rank, or pass.",
    ranks="round",
    passing=True,
    after_challenge="winner",
)
