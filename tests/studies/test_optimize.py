import numpy as np
import pytest

import analyzer


@pytest.fixture(scope="module")
def result():
    return analyzer.optimize(budget=1e6, seed=1, threads=1)


def test_it_finds_a_strong_reply_within_its_budget(result):
    assert result.best.net_chips > 180
    assert 0.95e6 < result.games <= 1e6


def test_the_winner_does_as_well_when_it_is_pasted_back_in(result):
    again = analyzer.simulate([result.best.strategy, "threshold"], games=50_000, seed=2).players
    error = np.hypot(
        *((r.net_chips_high - r.net_chips) / 1.96 for r in (result.best, again.loc[0]))
    )
    assert again.net_chips[0] == pytest.approx(result.best.net_chips, abs=4 * error)


def test_it_tells_which_parameters_matter(result):
    rows = result.parameters.set_index("parameter")
    assert rows.matters["bluff_rate"] and rows.matters["stake"]
    assert not rows.matters["bluff_stake"]  # it never lies
    assert rows.role["force_rate"] == "unused"
    assert set(result.profiles.parameter) == set(rows.index) - {"force_rate"}


def test_threads_change_nothing_and_it_leaves_no_trace(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    before = np.random.get_state()[1:3]
    one, three = (analyzer.optimize(budget=1e5, seed=3, threads=n).to_dict() for n in (1, 3))
    assert one | {"timing": None} == three | {"timing": None}
    np.testing.assert_equal(np.random.get_state()[1:3], before)
    assert not list(tmp_path.iterdir())
    assert capsys.readouterr() == ("", "")


def test_written_parameters_stay_fixed_even_if_only_one_is_left(result):
    typed = result.best.strategy.replace("threshold:", "").split(",")
    kept = [part for part in typed if not part.startswith("stake=")]
    found = analyzer.optimize("threshold:" + ",".join(kept), budget=1e5, seed=1)
    rows = found.parameters.set_index("parameter")
    assert list(rows.index[rows.role == "searched"]) == ["stake"]
    assert set(kept) < set(found.best.strategy.replace("threshold:", "").split(","))
    assert rows.value["stake"] > 20


def test_less_is_better_for_the_loss_rate():
    found = analyzer.optimize(
        game="dice-strict", rules="finish=last", objective="loss_rate", budget=1e5, seed=1
    )
    assert found.best.loss_rate_high < found.start.loss_rate_low


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random"], "random has no parameters"),
        (["--budget", "1000"], "at least 100,000"),
        (["--budget", "lots"], "budget must be a whole number"),
        (["liar", "honest"], "one strategy"),
    ],
)
def test_bad_input(bluff, arguments, words):
    done = bluff("optimize", *arguments)
    assert done.status == 2
    assert words in done.err
