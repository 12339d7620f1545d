"""What a user's function is shown and what it fills in, as records about one game.

These fields are public: docs/plugins.md describes them, and none may be renamed or dropped.

The views of all lanes are interleaved. Each number is followed by the same number of the next
lane's view, so that one vector fills it in for them all.
"""

from collections.abc import Mapping
from enum import IntFlag

import numpy as np

from analyzer.engine.moves import EventKind
from analyzer.games import GAMES
from analyzer.rules.spec import MAX_SEATS

WORD = 8
# A count for each value takes this many words, so that it can be handled as one vector.
COUNT_WORDS = 16
MEMORY = 64
# Room for the widest vector, and a little more, so that fields do not compete in the CPU's cache.
LANE_WORDS = 72

_COUNTS = np.dtype((np.int64, max(len(game.values) for game in GAMES.values())))
_SEATS = np.dtype((np.int64, MAX_SEATS))

EVENT_FLAGS = {
    EventKind.PLAY: "played",
    EventKind.PASS: "passed",
    EventKind.CHALLENGE: "challenged",
    EventKind.STAND: "stood",
    EventKind.PICK_UP: "picked_up",
    EventKind.DISCARD: "discarded",
    EventKind.OUT: "went_out",
}


class Costly(IntFlag):
    """The members of a view that are filled in only if a plugin at the table names them."""

    sizes, stacks, random = 1, 2, 4


def _record(fields: Mapping[str, object], words: int = 1) -> np.dtype:
    """A record type in which each field starts on a word, and has at least so many `words`."""
    formats = [np.dtype(kind) for kind in fields.values()]  # type: ignore[call-overload]
    sizes = [COUNT_WORDS * WORD if f == _COUNTS else f.itemsize for f in formats]
    sizes = [max(size, words * WORD) for size in sizes]
    offsets = [sum(sizes[:place]) for place in range(len(sizes))]
    layout = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": sum(sizes)}
    return np.dtype(layout)  # type: ignore[call-overload, no-any-return]


def _all(kind: type, names: str) -> dict[str, object]:
    return dict.fromkeys(names.split(), kind)


def _rule_fields() -> dict[str, object]:
    """A field for every game's options, with a flag for each choice of an option."""
    fields: dict[str, object] = {}
    for option in (option for game in GAMES.values() for option in game.options):
        names = [f"{option.name}_{choice}" for choice in option.choices] or [option.name]
        fields |= dict.fromkeys(names, bool if option.choices else type(option.default))
    return fields


RULES = _record(_rule_fields(), LANE_WORDS)
VIEW = _record(
    {
        **_all(bool, "asked_to_challenge leads may_pass may_force has_chips"),
        **_all(int, "seat players values turn size chips value claimant claim claimant_size"),
        **_all(int, "stake named_stake price safe pile limit least_stake most_stake"),
        "suspicion": float,
        "rules": RULES,
        "_stream": np.uint64,
        # Sets of seats and of values, with a bit for each, and 16 bits for each plane of the waits.
        **_all(int, "_partners _claimable _waits"),
        # The lanes' arrays overlap, so each is written just before its view is read.
        "hand": _COUNTS,
        "sizes": _SEATS,
        "stacks": _SEATS,
    },
    LANE_WORDS,
)
MOVE = _record(
    {"items": _COUNTS, **_all(bool, "challenge force"), **_all(int, "value top stake _values")},
)
EVENT = _record(
    {
        "shown": _COUNTS,
        **dict.fromkeys(EVENT_FLAGS.values(), bool),
        **_all(bool, "leads caught force"),
        **_all(int, "seat other value count amount _values"),
    }
)


def word_of(record: np.dtype, field: str) -> int:
    """The offset of a field, in words."""
    assert record.fields is not None
    return int(record.fields[field][1]) // WORD
