import numpy as np
import pytest

from analyzer.stats.strata import combined, compare

TESTS = 20_000


def sample(random, chances, rates):
    chances = np.tile(chances, (TESTS, 1))
    return np.stack([chances, random.binomial(chances, rates)], axis=2)


@pytest.mark.parametrize("ratio", [1.001, 0.999])
def test_samples_that_differ_only_in_their_strata_are_seldom_told_apart(ratio):
    random, rates = np.random.default_rng(1), [0.02, 0.3, 0.8]
    own, other = sample(random, [300, 40, 5], rates), sample(random, [50, 200, 400], rates)
    found = compare(own, other, np.full(TESTS, ratio), np.full(TESTS, 0.5))
    both = combined(found.p_value[::2], found.p_value[1::2])
    for level in (0.05, 0.005):
        for p_values in (found.p_value, both):
            assert (p_values <= level).mean() <= level + 3 * (level / len(p_values)) ** 0.5
    assert found.expected.mean() == pytest.approx(22, abs=4 * found.expected.std() / TESTS**0.5)


def test_with_one_stratum_it_is_the_binomial_test_and_strata_that_one_lacks_are_left_out():
    own, other = np.array([[[50, 0], [7, 7]]]), np.array([[[100, 12], [0, 0]]])
    found = compare(own, other, np.array([0.5]), np.ones(1))
    assert (found.chances[0], found.events[0], found.expected[0]) == (50, 0, 6)
    assert found.p_value[0] == pytest.approx((100 / (100 + 0.5 * 50)) ** 12)
