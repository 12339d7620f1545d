"""Plays jobs on a pool. Totals are merged in order, so what is done is always a prefix."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from analyzer.engine.kernels import capacity_for, state_type
from analyzer.engine.play import Stop, Totals, merged
from analyzer.runner.chunks import Chunk, Task, cut
from analyzer.runner.jobs import Job, games_in
from analyzer.runner.pool import Pending, Pool, wait
from analyzer.runner.watcher import Watcher

_FIRST_TASK = 16_384
_SMALLEST_TASK = 2_048
# Speed is measured over this many recent tasks, so that it follows workers that come and go.
_SPEED_WINDOW = 200


class TotalsStore(Protocol):
    """Keeps the totals of jobs, so that a run can be taken up again."""

    def restore(self, job: Job) -> Totals: ...
    def note(self, job: Job, totals: Totals) -> None: ...


class Runner:
    """Plays a study's jobs on a pool, reports progress, and keeps the checkpoint up to date.

    Once it is `stopped`, `run` returns at once with what it has, and the study should too.
    """

    def __init__(
        self,
        pool: Pool,
        watcher: Watcher | None = None,
        stop: Stop | None = None,
        checkpoint: TotalsStore | None = None,
    ) -> None:
        self.watcher = watcher or Watcher()
        self.checkpoint = checkpoint
        self._pool, self._stop = pool, Stop() if stop is None else stop
        self._ready: set[object] = set()
        self._task_games = _FIRST_TASK
        # Whether a stop left some games unplayed, or other work undone.
        self.stopped = False
        # `games` includes those restored from a checkpoint. `played` does not, and took `seconds`.
        self.games = self.played = 0
        self.seconds = 0.0

    @property
    def threads(self) -> int:
        """How many threads one job may start, if it has the pool to itself."""
        return self._pool.own_threads

    def should_stop(self) -> bool:
        """Whether the run was told to stop. Long work that plays no games must ask, and give up."""
        self.stopped |= bool(self._stop)
        return self.stopped

    def run(
        self, jobs: Sequence[Job], sink: Callable[[Totals], None] = lambda _: None
    ) -> list[Totals]:
        """Play what the checkpoint lacks of each job, and return each job's totals.

        `sink` is given each chunk's totals before they are merged, and may take entries out.
        """
        totals = [self._restore(job) for job in jobs]
        remaining = {
            place: Chunk(job, job.first + games_in(done), job.games - games_in(done))
            for place, (job, done) in enumerate(zip(jobs, totals, strict=True))
            if games_in(done) < job.games
        }
        self.prepare([chunk.job for chunk in remaining.values()])
        places = deque(remaining)
        started = time.perf_counter()
        for chunk, more in self._play(list(remaining.values())):
            sink(more)
            place = places[0]
            totals[place] = merged(totals[place], more)
            self.games, self.played = self.games + chunk.cost, self.played + chunk.cost
            self.watcher.advance(chunk.cost)
            if games_in(totals[place]) == chunk.job.games:
                places.popleft()
            if self.checkpoint:
                self.checkpoint.note(chunk.job, totals[place])
        self.seconds += time.perf_counter() - started
        self.stopped |= bool(places)
        return totals

    def _restore(self, job: Job) -> Totals:
        totals = self.checkpoint.restore(job) if self.checkpoint and job.games else {}
        if totals:
            self.count_restored(games_in(totals) * len(job.tables))
        return totals

    def count_restored(self, games: int) -> None:
        """Count games that were played before the run was resumed."""
        self.games += games
        self.watcher.advance(games, restored=True)

    def prepare(self, jobs: Sequence[Job]) -> None:
        """Compile or load the kernels of these jobs."""
        tables = (table for job in jobs for table in job.tables)
        kernels = {
            (state_type(t.rules), capacity_for(t.rules), t.families, t.guide): t for t in tables
        }
        missing = [table for kernel, table in kernels.items() if kernel not in self._ready]
        if missing and not self._stop:
            wait(self._pool.prepare(missing, self._say_compiling), self._stop)
            self._ready.update(kernels)

    def _say_compiling(self) -> None:
        self.watcher.note("Compiling the engine for these strategies; later runs will skip this.")

    def _play(self, remaining: list[Chunk]) -> Iterator[tuple[Chunk, Totals]]:
        """Keep the pool supplied with tasks, and yield each chunk with its totals, in order."""
        left = sum(chunk.cost for chunk in remaining)
        largest = min((chunk.job.most_in_task for chunk in remaining), default=0)

        def size() -> int:
            # Tasks shrink toward the end, so that several workers finish together.
            workers = self._pool.workers
            share = max(_SMALLEST_TASK, left // (2 * workers) if workers > 1 else left)
            return min(self._task_games, share, largest)

        tasks = cut(remaining, size)
        in_flight: deque[tuple[Task, Pending[list[Totals]]]] = deque()
        done, times = 0, deque([(0, time.perf_counter())], maxlen=_SPEED_WINDOW)
        while not self._stop:
            while len(in_flight) < self._pool.most_in_flight and (task := next(tasks, None)):
                left -= sum(chunk.cost for chunk in task)
                in_flight.append((task, self._pool.submit(task, self._stop)))
            if not in_flight:
                return
            task, pending = in_flight.popleft()
            results = wait(pending, self._stop)
            if results is None:
                return
            yield from zip(task, results, strict=True)
            done += sum(chunk.cost for chunk in task)
            (before, since), now = times[0], time.perf_counter()
            times.append((done, now))
            self._resize_tasks((done - before) / (now - since))

    def _resize_tasks(self, games_per_second: float) -> None:
        """Size the next tasks to take the pool's `task_seconds`, but at most double them."""
        fitting = int(games_per_second * self._pool.task_seconds / self._pool.workers)
        self._task_games = max(_SMALLEST_TASK, min(fitting, 2 * self._task_games))
