"""How often the 95% intervals of `simulate` hold the true value, over many seeds."""

from math import sqrt
from typing import Any

import pytest

import analyzer

pytestmark = pytest.mark.slow

_SEEDS = 4000
_TABLES: dict[str, dict[str, Any]] = {
    "chips, four different players": {},
    "chips, fixed seating": {"seating": "fixed"},
    "dice, four different players": {"game": "dice"},
    "dice-strict, six players": {"game": "dice-strict", "rules": {"players": 6}},
}


@pytest.mark.parametrize("table", _TABLES)
def test_95_percent_of_intervals_cover(table):
    options, margin = _TABLES[table], 3.5 * sqrt(0.95 * 0.05 / _SEEDS)
    truth = analyzer.simulate(games=2e7, seed=2**40, **options).to_dict()["players"]
    runs = (analyzer.simulate(games=10_000, seed=seed, **options) for seed in range(_SEEDS))
    tables = [run.to_dict()["players"] for run in runs]
    for name in (name for name in ("win_rate", "net_chips") if name in truth[0]):
        shares = [
            sum(t[n][f"{name}_low"] <= row[name] <= t[n][f"{name}_high"] for t in tables) / _SEEDS
            for n, row in enumerate(truth)
        ]
        print(f"{table}: {name} is covered {min(shares):.1%} to {max(shares):.1%} of the time")
        assert all(abs(share - 0.95) < margin for share in shares)
