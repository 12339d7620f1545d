"""Seatings and mixed fields."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

from analyzer.engine.play import play_outcomes
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.strategies.catalog import Catalog


def played(players, seating, games, field=("honest",)):
    rules = read_rules(GAMES["dice"], {"players": players, "force": True, "max_turns": 1})
    mixes = (Mix.of(Catalog().read("liar")), *[Catalog().read_field(field)] * (players - 1))
    return play_outcomes(Table(rules, mixes, 1, seating), 0, games)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_small_table_sits_in_every_order_once_a_group(players):
    orders = list(permutations(range(players)))
    seating = played(players, Seating.BALANCED, 2 * len(orders)).seating
    assert [tuple(order) for order in seating] == 2 * orders


def test_a_large_table_draws_all_orders_evenly_and_gives_everyone_every_seat():
    groups = played(5, Seating.BALANCED, 60_000).seating.reshape(-1, 5, 5)
    assert (np.sort(groups, axis=1) == np.arange(5)[:, None]).all()
    firsts = Counter(map(tuple, groups[:, 0]))
    assert len(firsts) == 120
    assert chisquare(list(firsts.values())).pvalue > 0.001


def test_each_seat_of_a_field_is_drawn_by_itself():
    field = ["honest@0.5", "liar@0", "skeptic@0.3", "trusting@0.2", "cautious@0"]
    rows = played(3, Seating.FIXED, 50_000, field).strategy_rows
    pairs = Counter(map(tuple, rows[:, 1:].tolist()))
    shares = {1: 0.5, 3: 0.3, 4: 0.2}
    assert set(pairs) == {(a, b) for a in shares for b in shares}
    expected = [50_000 * shares[a] * shares[b] for a, b in pairs]
    assert chisquare(list(pairs.values()), expected).pvalue > 0.001
