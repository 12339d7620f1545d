"""`simulate` on one core, against the C baseline."""

import os
import platform
from collections.abc import Iterator
from unittest.mock import patch

from analyzer.lanes.compiler import processor
from scripts.benchmarks.measure import Line, in_turn
from scripts.benchmarks.tables import TABLES, Timed
from scripts.benchmarks.worker import Simulate, fresh_process
from tests import baseline

_ROUNDS = 7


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
    """Measure with both programs built for one level of x86."""
    if platform.machine() != "x86_64" or processor().vector_bits < bits:
        yield Line(f"held to {level}", None, detail="this processor cannot run it")
        return
    with patch.dict(os.environ, NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES=""):
        yield from _one_core(label, bits)


def _one_core(label: str, bits: int) -> Iterator[Line]:
    with fresh_process() as simulate:
        for table in TABLES:
            yield _against_c(f"{label}: {table.name}", table, bits, simulate)
        simulate(games=24, detail=True)
        ratio = in_turn(lambda: simulate(detail=True), lambda: simulate(detail=False), _ROUNDS)[0]
        yield Line(f"{label}: --detail against none", ratio, at_least=0.7)


def _against_c(what: str, table: Timed, bits: int, simulate: Simulate) -> Line:
    simulate(games=24, **table.arguments)
    games = table.games * bits // 256
    ratio, ours, theirs = in_turn(
        lambda: simulate(games=games, **table.arguments), lambda: _c_rate(table), _ROUNDS
    )
    rates = f"{ours / 1e6:.0f}M turns/s; C {theirs / 1e6:.0f}M"
    return Line(what, ratio, "x C", at_least=table.against_c.get(bits), detail=rates)


def _c_rate(table: Timed) -> float:
    metrics = baseline.play(table.game, table.games_in_c, table.rules, table.seats)
    return float(metrics["games_per_second"] * metrics["turns"])
