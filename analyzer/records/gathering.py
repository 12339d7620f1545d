"""Brings together the rows of each game, however the games of a record are interleaved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

import numpy as np
import pyarrow as pa

from analyzer.errors import RunError
from analyzer.files import reason
from analyzer.records.cells import Cell

_GAMES_AT_ONCE = 1_024
_BYTES_IN_MEMORY = 2**26


def whole_games(stretches: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Batches of rows, each with all those of its games, game by game and otherwise in order.

    No game is known to be whole until the record ends, so the rows wait in a temporary file.
    """
    # For each batch, where its pieces are in the file, and how long they are packed and unpacked.
    pieces: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    try:
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as file:
            for rows in filter(len, map(_by_game, stretches)):
                batches, starts = np.unique(rows[:, Cell.GAME] // _GAMES_AT_ONCE, return_index=True)
                for batch, piece in zip(batches.tolist(), np.split(rows, starts[1:]), strict=True):
                    packed = pa.compress(piece.tobytes(), "zstd")
                    pieces[batch].append((file.tell(), len(packed), piece.nbytes))
                    file.write(packed)
            for batch in sorted(pieces):
                parts = []
                for start, length, size in pieces[batch]:
                    file.seek(start)
                    parts.append(pa.decompress(file.read(length), size, "zstd", asbytes=True))
                yield _by_game(np.frombuffer(b"".join(parts), np.int32).reshape(-1, Cell.WORDS))
    except OSError as error:
        raise RunError(f"Cannot keep the record in a temporary file: {reason(error)}.") from error


def _by_game(rows: np.ndarray) -> np.ndarray:
    return rows[np.argsort(rows[:, Cell.GAME], kind="stable")]
