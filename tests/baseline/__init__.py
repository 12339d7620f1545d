"""Builds and runs the C program in this folder."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.rules.words import written

_BUILDS = tempfile.TemporaryDirectory(prefix="bluff-baseline-")


@cache
def _program(processor: str) -> Path:
    program, source = Path(_BUILDS.name) / processor, Path(__file__).with_name("bluff.c")
    compiler = os.environ.get("CC", "cc")
    options = ["-O3", f"-march={processor}", "-o", str(program), str(source), "-lm"]
    subprocess.run([compiler, *options], check=True)
    return program


def play(
    game: str, games: int, rules: Mapping[str, Any], seats: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """Its figures, for the processor that Numba is held to, or else for this one."""
    words = [f"{name}={written(value)}" for name, value in rules.items()]
    for seat in seats:
        words += ["/", *(f"{name}={written(value)}" for name, value in seat.items())]
    program = _program(os.environ.get("NUMBA_CPU_NAME", "native"))
    metrics: dict[str, Any] = json.loads(
        subprocess.check_output([program, game, str(games), *words])
    )
    return metrics


def as_strategies(seats: Sequence[Mapping[str, Any]]) -> list[str]:
    """The same seats, as the analyzer names them."""
    values = (",".join(f"{name}={written(v)}" for name, v in seat.items()) for seat in seats)
    return [f"threshold:{text}" for text in values]
