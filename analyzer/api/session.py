"""One run, from its checked request to its saved result."""

import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.api.folder import claimed, refuse_if_taken
from analyzer.api.how import RunOptions, read_path
from analyzer.api.requests import Request, read_request
from analyzer.api.result import Result, read_result, write_result
from analyzer.api.resuming import identity, is_finished, refuse_if_different, saved_identity
from analyzer.engine.faults import StrategyError
from analyzer.engine.play import Stop
from analyzer.errors import InputError, RunError
from analyzer.files import reason
from analyzer.report.files import RESULT
from analyzer.report.remake import command_line
from analyzer.runner.checkpoint import HEAD, Checkpoint, remove_checkpoint
from analyzer.runner.pool import Pool
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.runner.watcher import Watcher
from analyzer.studies.setup import Json

if TYPE_CHECKING:
    from analyzer.api.per_game import Export


class Interrupted(KeyboardInterrupt):
    """The run was stopped. `result` holds what was known by then, and is marked as partial."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


class UnfinishedError(RunError):
    """The run failed, but has a `result` to show, as when it could not be saved."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def run_command(command: str, raw: Mapping[str, Any], watcher: Watcher | None = None) -> Result:
    arguments, watcher = dict(raw), watcher or Watcher()
    how = RunOptions.take(arguments)
    per_game = (
        read_path("--per-game", arguments.pop("per_game", None)) if command == "simulate" else None
    )
    request = read_request(command, with_saved_defaults(arguments, how))
    with Session(how, watcher, per_game) as session:
        if how.out:
            session.claim(how.out)
            session.check(how.out, session.identity(request))
        session.announce(request.study.planned_games)
        return session.conclude(session.play(request, how.out))


def with_saved_defaults(arguments: Mapping[str, Any], how: RunOptions) -> dict[str, Any]:
    """A folder turns detail on, and one that is resumed gives its seed."""
    defaults: dict[str, Any] = {"detail": how.out is not None}
    if how.out and how.resume and (saved := saved_identity(how.out)):
        defaults["seed"] = saved["request"].get("seed")
    return defaults | {name: value for name, value in arguments.items() if value is not None}


