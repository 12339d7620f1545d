import math

import numpy as np
import pytest
from scipy import stats

from analyzer.stats.estimates import Estimate, Sums
from analyzer.stats.paired import difference_estimate
from analyzer.stats.stopping import LEAST_SAMPLE, is_within, looks


def test_with_many_differences_it_is_students_interval():
    gaps = np.random.default_rng(1).integers(-50, 53, 100_000)
    sums = Sums(int(gaps.sum()), int((gaps**2).sum()), len(gaps))
    found = difference_estimate(sums, np.count_nonzero(gaps), span=100)
    expected = stats.ttest_1samp(gaps, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-5)


def test_no_discordant_game_still_leaves_room_for_one():
    found = difference_estimate(Sums(0, 0, 1_000), differing=0, span=1)
    exact = stats.binomtest(0, 1_000).proportion_ci().high
    assert (found.low, found.value, found.high) == pytest.approx((-exact, 0, exact))


def test_rare_differences_are_covered():
    games, coverages = 10_000, []
    found = [difference_estimate(Sums(seen, seen, games), seen, span=1) for seen in range(120)]
    for rate in np.arange(0.1, 40, 0.1) / games:
        covers = [estimate.low <= rate <= estimate.high for estimate in found]
        coverages.append(stats.binom.pmf(range(120), games, rate) @ covers)
    # Counts are discrete, so coverage wavers about its mean. Student's falls below 10% here.
    assert np.mean(coverages) >= 0.95
    assert min(coverages) > 0.92


def test_one_group_gives_no_interval():
    assert difference_estimate(Sums(3, 9, 4, group=4), 1, span=1) == Estimate(0.75)


@pytest.mark.parametrize("group", [1, 3, 7])
def test_looks_are_whole_groups_after_a_least_sample(group):
    most = group * 10**9
    found = list(looks(most, group))
    assert found[0] == math.ceil(LEAST_SAMPLE / group) * group
    assert found[-1] == most
    assert all(games % group == 0 for games in found)
    assert len(found) < 150


def test_stopping_ignores_where_the_interval_lies():
    assert is_within(Estimate(0, -1, 1), 1) and is_within(Estimate(50, 49, 51), 1)
    assert not is_within(Estimate(50, 48, 51), 1)
    assert not is_within(Estimate(50), 1)
