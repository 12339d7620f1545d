"""Keeps the legal games of a record in little memory, so that it need be read only once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from analyzer.engine.script_layout import Word
from analyzer.records.checking import Played
from analyzer.records.scripts import Scripts
from analyzer.rules.spec import Rules

_ROWS_IN_PIECE = 16_000


@dataclass(frozen=True)
class PackedGames:
    """Some games with the same rules, whose rows are compressed. Each array has a row for each."""

    rules: Rules
    numbers: np.ndarray  # its place among the record's games
    is_dealt: np.ndarray  # [game, seat] -> whether the record gives that hand
    lengths: np.ndarray
    content: bytes

    def scripts(self) -> Scripts:
        size = int(self.lengths.sum()) * Word.WORDS * 4
        words = np.frombuffer(pa.decompress(self.content, size, "zstd"), np.int32)
        rows = np.ascontiguousarray(words.reshape(Word.WORDS, -1).T)
        return Scripts(self.rules, rows, self.lengths.cumsum() - self.lengths, self.lengths)


def packed(played: Played) -> Iterator[PackedGames]:
    """The legal games of a batch, in pieces that are quick to follow."""
    legal, rules = np.flatnonzero(played.is_legal), played.scripts.rules
    pieces = played.scripts.lengths[legal].cumsum() // _ROWS_IN_PIECE
    for games in (legal[pieces == piece] for piece in np.unique(pieces)):
        scripts = played.scripts.only(games)
        deals = scripts.starts[:, None] + np.arange(rules.players)
        is_dealt = scripts.rows[deals, Word.ITEMS : Word.WORDS].max(axis=2) > 0
        # Column by column, the words pack into a third of the room.
        content = pa.compress(scripts.rows[:, : Word.WORDS].T.tobytes(), "zstd", asbytes=True)
        yield PackedGames(rules, played.games[games], is_dealt, scripts.lengths, content)
