import numpy as np

from analyzer.stats.shares import share_estimate


def estimate(part, whole):
    counts = np.array([part, whole])
    return share_estimate(counts.sum(axis=1).tolist(), (counts @ counts.T).tolist(), len(part))


def test_the_interval_covers_when_games_differ_in_their_shares():
    random, covered, runs = np.random.default_rng(1), 0, 2_000
    for _ in range(runs):
        plays = random.integers(1, 30, 300)
        found = estimate(random.binomial(plays, random.choice([0.1, 0.5], 300)), plays)
        covered += found.low <= 0.3 <= found.high
    assert abs(covered / runs - 0.95) < 4 * (0.95 * 0.05 / runs) ** 0.5


def test_a_share_that_was_never_seen_may_still_be_above_zero():
    found = estimate([0] * 100, [5] * 100)
    assert found.value == found.low == 0 < found.high < 0.05


def test_a_share_of_nothing_is_unknown():
    assert estimate([0, 0], [0, 0]).value is None
