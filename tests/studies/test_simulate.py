import io
from math import sqrt

import numpy as np
import pandas as pd
import pytest

import analyzer
from tests.inner import page_of


def names(*strategies, **options):
    return list(analyzer.simulate(strategies, games=1, **options).players["name"])


def test_who_is_seated():
    assert names() == ["honest", "liar", "skeptic", "high-roller"]
    assert names(game="dice") == ["honest", "liar", "skeptic", "trusting"]
    assert names(rules={"players": 2}) == ["honest", "liar"]
    assert names("me=liar", "honest") == ["me", "honest", "honest", "honest"]
    assert names(*["liar"] * 6) == ["liar"] * 6
    assert names(*["liar"] * 5, rules="players=7") == ["liar"] * 7


def test_the_ledger_and_the_flows_balance():
    result = analyzer.simulate(games=24_000, seed=1)
    players, flows = result.players, result.flows.to_numpy()
    paid = players[["paid_passes", "paid_caught", "paid_wrong_challenges"]].sum(axis=1)
    assert np.allclose(players["net_chips"], players["safe_won"] - paid)
    assert np.allclose(flows.sum(axis=1), paid)
    assert np.allclose(flows.sum(axis=0), players["safe_won"])
    assert players["net_chips"].sum() == pytest.approx(0, abs=1e-9)
    assert players["win_rate"].sum() == pytest.approx(1)


@pytest.mark.parametrize("game", ["chips", "dice"])
@pytest.mark.parametrize(("seating", "games"), [("fixed", 1), ("balanced", 24)])
@pytest.mark.parametrize("form", ["json", "table", "csv"])
def test_one_game_has_no_interval_and_no_nan(bluff, game, seating, games, form):
    done = bluff(
        "simulate", "--games=1", f"--game={game}", f"--seating={seating}", "--format", form
    )
    assert done.status == 0 and "nan" not in done.out.lower()
    if form == "json":
        assert (done.json["games"], done.json["players"][0]["win_rate_low"]) == (games, None)


def test_the_shell_python_and_csv_agree(bluff):
    arguments = ["simulate", "liar", "honest", "--rule=pass_price=2", "--games=2.4k", "--seed=1"]
    result = analyzer.simulate(["liar", "honest"], rules={"pass_price": 2}, games=2400, seed=1)
    assert bluff(*arguments, "--format=json").json["players"] == result.to_dict()["players"]
    printed = pd.read_csv(io.StringIO(bluff(*arguments, "--format=csv").out))
    pd.testing.assert_frame_equal(printed, result.players)


def test_a_drawn_seed_and_the_written_strategies_repeat_the_run():
    first = analyzer.simulate(["cautious:hold_back=12.5%", "liar"], games=240)
    again = analyzer.simulate(first.players["strategy"], games=240, seed=first.seed)
    assert first.seed < 2**32
    assert list(again.players["net_chips"]) == list(first.players["net_chips"])


@pytest.mark.parametrize(
    ("game", "players", "metric"),
    [("chips", 4, "net_chips"), ("chips", 4, "win_rate"), ("dice", 5, "win_rate")],
)
def test_intervals_cover_the_true_value_95_times_in_100(game, players, metric):
    options = {"game": game, "rules": {"players": players}}
    seeds = 500
    truth = analyzer.simulate(games=1_000_000, seed=10**6, **options).to_dict()
    runs = [analyzer.simulate(games=1200, seed=s, **options).to_dict() for s in range(seeds)]
    for table, row in (("players", 0), ("players", 2), ("seats", 0)):
        rows = [run[table][row] for run in runs]
        value = truth[table][row][metric]
        covered = np.mean([r[f"{metric}_low"] <= value <= r[f"{metric}_high"] for r in rows])
        assert covered == pytest.approx(0.95, abs=3.5 * sqrt(0.95 * 0.05 / seeds))


def test_cheat_says_that_lies_were_forced_and_that_most_games_were_cut_off():
    options = {"games": 240, "seed": 1, "detail": True}
    result = analyzer.simulate("honest", game="cheat", rules="max_turns=20", **options)
    assert result.players.lies[0] > 0 and "that the rules forced" in " ".join(repr(result).split())
    [endings] = (plot for plot in page_of(result).plots() if plot.name == "endings")
    assert "Most games were cut off" in endings.alt and "Half of" not in endings.alt
    assert "forced" not in repr(analyzer.simulate("honest", game="cheat-rounds", **options))
