"""The folder of one study: whether a run may use it, and what in it the run can start from."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace

from analyzer.errors import InputError
from analyzer.files import reason
from analyzer.report.files import RESULT
from analyzer.schema.answer import Answer
from analyzer.storage.checkpoint import Checkpoint, has_checkpoint, make_room
from analyzer.storage.folder import refuse_if_taken
from analyzer.storage.identity import Identity
from analyzer.storage.resuming import WantedRun, is_finished, saved_identity
from analyzer.storage.totals import FinishedJobs, read_totals
from analyzer.studies.request import Request


class StudyFolder:
    """`row_files` has the names of any per-game and per-move files, by their options."""

    def __init__(
        self,
        path: Path,
        request: Request[Answer],
        warn: Callable[[str], None],
        *,
        resume: bool,
        overwrite: bool,
        row_files: Mapping[str, str] | None = None,
    ) -> None:
        self.path, self._warn = path, warn
        self._resume, self._overwrite, self._resumable = resume, overwrite, request.resumable
        identity = replace(Identity.of(request.header(), request.setup.detail), **(row_files or {}))
        self.wanted = WantedRun(identity, request.setup.plugins.hashes, request.extendable)

    def check(self) -> None:
        """Refuse a folder that holds something that this run may not replace or go on with."""
        if self._resume:
            if saved := saved_identity(self.path):
                self.wanted.refuse_if_different(self.path, saved, self._warn)
        elif not self._overwrite:
            refuse_if_taken(self.path, self._resumable)

    def holds_the_result(self) -> bool:
        """Whether this run has been finished already, and need only be read back."""
        return self._resume and is_finished(self.path) and not self.wanted.extends_result(self.path)

    def shorter_run(self) -> FinishedJobs:
        """The totals to start from, if the folder holds this run with fewer games."""
        if self._overwrite or not (self._resume and self.wanted.extends_result(self.path)):
            return {}
        if self.wanted.identity.per_game or self.wanted.identity.per_move:
            jobs, why = {}, "cannot have rows added to its file"
        else:
            jobs = read_totals(self.path, self.wanted)
            why = "has no totals beside it that this run can add to"
        if not jobs and is_finished(self.path):
            self._warn(f"The result in {self.path} {why}, so its games are played again.")
        return jobs

    def open_checkpoint(self) -> Checkpoint:
        """The checkpoint of the stopped run that this one goes on with, or else a new one."""
        checkpoint = Checkpoint(self.path, self.wanted.identity, self._warn)
        if self._resume and has_checkpoint(self.path):
            checkpoint.load()
            return checkpoint
        try:
            make_room(self.path, self._warn)
        except OSError as error:
            cause = reason(error)
            raise InputError(f"Cannot write a checkpoint in {self.path}: {cause}.") from error
        if (self.path / RESULT).exists():
            checkpoint.save()  # or after a crash, the earlier result would pass for this run's
        return checkpoint
