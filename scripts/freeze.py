"""Records what a release gives and saves, in a folder of tests/samples. Run it from that release.

The folder's calls.txt lists command lines, whose results go to calls.json.gz. Its stops.json lists
Python calls, each of which is stopped part of the way and kept in stops/.
"""

import gzip
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

import analyzer
from analyzer.runner.watcher import Watcher

# Late enough that a search has played every kind of job, and early enough to leave some.
_STOP_AT = {"equilibrium": 0.95, "optimize": 0.2}


def record_calls(folder: Path) -> None:
    lines = [line for line in (folder / "calls.txt").read_text().splitlines() if line[:1] != "#"]
    results = {line: _result_of(line, folder) for line in lines}
    (folder / "calls.json.gz").write_bytes(gzip.compress(json.dumps(results).encode(), mtime=0))


def record_stops(folder: Path) -> None:
    for name, (command, options) in json.loads((folder / "stops.json").read_text()).items():
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            shutil.copytree(folder, scratch, dirs_exist_ok=True)
            _stop(command, options)
            for drawn in [*Path("run").rglob("*.png"), *Path("run").rglob("*.html")]:
                drawn.unlink()
            shutil.make_archive(str(folder / "stops" / name), "gztar", base_dir="run")


def _result_of(line: str, folder: Path) -> Any:
    command = [sys.executable, "-P", "-m", "analyzer", *shlex.split(line), "--format=json"]
    return json.loads(subprocess.check_output(command, cwd=folder))


def _stop(command: str, options: dict[str, Any]) -> None:
    left = [0.0]

    def plan(_: Watcher, games: int) -> None:
        left[0] = _STOP_AT.get(command, 0.5) * games

    def advance(_: Watcher, games: int, restored: bool = False) -> None:
        left[0] -= games
        if -games < left[0] <= 0:
            signal.raise_signal(signal.SIGINT)

    with patch.multiple(Watcher, plan=plan, advance=advance), suppress(KeyboardInterrupt):
        getattr(analyzer, command)(**options, seed=1, threads=1, out="run")
        sys.exit(f"{command} ended before it could be stopped.")


if __name__ == "__main__":
    # NumPy's vector sorts each break ties in their own way, and a search then takes another path.
    os.environ["NPY_DISABLE_CPU_FEATURES"] = "X86_V3"
    record_calls(Path(sys.argv[1]).resolve())
    record_stops(Path(sys.argv[1]).resolve())
