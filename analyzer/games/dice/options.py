"""The options and figures of the dice game."""

from functools import partial
from typing import Any

from analyzer.errors import InputError
from analyzer.games.piles import options as piles
from analyzer.rules.options import Option
from analyzer.rules.spec import MAX_SEATS, GameSpec, Rules, Traits


def _state_type(_: Rules) -> type[Any]:
    from analyzer.games.dice.turn import DiceGame

    return DiceGame


def _all_dice(rules: Rules) -> int:
    return rules.players * int(rules["dice"])


def _check(rules: Rules) -> None:
    if rules.players == 2 and not rules["force"]:
        raise InputError(
            "The rules allow two players at dice only with the call Force. "
            f"Set force=true, or players from 3 to {MAX_SEATS}."
        )


def _dice_game(name: str, summary: str, reveal: str) -> GameSpec:
    options = (
        Option("players", 4, 2, MAX_SEATS, "players at the table; 2 only with force"),
        Option("dice", 5, 1, 15, "dice that each player rolls"),
        Option("max_play", 0, 0, 15, "most dice in one play; 0 is no limit"),
        Option(
            "reveal",
            reveal,
            meaning="what a challenge turns up: the top die, the whole play, or one die at random",
            choices=("top", "play", "random"),
        ),
        Option(
            "all_pass",
            "discard",
            meaning="where the pile goes when all pass: out of the game, or to its last player",
            choices=("discard", "pickup"),
        ),
        Option("reroll", False, meaning="dice that are picked up are rolled again"),
        Option("force", False, meaning="the call Force is allowed"),
        *piles.ENDING,
    )
    return GameSpec(
        name=name,
        summary=summary,
        has=Traits(pile=True, top=True, force=True, asks_everyone=True),
        state_type=_state_type,
        item="die",
        items="dice",
        largest_hand=_all_dice,
        values=("1", "2", "3", "4", "5", "6"),
        options=options,
        check=_check,
        player_metrics=piles.PLAYER_METRICS,
        table_metrics=piles.TABLE_METRICS,
        objectives=piles.OBJECTIVES,
        unreported=partial(piles.unreported, "the dice game"),
        default_players=("honest", "liar", "skeptic", "trusting"),
    )


DICE = _dice_game("dice", "The dice game as published.", reveal="top")
DICE_STRICT = _dice_game(
    "dice-strict", "The dice game, with the whole play turned up by a challenge.", reveal="play"
)
