"""How strategies spread in a population whose members meet at tables of n, and copy winners.

A game is given by its payoffs: [strategy, company] -> what the strategy gets when the other seats
hold that company. A strategy's fitness is exp(payoff), so scale the payoffs to set how strong
selection is. Any axes before those two are further games, which are worked through side by side.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations_with_replacement

import numpy as np


class Companies:
    """Every way in which the other seats of a table can hold some strategies, in any order."""

    def __init__(self, strategies: int, others: int) -> None:
        self.strategies, self.others = strategies, others
        self.all = list(combinations_with_replacement(range(strategies), others))
        self.place = {company: place for place, company in enumerate(self.all)}

    @cached_property
    def members(self) -> np.ndarray:
        """[company, seat] -> strategy, in rising order."""
        return np.array(self.all)

    @cached_property
    def orders(self) -> np.ndarray:
        """The number of ways to seat each company."""
        repeats = (math.prod(map(math.factorial, Counter(one).values())) for one in self.all)
        return np.array([math.factorial(self.others) // count for count in repeats], float)

    def payoffs_among(self, payoffs: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """Each strategy's mean payoff, when every other seat is drawn by `shares`."""
        chances = self.orders * shares[..., self.members].prod(axis=-1)
        means: np.ndarray = np.einsum("...sc,...c->...s", payoffs, chances)
        return means


def replicator(
    companies: Companies, payoffs: np.ndarray, start: np.ndarray, mutation: float
) -> Iterator[np.ndarray]:
    """The shares of an endless population, from the start, one generation after another.

    Each share grows in proportion to its fitness. Then `mutation` of all take any strategy.
    """
    shares = np.broadcast_to(start, payoffs.shape[:-1])
    # In logarithms, a share that has become very small can still come back.
    with np.errstate(divide="ignore"):
        logs = np.log(shares)
    while True:
        yield shares
        logs = logs + companies.payoffs_among(payoffs, shares)
        logs -= np.logaddexp.reduce(logs, axis=-1, keepdims=True)
        shares = (1 - mutation) * np.exp(logs) + mutation / companies.strategies
        if mutation:
            logs = np.log(shares)


def fixation_chance(
    companies: Companies, payoffs: np.ndarray, mutant: int, resident: int, size: int
) -> np.ndarray:
    """That one mutant takes over a Moran process of `size`, without mutation. It is exact."""
    others = companies.others
    # By the number of mutants in them.
    mixed = [
        companies.place[tuple(sorted([mutant] * count + [resident] * (others - count)))]
        for count in range(others + 1)
    ]
    meets = _meeting_chances(size, others)
    # With 1, 2, ... mutants in all. A mutant has one fewer to meet than a resident has.
    of_mutant = np.einsum("...c,mc->...m", payoffs[..., mutant, mixed], meets[:-1])
    of_resident = np.einsum("...c,mc->...m", payoffs[..., resident, mixed], meets[1:])
    odds = np.logaddexp.reduce(np.cumsum(of_resident - of_mutant, axis=-1), axis=-1)
    chance: np.ndarray = np.exp(-np.logaddexp(0, odds))
    return chance


def whole_counts(shares: np.ndarray, size: int) -> np.ndarray:
    """The nearest population of `size`, by largest remainders."""
    counts: np.ndarray = np.floor(shares * size + 1e-9).astype(np.int64)
    counts[np.argsort(counts - shares * size, kind="stable")[: size - counts.sum()]] += 1
    return counts


@cache
def _meeting_chances(size: int, others: int) -> np.ndarray:
    """[mutants among the rest of the population, mutants in the company] -> its chance."""
    rest, ways = size - 1, math.comb(size - 1, others)
    return np.array(
        [
            [
                math.comb(had, met) * math.comb(rest - had, others - met) / ways
                for met in range(others + 1)
            ]
            for had in range(size)
        ]
    )
