"""This version of the analyzer and the first release, each in a process of its own."""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "18d85d4"

# Turns a second on one thread, for the arguments of `simulate`.
Simulate = Callable[..., float]

_FOLDER = tempfile.TemporaryDirectory(prefix="bluff-release-")


@cache
def first_release() -> Path | None:
    """A folder with its source, or None if this clone lacks the commit."""
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", RELEASE, "analyzer"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(_FOLDER.name)
    return Path(_FOLDER.name)


@contextmanager
def running(source: Path) -> Iterator[Simulate]:
    """The analyzer in a folder. Numba settles on a processor at import, so the process is new."""
    command = [sys.executable, "-P", "-m", "scripts.benchmarks.worker"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(source), str(ROOT)])}
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:
        asks, answers = worker.stdin, worker.stdout
        assert asks and answers

        def simulate(**arguments: object) -> float:
            asks.write(json.dumps(arguments) + "\n")
            asks.flush()
            return float(answers.readline())

        imported = answers.readline().strip()
        if not Path(imported).is_relative_to(source):
            raise RuntimeError(f"The analyzer in {source} was wanted, but {imported!r} was loaded.")
        yield simulate
