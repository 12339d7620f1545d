"""Studies of many tables against plain `simulate`, and the cost of what a run writes."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Any
from unittest.mock import patch

import analyzer
from analyzer.storage.checkpoint import Checkpoint
from scripts.benchmarks.measure import Line, in_turn, turn_rate

_TWENTY = [
    f"threshold:bluff_rate={rate},challenge_threshold={bar}"
    for rate in (0, 0.2, 0.4, 0.6, 0.8)
    for bar in (0.2, 0.4, 0.6, 0.8)
]
_GRID = {"bluff_rate": "0:1:0.05", "challenge_threshold": "0:1:0.05"}


def studies() -> Iterator[Line]:
    simulate = turn_rate(analyzer.simulate, ["threshold"], games=6 * 10**6)
    one_point: dict[str, Any] = {"vary": {"stake": "5"}, "games": 6 * 10**6}
    measured = [
        ("a 21 x 21 sweep", 0.45, turn_rate(analyzer.sweep, "threshold", vary=_GRID, games=20_000)),
        ("a tournament of 20", 0.7, turn_rate(analyzer.tournament, _TWENTY, games=20_000)),
        (
            "a mixed field of 20",
            0.38,
            turn_rate(analyzer.sweep, "threshold", field=_TWENTY, **one_point),
        ),
    ]
    for name, least, ours in measured:
        yield Line(f"{name} against simulate", in_turn(ours, simulate, 5)[0], at_least=least)
    # The small sweep is played ten times, so that both sides meet as much of the machine's noise.
    ratio = in_turn(
        lambda: _sweep_seconds(4000), lambda: fmean(map(_sweep_seconds, [400] * 10)), 3
    )[0]
    yield Line("time for 4,000 points against 400", ratio, at_most=12)


def searches() -> Iterator[Line]:
    analyzer.optimize(budget=1e5)
    for search in (analyzer.optimize, partial(analyzer.equilibrium, learn=0)):
        result = search(budget=5e7, seed=1).to_dict()
        playing = result["games"] / result["timing"]["games_per_second"]
        share = 100 * playing / result["timing"]["seconds"]
        yield Line(f"time in the engine, {result['command']}", share, "%", at_least=70)


def writing() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        rows = median(_rows_a_second(Path(folder) / f"{n}.csv") for n in range(5))
        yield Line("per-game CSV, millions of rows a second", rows / 1e6, "M", at_least=0.45)
        share = _checkpoint_share(analyzer.simulate, games=5e7, out=Path(folder) / "one")
        yield Line("time in checkpoints, simulate", 100 * share, "%", at_most=2)
        options = {"vary": _GRID, "games": 100_000, "out": Path(folder) / "many"}
        share = _checkpoint_share(analyzer.sweep, "threshold", **options)
        yield Line("time in checkpoints, a 21 x 21 sweep", 100 * share, "%", at_most=2)


def _sweep_seconds(points: int) -> float:
    started = time.perf_counter()
    analyzer.sweep("threshold", vary={"bluff_stake": f"1:{points}:1"}, games=4000, seed=1)
    return time.perf_counter() - started


def _rows_a_second(path: Path) -> float:
    started = time.perf_counter()
    games = analyzer.simulate(games=3e6, per_game=path).games
    seconds = time.perf_counter() - started
    path.unlink()
    return games / seconds


def _checkpoint_share(study: Any, *arguments: Any, **options: Any) -> float:
    """A cost this small is lost in the noise between two runs, so it is timed where it is paid."""
    spent, note = [], Checkpoint.note

    def timed(*noted: Any) -> None:
        started = time.perf_counter()
        note(*noted)
        spent.append(time.perf_counter() - started)

    with patch.object(Checkpoint, "note", timed):
        seconds: float = study(*arguments, **options).timing["seconds"]
    return sum(spent) / seconds
