"""How long a simulation's report takes to draw, against the import of pyplot."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

_ROUNDS = 5


def checks() -> Iterator[tuple[str, bool]]:
    with tempfile.TemporaryDirectory() as folder:
        _seconds("-m", "analyzer", "simulate", "--seed", "1", "--out", folder)
        rounds = [
            (
                _seconds("-c", "import matplotlib.pyplot"),
                _seconds("-m", "analyzer", "report", folder),
            )
            for _ in range(_ROUNDS)
        ]
    pyplot, report = map(median, zip(*rounds, strict=True))
    limit = 5 * pyplot + 1
    yield f"bluff report takes {report:.2f} s; the limit is 5 x {pyplot:.2f} + 1 s", report < limit


def _seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started
