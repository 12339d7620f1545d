"""Where tasks are played. This pool is the machine's own cores."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from analyzer.engine.play import Stop, Totals, prepare
from analyzer.engine.table import Table
from analyzer.runner.chunks import Task, play_task

T_co = TypeVar("T_co", covariant=True)


class Pending(Protocol[T_co]):
    def result(self, timeout: float) -> T_co:
        """Raises TimeoutError if it is not ready in time."""


class Pool(ABC):
    # Long enough that handing out a task costs little, and short enough to lose.
    task_seconds: float

    @property
    @abstractmethod
    def workers(self) -> int: ...

    @abstractmethod
    def prepare(self, tables: Sequence[Table], on_compile: Callable[[], None]) -> Pending[None]:
        """Get the tables' kernels ready."""

    @abstractmethod
    def submit(self, task: Task, stop: Stop) -> Pending[list[Totals]]: ...

    @abstractmethod
    def close(self) -> None: ...


class Threads(Pool):
    task_seconds = 0.04

    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads or usable_cpus()
        self._executor = ThreadPoolExecutor(self._threads)

    @property
    def workers(self) -> int:
        return self._threads

    def prepare(self, tables: Sequence[Table], on_compile: Callable[[], None]) -> Pending[None]:
        def prepare_all() -> None:
            for table in tables:
                prepare(table, on_compile)

        return in_background(prepare_all)

    def submit(self, task: Task, stop: Stop) -> Pending[list[Totals]]:
        return self._executor.submit(play_task, task, stop)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def in_background(work: Callable[[], T_co]) -> Future[T_co]:
    """Run something that cannot be interrupted, such as a compile, where it can be abandoned."""
    future: Future[T_co] = Future()

    def settle() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    return future


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
