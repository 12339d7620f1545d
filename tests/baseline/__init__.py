"""Builds and runs the C programs in this folder."""

import json
import os
import platform
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.text.words import written

_HOUSE_RULES = {"stake_per", "challengers", "after_pass", "rake", "rake_cap"}
# The options that make cheat.c play each form of the game.
_CHEAT = {"cheat": [], "cheat-rounds": ["ranks=round", "passing=true", "after_challenge=winner"]}
_BUILDS = tempfile.TemporaryDirectory(prefix="bluff-baseline-")


# A mixture of `threshold` players that no other gains much against, in the learner's format.
SAFE = Path(__file__).with_name("safe.txt")
_LAYERS = ("second", "second_bias", "output", "output_bias", "first")
_LEARNER_OPTIONS = ("-mprefer-vector-width=256", "-ffast-math", "-fno-strict-aliasing")


@cache
def _program(name: str, processor: str, *more: str) -> Path:
    program = Path(_BUILDS.name) / f"{name}-{processor}"
    source = Path(__file__).with_name(f"{name}.c")
    compiler = os.environ.get("CC", "cc")
    options = ["-O3", f"-march={processor}", *more, "-o", str(program), str(source), "-lm"]
    subprocess.run([compiler, *options], check=True)
    return program


def play(
    game: str, games: int, rules: Mapping[str, Any], seats: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """Its figures, for the processor that Numba is held to, or else for this one."""
    words = [f"{name}={written(value)}" for name, value in rules.items()]
    for seat in seats:
        words += ["/", *(f"{name}={written(value)}" for name, value in seat.items())]
    processor = os.environ.get("NUMBA_CPU_NAME", "native")
    if game in _CHEAT:
        command = [str(_program("cheat", processor)), str(games), *_CHEAT[game], *words]
    elif rules.keys() & _HOUSE_RULES:
        command = [str(_program("house", processor)), str(games), *words]
    else:
        command = [str(_program("bluff", processor)), game, str(games), *words]
    metrics: dict[str, Any] = json.loads(subprocess.check_output(command))
    return metrics


def as_strategies(seats: Sequence[Mapping[str, Any]]) -> list[str]:
    """The same seats, as the analyzer names them."""
    values = (",".join(f"{name}={written(v)}" for name, v in seat.items()) for seat in seats)
    return [f"threshold:{text}" for text in values]


def learner(*arguments: object) -> str:
    """What learner.c prints."""
    options = _LEARNER_OPTIONS[platform.machine() != "x86_64" :]
    command = [str(_program("learner", "native", *options)), *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def policies(policy: Path, games: int) -> dict[str, float]:
    """The figures of default chip games among four of a policy, whose file is of format 1."""
    weights = Path(_BUILDS.name) / "weights"
    with np.load(policy) as arrays:
        weights.write_bytes(b"".join(arrays[name].tobytes() for name in _LAYERS))
    program = _program("policies", "native", "-ffast-math", "-fno-strict-aliasing")
    metrics: dict[str, float] = json.loads(subprocess.check_output([program, weights, str(games)]))
    return metrics


def safe_field() -> dict[str, float]:
    rows = map(str.split, SAFE.read_text().splitlines())
    return {f"threshold:{parameters}": float(weight) for weight, parameters in rows}
