"""Odd paths, files and environments get a result or a message, and never a traceback."""

import os
import signal
import subprocess
import sys
import time

import pytest

import analyzer
from analyzer.lanes import cache
from analyzer.report.remake import command_line
from analyzer.runner.cpus import quota
from tests.samples import SAMPLES

TAKING_A_PATH = [
    "simulate --games=24 --out",
    "simulate --games=24 --resume --out",
    "simulate --games=24 --per-game",
    "simulate --plugin",
    "simulate --roster",
    "strategies --plugin",
    "report",
    "run",
]


@pytest.mark.parametrize("line", TAKING_A_PATH)
@pytest.mark.parametrize(
    "path",
    ["~no-such-user/x", "x" * 300, "new/" + "é" * 130, "loop/x", "a/" * 3000],
    ids=lambda path: path[:6],
)
def test_any_path(bluff, tmp_path, monkeypatch, no_plots, line, path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    done = bluff(*line.split(), f"{path}.csv")
    writes = "--games" in line and path.startswith("~")
    assert done.status == (0 if writes else 2)
    assert done.err.count("\n") <= 1 + done.err.count("Compiling")


@pytest.mark.parametrize("path", ["~no-such-user/x", "x" * 300, "a\0b", 7])
def test_any_path_in_python(path):
    with pytest.raises(analyzer.InputError):
        analyzer.load(path)


@pytest.mark.parametrize(
    "text", ['{"format": 1}', '{"format": 1, "command": "simulate", "engine": 1}', "[]"]
)
@pytest.mark.parametrize("line", ["simulate", f"run {SAMPLES}/format-1/experiment.toml"])
def test_resuming_on_a_result_that_lacks_keys(bluff, tmp_path, text, line):
    (tmp_path / "result.json").write_text(text)
    done = bluff(*line.split(), "--out", tmp_path, "--resume")
    assert done.status == 2 and "is damaged" in done.err


def started(*arguments, **environment):
    command = [sys.executable, "-m", "analyzer", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize("more", [[], ["--plugin", SAMPLES / "format-1" / "plugins.py"]])
def test_without_the_compiler(more):
    done = started("simulate", *more, NUMBA_DISABLE_JIT="1")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "Unset it" in done.stderr


@pytest.mark.slow
def test_with_the_backend_that_jupyter_names(tmp_path):
    backend = "module://matplotlib_inline.backend_inline"
    done = started("optimize", "--budget=1e5", "--out", tmp_path, MPLBACKEND=backend)
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    assert (tmp_path / "best.png").exists()


def test_a_signal_handler_that_was_set_from_c_is_left_alone(monkeypatch):
    get, put = signal.getsignal, signal.signal
    monkeypatch.setattr(signal, "getsignal", lambda n: None if n == signal.SIGTERM else get(n))
    monkeypatch.setattr(
        signal, "signal", lambda n, to: pytest.fail("set") if n == signal.SIGTERM else put(n, to)
    )
    assert analyzer.simulate(games=24).games == 24


def test_replay_never_advises_a_flag_that_it_lacks(bluff, tmp_path, monkeypatch):
    (tmp_path / "checkpoint.json").write_text('{"format":1,"identity":')
    refused = bluff("replay", "--seed=1", "--out", tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    unsaved = bluff("replay", "--seed=1", "--out", tmp_path, "--overwrite")
    assert (refused.status, unsaved.status) == (2, 1)
    assert "--resume" not in refused.err + unsaved.err


def test_the_remake_command_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    request = {"strategies": ["Bo's=liar:stake=9,caution=1", "honest"], "plugins": ["C:\\my.py"]}
    expected = """bluff simulate "Bo's=liar:stake=9,caution=1" honest --plugin C:\\my.py"""
    assert command_line("simulate", request) == expected


@pytest.mark.parametrize(
    ("own", "files", "cpus"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("0::/", {"cpu.max": "max 100000"}, None),
        (
            "3:cpu,cpuacct:/x",
            {"cpu,cpuacct/cpu.cfs_quota_us": "50000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            1,
        ),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, None),
    ],
)
def test_a_container_s_quota(tmp_path, own, files, cpus):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert quota(tmp_path) == cpus


def test_the_cache_keeps_only_what_was_used_lately(tmp_path, monkeypatch):
    for days in (0, 1, 2, 91):
        for ending in ("nbi", "1.nbc"):
            (tmp_path / f"k{days}.kernel_1.py311.{ending}").touch()
        os.utime(tmp_path / f"k{days}.kernel_1.py311.nbi", (time.time() - days * 86_400,) * 2)
    (tmp_path / "other.nbi").touch()
    for most, left in ((9, "k0 k0 k1 k1 k2 k2 other"), (2, "k0 k0 k1 k1 other")):
        monkeypatch.setattr(cache, "MOST_ENTRIES", most)
        cache.prune(tmp_path)
        assert sorted(path.name.split(".")[0] for path in tmp_path.iterdir()) == left.split()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
@pytest.mark.parametrize("line", ['name = "café"', 'roster = "café.csv"'])
def test_a_name_that_the_locale_cannot_spell(tmp_path, line):
    study = f'[[study]]\ncommand = "tournament"\ngames = 24\n{line}\n'
    (tmp_path / "batch.toml").write_text(study, encoding="utf-8")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "analyzer", "run", "batch.toml", "--out", "out"]
    done = subprocess.run(command, cwd=tmp_path, env=plain, capture_output=True, text=True)
    assert done.returncode == 2 and "café" in done.stderr and not (tmp_path / "out").exists()
