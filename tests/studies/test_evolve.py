import numpy as np
import pytest

import analyzer
from tests.inner import run_command, stopped

THREE = ["honest", "liar", "skeptic"]


def test_the_first_step_follows_from_each_strategys_score_against_the_field():
    shares = {"honest": 0.5, "liar": 0.3, "skeptic": 0.2}
    result = analyzer.evolve(shares, generations=1, selection=0, seed=1)
    assert list(result.final.weight) == pytest.approx(list(shares.values()))
    for row in result.final.itertuples():
        other = analyzer.sweep(row.name, field=shares, vary="players=4", seed=2).points.iloc[0]
        errors = (row.net_chips_high - row.net_chips, other.net_chips_high - other.net_chips)
        assert abs(row.net_chips - other.net_chips) < 2 * np.hypot(*errors)
    grown = result.final.weight * np.exp(2 * result.final.net_chips / 100)
    path = analyzer.evolve(shares, generations=1, selection=2, seed=1).path
    assert list(path[path.generation == 1].weight) == pytest.approx(list(grown / grown.sum()))


def test_under_loss_rate_those_who_lose_less_spread():
    options = {"game": "dice-strict", "rules": "finish=last", "objective": "loss_rate", "seed": 1}
    first = analyzer.evolve(THREE, generations=1, games=2400, **options).final
    assert list(first.loss_rate) == sorted(first.loss_rate)


def test_twins_are_neutral():
    result = analyzer.evolve(["a=liar", "b=liar"], population=10, generations=50, seed=1)
    assert ((result.fixation.fixation_low < 0.1) & (result.fixation.fixation_high > 0.1)).all()
    assert ((result.final.weight_low < 0.5) & (result.final.weight_high > 0.5)).all()
    assert result.path.groupby("generation").weight.sum().to_numpy() == pytest.approx(1)


def test_it_is_the_same_on_any_threads_and_after_a_stop(tmp_path, no_plots):
    options = {"strategies": THREE, "population": 8, "mutation": "1%", "generations": 20, "seed": 1}
    assert "stopped before" in repr(stopped("evolve", options | {"out": tmp_path}))
    resumed = run_command("evolve", options | {"out": tmp_path, "resume": True})
    unbroken = analyzer.evolve(**options, threads=1)
    assert resumed.to_dict() | {"timing": 0} == unbroken.to_dict() | {"timing": 0}


def test_it_says_when_the_shares_have_not_settled():
    assert "still moved" in repr(analyzer.evolve(THREE, generations=4, games=480, seed=1))
    assert "still moved" not in repr(analyzer.evolve(THREE, generations=4000, games=480, seed=1))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"strategies": "liar"}, "at least two"),
        ({"strategies": ["liar", "liar"]}, "2 strategies are named"),
        ({"strategies": [f"liar:stake={n}" for n in range(1, 19)]}, "Name at most 17"),
        ({"population": 3}, "cannot fill a table of 4"),
        ({"strategies": ["liar@1", "honest@99"], "population": 10}, "no player would start"),
        ({"population": 1000, "generations": 10_000}, "the limit is 793 generations"),
        ({"mutation": 2}, "mutation must be"),
    ],
)
def test_bad_input(options, said):
    with pytest.raises(analyzer.InputError, match=said):
        analyzer.evolve(**options)
