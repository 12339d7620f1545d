"""Says in words why the engine refused a row."""

from collections.abc import Sequence

import numpy as np

from analyzer.engine.script_layout import NOT_GIVEN, Breach, Move, Result, Verdict, Word
from analyzer.rules.spec import Rules
from analyzer.text.item_words import name_of, plural
from analyzer.text.items import any_of, values_in


def in_a_sentence(verdict: np.ndarray, row: np.ndarray, seated: Sequence[str], rules: Rules) -> str:
    """The cause of a verdict, given the `row` that it refused and the name in each seat."""
    game, items = rules.game, rules.game.items
    detail, second = verdict[[Verdict.DETAIL, Verdict.SECOND_DETAIL]].tolist()
    move, seat, count, value, stake, _, result = row[: Word.ITEMS].tolist()
    who = "The player" if seat == NOT_GIVEN else seated[seat]
    values = values_in(game, detail)  # for the breaches whose detail is a set of values

    match Breach(verdict[Verdict.BREACH]):
        case Breach.HAND_SIZE:
            return f"{who} is dealt {count}, and the rules deal that seat {detail} {items}."
        case Breach.TOO_MANY:
            return f"That makes more {plural(values[0])} than the {rules.copies} in the game."
        case Breach.OUT_OF_TURN:
            return f"{who} moves out of turn. It is the turn of {seated[detail]}."
        case Breach.NOTHING_OPEN:
            return f"{who} calls, and no play is open to challenge."
        case Breach.NOT_ASKED:
            whose = "their own play" if detail == seat else f"this play by {seated[detail]}"
            return f"{who} may not challenge {whose}."
        case Breach.NO_FORCE:
            return f"{who} calls Force, which is not allowed here."
        case Breach.NO_PASS:
            return f"{who} passes, and {'a leader' if detail else 'under these rules one'} may not."
        case Breach.CANNOT_PAY:
            return f"{who} plays, and cannot match the price of {detail:,} with {second:,}."
        case Breach.COUNT if not count:
            return "A play needs its items or their count."
        case Breach.COUNT:
            return f"{who} lays {count}, and may lay at most {detail}."
        case Breach.VALUE if not value:
            return "This play needs the value that was claimed."
        case Breach.VALUE:
            return (
                f"{who} claims {any_of(values_in(game, value))}, and must claim {any_of(values)}."
            )
        case Breach.STAKE:
            allowed = f"from {detail:,} to {second:,}" if detail < second else f"{detail:,}"
            named = "missing" if stake == NOT_GIVEN else f"{stake:,}"
            return f"The stake is {named}, and must be {allowed}."
        case Breach.NOT_HELD if move == Move.FORCE:
            return f"{seated[second]} holds no {name_of(values[0])} to show."
        case Breach.NOT_HELD:
            return f"{seated[second]} does not hold these {items}: too few {any_of(values)}."
        case Breach.SHOWN_COUNT:
            return f"It shows {count}, and this challenge turns up {detail}."
        case Breach.NOT_LAID:
            return f"The {items} shown are not those that this challenge would turn up."
        case Breach.NOT_FORCED:
            return f"Force shows one {name_of(values[0])}, or nothing."
        case Breach.WRONG_RESULT:
            return f"The result is {Result(result).name.lower()}, and the {items} prove otherwise."
        case Breach.NO_RESULT:
            return "The outcome of this call does not follow. Give its items, or its result."
        case Breach.NO_PICK_UP:
            return "No pile is picked up here."
        case Breach.OTHER_TAKER:
            return f"The pile goes to {seated[detail]}, not to {who}."
        case Breach.PILE_SIZE:
            return f"{who} picks up {count}, and the pile has {detail}."
        case Breach.NOT_IN_PILE:
            return f"These are not the {items} of the pile: too few {any_of(values)}."
        case Breach.HAND_UNKNOWN:
            return (
                f"The hand of {seated[detail]} is not known here. Give the items of their deal, "
                "and of each of their plays and pick-ups."
            )
    return "The game has ended before this row."
