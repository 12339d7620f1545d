"""Looks for one rule option under which an impossible game would be legal."""

from collections.abc import Iterator, Mapping

import numpy as np

from analyzer.engine.script_layout import Move, Word
from analyzer.records.cells import CellReader
from analyzer.records.checking import check
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import GameSpec
from analyzer.text.words import written


def suggestion(
    rows: np.ndarray, cells: CellReader, game: GameSpec, changes: Mapping[str, OptionValue]
) -> str:
    """A sentence that names an option with which the engine accepts this game, or nothing."""
    for name, value in dict.fromkeys(_candidates(rows, game, {**game.defaults, **changes})):
        if not check(rows, cells, game, {**changes, name: value}).faults:
            return f"The game would be legal with the rule {name}={written(value)}."
    return ""


def _candidates(
    rows: np.ndarray, game: GameSpec, now: Mapping[str, OptionValue]
) -> Iterator[tuple[str, OptionValue]]:
    """Options with values to try, the likeliest first. `check` refuses those out of range."""
    options = [option for option in game.options if option.name != "players"]
    whole = [option for option in options if type(option.default) is int]
    deals, plays = (rows[rows[:, Word.MOVE] == move] for move in (Move.DEAL, Move.PLAY))
    stakes = sorted(plays[plays[:, Word.STAKE] > 0, Word.STAKE].tolist())
    counts = [int(some[:, Word.COUNT].max(initial=0)) for some in (plays, deals)]
    for number in (*stakes[-1:], *stakes[:1], *counts):
        yield from ((option.name, number) for option in whole)
    for option in options:
        values = (False, True) if isinstance(option.default, bool) else option.choices
        yield from ((option.name, value) for value in values)
    for option in whole:
        numbers = (2 * int(now[option.name]), int(option.low), int(option.high))
        yield from ((option.name, number) for number in numbers)
