"""`simulate` on one core against the C baseline, and on two cores against one."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import analyzer
from scripts.benchmarks.measure import Line, in_turn, turn_rate
from tests import baseline

Seats = Sequence[Mapping[str, Any]]

ALIKE: Seats = [{}] * 4
DIFFERENT: Seats = [
    {"bluff_rate": 0},
    {"bluff_rate": 0.8},
    {"challenge_threshold": 0.2},
    {"stake": 25, "bluff_stake": 25},
]
CHIP_TABLES = {"four default players": ALIKE, "four different players": DIFFERENT}
EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "my_strategy.py"
_AVX2 = {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": ""}


def chips() -> Iterator[Line]:
    held = os.environ.get("NUMBA_CPU_NAME") == _AVX2["NUMBA_CPU_NAME"]
    for name, seats in CHIP_TABLES.items():
        what = f"chips, {name}" + ", both on AVX2" * held
        yield _against_c(what, 1.2 if held else 2.5, "chips", 10**6, {}, seats)


def avx2() -> Iterator[Line]:
    # Numba settles on a processor when it is imported, so this takes a process of its own.
    if platform.machine() == "x86_64":
        command = [sys.executable, "-m", "scripts.benchmarks", "chips", "--bare"]
        if subprocess.run(command, env=os.environ | _AVX2).returncode:
            yield Line("both AVX2 targets met", 0, "", at_least=1)


def dice() -> Iterator[Line]:
    yield _against_c("dice, the default table", 1, "dice", 3 * 10**6, {}, ALIKE)
    rules, seats = {"dice": 7, "finish": "last"}, [{"challenge_threshold": 0.8}] * 4
    yield _against_c("dice-strict, a long table", 1, "dice-strict", 10**6, rules, seats)


def families() -> Iterator[Line]:
    tables: list[tuple[str, float, list[str], list[Path]]] = [
        ("four counters", 1.5, ["counter"], []),
        ("four adaptives", 0.7, ["adaptive"], []),
        ("the example plugin and three thresholds", 0.7, ["my-strategy", "threshold"], [EXAMPLE]),
    ]
    for name, least, players, plugins in tables:
        ours = turn_rate(analyzer.simulate, players, games=400_000, threads=1, plugins=plugins)
        yield _line(
            f"chips, {name}", least, *in_turn(ours, lambda: _c_rate("chips", 250_000, {}, ALIKE))
        )


def threads() -> Iterator[Line]:
    for name, seats in CHIP_TABLES.items():
        players = baseline.as_strategies(seats)
        two, one = (
            turn_rate(analyzer.simulate, players, games=n * 10**6, threads=n) for n in (2, 1)
        )
        yield Line(f"2 threads against 1, {name}", in_turn(two, one, rounds=21)[0], at_least=1.8)
    # What the machine itself gives: its two CPUs may share one core, or have neighbours.
    _c_copies(1)
    ceiling = in_turn(lambda: _c_copies(2), lambda: _c_copies(1), rounds=21)[0]
    yield Line("2 copies of the C program against 1", ceiling)


def detail() -> Iterator[Line]:
    on, off = (turn_rate(analyzer.simulate, threads=1, detail=wanted) for wanted in (True, False))
    yield Line("speed with --detail against without", in_turn(on, off)[0])


def _against_c(
    what: str, least: float, game: str, games: int, rules: Mapping[str, Any], seats: Seats
) -> Line:
    players = baseline.as_strategies(seats)
    ours = turn_rate(analyzer.simulate, players, game=game, rules=rules, games=games, threads=1)
    return _line(what, least, *in_turn(ours, lambda: _c_rate(game, games // 3, rules, seats)))


def _c_rate(game: str, games: int, rules: Mapping[str, Any], seats: Seats) -> float:
    metrics = baseline.play(game, games, rules, seats)
    return float(metrics["games_per_second"] * metrics["turns"])


def _line(what: str, least: float, ratio: float, ours: float, theirs: float) -> Line:
    rates = f"{ours / 1e6:.0f}M turns/s; C {theirs / 1e6:.0f}M"
    return Line(what, ratio, "x C", at_least=least, detail=rates)


def _c_copies(copies: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(copies) as pool:
        list(pool.map(lambda _: baseline.play("chips", 200_000, {}, ALIKE), range(copies)))
    return copies / (time.perf_counter() - started)
