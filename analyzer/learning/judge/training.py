"""Learns a judge from the games of an explorer. The weights are the same on any threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.engine.picked import PickedGames
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.positions import Positions, positions_in
from analyzer.learning.judge.styles import explorers
from analyzer.learning.learner import derived_seed
from analyzer.learning.optimizer import Optimizer
from analyzer.network.action_values import RETRACE_DTYPES, RetraceArrays, add_retrace_gradient
from analyzer.network.adam import Adam
from analyzer.network.packing import Packed
from analyzer.network.shape import OUTPUTS, VALUE
from analyzer.runner.watcher import Watcher
from analyzer.strategies.judging.explorer import Labeller
from analyzer.strategies.judging.inputs import judge_shape

# The explorer's decisions at a table of four, for a judge that is learned on first use.
USUAL_DECISIONS = 12_000_000
_DECISIONS_IN_UPDATE = 4_096
_PILOT_GAMES, _LEAST_GAMES_A_THREAD = 32, 8
_LEARNING_RATE, _LAST_RATE_SHARE = 1.5e-3, 0.01
# Retrace's lambda: 0 trusts the next position's value, and 1 only the result of the game.
_LAMBDA = 0.8
_SEED = derived_seed(0, "judge")


def learn(
    case: Case,
    decisions: int | None = None,
    threads: int = 1,
    watcher: Watcher | None = None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Judge | None:
    """Learn a judge from about so many `decisions`. Returns None if it is told to stop.

    Games differ a hundredfold in length, so the budget is not in games. It is less at a larger
    table, where the others' moves take more of the time.
    """
    rules, watcher = case.rules, watcher or Watcher()
    table = Table(
        rules, (explorers(rules, _SEED), *case.others), _SEED, Seating.BALANCED, guide=Labeller
    )
    optimizer = _untrained(case)
    in_pilot = len(_Worker(table, case, optimizer, _PILOT_GAMES).positions(0, _PILOT_GAMES))
    batch = -(-_DECISIONS_IN_UPDATE * _PILOT_GAMES // max(in_pilot, _PILOT_GAMES))
    budget = (decisions or USUAL_DECISIONS) * 8 // (4 + rules.players)
    updates = max(1, budget * _PILOT_GAMES // (batch * max(in_pilot, _PILOT_GAMES)))
    threads = max(1, min(threads, batch // _LEAST_GAMES_A_THREAD))
    workers = [_Worker(table, case, optimizer, -(-batch // threads)) for _ in range(threads)]

    def play_part(number: int, first: int) -> None:
        low, high = (batch * n // threads for n in (number, number + 1))
        workers[number].add_gradient(first + low, high - low)

    watcher.plan(updates * batch)
    watcher.status("Learning a judge")
    with ThreadPoolExecutor(threads) as pool:
        for update in range(updates):
            if should_stop():
                return None
            parts = [pool.submit(play_part, n, update * batch) for n in range(1, threads)]
            play_part(0, update * batch)
            for part in parts:
                part.result()
            share = _LAST_RATE_SHARE + (1 - _LAST_RATE_SHARE) * (1 - update / updates)
            optimizer.step([worker.gradient for worker in workers], _LEARNING_RATE * share)
            watcher.advance(batch)
    # As a file holds them, so that a judge prices alike whether it is new or was kept.
    weights = optimizer.state.weights.astype(np.float16).astype(np.float32)
    return Judge(case, weights, updates * batch)


def _untrained(case: Case) -> Optimizer:
    """A judge with `expert`'s hidden layers and value, to which every move is worth the same."""
    expert = case.expert
    shape = judge_shape(case.rules.game, expert.about.width)
    start = np.zeros(shape.size, np.float32)
    start[: expert.values.size] = expert.values
    layers, moves = shape.layers(start), np.arange(OUTPUTS) != VALUE
    layers.output[moves], layers.output_bias[moves] = 0, 0
    return Optimizer(shape, Adam.starting(start), Packed(shape, start, ()), shape.rate_scales())


class _Worker:
    """One thread's part of each update."""

    def __init__(self, table: Table, case: Case, optimizer: Optimizer, most_games: int) -> None:
        self._games, self._case = PickedGames(table, most_games, 1, 1), case
        self._addresses = np.array([case.expert.address, optimizer.packed.address], np.int64)
        self._kernel = network_kernel(add_retrace_gradient, RETRACE_DTYPES, optimizer.shape.width)
        self.gradient = optimizer.new_sum()
        self._backward = optimizer.arrays_for(self.gradient)

    def positions(self, first: int, games: int) -> Positions:
        self._games.indices[:games] = np.arange(first, first + games)
        return positions_in(self._games, games)

    def add_gradient(self, first: int, games: int) -> None:
        """Play a range of games, and add the explorer's episodes to `gradient`."""
        case, positions = self._case, self.positions(first, games)
        own = positions.outcomes.seating[:games] == 0
        results = positions.outcomes.by_seat(case.objective)[:games][own]
        rewards = (results - case.rules.fair_share(case.objective)) / case.unit
        arrays = RetraceArrays(
            self._addresses,
            positions.log,
            np.array([_LAMBDA, case.counts_chips], np.float32),
            np.concatenate([[games], positions.last_steps[:games][own]], dtype=np.int32),
            (case.objective.merit(1) * rewards).astype(np.float32),
        )
        self._kernel((*arrays, *self._backward))
