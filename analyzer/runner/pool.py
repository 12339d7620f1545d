"""Where tasks are played, and how to wait for them without missing Ctrl-C."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Table
from analyzer.runner.chunks import Task

T_co = TypeVar("T_co", covariant=True)

_POLL_SECONDS = 0.1


class Pending(Protocol[T_co]):
    def result(self, timeout: float) -> T_co:
        """Raises TimeoutError if it is not ready in time."""


class Pool(ABC):
    @property
    @abstractmethod
    def task_seconds(self) -> float:
        """Long enough that handing out a task costs little, and short enough to lose."""

    @property
    @abstractmethod
    def workers(self) -> int: ...

    @property
    def own_threads(self) -> int:
        """The workers that share this process's memory."""
        return 1

    @property
    def most_in_flight(self) -> int:
        """Enough tasks that no worker waits."""
        return 3 * self.workers

    @abstractmethod
    def prepare(self, tables: Sequence[Table], on_compile: Callable[[], None]) -> Pending[None]:
        """Get the tables' kernels ready."""

    @abstractmethod
    def submit(self, task: Task, stop: Stop) -> Pending[list[Totals]]: ...

    @abstractmethod
    def close(self) -> None: ...


def wait(pending: Pending[T_co], stop: Stop) -> T_co | None:
    """The result, or None if the run is stopped: a task that was cut short is worthless."""
    while not stop:
        try:
            result = pending.result(timeout=_POLL_SECONDS)
        except TimeoutError:
            continue
        return None if stop else result
    return None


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
