"""One run, from its checked request to its saved result."""

import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from analyzer.api.folder import claimed, refuse_if_taken
from analyzer.api.requests import Request, read_request
from analyzer.api.result import Result, read_result, write_result
from analyzer.api.resuming import identity, refuse_if_different, saved_identity
from analyzer.engine.play import Stop
from analyzer.errors import InputError, RunError
from analyzer.report.files import RESULT
from analyzer.rules.options import Option
from analyzer.runner.checkpoint import HEAD, Checkpoint, remove_checkpoint
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Pool, Threads
from analyzer.runner.watcher import Watcher
from analyzer.studies.setup import Json

THREADS = Option("threads", 1, 1, 1024)


class Interrupted(KeyboardInterrupt):
    """The run was stopped. `result` holds what was known by then, and is marked as partial."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


class NotSavedError(RunError):
    """The games were played, and `result` is whole, but it could not be written."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


@dataclass(frozen=True)
class How:
    """The options that change where a run plays and what it writes, but none of its figures."""

    threads: int | None = None
    scheduler: Any = None
    out: Path | None = None
    overwrite: bool = False
    resume: bool = False
    svg: bool = False

    @classmethod
    def take(cls, arguments: dict[str, Any]) -> "How":
        """Remove these options from `arguments`, and check them."""
        taken = {field.name: arguments.pop(field.name, None) for field in fields(cls)}
        how = cls(
            threads=None if taken["threads"] is None else THREADS.read_whole(taken["threads"]),
            scheduler=taken["scheduler"],
            out=None if taken["out"] is None else Path(taken["out"]).expanduser(),
            **{name: bool(taken[name]) for name in ("overwrite", "resume", "svg")},
        )
        if taken["out"] == "":
            raise InputError("--out is empty. Name a folder, or . for this one.")
        if how.overwrite and how.resume:
            raise InputError("--overwrite starts again and --resume goes on. Give only one.")
        if how.out is None and (how.resume or how.svg):
            flag = "--resume" if how.resume else "--svg"
            raise InputError(f"{flag} needs a folder. Name it with --out.")
        return how


def run_command(command: str, typed: Mapping[str, Any], watcher: Watcher | None = None) -> Result:
    arguments, watcher = dict(typed), watcher or Watcher()
    how = How.take(arguments)
    request = read_request(command, with_saved_defaults(arguments, how))
    with Session(how, watcher) as session:
        if how.out:
            session.claim(how.out, request)
        session.announce(request.study.planned_games)
        return session.conclude(session.play(request, how.out))


def with_saved_defaults(arguments: Mapping[str, Any], how: How) -> dict[str, Any]:
    """A folder turns detail on, and one that is resumed gives its seed."""
    defaults: dict[str, Any] = {"detail": how.out is not None}
    if how.out and how.resume and (saved := saved_identity(how.out)):
        defaults["seed"] = saved["request"].get("seed")
    return defaults | {name: value for name, value in arguments.items() if value is not None}


class Session(ExitStack):
    """The pool, the folders and the signals of one command, which may hold several studies."""

    def __init__(self, how: How, watcher: Watcher) -> None:
        super().__init__()
        self.how, self.watcher, self.stop = how, watcher, Stop()
        self._pool: Pool | None = None
        self._problem = ""

    def claim(self, folder: Path, request: Request | None = None) -> None:
        self.enter_context(claimed(folder))
        if request:
            self.check(folder, identity(request))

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
        if (
            folder
            and self.how.resume
            and (folder / RESULT).exists()
            and not (folder / HEAD).exists()
        ):
            result = read_result(folder)
            self.watcher.advance(result["games"], restored=True)
            return result
        started = time.perf_counter()
        checkpoint = self._checkpoint(request, folder) if folder else None
        runner = Runner(self._open_pool(), self.watcher, self.stop, checkpoint)
        try:
            with _stopping_on_signals(self.stop):
                answer = request.study.run(runner)
        finally:
            if checkpoint and runner.games:
                checkpoint.save()
        result = request.header | {"games": runner.games, "partial": runner.stopped} | answer
        rate = runner.played / runner.seconds if runner.played else None
        result["timing"] = {"seconds": time.perf_counter() - started, "games_per_second": rate}
        if folder and not runner.stopped:
            self.save(result, folder)
        return result

    def save(self, result: Json, folder: Path) -> None:
        self.watcher.status("Drawing")
        try:
            write_result(result, folder, self.how.svg, self.watcher.note)
        except RunError as error:
            self._problem = self._problem or f"{error} Mend that, then add --resume to save it."

    def conclude(self, result: Json) -> Result:
        if result["partial"]:
            advice = (
                "To go on, run the same command with --resume."
                if self.how.out
                else "Nothing was saved: with --out DIR, a stopped run can go on with --resume."
            )
            if self.how.overwrite:
                advice = advice.replace("--resume.", "--resume in place of --overwrite.")
            raise Interrupted(f"Stopped after {result['games']:,} games. {advice}", Result(result))
        if self._problem:
            raise NotSavedError(self._problem, Result(result))
        return Result(result)

    def _checkpoint(self, request: Request, folder: Path) -> Checkpoint:
        checkpoint = Checkpoint(folder, identity(request), self.watcher.note)
        if self.how.resume and (folder / HEAD).exists():
            checkpoint.load()
        else:
            remove_checkpoint(folder)
        return checkpoint

    def _open_pool(self) -> Pool:
        if self._pool is None:
            self._pool = Threads(self.how.threads)
            self.callback(self._pool.close)
            self.callback(self.stop.set)  # whatever ends the session ends its tasks
        return self._pool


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
