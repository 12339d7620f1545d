import numpy as np
import pytest

from analyzer.stats.clustering import find_clusters


@pytest.mark.parametrize("kinds", [1, 2, 5])
def test_it_finds_as_many_clusters_as_there_are_however_noisy_each_point_is(kinds):
    random = np.random.default_rng(kinds)
    kind, errors = random.integers(kinds, size=600), random.uniform(0.3, 1.5, (600, 6))
    points = 8 * np.eye(6)[kind] + errors * random.normal(size=(600, 6))
    precisions = 1 / errors**2
    points[:50, 5], precisions[:50, 5] = 99, 0
    found = find_clusters(points, precisions, 8, seed=1)
    assert len(found.shares) == kinds
    nearest = found.centres[found.chances(points, precisions).argmax(axis=1)]
    assert kinds == 1 or (nearest.argmax(axis=1) == kind).mean() > 0.99


def test_a_skewed_cloud_is_one_cluster():
    points = np.random.default_rng(1).exponential(size=(2_000, 4))
    assert len(find_clusters(points, np.ones_like(points), 8, seed=1).shares) == 1
