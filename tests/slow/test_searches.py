"""Whether the searches find what a separate one does, at the budgets that the docs name."""

from collections.abc import Sequence

import numpy as np
import pytest
from scipy.optimize import differential_evolution

import analyzer
from analyzer.engine.family import Strategy
from analyzer.rules.metrics import NET_CHIPS
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.strategies.catalog import Catalog
from analyzer.studies.rows import Score
from analyzer.studies.setup import Setup

pytestmark = pytest.mark.slow

# What the best known `threshold` reply nets against the default field.
KNOWN_BEST = 197
OTHER_FIELDS = (["skeptic"], ["high-roller"], ["honest@0.7", "liar@0.3"])
_RANGES = {
    "bluff_rate": (0, 1),
    "bluff_size": (1, 4),
    "disguise": (0, 1),
    "hold_back": (0, 1),
    "challenge_threshold": (0, 1),
    "endgame_threshold": (0, 1),
    "challenge_rate": (0, 1),
    "stake": (5, 25),
    "bluff_stake": (5, 25),
    "caution": (0, 1),
}


def test_optimize_finds_the_best_known_reply_on_ten_seeds():
    results = [analyzer.optimize(budget=5e7, seed=seed).to_dict() for seed in range(10)]
    nets = [result["best"]["net_chips"] for result in results]
    print(f"optimize, ten seeds: the best reply nets {min(nets):.1f} to {max(nets):.1f}")
    assert min(nets) >= 0.98 * KNOWN_BEST
    assert all(result["games"] <= 5e7 for result in results)


@pytest.mark.parametrize("field", OTHER_FIELDS, ids=" ".join)
def test_optimize_does_as_well_as_a_separate_search(field):
    found = analyzer.optimize(field=field, budget=5e7, seed=1).best["net_chips"]
    rival = separate_search(field, seed=101)
    print(f"optimize against {' '.join(field)}: {found:.1f}, and a separate search {rival:.1f}")
    assert found >= 0.98 * rival


@pytest.mark.parametrize(("game", "expected"), [("dice", 5), ("dice-strict", 0), ("chips", 0)])
def test_audit_finds_a_forced_win_only_where_there_is_one(game, expected):
    audits = [analyzer.audit(game=game, budget=5e6, seed=seed) for seed in range(5)]
    assert sum("forced_win" in set(audit.findings["kind"]) for audit in audits) == expected


def test_separate_searches_gain_about_what_equilibrium_reports():
    result = analyzer.equilibrium("threshold", budget=1e9, learn=0, seed=1).to_dict()
    field = [f"{row['strategy']}@{row['weight']}" for row in result["mixture"]]
    gains = [separate_search(field, seed=101 + run) for run in range(3)]
    gains.append(analyzer.optimize(field=field, budget=5e7, seed=201).best["net_chips"])
    told, reported = ", ".join(f"{gain:.2f}" for gain in gains), result["exploitability"]
    print(f"equilibrium of {len(field)} members: it reported {reported:.2f}; searches gain {told}")
    assert max(gains) <= min(5, reported + 2)


def separate_search(field: Sequence[str], seed: int) -> float:
    """What SciPy's differential evolution nets, on fresh games. It shares no search code."""
    setup = Setup.read({"seed": seed}, Catalog(), 1)
    base, opponents = setup.catalog.read("threshold"), setup.catalog.read_field(field)
    pool = Threads()
    runner = Runner(pool)

    def strategy(point: np.ndarray) -> Strategy:
        values = {}
        for (name, (low, high)), place in zip(_RANGES.items(), point.clip(0, 1), strict=True):
            value, kind = low + place * (high - low), type(base.values[name])
            values[name] = kind(value if kind is float else round(value))
        return base.changed(values)

    def nets(points: np.ndarray, games: int, first: int = 0) -> np.ndarray:
        jobs = [Score(setup.field_table(strategy(p), opponents), games, first) for p in points]
        played = zip(jobs, runner.run(jobs), strict=True)
        return np.array([job.sums(totals, NET_CHIPS).mean for job, totals in played])

    found = differential_evolution(
        lambda points: -nets(points.T, 6_000),
        [(-0.15, 1.15)] * len(_RANGES),
        popsize=6,
        maxiter=50,
        tol=0,
        polish=False,
        seed=seed,
        vectorized=True,
        updating="deferred",
    )
    best = found.population[nets(found.population, 60_000, first=10**6).argmax()]
    [net] = nets(best[None], 10**6, first=10**7)
    pool.close()
    return float(net)
