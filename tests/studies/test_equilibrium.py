import numpy as np
import pytest

import analyzer
from tests.inner import page_of

CYCLE = ["honest:stake=25", "skeptic:stake=25,bluff_stake=25", "liar:challenge_threshold=1"]


def field_of(result):
    return [f"{row.strategy}@{row.weight}" for row in result.mixture.itertuples()]


def error(row, key):
    return (row[f"{key}_high"] - row[f"{key}_low"]) / 2 / 1.96


@pytest.fixture(scope="module")
def grown():
    return analyzer.equilibrium("threshold", budget=3e6, seed=1)


def test_the_mixture_is_far_safer_than_the_strategy_it_began_with(grown):
    assert grown.rounds.exploitability[0] > 180
    assert grown.exploitability < 100
    assert grown.mixture.weight.sum() == pytest.approx(1)
    assert grown.games <= 3e6
    assert "lower bound" in " ".join(repr(grown).split())


def test_the_best_reply_gains_what_was_reported(grown):
    options = {"field": field_of(grown), "vary": "force_rate=0", "games": 50_000, "seed": 2}
    again = analyzer.sweep(grown.best_reply.strategy, **options).points.loc[0]
    spread = np.hypot(error(again, "net_chips"), error(grown.to_dict(), "exploitability"))
    assert again.net_chips == pytest.approx(grown.exploitability, abs=4 * spread)


def test_none_of_those_named_gains_against_a_closed_equilibrium():
    named = [*CYCLE, "trusting:bluff_rate=0,stake=25", "honest:stake=25,challenge_rate=1"]
    found = analyzer.equilibrium(named, closed=True, budget=2e6, seed=1)
    assert len(found.mixture) > 1 and set(found.mixture.name) <= set(named)
    assert found.best_reply["name"] in named
    for strategy in named:
        options = {"field": field_of(found), "vary": "force_rate=0", "games": 20_000, "seed": 2}
        row = analyzer.sweep(strategy, **options).points.loc[0]
        assert row.net_chips < 4 * error(row, "net_chips")


def test_a_lone_strategy_is_its_own_closed_equilibrium():
    found = analyzer.equilibrium("liar", closed=True, budget=5e5, seed=1)
    assert list(found.mixture.weight) == [1]
    assert abs(found.exploitability) < 4 * error(found.to_dict(), "exploitability")


def test_the_gain_is_over_the_mixtures_own_payoff_and_not_the_fair_share():
    options = {"game": "dice-strict", "rules": "max_turns=4", "budget": 5e5, "seed": 1}
    found = analyzer.equilibrium("honest", closed=True, **options)
    assert found.payoff.win_rate_high < 0.24
    assert abs(found.exploitability) < 4 * error(found.to_dict(), "exploitability")


def test_threads_change_nothing():
    one, two = (analyzer.equilibrium(budget=5e5, seed=2, threads=n).to_dict() for n in (1, 2))
    assert one | {"timing": None} == two | {"timing": None}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random"], "nothing to search"),
        (["--budget", "1e4"], "at least 500,000"),
        ([f"threshold:stake={n}" for n in range(1, 66)], "at most 64"),
    ],
)
def test_bad_input(bluff, arguments, words):
    done = bluff("equilibrium", *arguments)
    assert done.status == 2
    assert words in done.err


def test_a_mixture_that_can_still_be_beaten_is_called_rough(grown, monkeypatch):
    assert page_of(grown).finding().startswith("Too rough to tell")
    options = {"strategies": ["liar", "honest"], "closed": True, "budget": 5e5, "seed": 1}
    assert page_of(analyzer.equilibrium(**options)).finding().startswith("When everyone plays")
    monkeypatch.setattr("analyzer.studies.search.population.anneal", lambda _, start, *__: start)
    assert page_of(analyzer.equilibrium(**options)).finding().startswith("Too rough to tell")
