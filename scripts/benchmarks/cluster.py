"""Two one-thread workers against two threads, and what each task costs in overhead."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import distributed

import analyzer
from scripts.benchmarks.measure import Line, in_turn, turn_rate

_SECONDS = 30
_LOOPBACK = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")


def cluster() -> Iterator[Line]:
    games = int(_SECONDS * analyzer.simulate(games=1e7, threads=2).timing["games_per_second"])
    with ExitStack() as running:
        client = _start(running)
        analyzer.simulate(scheduler=client)
        before, own_before = client.run_on_scheduler(_spent), time.process_time()
        workers = turn_rate(analyzer.simulate, games=games, scheduler=client, warm=False)
        analyzer.simulate(games=games // 3, scheduler=client)
        after, own = client.run_on_scheduler(_spent), time.process_time() - own_before
        threads = turn_rate(analyzer.simulate, games=games, threads=2, warm=False)
        ratio = in_turn(workers, threads, rounds=3)[0]
    yield Line(f"2 Dask workers against 2 threads, over {_SECONDS} s", ratio, at_least=0.85)
    tasks = after[1] - before[1]
    yield Line("scheduler's CPU time for a task", 1000 * (after[0] - before[0]) / tasks, "ms")
    yield Line("client's CPU time for a task", 1000 * own / tasks, "ms")


def _spent(dask_scheduler: Any) -> tuple[float, int]:
    return time.process_time(), dask_scheduler.n_tasks


def _start(running: ExitStack) -> Any:
    def dask(*arguments: str) -> None:
        command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
        process = running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        running.callback(process.kill)

    file = Path(running.enter_context(tempfile.TemporaryDirectory())) / "scheduler.json"
    dask("scheduler", "--port=0", f"--scheduler-file={file}")
    client = running.enter_context(distributed.Client(scheduler_file=str(file), timeout=60))
    for _ in range(2):
        dask("worker", json.loads(file.read_text())["address"], "--no-nanny", "--nthreads=1")
    client.wait_for_workers(2, timeout=60)
    return client
