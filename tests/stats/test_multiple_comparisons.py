import math

import numpy as np
import pytest

from analyzer.stats.cycles import find_cycles
from analyzer.stats.estimates import Sums
from analyzer.stats.multiple_comparisons import block_totals, clearly_above, side_of


def above(values):
    blocks = np.array([block_totals(row, 0, 1) for row in values])
    return clearly_above(blocks, values.shape[1], 1, span=20)


def test_blocks_add_up_however_the_games_are_cut():
    values = np.random.default_rng(0).integers(-9, 9, 3_000)
    parts = block_totals(values[:903], 0, 3) + block_totals(values[903:], 301, 3)
    assert parts.tolist() == block_totals(values, 0, 3).tolist()
    assert parts.sum() == values.sum()


@pytest.mark.parametrize("loadings", [(1, 1), (1, -1), (0,) * 8, (1, -1, 2, 0, -2, 1)])
def test_equal_tables_are_told_apart_at_most_5_percent_of_the_time(loadings):
    random, trials, games = np.random.default_rng(2), 600, 700
    wrong = 0
    for _ in range(trials):
        deals = np.outer(loadings, random.integers(-20, 21, games))
        wrong += above(deals + random.integers(-9, 10, deals.shape)).any()
    tolerance = 3 * math.sqrt(0.05 * 0.95 / trials)
    assert wrong / trials <= 0.05 + tolerance
    if len(loadings) == 2:  # with one comparison, nothing is given away
        assert wrong / trials >= 0.05 - tolerance


def test_a_small_gap_shows_through_the_luck_of_common_deals():
    random = np.random.default_rng(3)
    values = random.integers(-1000, 1001, 5_000) + random.integers(-3, 4, (2, 5_000))
    values[1] += 1
    assert above(values).tolist() == [[False, False], [True, False]]


def test_a_side_takes_more_evidence_among_more_things():
    three_errors = Sums(300, 10_009, 10_000)
    assert side_of(three_errors, 0, among=2, span=1) == 1
    assert side_of(three_errors, 0.06, among=2, span=1) == -1
    assert side_of(three_errors, 0, among=20, span=1) == 0


def test_a_few_games_without_a_win_prove_nothing():
    assert side_of(Sums(0, 0, 8), 0.25, among=3, span=1) == 0
    assert side_of(Sums(0, 0, 80), 0.25, among=3, span=1) == -1


def relation(size, *edges):
    beats = np.zeros((size, size), bool)
    for edge in edges:
        beats[edge] = True
    return beats


def test_cycles():
    assert find_cycles(np.triu(np.ones((5, 5), bool), 1), 9) == []
    assert find_cycles(relation(4, (3, 2), (2, 1), (1, 3), (0, 1)), 9) == [(1, 3, 2)]
    assert find_cycles(relation(5, (1, 2), (2, 4), (4, 3), (3, 1), (0, 3)), 9) == [(1, 2, 4, 3)]


def test_only_so_many_cycles_are_listed():
    upper = np.triu(np.random.default_rng(4).random((300, 300)) < 0.5, 1)
    beats = upper | np.tril(~upper.T, -1)
    cycles = find_cycles(beats, 100)
    assert len(set(cycles)) == 100
    assert all(beats[a, b] and beats[b, c] and beats[c, a] for a, b, c in cycles)
