"""Whether compare is wrong as often as it says, over many seeds of real games."""

import math
from typing import Any

import pytest

import analyzer
from analyzer.stats.stopping import LEAST_SAMPLE

# With two players, a score is linear in the weights of the field. `honest` does better than
# `skeptic` against `threshold` and worse against `liar`, so at one mix they are exactly level.
PAIR = ("honest", "skeptic")
RULES = {"players": 2}
# Far from the seeds of the trials, which count up from 0.
_REFERENCE_SEED = 2**40
# A share passes if it is within this many standard errors of its aim.
_ERRORS = 3
OBJECTIVES = ("net_chips", "win_rate")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("objective", "trials", "reference"),
    [("net_chips", 150, 10**6), *(slow(objective, 1_000, 10**7) for objective in OBJECTIVES)],
)
def test_the_interval_covers_under_stopping(objective, trials, reference):
    """How often the interval holds the truth, when its width ended the run.

    The precision is the width expected at the first look, so that luck decides when each run ends.
    """
    known = _compare(objective, "threshold", reference, _REFERENCE_SEED)["difference"]
    truth = known[objective]
    precision = (known[f"{objective}_high"] - truth) * math.sqrt(reference / LEAST_SAMPLE)
    results = [_compare(objective, "threshold", 10**6, seed, precision) for seed in range(trials)]
    ends = [
        (r["difference"][f"{objective}_low"], r["difference"][f"{objective}_high"]) for r in results
    ]
    share = sum(low <= truth <= high for low, high in ends) / trials
    games = [result["a"]["games"] for result in results]
    print(
        f"{objective}, --precision {precision:.3g}: {share:.1%} of {trials:,} intervals cover, "
        f"stopping after {min(games):,} to {max(games):,} games"
    )
    assert all(result["stopped_by"] == "precision" for result in results)
    assert min(games) < max(games)
    assert abs(share - 0.95) <= _tolerance(trials)


@pytest.mark.parametrize(
    ("objective", "games", "trials", "reference"),
    [
        ("net_chips", 1_000, 500, 300_000),
        *(slow(one, 4_000, 2_000, 4 * 10**6) for one in OBJECTIVES),
    ],
)
def test_equals_get_a_verdict_5_percent_of_the_time(objective, games, trials, reference):
    """How often two different, equally strong strategies get a verdict."""
    ahead, behind = (_gap(objective, field, reference) for field in ("threshold", "liar"))
    field = [f"threshold@{-behind}", f"liar@{ahead}"]
    verdicts = [_compare(objective, field, games, seed)["verdict"] for seed in range(trials)]
    share = 1 - verdicts.count("undecided") / trials
    print(f"{objective}: equally strong strategies get a verdict in {share:.1%} of {trials:,} runs")
    assert abs(share - 0.05) <= _tolerance(trials)


def _gap(objective: str, field: str, games: int) -> float:
    return float(_compare(objective, field, games, _REFERENCE_SEED)["difference"][objective])


def _compare(
    objective: str, field: str | list[str], games: int, seed: int, precision: float | None = None
) -> dict[str, Any]:
    return analyzer.compare(
        *PAIR,
        field=field,
        precision=precision,
        rules=RULES,
        objective=objective,
        games=games,
        seed=seed,
        threads=1,
    ).to_dict()


def _tolerance(trials: int) -> float:
    return _ERRORS * math.sqrt(0.05 * 0.95 / trials)
