"""Turns the engine's log into the rows of a record."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import LogWord, first_hands
from analyzer.engine.moves import EventKind
from analyzer.engine.script_layout import Move, Result
from analyzer.rules.spec import Rules

_MOVES = np.zeros(len(EventKind), np.int8)  # `END` for the events that have no row
_MOVES[[EventKind.PLAY, EventKind.PASS]] = Move.PLAY, Move.PASS
_MOVES[[EventKind.CHALLENGE, EventKind.PICK_UP]] = Move.CHALLENGE, Move.PICK_UP


def record_rows(
    rules: Rules,
    entries: np.ndarray,
    first: int,
    seating: np.ndarray,
    names: Sequence[str],
    hands: np.ndarray | None = None,
    seen_by: int | None = None,
) -> Any:
    """The record of some games, as an Arrow record batch.

    Args:
        entries: Their log, as [event, word].
        first: The number that names the first game.
        seating: [game, seat] -> the player there, as a place in `names`.
        hands: [game, seat] -> the planes of the hand dealt, if the log may not tell it.
        seen_by: A seat, to leave out what it did not see.
    """
    game, planes = rules.game, capacity_for(rules).pack.planes
    dealt = first_hands(entries, rules.players, planes) if hands is None else hands
    deals = np.zeros((seating.size, LogWord.ITEMS + planes), entries.dtype)
    deals[:, LogWord.SLOT], deals[:, LogWord.SEAT] = np.indices(seating.shape).reshape(2, -1)
    deals[:, LogWord.ITEMS :] = dealt.reshape(-1, planes)
    moves = entries[_MOVES[entries[:, LogWord.KIND]] != Move.END, : deals.shape[1]]
    rows = np.vstack([deals, moves])
    order = np.argsort(rows[:, LogWord.SLOT], kind="stable")
    words = np.ascontiguousarray(rows[order].T)

    slot, seat = words[LogWord.SLOT], words[LogWord.SEAT]
    move = np.where(order < len(deals), Move.DEAL, _MOVES[words[LogWord.KIND]])
    plays, calls = move == Move.PLAY, move == Move.CHALLENGE
    is_seen = calls | (seat == (seat if seen_by is None else seen_by))
    result = np.where(words[LogWord.CAUGHT], Result.CAUGHT, Result.WRONG)
    columns = {
        "game": slot.astype(np.int64) + first,
        "player": pa.array(names).take(seating[slot, seat]),
        "move": _named(Move, np.where(words[LogWord.FORCE], Move.FORCE, move)),
        "items": _spelled(game.values, words[LogWord.ITEMS :] * is_seen),
        "count": pa.array(words[LogWord.COUNT], mask=~(plays | (move == Move.PICK_UP))),
        "value": _spelled(game.values, words[None, LogWord.VALUE] * plays),
        "stake": pa.array(words[LogWord.NAMED_STAKE], mask=~(plays & game.has.stakes)),
    }
    if game.has.top:
        columns["top"] = _spelled(game.values, words[None, LogWord.TOP] * (plays & is_seen))
    return pa.record_batch(columns | {"result": _named(Result, result, ~calls)})


def _named(kinds: type[Move | Result], numbers: np.ndarray, empty: np.ndarray | None = None) -> Any:
    return pa.array([kind.name.lower() for kind in kinds]).take(pa.array(numbers, mask=empty))


def _spelled(values: Sequence[str], planes: np.ndarray) -> Any:
    """The text of each hand in [plane, hand], or null for an empty one."""
    shifts = len(values) * np.arange(len(planes))
    # Few hands differ, so each is made one number and spelled once.
    hands = pa.array((planes.astype(np.int64) << shifts[:, None]).sum(axis=0)).dictionary_encode()
    distinct = hands.dictionary.to_numpy()[:, None] >> np.arange(len(values))
    counts = sum((distinct >> shift & 1) << plane for plane, shift in enumerate(shifts))
    words = np.array([f"{value} " for value in values], object)
    texts = [text[:-1] or None for text in (words * counts).sum(axis=1)]
    return pa.array(texts, pa.string()).take(hands.indices)
