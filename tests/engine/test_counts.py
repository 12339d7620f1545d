"""The bins of the histograms, against plain arithmetic."""

import numpy as np
import pytest

from analyzer.engine import counts
from analyzer.lanes import I32, compiler, steps


@pytest.fixture(autouse=True)
def uncached(monkeypatch):
    monkeypatch.setattr(compiler, "use_cache", lambda *_: None)


def traced(function, *inputs):
    def write(buffers):
        *sources, target = buffers
        for first in steps(I32(len(found)), step=8):
            target.after(first).put_row(function(*(s.after(first).row(8) for s in sources)))

    found = np.zeros(len(inputs[0]), np.int64)
    arrays = (*inputs, found)
    compiler.compile_kernel(write, [array.dtype for array in arrays], 8, "test")(arrays)
    return found


@pytest.mark.parametrize(("dtype", "stop"), [(np.int16, 2**15), (np.int32, 2**19)])
def test_a_length_falls_in_the_last_bin_that_it_reaches(dtype, stop):
    turns = np.arange(stop).astype(dtype)
    edges = [counts.first_turn(number) for number in range(counts.TURN_BINS)]
    expected = np.searchsorted(edges, turns, "right") - 1
    np.testing.assert_array_equal(traced(counts.turn_bin, turns), expected)


def test_chips_are_divided_exactly_at_the_edges_of_their_bins():
    random = np.random.default_rng(1)
    players, buy_in = random.integers(2, 9, 8000), random.integers(1, 10**6 + 1, 8000)
    players[:4000], buy_in[:2000] = 8, 10**6
    width = counts.chip_bin_width(players, buy_in)
    edges = random.integers(1, players * buy_in // width + 1) * width
    chips = edges - random.integers(0, 2, 8000)
    found = traced(lambda p, b, c: counts.ChipBins(p, b).of(c), players, buy_in, chips)
    np.testing.assert_array_equal(found, chips // width)
