"""Streams a row for each game to a file, in order and in fixed memory.

Workers encode blocks of rows, and these are appended to FILE.part. A checkpoint records that file's
length, so a resumed run cuts it back and goes on.
"""

import gzip
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.csv

from analyzer.callers import flag
from analyzer.engine.play import Outcomes, Stop, Totals, play_outcomes
from analyzer.engine.table import Table
from analyzer.errors import InputError, quoted
from analyzer.files import reason
from analyzer.rules import metrics
from analyzer.runner.jobs import Job
from analyzer.storage.checkpoint import Checkpoint

_ENDINGS = (".csv", ".csv.gz", ".parquet")
# Blocks have one size, so that a file has the same bytes however its run was cut up.
_BLOCK = 4_096
_BLOCKS_IN_ROW_GROUP = 64
_BY_PLAYER = {metrics.NET_CHIPS: "net", metrics.PLACE: "place"}


@dataclass(frozen=True, eq=False)
class Rows(Job):
    """All the figures, and under "rows" a list of encoded blocks: adding lists joins them."""

    ending: str = ".csv"
    kind = "rows"
    most_at_once: ClassVar[int] = 1
    most_in_task: ClassVar[int] = 16 * _BLOCK

    @property
    def group(self) -> int:
        return self.table.whole(_BLOCK)

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        batch = _batch(outcomes, first)
        rows = np.empty(1, object)
        rows[0] = [self._encoded(batch, with_header=first == 0)]
        return outcomes.totals() | {"rows": rows}

    def _encoded(self, batch: Any, with_header: bool) -> bytes:
        if self.ending == ".parquet":
            # Parquet cannot be appended to, so the part is an Arrow stream until the run ends.
            parts = [batch.schema, batch] if with_header else [batch]
            return b"".join(part.serialize() for part in parts)
        text = pa.BufferOutputStream()
        text.write((",".join(batch.schema.names) + "\n").encode() if with_header else b"")
        options = pyarrow.csv.WriteOptions(include_header=False, batch_size=len(batch))
        pyarrow.csv.write_csv(batch, text, options)
        content = bytes(text.getvalue())
        return gzip.compress(content, 1, mtime=0) if self.ending == ".csv.gz" else content


def _batch(outcomes: Outcomes, first: int) -> Any:
    game, seating = outcomes.table.rules.game, outcomes.seating
    won = outcomes.by_seat(metrics.WIN_RATE)
    columns = {
        "index": np.arange(first, first + len(won)),
        "winner": pa.array(np.einsum("gs,gs->g", won, seating), mask=~won.any(axis=1)),
        "turns": outcomes.of_table(metrics.TURNS),
        **{f"seat_{seat}": players for seat, players in enumerate(seating.T)},
    }
    if metrics.SAFE in game.table_metrics:
        columns["safe"] = outcomes.of_table(metrics.SAFE)
    for metric in (metric for metric in _BY_PLAYER if metric in game.player_metrics):
        values = outcomes.by_player(metric).astype(np.int32).T
        columns |= {f"{_BY_PLAYER[metric]}_{n}": column for n, column in enumerate(values)}
    if metrics.PLACE in game.player_metrics:  # with places, a winner does not mean an end
        columns["unfinished"] = outcomes.of_table(metrics.UNFINISHED_RATE)
    return pa.record_batch(columns)


class Export:
    """A failure to write is kept in `error`, and the games go on."""

    def __init__(self, path: Path, may_replace: bool) -> None:
        self.path, self._part = path, path.with_name(path.name + ".part")
        self.error: OSError | None = None
        self.keep_part = False  # for a run that can be resumed
        self._file: BinaryIO | None = None
        endings = [ending for ending in _ENDINGS if path.name.lower().endswith(ending)]
        if not endings:
            raise InputError(
                f"The name of a per-game file ends in {', '.join(_ENDINGS[:-1])} or "
                f"{_ENDINGS[-1]}, and {quoted(path.name)} does not."
            )
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file for the games.")
        if path.exists() and not may_replace:
            raise InputError(
                f"{path} exists. Replace it with {flag('overwrite', True)}, or name another file."
            )
        self._ending = endings[0]

    def start(self, checkpoint: Checkpoint | None) -> None:
        saved_bytes = checkpoint.side_file_bytes if checkpoint else 0
        if saved_bytes and (not self._part.is_file() or self._part.stat().st_size < saved_bytes):
            raise InputError(
                f"Cannot resume: {self._part}, which held the rows so far, is missing or has been "
                f"cut short. Start again with {flag('overwrite', True)}."
            )
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not saved_bytes:
                self._part.unlink(missing_ok=True)  # it may be a second name of an earlier file
            self._file = self._part.open("ab")
            self._file.truncate(saved_bytes)
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {reason(error)}.") from error
        if checkpoint:
            checkpoint.settle_side_file, self.keep_part = self.settle, True

    def job(self, table: Table, games: int) -> Job:
        return Rows(table, games, ending=self._ending)

    def take(self, totals: Totals) -> None:
        rows = totals.pop("rows")[0]
        try:
            if self._file and not self.error:
                self._file.writelines(rows)
        except OSError as error:
            self.error = error

    def settle(self) -> int:
        """Make the rows so far durable, and return their length."""
        if self.error or not self._file:
            raise self.error or OSError("the per-game file is closed")
        self._file.flush()
        os.fsync(self._file.fileno())
        return self._part.stat().st_size

    def finish(self) -> None:
        """Put the file in its place. The part stays, until the result is saved too."""
        draft = self.path.with_name(f".{self.path.name}.draft")
        try:
            self.settle()
            draft.unlink(missing_ok=True)
            (self._convert if self._ending == ".parquet" else self._link)(draft)
            draft.replace(self.path)
        except OSError as error:
            self.error = error
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
            if not self.keep_part:
                self._part.unlink(missing_ok=True)

    def _link(self, draft: Path) -> None:
        try:
            draft.hardlink_to(self._part)
        except OSError:
            shutil.copyfile(self._part, draft)

    def _convert(self, draft: Path) -> None:
        from pyarrow.parquet import ParquetWriter

        with (
            pa.OSFile(str(self._part)) as part,
            pa.ipc.open_stream(part) as blocks,
            ParquetWriter(draft, blocks.schema, compression="zstd") as writer,
        ):
            while group := list(islice(blocks, _BLOCKS_IN_ROW_GROUP)):
                writer.write_table(pa.Table.from_batches(group))
