"""The time and memory of `profile`, and the wait for a move from `bot`."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import pyarrow.csv

import analyzer
from scripts.accounts import Server
from scripts.benchmarks.measure import BLUFF, ROOT, Line, peak_memory

_KINDS = ("expert", "club", "threshold", "honest", "skeptic", "high-roller")


def profile() -> Iterator[Line]:
    """A chip record with ten games for each account, in a fresh process, with the folder saved."""
    analyzer.profile(ROOT / "docs" / "examples" / "server.csv.gz")
    seconds, peak = _profiled(50_000)
    yield Line("profile 50,000 games among 5,000 accounts", seconds, "s", at_most=180)
    yield Line("its peak memory", peak, "MB", at_most=2_000)


def large_profile() -> Iterator[Line]:
    """Whether ten times the games and accounts take about ten times as long."""
    analyzer.profile(ROOT / "docs" / "examples" / "server.csv.gz")
    (short, _), (long, peak) = _profiled(50_000), _profiled(500_000)
    detail = f"{long:.0f} s and {peak:,.0f} MB; 50,000 games {short:.0f} s"
    yield Line("profile 500,000 games against 50,000", long / short, at_most=12, detail=detail)


def bot() -> Iterator[Line]:
    """From writing a line to reading its answer, over every turn of some whole games."""
    for game in ("chips", "dice-strict", "cheat"):
        command = [sys.executable, *BLUFF, "bot", "expert", "--game", game]
        pipes = subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, -1, None, *pipes) as process:
            assert process.stdin and process.stdout
            times = []
            for line in _questions(game):
                started = time.perf_counter()
                process.stdin.write(line)
                process.stdin.flush()
                answer = process.stdout.readline()
                times.append(1e3 * (time.perf_counter() - started))
                assert "move" in json.loads(answer), answer
        detail = f"99% within {quantiles(times, n=100)[-1]:.1f} ms"
        yield Line(f"bot: a move of expert in {game}", median(times), "ms", None, 5, detail)


def _profiled(games: int) -> tuple[float, float]:
    """The seconds and the megabytes that it takes."""
    server = Server({f"account {n}": _KINDS[n % len(_KINDS)] for n in range(games // 10)})
    server.play(games)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "moves.csv"
        pyarrow.csv.write_csv(server.record(), path, pyarrow.csv.WriteOptions(quoting_style="none"))
        started = time.perf_counter()
        peak = peak_memory(*BLUFF, "profile", str(path), "--out", f"{folder}/out")
        return time.perf_counter() - started, peak / 1e3


def _questions(game: str) -> Iterator[bytes]:
    server = Server(dict.fromkeys("ABCD", "expert"), game)
    server.play(20)
    rows: list[dict[str, object]] = []
    for row in server.record().to_pylist():
        rows = rows if rows and rows[0]["game"] == row["game"] else []
        if row["move"] in ("play", "pass"):
            asking = {"game": row["game"], "player": row["player"], "asked": "turn", "rows": rows}
            yield json.dumps(asking).encode() + b"\n"
        rows.append({key: cell for key, cell in row.items() if cell is not None})
