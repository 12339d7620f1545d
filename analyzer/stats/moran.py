"""The Moran process: in each step one player, taken at random, copies one chosen by fitness.

The game is given as in dynamics.py. A generation has as many steps as the population has players.
"""

import numpy as np
from numba import njit

from analyzer.stats.dynamics import Companies


def moran_paths(
    companies: Companies,
    payoffs: np.ndarray,
    start: np.ndarray,
    mutation: float,
    marks: np.ndarray,
    runs: int,
    random: np.random.Generator,
) -> np.ndarray:
    """[run, mark, strategy] -> its players after that many generations. `start` counts them too.

    Each run has its own stream, so like generators give it like luck under any payoffs.
    """
    paths = np.zeros((runs, len(marks), len(start)), np.int64)
    game = np.ascontiguousarray(payoffs, float), companies.members, companies.orders
    for path in paths:
        [stream] = random.spawn(1)
        _run(*game, start.copy(), float(mutation), marks, stream, path)
    return paths


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _run(
    payoffs: np.ndarray,
    members: np.ndarray,
    orders: np.ndarray,
    counts: np.ndarray,
    mutation: float,
    marks: np.ndarray,
    random: np.random.Generator,
    path: np.ndarray,
) -> None:
    size, steps = counts.sum(), 0
    appeal = np.zeros(len(counts))
    _weigh(payoffs, members, orders, counts, appeal)
    for mark, generation in enumerate(marks):
        while steps < generation * size and (mutation > 0 or counts.max() < size):
            copied = _pick(appeal, random.random())
            if random.random() < mutation:
                copied = int(random.random() * len(counts))
            dropped = _pick(counts, random.random())
            if copied != dropped:
                counts[copied] += 1
                counts[dropped] -= 1
                _weigh(payoffs, members, orders, counts, appeal)
            steps += 1
        for strategy, count in enumerate(counts):
            path[mark, strategy] = count


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _weigh(
    payoffs: np.ndarray,
    members: np.ndarray,
    orders: np.ndarray,
    counts: np.ndarray,
    appeal: np.ndarray,
) -> None:
    """Set `appeal` to each strategy's players times their fitness."""
    size, others = counts.sum(), members.shape[1]
    # For each strategy, its payoffs times the ways to draw each company from the other players.
    appeal.fill(0)
    for company in range(len(members)):
        ways, taken = orders[company], 0
        for seat in range(others):
            same = seat > 0 and members[company, seat] == members[company, seat - 1]
            taken = taken + 1 if same else 0
            ways *= max(counts[members[company, seat]] - taken, 0) / (size - 1 - seat)
        if ways == 0:
            continue
        for own in range(len(counts)):
            # A player does not meet themselves, so fewer of the ways are open to them.
            left = counts[own]
            for seat in range(others):
                left -= members[company, seat] == own
            appeal[own] += payoffs[own, company] * ways * left
    best = -np.inf
    for own, count in enumerate(counts):
        if count:
            appeal[own] /= count
            best = max(best, appeal[own])
    for own, count in enumerate(counts):
        appeal[own] = count * np.exp(appeal[own] - best) if count else 0.0


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _pick(weights: np.ndarray, ticket: float) -> int:
    """A place, in proportion to its weight. `ticket` is from 0 to 1."""
    left, last = ticket * weights.sum(), 0
    for place, weight in enumerate(weights):
        if weight > 0:
            left, last = left - weight, place
            if left < 0:
                break
    return last
