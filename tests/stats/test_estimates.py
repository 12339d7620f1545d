import numpy as np
import pytest
from scipy import stats

from analyzer.stats.estimates import Estimate, Sums, mean_estimate, rate_estimate, t_quantile


def sums_of(totals, group=1):
    totals = [int(total) for total in totals]
    return Sums(sum(totals), sum(total**2 for total in totals), len(totals) * group, group)


@pytest.mark.parametrize("freedom", [1, 5, 29, 30, 100, 10**9])
def test_the_t_quantile_is_scipy_s(freedom):
    assert t_quantile(0.975, freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-6)


def test_a_mean_has_student_s_interval_over_the_groups():
    totals = np.random.default_rng(1).integers(-500, 900, 12)
    found = mean_estimate(sums_of(totals, group=24))
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(totals / 24, 0).confidence_interval()
    )


def test_a_huge_mean_does_not_swamp_a_small_spread():
    assert sums_of([10**12, 10**12 + 2] * 50).error == pytest.approx((1 / 99) ** 0.5)


@pytest.mark.parametrize("wins", [0, 1, 3000, 10_000])
def test_a_rate_of_single_games_has_wilson_s_interval(wins):
    found = rate_estimate(Sums(wins, wins, 10_000))
    wilson = stats.binomtest(wins, 10_000).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(wilson, rel=1e-3, abs=1e-12)


def test_games_that_go_together_count_for_less():
    alone = rate_estimate(sums_of([1] * 300 + [0] * 700))
    in_tens = rate_estimate(sums_of([10] * 300 + [0] * 700, group=10))
    assert in_tens.high == pytest.approx(alone.high)


def test_a_sample_without_spread_still_has_an_interval():
    found = mean_estimate(sums_of([-100] * 1000), span=400)
    assert found.high == pytest.approx(-100 + 400 * (1 - 0.025 ** (1 / 1000)))


@pytest.mark.parametrize("estimate", [mean_estimate, rate_estimate])
def test_too_few_games_give_no_interval(estimate):
    assert estimate(Sums(6, 36, 24, 24)) == Estimate(0.25)
    assert estimate(Sums(0, 0, 0, 24)) == Estimate(None)