class Session(ExitStack):
    """The pool, the folders and the signals of one command, which may hold several studies."""

    def __init__(self, how: RunOptions, watcher: Watcher, per_game: Path | None = None) -> None:
        super().__init__()
        self.how, self.watcher, self.stop = how, watcher, Stop()
        self._pool: Pool | None = None
        self._problem, self._save_stopped = "", False
        self._export: Export | None = None
        if per_game:
            from analyzer.api import per_game as rows  # imports PyArrow

            going_on = how.out is not None and how.resume and saved_identity(how.out) is not None
            self._export = rows.Export(per_game, may_replace=how.overwrite or going_on)

    def claim(self, folder: Path) -> None:
        self.enter_context(claimed(folder))

    def identity(self, request: Request) -> Json:
        return identity(request) | ({"per_game": self._export.path.name} if self._export else {})

    def check(self, folder: Path, wanted: Json) -> None:
        """Refuse a folder that holds something that this run may not replace or go on with."""
        if self.how.resume:
            if saved := saved_identity(folder):
                refuse_if_different(folder, saved, wanted)
        elif not self.how.overwrite:
            refuse_if_taken(folder)

    def announce(self, games: int) -> None:
        self.watcher.plan(games)

    def play(self, request: Request, folder: Path | None) -> Json:
        """The result of one study, saved in `folder` unless it is partial."""
        if folder and self.how.resume and is_finished(folder):
            return self._finished(folder)
        started, pool, export = time.perf_counter(), self._open_pool(), self._export
        checkpoint = self._checkpoint(request, folder) if folder else None
        if export:
            export.start(request.study, checkpoint)
            self.callback(export.close)
        runner = Runner(pool, self.watcher, self.stop, checkpoint)
        answer = self._answer(request, runner)
        result = request.header | {"games": runner.games, "partial": runner.stopped} | answer
        if export and not runner.stopped:
            self._finish(export)
        rate = runner.played / runner.seconds if runner.played else None
        result["timing"] = {"seconds": time.perf_counter() - started, "games_per_second": rate}
        if folder and not runner.stopped and not (export and export.error):
            self.save(result, folder)
        if export and not (runner.stopped or self._problem or self._save_stopped):
            export.keep_part = False
        return result

    def save(self, result: Json, folder: Path) -> None:
        self.watcher.status("Drawing")
        try:
            write_result(result, folder, self.how.svg, self.watcher.note)
        except RunError as error:
            self._problem = self._problem or f"{error} {self._advice('Once that is mended')}"
        except KeyboardInterrupt:
            self.stop.set()
            self._save_stopped = True

    def conclude(self, result: Json) -> Result:
        if result["partial"] or self._save_stopped:
            when = f"after {result['games']:,} games" if result["partial"] else "before saving"
            unsaved = "Nothing was saved: with --out DIR, a stopped run can go on with --resume."
            raise Interrupted(
                f"Stopped {when}. {self._advice('To go on') or unsaved}", Result(result)
            )
        if problem := self._problem or result.get("fault"):
            raise UnfinishedError(problem.strip(), Result(result))
        return Result(result)

    def _advice(self, lead_in: str) -> str:
        instead = " in place of --overwrite" if self.how.overwrite else ""
        return f"{lead_in}, run the same command with --resume{instead}." if self.how.out else ""

    def _answer(self, request: Request, runner: Runner) -> Json:
        try:
            with _stopping_on_signals(self.stop):
                return request.study.run(runner)
        except StrategyError as error:
            replay = command_line("replay", error.replay | {"plugins": request.plugins.files})
            raise RunError(f"{error}\nTo see that game: {replay}") from None
        finally:
            if runner.checkpoint and runner.games:
                runner.checkpoint.save()

    def _finished(self, folder: Path) -> Json:
        if self._export and not self._export.path.exists():
            raise InputError(
                f"The run in {folder} is finished, and did not write {self._export.path}. "
                "Play it again with --overwrite."
            )
        result = read_result(folder)
        self.watcher.advance(result["games"], restored=True)
        return result

    def _finish(self, export: "Export") -> None:
        self.watcher.status(f"Writing {export.path.name}")
        export.finish()
        if export.error:
            advice = self._advice("Once that is mended")
            self._problem = f"Could not write {export.path}: {reason(export.error)}. {advice}"

    def _checkpoint(self, request: Request, folder: Path) -> Checkpoint:
        checkpoint = Checkpoint(folder, self.identity(request), self.watcher.note)
        if self.how.resume and (folder / HEAD).exists():
            checkpoint.load()
        elif (folder / RESULT).exists():
            checkpoint.save()  # or after a crash, the earlier result would pass for this run's
        else:
            remove_checkpoint(folder)
        return checkpoint

    def _open_pool(self) -> Pool:
        if self._pool is None:
            self._pool = _pool_for(self.how)
            self.callback(self._pool.close)
            self.callback(self.stop.set)  # whatever ends the session ends its tasks
        return self._pool


def _pool_for(how: RunOptions) -> Pool:
    if how.scheduler is None:
        return Threads(how.threads)
    from analyzer.runner.cluster import Cluster

    return Cluster(how.scheduler, how.threads)


@contextmanager
def _stopping_on_signals(stop: Stop) -> Iterator[None]:
    """Ctrl-C and SIGTERM end the games in good order. A second one does not wait."""

    def handle(*_: object) -> None:
        if stop:
            raise KeyboardInterrupt
        stop.set()

    numbers = (signal.SIGINT, signal.SIGTERM)
    in_main = threading.current_thread() is threading.main_thread()
    earlier = {number: signal.signal(number, handle) for number in numbers if in_main}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
