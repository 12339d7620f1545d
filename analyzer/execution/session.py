"""Plays checked requests on one pool of workers, and saves their results."""

import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from analyzer.callers import either, flag
from analyzer.engine.faults import StrategyError
from analyzer.engine.play import Stop
from analyzer.errors import InputError, RunError
from analyzer.execution.command import A, Command
from analyzer.execution.ending import Setbacks
from analyzer.execution.loading import read_result
from analyzer.execution.signals import stopping_on_signals
from analyzer.execution.study_folder import StudyFolder
from analyzer.files import reason
from analyzer.inputs.run_options import RunOptions
from analyzer.report.files import RESULT
from analyzer.report.page import Page
from analyzer.report.remake import command_line, python_call
from analyzer.runner.pool import Pool
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.runner.watcher import Watcher
from analyzer.schema.answer import Timing
from analyzer.schema.codec import Json, to_json
from analyzer.storage.results import DrawingError, write_result
from analyzer.storage.totals import TOTALS, KeptTotals
from analyzer.studies.request import Request

if TYPE_CHECKING:
    from analyzer.storage.per_game import Export, Exports


class Session(ExitStack):
    """The pool and the signals of one command, which may hold several studies."""

    def __init__(self, options: RunOptions, watcher: Watcher, resumable: bool = True) -> None:
        super().__init__()
        self.options, self.watcher, self.stop = options, watcher, Stop()
        self.setbacks = Setbacks(options, resumable)
        # The hashes of files that other studies of the command play by, and so must be kept.
        self.inputs: set[str] = set()
        self._pool: Pool | None = None

    def play(
        self,
        command: Command[A],
        request: Request[A],
        folder: StudyFolder | None,
        exports: "Exports | None" = None,
        name: str | None = None,
    ) -> Page:
        """The result of one study, saved in `folder` unless it is partial.

        `name` is the study's name, if it is part of a batch.
        """
        files = list(exports or ())
        if folder and folder.holds_the_result():
            return self._read_back(command, folder.path, files)
        shorter = folder.shorter_run() if folder else {}
        started, pool = time.perf_counter(), self._open_pool()
        checkpoint = folder.open_checkpoint() if folder and request.resumable else None
        kept = None
        if checkpoint and request.extendable:
            kept = KeptTotals(checkpoint, checkpoint.identity, shorter)
        if checkpoint and checkpoint.earlier_training:
            request = request.going_on_from(checkpoint.earlier_training)
        for export in files:
            export.start(checkpoint)
        if exports:
            request = request.with_rows(exports)

        runner = Runner(pool, self.watcher, self.stop, kept or checkpoint)
        try:
            answer = self._answer(request, runner)
        finally:
            if checkpoint and runner.games:
                checkpoint.save()
        for export in () if runner.stopped else files:
            self._finish(export)
        rate = runner.played / runner.seconds if runner.played else None
        page = command.page(replace(answer, timing=Timing(time.perf_counter() - started, rate)))

        if folder and not runner.stopped and not any(export.error for export in files):
            self.save(page.in_batch(name), folder.path, {TOTALS: kept.content()} if kept else {})
        if not runner.stopped and self.setbacks.all_saved:
            for export in files:
                export.keep_part = False
        return page

    def save(self, page: Page, folder: Path, more: Mapping[str, bytes] | None = None) -> None:
        """Write a result, with any `more` files. A failure goes in `setbacks`."""
        self.watcher.status("Drawing")
        try:
            data, svg = to_json(page.result), self.options.svg
            write_result(page, data, folder, svg, self.watcher.warn, more, self.inputs)
        except DrawingError as error:
            self.setbacks.could_not_draw(str(error))
        except RunError as error:
            self.setbacks.could_not_save(str(error))
        except KeyboardInterrupt:
            self.stop.set()
            self.setbacks.stopped_while_saving = True

    def _answer(self, request: Request[A], runner: Runner) -> A:
        """Play the study. If a user's strategy fails, say how to watch the game in which it did."""
        try:
            with stopping_on_signals(self.stop):
                return request.play(runner)
        except StrategyError as error:
            replay: Json = error.replay | {"plugins": request.setup.plugins.files}
            call = python_call("replay", replay)
            if objects := [plugin.name for plugin in replay["plugins"].objects]:
                call += f", with {', '.join(objects)} added to plugins="
            how = either(command_line("replay", replay), call)
            raise RunError(f"{error}\nTo see that game: {how}") from None

    def _read_back(self, command: Command[A], folder: Path, files: "list[Export]") -> Page:
        for export in (export for export in files if not export.path.exists()):
            raise InputError(
                f"The run in {folder} is finished, and did not write {export.path}. "
                f"Play it again with {flag('overwrite', True)}."
            )
        page, _ = read_result(folder / RESULT, {command.name: command})
        self.watcher.advance(page.header.games, restored=True)
        return page

    def _finish(self, export: "Export") -> None:
        self.watcher.status(f"Writing {export.path.name}")
        export.finish(self.watcher.warn)
        if export.error:
            self.setbacks.could_not_save(f"Could not write {export.path}: {reason(export.error)}.")

    def _open_pool(self) -> Pool:
        if self._pool is None:
            self._pool = _pool_for(self.options, self.watcher)
            self.callback(self._pool.close)
            self.callback(self.stop.set)  # whatever ends the session ends its tasks
        return self._pool


def _pool_for(options: RunOptions, watcher: Watcher) -> Pool:
    if options.scheduler is None:
        return Threads(options.threads)
    from analyzer.runner.cluster import Cluster

    return Cluster(options.scheduler, watcher.warn, options.threads)
