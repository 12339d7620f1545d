import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyzer.stats.bins import Bins


@given(st.lists(st.integers(0, 10**12) | st.integers(0, 600), min_size=3, max_size=3))
def test_bins_cover_their_range_as_finely_as_stated(numbers):
    least, centre, most = sorted(numbers)
    edges = Bins.about(centre, least, most, 64).edges
    assert (edges[0], edges[-1]) == (least, most + 1)
    firsts, lasts = edges[:-1], edges[1:] - 1
    nearest = np.minimum.reduce([firsts, abs(firsts - centre), abs(lasts - centre)])
    assert (np.diff(edges) <= np.maximum(1, nearest / 64)).all()


@given(st.lists(st.integers(0, 50_000), min_size=1, max_size=200))
def test_percentiles_are_within_half_a_bin_of_the_true_ones(values):
    bins, levels = Bins.about(1_000, 0, 50_000, 64), (5, 50, 95)
    found = bins.percentiles(bins.count(np.array(values)), levels)
    for level, value in zip(levels, found, strict=True):
        true = sorted(values)[-(-level * len(values) // 100) - 1]
        assert abs(value - true) <= min(true, abs(true - 1_000)) / 128


def test_a_value_outside_the_bins_is_not_miscounted():
    with pytest.raises(ValueError, match="outside"):
        Bins.about(5, 0, 10, 64).count(np.array([[3], [11]]))
