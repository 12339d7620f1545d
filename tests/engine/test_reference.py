"""Agreement with 5,000,000 games of each table, played by the C programs in tests/baseline."""

import json
from math import sqrt
from pathlib import Path

import pytest

import analyzer
from analyzer.text.words import written

TABLES = json.loads((Path(__file__).parent / "reference.json").read_text())
# About 420 figures are compared, so chance alone would pass 4.2 errors once in 100 seeds.
ERRORS = 4.2


def check_against(table, games, seed=1):
    """The largest gap between a table's figures and ours, in standard errors."""
    seats = [
        "threshold:" + ",".join(f"{name}={written(value)}" for name, value in seat.items())
        for seat in table["seats"]
    ]
    options = {"game": table["game"], "rules": table["rules"], "seating": "fixed"}
    result = analyzer.simulate(seats, games=games, seed=seed, **options).to_dict()
    metrics, gaps = table["figures"], {}
    for name, known in metrics.items():
        if name == "games" or name.endswith("_squared"):
            continue
        rows = result["players"] if isinstance(known, list) else [result["summary"]]
        for seat, (row, value) in enumerate(
            zip(rows, known if len(rows) > 1 else [known], strict=True)
        ):
            if name.endswith("_rate"):
                # Allow one case more, as a small count has a longer tail than the normal curve.
                spread = sqrt(value * (1 - value) + 1 / games)
            else:
                spread = (row[f"{name}_high"] - row[name]) / 1.96 * sqrt(games)
            if not spread:
                assert row[name] == value, name
                continue
            gaps[name, seat] = (
                abs(row[name] - value) / spread / sqrt(1 / games + 1 / metrics["games"])
            )
    return max(gaps.items(), key=lambda pair: pair[1])


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table['game']} {table['rules']}")
def test_the_figures_agree_within_sampling_error(table):
    # Fewer of the longest games, which are those of Cheat.
    games = min(400_000, int(64_000_000 / table["figures"]["turns"]))
    metric, gap = check_against(table, games)
    assert gap < ERRORS, metric


def test_a_slightly_different_table_does_not_agree():
    table = TABLES[0] | {"seats": [{"bluff_rate": 0.31}, {}, {}, {}]}
    assert check_against(table, games=400_000)[1] > ERRORS
