"""Saves a run's totals as it goes. docs/formats.md describes the two files.

A study is a function of its request and of the totals that it gets back. To resume is therefore to
run it again from the top, and to hand it saved totals in place of playing.
"""

import json
import os
import re
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from analyzer.callers import flag
from analyzer.engine.play import Totals
from analyzer.errors import InputError
from analyzer.files import reason, set_aside, write_all
from analyzer.report.files import RESULT
from analyzer.runner.jobs import Job, games_in
from analyzer.schema.codec import Json
from analyzer.storage import migrations
from analyzer.storage.identity import PER_GAME, PER_MOVE, Identity
from analyzer.storage.migrations.learners import by_earlier_learner, earlier_training
from analyzer.storage.saved_job import CHECKPOINT_FORMAT, SavedJob
from analyzer.studies.request import EarlierTraining

HEAD, JOURNAL = "checkpoint.json", "checkpoint.jsonl"
_SAVE_SECONDS = 2.0
_BEGINNINGS = {
    HEAD: re.compile(rb'{"format":\d+,"identity":'),
    JOURNAL: re.compile(rb'{"job":"[0-9a-f]{16}|\Z'),
}


class Head(Struct, frozen=True):
    """The content of checkpoint.json. The side file is the part of a per-game file.

    The move file is that of a per-move file.
    """

    format: int
    identity: Identity
    journal_bytes: int
    journal_crc32: int
    side_file_bytes: int
    # The job in progress, in the form of a line of the journal.
    current: Json | None
    side_file_crc32: int
    move_file_bytes: int = 0
    move_file_crc32: int = 0


class Checkpoint:
    """The saved totals of one run, by the fingerprints of its jobs.

    Finished jobs are appended to the journal. The head says how much of the journal counts, and is
    replaced in one step, so a crash at any moment leaves a whole checkpoint.
    """

    def __init__(self, folder: Path, identity: Identity, warn: Callable[[str], None]) -> None:
        self.identity = identity
        # By the option that names it, the length and the checksum of each file of rows: as they
        # were saved, and from a function that is called before each save to make it durable.
        self.saved_rows: dict[str, tuple[int, int]] = {}
        self.settle_rows: dict[str, Callable[[], tuple[int, int]]] = {}
        self.earlier_training: EarlierTraining | None = None
        self._folder, self._warn = folder, warn
        # The saved jobs that this run has yet to ask for. One job may be played more than once.
        self._saved: dict[str, list[SavedJob]] = {}
        self._has_earlier_jobs = self._on_saved_path = False
        self._length = self._crc = 0
        self._unwritten: list[bytes] = []
        # Gives the job in progress. It is encoded only when it is saved.
        self._current: Callable[[], SavedJob] | None = None
        self._saved_at = time.monotonic()
        self._failed = False

    def load(self) -> None:
        """Take up the checkpoint that is in the folder."""
        head = read_head(self._folder)
        lines = _read_journal(self._folder, head).splitlines()
        if head.current:
            lines.append(_line(head.current))
        found = [msgspec.json.decode(line, type=SavedJob) for line in lines]
        if head.current:
            self._current = lambda: found[-1]
        self._length, self._crc = head.journal_bytes, head.journal_crc32

        jobs = migrations.upgrade_jobs(head.identity.command, found)
        self.earlier_training = earlier_training(head.identity, jobs)
        for job in jobs:
            if not by_earlier_learner(job):
                self._saved.setdefault(job.job, []).append(job)
        self._has_earlier_jobs = any(job.format < CHECKPOINT_FORMAT for job in found)
        self._on_saved_path = len(jobs) == len(found)
        if self._saved:  # or the rows in a side file are of games that will be played again
            self.saved_rows[PER_GAME] = head.side_file_bytes, head.side_file_crc32
            self.saved_rows[PER_MOVE] = head.move_file_bytes, head.move_file_crc32
        if len(jobs) < len(found) and head.format < CHECKPOINT_FORMAT:
            self._warn(
                "Some saved games lack figures that this version counts, and are played again."
            )

    def restore(self, job: Job) -> Totals:
        """The saved totals of a job, whole or in part. Empty if it has none."""
        if not self._saved:
            return {}
        fingerprint = job.fingerprint()
        if fingerprint not in self._saved and self._has_earlier_jobs:
            fingerprint = migrations.earlier_fingerprint(job) or fingerprint
        if alike := self._saved.get(fingerprint):
            if len(alike) == 1:
                del self._saved[fingerprint]
            return alike.pop(0).arrays
        if self._on_saved_path:
            # A search on another machine may round differently, and so take another path.
            self._warn("The run has left the path that was saved, and plays afresh what it lacks.")
            self._on_saved_path = False
        return {}

    def note(self, job: Job, totals: Totals) -> None:
        """Take a job's totals so far, and save if it is time."""
        self._current = lambda: SavedJob.of(job, totals)
        if games_in(totals) == job.games:
            self._unwritten.append(self._current().line)
            self._current = None
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """Write both files. A failure is reported once, and the games go on."""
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
        current = json.loads(self._current().line) if self._current else None
        rows = {option: settle() for option, settle in self.settle_rows.items()}
        (side_bytes, side_crc), moves = rows.get(PER_GAME, (0, 0)), rows.get(PER_MOVE, (0, 0))
        fields = Head(
            CHECKPOINT_FORMAT, self.identity, length, crc, side_bytes, current, side_crc, *moves
        )
        head = msgspec.to_builtins(fields)
        write_all(self._folder, {HEAD: _line({**head, "crc32": zlib.crc32(_line(head))})})
        self._length, self._crc, self._unwritten = length, crc, []


