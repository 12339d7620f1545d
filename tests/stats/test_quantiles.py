import math

import numpy as np
import pytest
from scipy import stats

from analyzer.stats.estimates import Estimate
from analyzer.stats.quantiles import quantile_estimate


def ninetieth(counts, draws, width=1):
    return quantile_estimate(np.array(counts), draws, 90, lambda place: width * place)


def test_it_is_the_least_number_that_enough_draws_do_not_exceed():
    assert ninetieth([0, 900, 100], 1000) == Estimate(1, 1, 2)
    assert ninetieth([0, 899, 101], 1000) == Estimate(2, 1, 2)
    assert ninetieth([0, 1000], 1000, width=4) == Estimate(7, 4, 7)


def test_what_depends_on_draws_beyond_the_bins_is_unknown():
    assert ninetieth([0, 899], 1000) == Estimate(None)
    assert ninetieth([0, 905], 1000) == Estimate(1)
    assert ninetieth([0, 10], 10) == Estimate(1)


@pytest.mark.parametrize("draws", [60, 2000])
def test_the_interval_covers_the_truth(draws):
    rng, runs, truth = np.random.default_rng(1), 2000, stats.geom.ppf(0.9, 0.002)
    found = [ninetieth(np.bincount(rng.geometric(0.002, draws)), draws) for _ in range(runs)]
    covered = np.mean([one.low <= truth <= one.high for one in found])
    assert covered > 0.95 - 3 * math.sqrt(0.95 * 0.05 / runs)
    assert covered < 0.995
