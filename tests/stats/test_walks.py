from itertools import product
from math import comb, sqrt

import numpy as np
import pytest

from analyzer.stats.walks import Walk


def reaches(depth, steps):
    """The chance that a fair walk falls by `depth` within `steps`, by the reflection principle."""
    ways = {2 * downs - steps: comb(steps, downs) for downs in range(steps + 1)}
    return sum(n * (1 + (fall > depth)) for fall, n in ways.items() if fall >= depth) / 2**steps


def test_every_fair_walk_together_gives_the_exact_gamblers_ruin():
    walk = Walk(start=3, length=14, stake=1, best=1)
    tallies = walk.tally(np.array(list(product((-1, 1), repeat=14))))
    assert list(tallies["ruined"] / 2**14) == [reaches(3, steps) for steps in range(1, 15)]
    assert walk.ruin(tallies).value == reaches(3, 14)
    assert walk.mean(tallies, "final").value == 3  # stopping does not change a fair game's mean
    needed = next(start for start in range(1, 16) if reaches(start, 14) < 0.05)
    assert walk.start_needed(tallies, 0.05).value == needed


def test_a_long_favourable_walk_is_ruined_at_the_classic_rate():
    walk, walks = Walk(start=4, length=600, stake=1, best=1), 4_000
    steps = np.where(np.random.default_rng(1).random((walks, 600)) < 0.6, 1, -1)
    true = (0.4 / 0.6) ** 4
    error = sqrt(true * (1 - true) / walks)
    assert walk.ruin(walk.tally(steps)).value == pytest.approx(true, abs=4 * error)


def test_a_ruined_walk_stops():
    walk = Walk(start=20, length=5, stake=10, best=30)
    tallies = walk.tally(np.array([[5, -10, -7, -10, 30]]))
    assert [row[2] for row in walk.path(tallies)] == [25, 15, 8, 8, 8]
    assert list(tallies["ruined"]) == [0, 0, 1, 1, 1]
    assert walk.mean(tallies, "drawdown").value == 17
    assert walk.ahead(tallies).value == 0
    # A richer player would have gone on to fall by 22, and must then still have had the stake.
    assert walk.start_needed(tallies, 0.05).value == 32


def test_holding_exactly_the_stake_is_not_ruin():
    walk = Walk(start=20, length=1, stake=10, best=10)
    assert walk.ruin(walk.tally(np.array([[-10]]))).value == 0


def test_the_interval_of_the_start_needed_covers():
    # One step, even over 0 to -999: a start of 1,000 + 950 is the least with ruin under 5%.
    walk, random, trials = Walk(1_000, 1, 1_000, 0), np.random.default_rng(2), 600
    covered = 0
    for _ in range(trials):
        needed = walk.start_needed(walk.tally(-random.integers(1_000, size=(500, 1))), 0.05)
        covered += needed.low <= 1_950 <= needed.high
    assert covered / trials == pytest.approx(0.95, abs=3 * sqrt(0.95 * 0.05 / trials))


def test_too_few_walks_cannot_show_that_any_start_is_safe():
    walk = Walk(start=5, length=1, stake=1, best=1)
    needed = walk.start_needed(walk.tally(np.ones((50, 1), int)), 0.05)
    assert (needed.value, needed.low, needed.high) == (1, None, None)


def test_a_long_path_is_recorded_at_even_marks_up_to_its_end():
    walk = Walk(start=1, length=2_500, stake=1, best=1)
    assert (len(walk.marks), walk.marks[-1], set(np.diff(walk.marks))) == (1_000, 2_500, {2, 3})
