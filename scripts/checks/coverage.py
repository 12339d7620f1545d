"""How often the 95% intervals of `simulate` hold the true value, over many seeds."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import analyzer

_SEEDS = 4000
_TABLES: dict[str, dict[str, Any]] = {
    "chips, four different players": {},
    "chips, fixed seating": {"seating": "fixed"},
    "dice, four different players": {"game": "dice"},
    "dice-strict, six players": {"game": "dice-strict", "rules": {"players": 6}},
}


def checks() -> Iterator[tuple[str, bool]]:
    margin = 3.5 * sqrt(0.95 * 0.05 / _SEEDS)
    for name, options in _TABLES.items():
        truth = analyzer.simulate(games=2e7, seed=2**40, **options).to_dict()["players"]
        runs = (analyzer.simulate(games=10_000, seed=seed, **options) for seed in range(_SEEDS))
        tables = [run.to_dict()["players"] for run in runs]
        for metric in (metric for metric in ("win_rate", "net_chips") if metric in truth[0]):
            shares = [
                sum(t[n][f"{metric}_low"] <= row[metric] <= t[n][f"{metric}_high"] for t in tables)
                / _SEEDS
                for n, row in enumerate(truth)
            ]
            told = f"{name}: {metric} is covered {min(shares):.1%} to {max(shares):.1%} of the time"
            yield told, all(abs(share - 0.95) < margin for share in shares)
