"""Saves a run's totals as it goes. docs/formats.md describes the two files.

A study is a function of its request and of the totals that it gets back. To resume is therefore to
run it again from the top, and to hand it saved totals in place of playing.
"""

import json
import os
import re
import time
import zlib
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from analyzer.callers import flag
from analyzer.engine.play import Totals
from analyzer.errors import InputError
from analyzer.files import reason, set_aside, write_all
from analyzer.runner.jobs import Job, games_in
from analyzer.schema.codec import Json
from analyzer.storage import format1
from analyzer.storage.identity import Identity
from analyzer.storage.upgrading import upgraded

HEAD, JOURNAL = "checkpoint.json", "checkpoint.jsonl"
CHECKPOINT_FORMAT = 2
_SAVE_SECONDS = 2.0
_BEGINNINGS = {
    HEAD: re.compile(rb'{"format":\d+,"identity":'),
    JOURNAL: re.compile(rb'{"job":"[0-9a-f]{16}|\Z'),
}


class _Entry(Struct, frozen=True):
    job: str
    totals: dict[str, list[Any]]


class Head(Struct, frozen=True):
    format: int
    identity: Identity
    journal_bytes: int
    journal_crc32: int
    side_file_bytes: int
    current: _Entry | None
    # Of the last of those bytes, to tell them from another run's. Format 1 has none.
    side_file_crc32: int | None = None


class Checkpoint:
    """Finished jobs are appended to a journal. The head says how much of it counts."""

    def __init__(self, folder: Path, identity: Identity, warn: Callable[[str], None]) -> None:
        self.identity = identity
        # Called before each save: it makes a side file durable, and returns the two below.
        self.settle_side_file: Callable[[], tuple[int, int | None]] = lambda: (0, None)
        self.side_file_bytes = 0
        self.side_file_crc32: int | None = None
        self._folder, self._warn = folder, warn
        self._saved: deque[bytes] = deque()
        self._length = self._crc = 0
        self._unwritten: list[bytes] = []
        self._current: tuple[Job, Totals] | None = None
        self._saved_at = time.monotonic()
        self._failed = False

    def load(self) -> None:
        head = read_head(self._folder)
        try:
            with (self._folder / JOURNAL).open("rb") as file:
                journal = file.read(head.journal_bytes)
        except OSError as error:
            raise _damaged(self._folder, f"{JOURNAL}: {reason(error)}") from error
        if zlib.crc32(journal) != head.journal_crc32:
            raise _damaged(self._folder, f"{JOURNAL} does not match its checksum")
        self._saved = deque(journal.splitlines(keepends=True))
        if head.current:
            self._saved.append(_line(head.current))
        self.side_file_bytes, self.side_file_crc32 = head.side_file_bytes, head.side_file_crc32

    def restore(self, job: Job) -> Totals:
        """The saved totals of the next job, whole or in part."""
        if not self._saved:
            return {}
        line = self._saved.popleft()
        entry = msgspec.convert(json.loads(line), _Entry)
        # A run that began under format 1 keeps the lines that it wrote then.
        if entry.job != job.fingerprint() and entry.job != format1.fingerprint(job):
            # A search on another machine may round differently, and so take another path.
            self._saved.clear()
            self._warn("The run has left the path that was saved, and plays on afresh from here.")
            return {}
        totals = {name: np.array(values, object) for name, values in entry.totals.items()}
        if games_in(totals) == job.games:
            self._length, self._crc = self._length + len(line), zlib.crc32(line, self._crc)
        else:
            self._current = job, totals
        return totals

    def note(self, job: Job, totals: Totals) -> None:
        """Take a job's totals so far, and save if it is time."""
        self._current = job, totals
        if games_in(totals) == job.games:
            self._unwritten.append(_line(_entry(job, totals)))
            self._current = None
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """A failure is said once, and the games go on."""
        if self._saved:  # the files already hold more than this run has reached
            return
        self._saved_at = time.monotonic()
        try:
            self._write()
        except OSError as error:
            if not self._failed:
                self._warn(f"Could not save a checkpoint in {self._folder}: {reason(error)}.")
            self._failed = True

    def _write(self) -> None:
        fresh = b"".join(self._unwritten)
        with (self._folder / JOURNAL).open("ab") as journal:
            journal.truncate(self._length)
            journal.write(fresh)
            journal.flush()
            os.fsync(journal.fileno())
        length, crc = self._length + len(fresh), zlib.crc32(fresh, self._crc)
        current = _entry(*self._current) if self._current else None
        side_bytes, side_crc = self.settle_side_file()
        fields = Head(CHECKPOINT_FORMAT, self.identity, length, crc, side_bytes, current, side_crc)
        head = msgspec.to_builtins(fields)
        write_all(self._folder, {HEAD: _line({**head, "crc32": zlib.crc32(_line(head))})})
        self._length, self._crc, self._unwritten = length, crc, []


def read_head(folder: Path) -> Head:
    try:
        head: Json = json.loads((folder / HEAD).read_bytes())
        if head["format"] > CHECKPOINT_FORMAT:
            raise InputError(
                f"The checkpoint in {folder} has format {head['format']}, and this version reads "
                f"up to {CHECKPOINT_FORMAT}. Upgrade bluff-analyzer to go on with it."
            )
        crc = head.pop("crc32")
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(folder, f"{HEAD} cannot be read") from error
    if zlib.crc32(_line(head)) != crc:
        raise _damaged(folder, f"{HEAD} does not match its checksum")
    try:
        identity = upgraded(msgspec.convert(head.get("identity"), Json))
        return msgspec.convert(head | {"identity": identity}, Head)
    except msgspec.ValidationError as error:
        raise _damaged(folder, f"{HEAD}: {error}") from error


def has_checkpoint(folder: Path) -> bool:
    """A head with a journal beside it counts however damaged it is, and is left for its owner."""
    beside = (folder / HEAD).exists() and (folder / JOURNAL).exists() and _is_ours(folder / JOURNAL)
    return beside or _is_ours(folder / HEAD)


def remove_checkpoint(folder: Path) -> None:
    """Other programs use these names too, and their files are left."""
    for path in [folder / name for name in (HEAD, JOURNAL) if _is_ours(folder / name)]:
        path.unlink()


def make_room(folder: Path, note: Callable[[str], None]) -> None:
    """For a new checkpoint."""
    remove_checkpoint(folder)
    for name in (name for name in (HEAD, JOURNAL) if os.path.lexists(folder / name)):
        note(f"Kept the {name} that was there as {set_aside(folder / name).name}.")


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_BEGINNINGS[path.name].match(file.read(100)))
    except OSError:
        return False


def _entry(job: Job, totals: Totals) -> _Entry:
    return _Entry(job.fingerprint(), {name: values.tolist() for name, values in totals.items()})


def _line(entry: _Entry | Json) -> bytes:
    return json.dumps(entry, default=msgspec.structs.asdict, separators=(",", ":")).encode() + b"\n"


def _damaged(folder: Path, how: str) -> InputError:
    return InputError(
        f"The checkpoint in {folder} is damaged ({how}), and has been left as it is. "
        f"Start again with {flag('overwrite', True)}, or in another folder."
    )