def read_head(folder: Path) -> Head:
    """Read and check a folder's checkpoint.json, in any format up to today's."""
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
        return msgspec.convert(migrations.upgrade_head(head), Head)
    except msgspec.ValidationError as error:
        raise _damaged(folder, f"{HEAD}: {error}") from error


def _read_journal(folder: Path, head: Head) -> bytes:
    try:
        with (folder / JOURNAL).open("rb") as file:
            journal = file.read(head.journal_bytes)
    except OSError as error:
        raise _damaged(folder, f"{JOURNAL}: {reason(error)}") from error
    if zlib.crc32(journal) != head.journal_crc32:
        raise _damaged(folder, f"{JOURNAL} does not match its checksum")
    return journal


def has_checkpoint(folder: Path) -> bool:
    """Whether a folder holds a checkpoint of ours. A damaged head counts beside its journal."""
    if not (folder / JOURNAL).exists():
        # Beside a result, a lone head is what a kill left of `remove_checkpoint`.
        return _is_ours(folder / HEAD) and not (folder / RESULT).exists()
    return _is_ours(folder / HEAD) or ((folder / HEAD).exists() and _is_ours(folder / JOURNAL))


def remove_checkpoint(folder: Path) -> None:
    """Delete our checkpoint. Other programs use these names too, and their files are left."""
    # The journal is the large one, so it goes first in case of a kill.
    for path in [folder / name for name in (JOURNAL, HEAD) if _is_ours(folder / name)]:
        path.unlink()


def make_room(folder: Path, note: Callable[[str], None]) -> None:
    """Clear the way for a new checkpoint: delete ours, and rename any other file in its place."""
    remove_checkpoint(folder)
    for name in (name for name in (HEAD, JOURNAL) if os.path.lexists(folder / name)):
        note(f"Kept the {name} that was there as {set_aside(folder / name).name}.")


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_BEGINNINGS[path.name].match(file.read(100)))
    except OSError:
        return False


def _line(content: Json) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def _damaged(folder: Path, how: str) -> InputError:
    return InputError(
        f"The checkpoint in {folder} is damaged ({how}), and has been left as it is. "
        f"Start again with {flag('overwrite', True)}, or in another folder."
    )
