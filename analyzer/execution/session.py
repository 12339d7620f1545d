"""One run, from its checked request to its saved result."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from analyzer.callers import either, flag
from analyzer.engine.faults import StrategyError
from analyzer.engine.play import Stop
from analyzer.errors import InputError, RunError
from analyzer.execution.command import A, Command
from analyzer.execution.loading import read_result
from analyzer.execution.signals import stopping_on_signals
from analyzer.files import reason
from analyzer.inputs.python import plain_arguments, same_but_for_dust
from analyzer.inputs.run_options import RunOptions, read_path
from analyzer.report.files import RESULT
from analyzer.report.page import Page
from analyzer.report.remake import command_line, python_call
from analyzer.runner.pool import Pool
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.runner.watcher import Watcher
from analyzer.schema.answer import Answer, Timing
from analyzer.schema.codec import Json, to_json
from analyzer.storage.checkpoint import Checkpoint, has_checkpoint, make_room
from analyzer.storage.folder import claimed, refuse_if_taken
from analyzer.storage.identity import Identity
from analyzer.storage.results import DrawingError, write_result
from analyzer.storage.resuming import (
    has_shorter_result,
    is_finished,
    refuse_if_different,
    saved_defaults,
    saved_identity,
)
from analyzer.storage.totals import TOTALS, KeptTotals, Lines, read_totals
from analyzer.studies.request import Request

if TYPE_CHECKING:
    from analyzer.storage.per_game import Export


@dataclass(frozen=True)
class Ending:
    """How a run ended. It has something to show even if it was stopped, or could not be saved."""

    page: Page
    # Why it fell short, if it did.
    message: str = ""
    stopped: bool = False


def run_command(command: Command[A], raw: Mapping[str, Any], watcher: Watcher) -> Ending:
    arguments = plain_arguments(raw)
    options = RunOptions.take(arguments)
    per_game = read_path(flag("per_game"), arguments.pop("per_game", None))
    # A folder turns detail on, and one that is resumed gives its seed.
    defaults: dict[str, object] = {"detail": options.out is not None}
    saved = saved_identity(options.out) if options.out and options.resume else None
    defaults |= command.taking(saved_defaults(saved))
    request = command.read(defaults | arguments, watcher.warn)
    vary, now = saved and saved.request.get("vary"), request.arguments.get("vary")
    if vary != now and same_but_for_dust(vary, now):
        # The first release played 0.6000000000000001 as it was given.
        request = command.read(defaults | arguments | {"vary": vary}, watcher.warn)
    with Session(options, watcher, command.request.resumable) as session:
        if per_game:
            session.export_to(per_game, command.page.table_names)
        if options.out:
            session.claim(options.out)
            session.check(options.out, request)
        elif command.request.lost_without_out:
            watcher.note(f"Without {flag('out')}, {command.request.lost_without_out} is not saved.")
        session.claim_export()
        watcher.plan(request.planned_games)
        return session.conclude(session.play(command, request, options.out))


class Session(ExitStack):
    """The pool, the folders and the signals of one command, which may hold several studies."""

    def __init__(self, options: RunOptions, watcher: Watcher, resumable: bool = True) -> None:
        super().__init__()
        self.options, self.watcher, self.stop = options, watcher, Stop()
        self._resumable, self._starts_again = resumable, options.overwrite
        self._pool: Pool | None = None
        self._problem, self._undrawn, self._save_stopped = "", "", False
        self._export: Export | None = None

    def export_to(self, path: Path, tables: Sequence[str]) -> None:
        from analyzer.storage.per_game import Export  # imports PyArrow

        out = self.options.out
        own = [f"{name}.csv" for name in tables]
        if out and path.parent.resolve() == out.resolve() and path.name.lower() in own:
            raise InputError(f"{path} is a file of the result itself. Give the rows another name.")
        self._export = Export(path)

    def claim_export(self) -> None:
        if not self._export:
            return
        options, saved = self.options, None
        if options.out and (options.resume or options.overwrite):
            with suppress(InputError):
                saved = saved_identity(options.out)
        self.enter_context(self._export).claim(
            may_replace=options.overwrite or saved is not None,
            owns_part=saved is not None
            and (options.resume or saved.per_game == self._export.path.name),
            resumable=options.out is not None,
        )

    def claim(self, folder: Path) -> None:
        self.enter_context(claimed(folder))

    def identity(self, request: Request[Answer]) -> Identity:
        identity = Identity.of(request.header(), request.setup.detail)
        per_game = self._export.path.name if self._export else None
        return replace(
            identity, per_game=per_game, earlier_hashes=request.setup.plugins.earlier_hashes or None
        )

    def check(self, folder: Path, request: Request[Answer]) -> None:
        """Refuse a folder that holds something that this run may not replace or go on with."""
        if self.options.resume:
            if saved := saved_identity(folder):
                wanted = self.identity(request)
                refuse_if_different(folder, saved, wanted, request.extendable)
                if {p.sha256 for p in saved.plugins} != {p.sha256 for p in wanted.plugins}:
                    self.watcher.warn(
                        "This run was saved by a version that did not record what a plugin loads. "
                        "If any of that has changed since, start again."
                    )
        elif not self.options.overwrite:
            refuse_if_taken(folder, self._resumable)

    def play(self, command: Command[A], request: Request[A], folder: Path | None) -> Page:
        """The result of one study, saved in `folder` unless it is partial."""
        earlier: Lines = {}
        if folder and self.options.resume:
            if request.extendable and has_shorter_result(folder, self.identity(request)):
                earlier = self._shorter_run(folder, request)
            elif is_finished(folder):
                return self._finished(command, folder)
        started, pool, export = time.perf_counter(), self._open_pool(), self._export
        checkpoint = self._checkpoint(request, folder) if folder and self._resumable else None
        if export:
            export.start(checkpoint)
            request = request.with_rows(export)
        kept = None
        if checkpoint and request.extendable:
            kept = KeptTotals(checkpoint, checkpoint.identity, earlier)
        runner = Runner(pool, self.watcher, self.stop, kept or checkpoint)
        try:
            answer = self._answer(request, runner)
        finally:
            if checkpoint and runner.games:
                checkpoint.save()
        if export and not runner.stopped:
            self._finish(export)
        rate = runner.played / runner.seconds if runner.played else None
        page = command.page(replace(answer, timing=Timing(time.perf_counter() - started, rate)))
        if folder and not runner.stopped and not (export and export.error):
            self.save(page, folder, {TOTALS: kept.content()} if kept else {})
        if export and not (runner.stopped or self._problem or self._save_stopped):
            export.keep_part = False
        return page

    def save(self, page: Page, folder: Path, more: Mapping[str, bytes] | None = None) -> None:
        self.watcher.status("Drawing")
        try:
            write_result(
                page, to_json(page.result), folder, self.options.svg, self.watcher.warn, more
            )
        except DrawingError as error:
            self._undrawn = self._undrawn or str(error)
        except RunError as error:
            self._problem = self._problem or f"{error} {self._advice('Once that is mended')}"
        except KeyboardInterrupt:
            self.stop.set()
            self._save_stopped = True

    def conclude(self, page: Page) -> Ending:
        if page.header.partial or self._save_stopped:
            when = f"after {page.header.games:,} games" if page.header.partial else "before saving"
            unsaved = (
                f"Nothing was saved: with {flag('out', 'DIR')}, "
                f"a stopped run can go on with {flag('resume', True)}."
            )
            advice = self._advice("To go on") or unsaved * self._resumable
            return Ending(page, f"Stopped {when}. {advice}".strip(), stopped=True)
        failure = page.result.failure if isinstance(page.result, Answer) else None
        return Ending(page, (self._problem or self._undrawn or failure or "").strip())

    def _advice(self, lead_in: str) -> str:
        if not (self.options.out and self._resumable):
            return ""
        again = either("run the same command", "make the same call")
        instead = f" in place of {flag('overwrite', True)}" * self.options.overwrite
        return f"{lead_in}, {again} with {flag('resume', True)}{instead}."

    def _answer(self, request: Request[A], runner: Runner) -> A:
        try:
            with stopping_on_signals(self.stop):
                return request.play(runner)
        except StrategyError as error:
            replay: Json = error.replay | {"plugins": request.setup.plugins.files}
            objects = [plugin.name for plugin in replay["plugins"].objects]
            call = python_call("replay", replay)
            call += f", with {', '.join(objects)} added to plugins=" * bool(objects)
            how = either(command_line("replay", replay), call)
            raise RunError(f"{error}\nTo see that game: {how}") from None

    def _shorter_run(self, folder: Path, request: Request[Answer]) -> Lines:
        """The totals to start from."""
        if self._starts_again:
            return {}
        earlier = {} if self._export else read_totals(folder, self.identity(request))
        if not earlier and is_finished(folder):
            why = "has no totals beside it that this run can add to"
            why = "cannot have rows added to its file" if self._export else why
            self.watcher.warn(f"The result in {folder} {why}, so its games are played again.")
        return earlier

    def _finished(self, command: Command[A], folder: Path) -> Page:
        if self._export and not self._export.path.exists():
            raise InputError(
                f"The run in {folder} is finished, and did not write {self._export.path}. "
                f"Play it again with {flag('overwrite', True)}."
            )
        page, _ = read_result(folder / RESULT, {command.name: command})
        self.watcher.advance(page.header.games, restored=True)
        return page

    def _finish(self, export: "Export") -> None:
        self.watcher.status(f"Writing {export.path.name}")
        export.finish()
        if export.error:
            advice = self._advice("Once that is mended")
            self._problem = f"Could not write {export.path}: {reason(export.error)}. {advice}"

    def _checkpoint(self, request: Request[Answer], folder: Path) -> Checkpoint:
        checkpoint = Checkpoint(folder, self.identity(request), self.watcher.warn)
        if self.options.resume and has_checkpoint(folder):
            checkpoint.load()
            return checkpoint
        try:
            make_room(folder, self.watcher.warn)
        except OSError as error:
            raise InputError(f"Cannot write a checkpoint in {folder}: {reason(error)}.") from error
        if (folder / RESULT).exists():
            checkpoint.save()  # or after a crash, the earlier result would pass for this run's
        return checkpoint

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
