import io

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.engine.play import play_outcomes
from analyzer.rules import metrics
from tests.inner import read_request


def compare(a="liar", b="honest", **options):
    return analyzer.compare(a, b, **{"games": 4_000, "seed": 1, **options}).to_dict()


def test_the_difference_is_paired_game_by_game():
    field = ["liar@0.3", "skeptic@0.7"]
    setup = read_request("compare", {"strategies": ["liar", "honest"], "seed": 1}).setup
    tables = [
        setup.field_table(setup.catalog.read(name), setup.catalog.read_field(field))
        for name in ("threshold", "threshold:bluff_rate=0.31")
    ]
    a, b = (play_outcomes(t, 0, 20_000).of_player(0, metrics.NET_CHIPS) for t in tables)
    groups = (a - b).reshape(-1, 4).mean(axis=1)
    result = compare("threshold", "threshold:bluff_rate=0.31", field=field, games=20_000)
    assert (result["a"]["net_chips"], result["b"]["net_chips"]) == (a.mean(), b.mean())
    difference = result["difference"]
    assert difference["net_chips"] == pytest.approx(groups.mean())
    margin = difference["net_chips_high"] - difference["net_chips"]
    assert margin == pytest.approx(1.96 * groups.std(ddof=1) / np.sqrt(5_000), rel=0.005)
    assert margin < result["a"]["net_chips_high"] - result["a"]["net_chips"]
    assert result["games"] == 40_000


def test_the_verdict_follows_the_objective():
    assert (compare()["verdict"], compare("honest", "liar")["verdict"]) == ("b", "a")
    result = compare(game="dice-strict", rules={"finish": "last"}, objective="loss_rate")
    assert result["difference"]["loss_rate_low"] > 0
    assert result["verdict"] == "b"


def test_a_strategy_does_not_differ_from_itself():
    result = compare("honest", "threshold:bluff_rate=0")
    assert set(result["difference"].values()) == {0}
    assert result["verdict"] == "undecided"


def test_strategies_that_were_never_seen_to_differ_still_might():
    difference = compare("honest", "honest:bluff_rate=1e-9")["difference"]
    assert difference["win_rate_low"] < difference["win_rate"] == 0 < difference["win_rate_high"]


def test_precision_stops_early_whatever_the_threads():
    result = compare(precision=1.2, games=10**9, threads=3)
    assert result["stopped_by"] == "precision"
    assert result["difference"]["net_chips_high"] - result["difference"]["net_chips"] <= 1.2
    assert result["a"]["games"] > 10_000
    assert compare(games=result["a"]["games"], threads=1)["difference"] == result["difference"]


def test_it_says_which_ended_the_run(bluff):
    common = ("compare", "liar", "honest", "--objective", "win_rate", "--games", "20k")
    assert "±5% was reached after 10,000 games" in bluff(*common, "--precision", "5%").out
    assert "games ran out at 20,000" in bluff(*common, "--precision", "0.01%").out


def test_the_verdict_is_in_plain_words(bluff):
    done = bluff("compare", "liar", "honest", "--field", "skeptic", "--games", 400, "--seed", 1)
    assert "honest is better than liar against skeptic, by 1" in done.out
    assert "too few games" in bluff("compare", "liar", "honest", "--games", 1).out


def test_csv(bluff):
    table = pd.read_csv(
        io.StringIO(bluff("compare", "liar", "honest", "--games", 400, "--format", "csv").out)
    ).set_index("row")
    assert table.net_chips["difference"] == pytest.approx(table.net_chips.a - table.net_chips.b)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["liar"], "two strategies, not 1"),
        (["liar", "honest", "--precision", "0"], "above 0"),
        (["liar", "honest", "--precision", "1%"], "chips per game"),
        (["liar", "honest", "--precision", "2", "--game", "dice"], "0.5%"),
    ],
)
def test_refusals(bluff, arguments, message):
    done = bluff("compare", *arguments)
    assert done.status == 2
    assert message in done.err
