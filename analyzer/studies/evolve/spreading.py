"""Runs the dynamics on measured payoffs, and on others that the games leave plausible."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, permutations

import numpy as np

from analyzer.stats.dynamics import Companies, fixation_chance, replicator, whole_counts
from analyzer.stats.estimates import Estimate, unseen_share
from analyzer.stats.propagation import from_draws, from_runs, plausible_means

_DRAWS = 399
# The populations of a Moran process: so many draws of the payoffs, and so many runs with each.
# Fewer than 39 draws have no middle 95%.
_MORAN_DRAWS, _RUNS_EACH = 40, 25
RUNS = _MORAN_DRAWS * _RUNS_EACH
_MOST_MARKS = 1_000

# [mark][strategy]
Path = list[list[Estimate]]


@dataclass(frozen=True)
class Process:
    start: tuple[float, ...]
    generations: int
    # None for an endless one.
    population: int | None
    mutation: float

    @property
    def marks(self) -> np.ndarray:
        """The generations, from 0, at which the shares are recorded: all, or an even choice."""
        count = min(self.generations, _MOST_MARKS)
        return np.arange(count + 1) * self.generations // count

    @property
    def first_shares(self) -> np.ndarray:
        shares, size = np.array(self.start), self.population
        return whole_counts(shares, size) / size if size else shares


class Spreading:
    def __init__(
        self, process: Process, companies: Companies, blocks: np.ndarray, seed: int
    ) -> None:
        """`blocks` are [block, strategy, company], already scaled by the strength of selection."""
        self._process, self._companies = process, companies
        self._random = np.random.default_rng(seed)
        # The first is the game as it was measured.
        draws = plausible_means(blocks, _DRAWS, self._random)
        self._games = np.concatenate([blocks.mean(axis=0)[None], draws])

    def path(self, should_stop: Callable[[], bool]) -> Path:
        """Empty if it is stopped."""
        size = self._process.population
        return self._moran(size, should_stop) if size else self._replicator(should_stop)

    def fixation(self) -> dict[tuple[int, int], Estimate]:
        """By mutant and resident."""
        if not (size := self._process.population):
            return {}
        pairs = list(permutations(range(self._companies.strategies), 2))
        chances = [fixation_chance(self._companies, self._games, *pair, size) for pair in pairs]
        measured, *draws = np.array(chances).T
        return dict(zip(pairs, from_draws(measured, np.array(draws)), strict=True))

    def _replicator(self, should_stop: Callable[[], bool]) -> Path:
        process, marks, path = self._process, set(self._process.marks.tolist()), []
        steps = replicator(self._companies, self._games, process.first_shares, process.mutation)
        for generation, shares in enumerate(islice(steps, process.generations + 1)):
            if should_stop():
                return []
            if generation in marks:
                path.append(from_draws(shares[0], shares[1:]))
        return path

    def _moran(self, size: int, should_stop: Callable[[], bool]) -> Path:
        from analyzer.stats.moran import moran_paths  # imports Numba

        process, start = self._process, whole_counts(np.array(self._process.start), size)

        def follow(payoffs: np.ndarray, luck: int) -> np.ndarray:
            rest = process.mutation, process.marks, _RUNS_EACH, np.random.default_rng(luck)
            return moran_paths(self._companies, payoffs, start, *rest).astype(np.int16)

        runs, reruns = [], []
        for plausible in self._games[1 : 1 + _MORAN_DRAWS]:
            if should_stop():
                return []
            # With other luck, what the payoffs change would be lost in what the luck does.
            luck = int(self._random.integers(2**63))
            runs.append(follow(self._games[0], luck))
            reruns.append(follow(plausible, luck))
        by_mark = np.moveaxis(np.array([runs, reruns]), 3, 0)
        first = [Estimate(share, share, share) for share in (start / size).tolist()]
        unseen = unseen_share(RUNS)
        return [first, *(from_runs(one / size, other / size, unseen) for one, other in by_mark[1:])]
