import shlex

import pytest

import analyzer
from analyzer.report.remake import command_line
from analyzer.studies import scoring


def sweep(vary, **options):
    return analyzer.sweep("liar", vary=vary, **{"games": 600, "seed": 1, **options})


def test_a_point_is_the_table_that_it_names():
    field = ["honest@1", "skeptic@3"]
    points = sweep({"stake": [5, 15], "players": "2:3", "pass_price": [0, 4]}, field=field).points
    assert len(points) == 8
    point = points.iloc[6]
    assert (point.stake, point.players, point.pass_price) == (15, 3, 0)
    rules = {"players": 3, "pass_price": 0}
    alone = analyzer.compare("liar:stake=15", "liar", field=field, rules=rules, games=600, seed=1)
    assert point[alone.a.index].tolist() == alone.a.replace({"liar:stake=15": "liar"}).tolist()


def test_points_share_their_deals():
    assert sweep("force_rate=0,1").points.net_chips.nunique() == 1  # chips has no Force


def test_tables_played_a_few_at_a_time_give_the_same(monkeypatch):
    whole = sweep("bluff_rate=0:1:0.25").points
    monkeypatch.setattr(scoring, "_TABLES_AT_ONCE", 2)
    assert sweep("bluff_rate=0:1:0.25").points.equals(whole)


def test_rules_may_hold_only_with_the_varied_values():
    result = sweep("max_stake=50,60", rules={"min_stake": 50})
    assert result.points.max_stake.tolist() == [50, 60]
    assert "max_stake" not in repr(result).splitlines()[0]


def test_an_objective_that_some_points_lack_is_null_there():
    points = sweep("finish=first,last", game="dice-strict").points
    assert points.loss_rate.isna().tolist() == [True, False]


def test_the_request_makes_the_result_again(bluff):
    first = sweep({"disguise": [False, True], "pass_price": "0:2"}).to_dict()
    words = shlex.split(command_line("sweep", first["request"]))[1:]
    assert bluff(*words, "--format", "json").json | {"timing": 0} == first | {"timing": 0}


def test_a_table_names_the_best_point(bluff):
    out = bluff("sweep", "liar", "--vary", "bluff_rate=0:1:0.1", "--games", 2_000, "--seed", 1).out
    assert "does better at bluff_rate=0," in out
    assert "0.30000" not in out


@pytest.mark.parametrize(
    ("vary", "options", "message"),
    [
        (None, {}, "Say what to vary"),
        ("min_stake=5,30", {}, "At min_stake=30: min_stake .30. is above max_stake"),
        ("players=2:4", {"game": "dice"}, "At players=2"),
        ("finish=last,first", {"game": "dice", "objective": "loss_rate"}, "At finish=first"),
        ("stake=1:100", {"games": 10**12}, "Lower games="),
    ],
)
def test_every_point_is_checked_first(vary, options, message):
    with pytest.raises(analyzer.InputError, match=message):
        sweep(vary, **options)
