"""Streams a row for each game, or for each move, to a file, in order and in fixed memory.

Workers encode blocks of rows, and these are appended to FILE.part. A checkpoint records that file's
length, so a resumed run cuts it back and goes on.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from filecmp import cmp
from itertools import count, islice
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
from filelock import FileLock, Timeout

from analyzer.callers import flag
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.errors import InputError, quoted
from analyzer.files import link_or_copy, reason, set_aside
from analyzer.runner.jobs import Job
from analyzer.storage.checkpoint import Checkpoint
from analyzer.storage.game_rows import Moves, Rows
from analyzer.storage.identity import PER_MOVE

_ENDINGS = (".csv", ".csv.gz", ".parquet")
_ROWS_IN_GROUP = 2**18
_CHECKED_BYTES = 4_096


class Export(ExitStack):
    """A per-game or per-move file that is being written, locked against other runs.

    `option` says which. A failure to write goes in `error`, and play goes on.
    """

    def __init__(self, option: str, path: Path) -> None:
        super().__init__()
        self.option, self._kind = option, option.replace("_", "-")
        self.path, self._part = path, path.with_name(path.name + ".part")
        self.error: OSError | None = None
        self.keep_part = False  # for a run that can be resumed
        self._file: BinaryIO | None = None
        self._overwrite = False
        endings = [ending for ending in _ENDINGS if path.name.lower().endswith(ending)]
        if not endings:
            raise InputError(
                f"The name of a {self._kind} file ends in {', '.join(_ENDINGS[:-1])} or "
                f"{_ENDINGS[-1]}, and {quoted(path.name)} does not."
            )
        self.ending = endings[0]

    def claim(self, overwrite: bool, goes_on: bool, owns_part: bool, resumable: bool) -> None:
        """Lock the file, and refuse if it or its part would overwrite something of the user's.

        `goes_on` is whether this run resumes or replaces another, and `owns_part` is whether that
        one wrote to the same file.
        """
        self._overwrite = overwrite
        self._lock()
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Name a file for the games.")
        if self.path.exists() and not (overwrite or goes_on):
            raise InputError(
                f"{self.path} exists. Replace it with {flag('overwrite', True)}, "
                "or name another file."
            )
        if os.path.lexists(self._part) and not owns_part:
            if resumable:
                raise InputError(
                    f"{self._part} is in the way, and may hold the rows of another run that was "
                    "stopped. Move it or delete it, or name another file."
                )
            others = (self.path.with_name(f"{self.path.name}.{n}.part") for n in count(2))
            self._part = next(other for other in others if not os.path.lexists(other))

    def start(self, checkpoint: Checkpoint | None) -> None:
        """Open the part for writing, cut back to the rows that the checkpoint has counted."""
        saved = checkpoint.saved_rows if checkpoint else {}
        saved_bytes, checksum = saved.get(self.option, (0, 0))
        if saved_bytes and not self._holds(saved_bytes, checksum):
            raise InputError(
                f"Cannot resume: {self._part}, which held the rows so far, is missing, cut short "
                f"or another run's. Start again with {flag('overwrite', True)}."
            )
        if checkpoint:
            if not saved_bytes:
                checkpoint.save()  # or after a crash, the part would not be known as this run's
            checkpoint.settle_rows[self.option], self.keep_part = self.settle, True
        try:
            if not saved_bytes:
                self._part.unlink(missing_ok=True)  # it may be a second name of an earlier file
            self._file = self._part.open("ab")
            self.callback(self._close)
            self._file.truncate(saved_bytes)
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {reason(error)}.") from error

    def take(self, totals: Totals) -> None:
        """Remove a chunk's encoded rows from its totals, and append them to the part."""
        rows = totals.pop(self.option)[0]
        try:
            if self._file and not self.error:
                self._file.writelines(rows)
        except OSError as error:
            self.error = error

    def settle(self) -> tuple[int, int]:
        """Make the rows so far durable, and return their length and the checksum of their end."""
        if self.error or not self._file:
            raise self.error or OSError(f"the {self._kind} file is closed")
        self._file.flush()
        os.fsync(self._file.fileno())
        length = self._part.stat().st_size
        return length, self._checksum(length)

    def finish(self, note: Callable[[str], None]) -> None:
        """Put the file in its place. The part stays, until the result is saved too."""
        draft = self.path.with_name(f".{self.path.name}.draft")
        try:
            self.settle()
            assert self._file
            self._file.close()  # Windows renames no file that is open under any of its names
            draft.unlink(missing_ok=True)
            (_convert if self.ending == ".parquet" else link_or_copy)(self._part, draft)
            # Without `overwrite`, a file that is there may be the user's, or have been edited.
            if not self._overwrite and self.path.exists() and not cmp(self.path, draft, False):
                note(f"Kept the {self.path.name} that was there as {set_aside(self.path).name}.")
            draft.replace(self.path)
        except (OSError, pa.ArrowException) as error:
            self.error = error if isinstance(error, OSError) else OSError(str(error))
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)

    def _lock(self) -> None:
        file = self.path.with_name(f".{self.path.name}.lock")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.enter_context(FileLock(file, blocking=False))
        except Timeout:
            raise InputError(
                f"Another run is writing to {self.path}. Wait for it, or name another file."
            ) from None
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {reason(error)}.") from error
        self.callback(_remove, file)

    def _holds(self, length: int, checksum: int) -> bool:
        if not self._part.is_file() or self._part.stat().st_size < length:
            return False
        return checksum == self._checksum(length)

    def _checksum(self, length: int) -> int:
        with self._part.open("rb") as part:
            return zlib.crc32(part.read(length - part.seek(max(0, length - _CHECKED_BYTES))))

    def _close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
        if not self.keep_part:
            _remove(self._part)


class Exports(list[Export]):
    """The files that one run writes its rows to, as its `RowSink`."""

    def job(self, table: Table, games: int) -> Job:
        endings = {export.option: export.ending for export in self}
        return (Moves if PER_MOVE in endings else Rows)(table, games, endings=endings)

    def take(self, totals: Totals) -> None:
        for export in self:
            export.take(totals)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _convert(part: Path, target: Path) -> None:
    """Write the Arrow stream in `part` as a Parquet file."""
    from pyarrow.parquet import ParquetWriter

    # Given a name, PyArrow would take one with a colon in it for a URL.
    with (
        part.open("rb") as source,
        target.open("wb") as file,
        pa.ipc.open_stream(source) as blocks,
        ParquetWriter(file, blocks.schema, compression="zstd") as writer,
    ):
        for block in blocks:
            group = [block, *islice(blocks, _ROWS_IN_GROUP // len(block))]
            writer.write_table(pa.Table.from_batches(group))
