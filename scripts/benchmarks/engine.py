"""`simulate` on one core, against the C baseline and against the first release."""

import os
import platform
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from statistics import median
from unittest.mock import patch

from analyzer.lanes.compiler import processor
from scripts.benchmarks.measure import Line, in_turn
from scripts.benchmarks.tables import TABLES, Timed
from scripts.benchmarks.versions import RELEASE, ROOT, Simulate, first_release, running
from tests import baseline

_ROUNDS = 7
_C_GAMES = 100_000


def native() -> Iterator[Line]:
    bits = processor().vector_bits
    if bits < 512:
        yield Line("AVX-512", None, detail="this processor lacks it")
    yield from _one_core("native", bits)


def avx2() -> Iterator[Line]:
    yield from _held("AVX2", "x86-64-v3", 256)


def sse4() -> Iterator[Line]:
    yield from _held("128 bits", "x86-64-v2", 128)


def _held(label: str, level: str, bits: int) -> Iterator[Line]:
    """All three programs are built for a level of x86."""
    if platform.machine() != "x86_64" or processor().vector_bits < bits:
        yield Line(f"held to {level}", None, detail="this processor cannot run it")
        return
    with patch.dict(os.environ, NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES=""):
        yield from _one_core(label, bits)


def _one_core(label: str, bits: int) -> Iterator[Line]:
    source = first_release()
    with running(ROOT) as ours, running(source) if source else nullcontext() as release:
        for table in TABLES:
            yield from _compared(f"{label}: {table.name}", table, bits, ours, release)
        ours(games=24, detail=True)
        ratio = in_turn(lambda: ours(detail=True), lambda: ours(detail=False), _ROUNDS)[0]
        yield Line(f"{label}: --detail against none", ratio, at_least=0.85)


def _compared(
    what: str, table: Timed, bits: int, ours: Simulate, release: Simulate | None
) -> Iterator[Line]:
    versions = [ours, release] if release else [ours]
    for simulate in versions:
        simulate(games=24, **table.arguments)
    games = table.games * bits // 256
    rounds = [
        [_c_rate(table), *(simulate(games=games, **table.arguments) for simulate in versions)]
        for _ in range(_ROUNDS)
    ]
    c, now, *before = zip(*rounds, strict=True)
    yield _line(what, "C", now, c, table.against_c.get(bits))
    if before:
        yield _line("", RELEASE, now, before[0], table.against_release.get(bits))
    else:
        yield Line("", None, detail=f"against {RELEASE}, as this clone lacks that commit")


def _c_rate(table: Timed) -> float:
    metrics = baseline.play(table.game, _C_GAMES, table.rules, table.seats)
    return float(metrics["games_per_second"] * metrics["turns"])


def _line(
    what: str, rival: str, ours: Sequence[float], theirs: Sequence[float], least: float | None
) -> Line:
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    rates = f"{median(ours) / 1e6:.0f}M turns/s; {rival} {median(theirs) / 1e6:.0f}M"
    return Line(what, ratio, f"x {rival}", at_least=least, detail=rates)
