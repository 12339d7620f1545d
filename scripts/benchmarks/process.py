"""The command as a whole process: its start, its first compile, its memory and its drawing."""

import tempfile
from collections.abc import Iterator

from scripts.benchmarks.measure import BLUFF, Line, in_turn, peak_memory, python

_SMALL = (*BLUFF, "simulate", "--games", "1000")


def start() -> Iterator[Line]:
    python(*_SMALL)
    ratio, ours, theirs = in_turn(
        lambda: python(*_SMALL), lambda: python("-c", "import numba, pandas")
    )
    what = "warm simulate --games 1000 against import numba, pandas"
    yield Line(what, ratio, at_most=2, detail=f"{ours:.2f} s; {theirs:.2f} s")
    for what, command, most in (("simulate", _SMALL, 20), ("play", (*BLUFF, "play"), 8)):
        with tempfile.TemporaryDirectory() as empty:
            seconds = python(*command, NUMBA_CACHE_DIR=empty)
        yield Line(f"a first {what}, with its compile", seconds, "s", at_most=most)


def memory() -> Iterator[Line]:
    python(*_SMALL)
    many, few = (peak_memory(*BLUFF, "simulate", "--games", games) for games in ("1e8", "1e6"))
    detail = f"{many // 1024} MB; {few // 1024} MB"
    yield Line("peak memory at 1e8 games against 1e6", many / few, at_most=1.1, detail=detail)


def report() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        python(*BLUFF, "simulate", "--seed", "1", "--out", folder)
        ratio, ours, limit = in_turn(
            lambda: python(*BLUFF, "report", folder),
            lambda: 5 * python("-c", "import matplotlib.pyplot") + 1,
            rounds=5,
        )
    what = "bluff report against 5 imports of pyplot and a second"
    yield Line(what, ratio, at_most=1, detail=f"{ours:.2f} s; {limit:.2f} s")
