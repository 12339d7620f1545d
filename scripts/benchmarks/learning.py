"""A policy's play and its training, against the C learner."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path

import analyzer
from analyzer.engine.play import Recorder, Stop, aligned
from analyzer.engine.table import Mix
from analyzer.learning.learner import as_strategy
from analyzer.network.decision import KEPT, words_for
from analyzer.network.episodes import EPISODE_DTYPES
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy.expert import expert_for
from analyzer.studies.setup import Setup
from scripts.benchmarks.measure import BLUFF, Line, in_turn, peak_memory, seconds_of
from tests import baseline

_GOAL = 190
# Both programs fit their steps to the budget, so each is given the least that reaches the goal.
_BUDGETS = (60_000, 80_000, 100_000, 125_000, 150_000, 200_000, 250_000, 300_000, 400_000)
_GAMES = 20_000
_FORMAT_1 = FIRST_EXPERTS / "cards.npz"


def learning() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder) / "reply.net"
        yield _time_to_goal(weights)
        yield _decisions(weights)
    train = partial(analyzer.train, field="expert", budget=150_000, seed=1)
    two, one = (seconds_of(partial(train, threads=threads)) for threads in (2, 1))
    one()
    yield Line("train on 2 threads against 1", in_turn(one, two, 5)[0], at_least=1.2)
    small = (*BLUFF, "train", "--field", "expert", "--budget")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # where it leaves its policies
        many, few = (peak_memory(*small, games) for games in ("5e5", "5e4"))
    detail = f"{many // 1024} MB; {few // 1024} MB"
    yield Line(
        "peak memory of train, 5e5 games against 5e4", many / few, at_most=1.1, detail=detail
    )


def networks() -> Iterator[Line]:
    """Games among four policies on one core, against a C program that plays the first of them."""
    for what, policy, target in (("policies of format 1", _FORMAT_1, 2), ("expert", "expert", 1.6)):
        analyzer.simulate(policy, games=24)
        ratio, ours, theirs = in_turn(
            partial(_games_a_second, policy),
            lambda: baseline.policies(_FORMAT_1, _GAMES)["games_per_second"],
        )
        detail = f"{ours:,.0f} games a second; C {theirs:,.0f}"
        yield Line(f"four {what}", ratio, "x C", at_least=target, detail=detail)


def _games_a_second(policy: str | Path, games: int = 2 * _GAMES) -> float:
    return games / seconds_of(partial(analyzer.simulate, policy, games=games, seed=1, threads=1))()


def _time_to_goal(weights: Path) -> Line:
    def ours(budget: int) -> float:
        field = baseline.safe_field()
        return float(analyzer.train(field=field, budget=budget, seed=1, threads=1).best.net_chips)

    def train_theirs(budget: int) -> None:
        baseline.learner(budget, 1, "-", weights, baseline.SAFE)

    def theirs(budget: int) -> float:
        train_theirs(budget)
        return _number(r"nets (\S+)", baseline.learner(_GAMES, 2, weights, "-", baseline.SAFE))

    mine = next((games for games in _BUDGETS if ours(games) >= _GOAL), None)
    yours = next((games for games in _BUDGETS if theirs(games) >= _GOAL), _BUDGETS[-1])
    what = f"time for train --field to reach +{_GOAL}"
    if mine is None:
        return Line(what, float("inf"), "x C", at_most=1, detail="it never did")
    ratio, a, b = in_turn(
        seconds_of(lambda: ours(mine)), seconds_of(lambda: train_theirs(yours)), 3
    )
    detail = f"{mine:,} games in {a:.1f} s; C {yours:,} in {b:.1f} s"
    return Line(what, ratio, "x C", at_most=1, detail=detail)


def _decisions(weights: Path) -> Line:
    each = _decisions_a_game()

    def ours() -> float:
        play = seconds_of(lambda: analyzer.simulate("expert", games=3 * _GAMES, seed=1, threads=1))
        return 3 * _GAMES * each / play()

    def theirs() -> float:
        started, told = time.perf_counter(), baseline.learner(_GAMES, 1, weights, "-", "self")
        return _number(r"(\d+) decisions", told) / (time.perf_counter() - started)

    ratio, a, b = in_turn(ours, theirs, 5)
    detail = f"{a / 1e6:.2f}M a second; C {b / 1e6:.2f}M"
    return Line("decisions at a table of four policies", ratio, "x C", at_least=1, detail=detail)


def _decisions_a_game(games: int = 500) -> float:
    """Those for which the network is run. The C program also runs it when it can only pass."""
    setup = Setup.read({"seed": 1}, Catalog(), games)
    expert = expert_for(setup.rules)
    counted = as_strategy(replace(expert, learns=True))
    table = setup.table([Mix.of(counted)] * 4)
    room = aligned(games * 4 * KEPT * words_for(expert.about.width), EPISODE_DTYPES.decisions)
    return float(Recorder(table, games, room, Stop()).play(0, games).arrays.decided.sum() / games)


def _number(pattern: str, text: str) -> float:
    return float(re.findall(pattern, text)[-1])
