"""Runs on a Dask cluster, with real scheduler and worker processes on the loopback address."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import distributed
import psutil
import pytest
from dask import config

import analyzer
from analyzer.runner import cluster
from analyzer.runner.watcher import Watcher
from tests.inner import run_command

ROOT = Path(analyzer.__file__).parent.parent
EXAMPLE = ROOT / "docs" / "examples" / "my_strategy.py"
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@contextmanager
def dask(*arguments, package=ROOT):
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "dask", *arguments, *LOOPBACK],
        env=os.environ | {"PYTHONPATH": str(package)},
        stderr=subprocess.DEVNULL,
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def scheduler_in(folder):
    file = folder / "scheduler.json"
    with dask("scheduler", "--port=0", f"--scheduler-file={file}") as scheduler:
        while not (file.exists() and file.read_text().strip().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        yield scheduler, json.loads(file.read_text())["address"]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        scheduler_in(tmp_path_factory.mktemp("dask")) as (_, address),
        distributed.Client(address) as connected,
    ):
        yield connected


@contextmanager
def worker(client, name, package=ROOT):
    options = ["--no-nanny", "--nthreads=1", f"--name={name}"]
    before = len(client.nthreads())
    with dask("worker", client.scheduler.address, *options, package=package) as process:
        client.wait_for_workers(before + 1, timeout=120)
        yield process
    while len(client.nthreads()) > before:
        time.sleep(0.1)


class Midway(Watcher):
    """A watcher that does something once, when the first games are in."""

    def __init__(self, action):
        self.actions = [action]

    def advance(self, games, restored=False):
        while self.actions:
            self.actions.pop()()


def timeless(result):
    return result.to_dict() | {"timing": None}


def test_studies_give_the_results_of_threads(client, tmp_path):
    studies = {
        "simulate": {"games": 60_000, "detail": True, "game": "dice"},
        "compare": {
            "strategies": ["liar", "honest"],
            "field": ["liar@1", "honest@2"],
            "games": 8000,
        },
        "sweep": {"strategies": ["liar"], "vary": {"players": "2,5"}, "games": 5000},
        "bankroll": {"strategies": ["honest"], "games": 4000, "length": 10},
        "exploit": {"strategies": ["trusting"], "budget": 100_000},
        "advise": {"hand": "K7", "claim": "K", "as_": "liar", "field": "liar", "games": 8000},
    }
    with worker(client, "only"):
        for command, options in studies.items():
            here = run_command(command, options | {"seed": 1})
            there = run_command(
                command, options | {"seed": 1, "scheduler": client.scheduler.address}
            )
            assert timeless(here) == timeless(there)
        for name, scheduler in (("here.csv", None), ("there.csv", client)):
            analyzer.simulate(games=30_000, seed=1, per_game=tmp_path / name, scheduler=scheduler)
    assert (tmp_path / "here.csv").read_bytes() == (tmp_path / "there.csv").read_bytes()
    assert client.status == "running"


def test_no_result_is_lost_however_often_it_is_polled(client, monkeypatch):
    monkeypatch.setattr("analyzer.runner.pool._POLL_SECONDS", 0.001)
    monkeypatch.setattr(cluster.Cluster, "task_seconds", 0)
    options = {"game": "dice", "games": 120_000, "seed": 1}
    with worker(client, "only"):
        found = analyzer.simulate(scheduler=client, **options)
    assert timeless(found) == timeless(analyzer.simulate(**options))


def test_a_late_joiner_gets_the_plugin_and_takes_over_from_a_killed_worker(client, tmp_path):
    plugin = Path(shutil.copy(EXAMPLE, tmp_path))
    options = {
        "strategies": ["my-strategy", "liar"],
        "plugins": plugin,
        "games": 400_000,
        "seed": 1,
    }
    expected = run_command("simulate", options)
    in_flight = []
    with worker(client, "first") as first, ExitStack() as later:

        def replace_worker():
            in_flight.append(
                client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
            )
            plugin.unlink()
            first.kill()
            while client.nthreads():
                time.sleep(0.1)
            later.enter_context(worker(client, "second"))

        found = run_command("simulate", options | {"scheduler": client}, Midway(replace_worker))
    assert timeless(found) == timeless(expected)
    assert 0 < in_flight[0] <= 20


def test_a_worker_with_another_version_is_refused_by_name(client, tmp_path):
    shutil.copytree(ROOT / "analyzer", tmp_path / "analyzer", ignore=lambda *_: ["__pycache__"])
    with (tmp_path / "analyzer" / "version.py").open("a") as version:
        version.write('VERSION = "0.0.1"\n')
    said = "The worker stale at tcp://127.0.0.1.* is refused: it has version 0.0.1"
    with worker(client, "stale", tmp_path):
        with pytest.raises(analyzer.RunError, match=said):
            analyzer.simulate(games=24, scheduler=client)
        with pytest.MonkeyPatch.context() as patch, pytest.raises(analyzer.RunError, match=said):
            patch.setattr(cluster.Cluster, "_check_workers", lambda _: None)  # as if it came late
            analyzer.simulate(games=24, scheduler=client)


def test_a_run_waits_for_its_first_worker_and_says_so(client, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERS_SECONDS", 0.5)
    said, watcher, options = [], Watcher(), {"games": 240, "seed": 1}
    with ExitStack() as later:
        watcher.warn = lambda text: (said.append(text), later.enter_context(worker(client, "late")))
        found = run_command("simulate", options | {"scheduler": client}, watcher)
    assert timeless(found) == timeless(run_command("simulate", options))
    assert len(said) == 1 and "has had no workers" in said[0]


class UntilGrown(Watcher):
    """Stops the run once the cluster has had all its workers for a while, or has failed to."""

    def __init__(self, client, most):
        self.client, self.most, self.counts, self.started = client, most, [], time.monotonic()

    def advance(self, games, restored=False):
        self.counts.append(len(self.client.nthreads()))
        if self.counts.count(self.most) == 40 or time.monotonic() - self.started > 150:
            signal.raise_signal(signal.SIGINT)


@pytest.mark.slow
@pytest.mark.parametrize(("least", "most"), [(0, 3), (1, 8)])
def test_an_adaptive_cluster_grows_to_its_maximum_and_stays_there(least, most):
    analyzer.simulate(games=24)  # so that no worker has to compile
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=least, **local) as pool,
        distributed.Client(pool) as client,
    ):
        pool.adapt(minimum=least, maximum=most)
        watcher = UntilGrown(client, most)
        with pytest.raises(KeyboardInterrupt):
            run_command("simulate", {"games": 1e12, "scheduler": client}, watcher)
    assert watcher.counts[-40:] == [most] * 40


@pytest.mark.slow
def test_a_lost_scheduler_gets_one_message_and_leaves_a_checkpoint(tmp_path):
    with scheduler_in(tmp_path) as (scheduler, address), dask("worker", address, "--no-nanny"):
        options = ["--games=1e12", f"--scheduler={address}", f"--out={tmp_path}"]
        command = [sys.executable, "-m", "analyzer", "simulate", *options]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        while not (tmp_path / "checkpoint.json").exists() and process.poll() is None:
            time.sleep(0.1)
        scheduler.kill()
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert "was lost" in said and "Traceback" not in said


def test_an_unreachable_scheduler_gets_a_message(bluff, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = bluff("simulate", "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert done.status == 1 and "Cannot reach a Dask scheduler" in done.err


def test_a_local_cluster_listens_on_the_loopback_address_alone():
    hosts = []

    def look():
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [one for process in family for one in process.net_connections()]
        hosts.extend(one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN)

    options = {"games": 2400, "seed": 1, "threads": 1}
    found = run_command("simulate", options | {"scheduler": "local"}, Midway(look))
    assert timeless(found) == timeless(run_command("simulate", options))
    assert set(hosts) == {"127.0.0.1"}


def test_without_dask_the_message_has_the_install_command(bluff, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, cluster.__name__)
    done = bluff("simulate", "--scheduler", "local")
    assert done.status == 1 and 'pip install ".[cluster]"' in done.err


@contextmanager
def in_process(workers):
    """A client of a cluster that lives in this process, and so sees what a test patches."""
    options = {"processes": False, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=workers, host="127.0.0.1", protocol="tcp://", **options
        ) as pool,
        distributed.Client(pool, set_as_default=False) as connected,
    ):
        yield connected


@pytest.mark.parametrize("error", [OSError(28, "No space left"), TimeoutError(), MemoryError()])
def test_a_task_s_own_error_is_reported_as_that(error, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr("analyzer.runner.worker.play_task", fail)
    said = f"A task failed on a worker .{type(error).__name__}.*{re.escape(str(error))}"
    with in_process(1) as client, pytest.raises(analyzer.RunError, match=said):
        analyzer.simulate(games=24, scheduler=client)


def test_a_scheduler_that_gives_up_waiting_for_workers_gets_a_message():
    with (
        config.set({"distributed.scheduler.no-workers-timeout": "100ms"}),
        in_process(0) as client,
        pytest.raises(analyzer.RunError, match=r"no workers for 0\.1 s, and gave up"),
    ):
        analyzer.simulate(games=24, scheduler=client)


def test_cancelled_tasks_are_not_a_lost_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "WORKERS_SECONDS", 0.5)
    with in_process(0) as client, pytest.raises(analyzer.RunError, match="were cancelled"):
        watcher = Watcher()
        watcher.warn = lambda _: client.cancel(
            [distributed.Future(key, client) for key in list(client.futures)]
        )
        run_command("simulate", {"games": 24, "scheduler": client}, watcher)


def test_an_asynchronous_or_closed_client_is_refused():
    async def play(address):
        async with distributed.Client(address, asynchronous=True, set_as_default=False) as client:
            analyzer.simulate(games=24, scheduler=client)

    with in_process(0) as client, pytest.raises(analyzer.InputError, match="is asynchronous"):
        asyncio.run(play(client.scheduler.address))
    with pytest.raises(analyzer.InputError, match="is closed"):
        analyzer.simulate(games=24, scheduler=client)
