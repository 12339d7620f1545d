"""`simulate` on two cores against one."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import analyzer
from scripts.benchmarks.measure import Line, in_turn, turn_rate
from scripts.benchmarks.tables import ALIKE, DIFFERENT
from tests import baseline


def threads() -> Iterator[Line]:
    for name, seats in {"four default players": ALIKE, "four different players": DIFFERENT}.items():
        players = baseline.as_strategies(seats)
        two, one = (
            turn_rate(analyzer.simulate, players, games=n * 10**6, threads=n) for n in (2, 1)
        )
        yield Line(f"2 threads against 1, {name}", in_turn(two, one, rounds=21)[0], at_least=1.8)
    # What the machine itself gives: its two CPUs may share one core, or have neighbours.
    _c_copies(1)
    ceiling = in_turn(lambda: _c_copies(2), lambda: _c_copies(1), rounds=21)[0]
    yield Line("2 copies of the C program against 1", ceiling)


def _c_copies(copies: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(copies) as pool:
        list(pool.map(lambda _: baseline.play("chips", 200_000, {}, ALIKE), range(copies)))
    return copies / (time.perf_counter() - started)
