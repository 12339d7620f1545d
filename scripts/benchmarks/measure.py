"""Ratios from measurements taken in turn, so that a noisy machine slows both sides alike."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 15
BLUFF = ("-m", "analyzer")


@dataclass(frozen=True)
class Line:
    what: str
    value: float | None  # None where it could not be measured
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        if self.value is None:
            return True
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        target = f">= {self.at_least:g}" if self.at_least else ""
        target = f"<= {self.at_most:g}" if self.at_most else target
        verdict = "" if not target else "ok" if self.met else "MISSED"
        value = "not measured" if self.value is None else f"{self.value:.2f} {self.unit}"
        return f"{self.what:<58}{value:>15}  {target:<8}{verdict:<7}{self.detail}".rstrip()


def in_turn(
    ours: Callable[[], float], theirs: Callable[[], float], rounds: int = ROUNDS
) -> tuple[float, float, float]:
    """The median of the rounds' ratios, and the median of each side."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    first, second = map(median, zip(*pairs, strict=True))
    return median(a / b for a, b in pairs), first, second


def turn_rate(
    study: Callable[..., Any], *arguments: Any, warm: bool = True, **options: Any
) -> Callable[[], float]:
    """Turns a second through a public function, from the call to its return."""

    def measure() -> float:
        started = time.perf_counter()
        result = study(*arguments, seed=1, **options)
        seconds = time.perf_counter() - started
        return _turns(result.to_dict()) / seconds

    if warm:
        measure()
    return measure


def _turns(result: Mapping[str, Any]) -> float:
    if "summary" in result:
        return float(result["summary"]["turns"] * result["games"])
    rows = [row for key in ("points", "matchups", "ranking") for row in result.get(key, ())]
    return float(sum(row["turns"] for row in rows) / len(rows) * result["games"])


def peak_memory(*arguments: str) -> int:
    """That of a fresh Python process, in kB."""
    # A child's peak starts from its parent's, so the parent has to be small.
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", parent, sys.executable, *arguments]))


def python(*arguments: str, **environment: str) -> float:
    """The seconds that a fresh Python process takes."""
    started = time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(
        command, input=b"", env=os.environ | environment, capture_output=True, check=True
    )
    return time.perf_counter() - started


def seconds_of(work: Callable[[], object]) -> Callable[[], float]:
    def measure() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return measure
