"""The wait for a judge that must be learned, and for a review."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import analyzer
from analyzer.games import read_rules
from analyzer.learning.judge.training import learn
from analyzer.runner.cpus import usable_cpus
from scripts.benchmarks.measure import Line, seconds_of
from scripts.judges import shipped_case


def judge() -> Iterator[Line]:
    """Learning a judge on every CPU, and reviewing with one that is ready."""
    for game in ("chips", "dice-strict", "cheat"):
        case = shipped_case(game)
        case = replace(case, rules=read_rules(case.rules.game, {"max_play": 3}))
        learn(case, decisions=1)
        seconds = seconds_of(partial(learn, case, threads=usable_cpus()))()
        yield Line(f"learn a judge for {game}", seconds, "s", at_most=90)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "moves.csv"
        analyzer.simulate(games=4_800, seed=1, per_move=path)
        analyzer.review(Path(__file__).parents[2] / "docs" / "examples" / "game.csv")
        yield Line("review 4,800 chip games", seconds_of(partial(analyzer.review, path))(), "s")
