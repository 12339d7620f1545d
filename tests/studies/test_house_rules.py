"""The house rules with every family and study, and the house's take wherever chips are shown."""

import pandas as pd
import pytest

import analyzer
from tests.referee import follow

ALL = "stake_per=card,after_pass=sits_out,rake=10%"
RAKED = {"rules": "rake=10%", "seed": 1}


@analyzer.strategy("auditor")
def auditor(view, own, move):
    if view.rules.rake != 0.1 or not view.rules.stake_per_card:
        raise ValueError("it was shown the wrong rules")
    if view.asked_to_challenge:
        # Only the last chips can be fewer than the stake for each card.
        short = view.stacks[view.claimant] == 0 and view.stake < view.named_stake * view.claim
        if view.stake != view.named_stake * view.claim and not short:
            raise ValueError("the stakes do not add up")
        move.challenge = view.stake > view.named_stake
    elif view.stake == 0 and view.named_stake != 0:
        raise ValueError("a play that stood still has a stake")


@pytest.mark.slow
@pytest.mark.parametrize("challengers", ["next", "anyone"])
def test_every_family_and_a_plugin_keep_them(challengers):
    players = ["adaptive", "counter", "random", "expert", auditor]
    options = {"rules": f"{ALL},challengers={challengers}", "seed": 1}
    for index in range(30):
        follow(analyzer.replay(players, index=index, **options).to_dict())
    rows = analyzer.simulate(players, games=5_000, **options).players.set_index("name")
    assert rows.challenges["auditor"] > 0
    assert rows.net_chips_low["adaptive"] > rows.net_chips_high["random"]


def test_the_rake_changes_no_move_and_is_shown_wherever_the_chips_go(tmp_path):
    free = analyzer.simulate(games=2_400, seed=1)
    raked = analyzer.simulate(games=2_400, per_game=tmp_path / "games.csv", **RAKED)
    rake, games = raked.to_dict()["summary"]["rake"], pd.read_csv(tmp_path / "games.csv")
    assert raked.players.plays.equals(free.players.plays)
    assert free.to_dict()["summary"]["rake"] == 0
    assert (games.rake == games.safe // 10).all()
    assert (games.filter(like="net_").sum(axis=1) == -games.rake).all()
    assert rake == pytest.approx(games.rake.mean()) == -raked.players.net_chips.sum()

    assert "(the house)" in repr(raked) and "house" not in repr(free)
    assert f"the fair share is {-rake / 4:.1f}" in " ".join(repr(raked).split())
    plots = raked.plot()
    assert f"rakes {rake:.1f}" in [text.get_text() for text in plots["chip-flow"].axes[0].texts]
    assert plots["ledger"].axes[0].get_yticklabels()[-1].get_text() == "(the house)"
    dashes = [line.get_xdata()[0] for line in plots["players"].axes[1].lines if line.is_dashed()]
    assert dashes == [pytest.approx(-rake / 4)]


def test_a_rake_that_reached_its_cap_in_every_game_is_not_taken_to_be_certain():
    summary = analyzer.simulate(rules="rake=50%,rake_cap=5", games=2_400, seed=1).summary
    assert 4.99 < summary.rake_low < summary.rake == summary.rake_high == 5


def test_a_bankroll_pays_the_rake_and_says_so():
    free, raked = (analyzer.bankroll(games=40_000, seed=1, rules=r) for r in (None, "rake=10%"))
    player = raked.to_dict()["player"]
    assert player["net_chips_low"] < -player["rake"] / 4 < player["net_chips_high"] < 0
    assert raked.to_dict()["final"]["mean_high"] < free.to_dict()["final"]["mean_low"]
    assert "The house kept" in repr(raked) and "house" not in repr(free)


def test_a_strategy_beats_another_although_the_rake_leaves_both_losing():
    entrants = ["a=threshold:bluff_rate=0.25", "b=threshold", "twin=threshold"]
    result = analyzer.tournament(entrants, games=20_000, rules="rake=50%", seed=1)
    rows = result.matchups
    assert (rows.net_chips_high < 0).all()
    assert {(r.name, r.field) for r in rows[rows.beats].itertuples()} == {("a", "b"), ("a", "twin")}


def test_a_sweep_varies_them_and_marks_the_fair_share():
    result = analyzer.sweep(vary="rake=0:10%:5%", games=4_000, seed=1)
    points = result.points
    assert list(points.rake) == [0, 0.05, 0.1]
    assert points.safe.nunique() == 1
    # Rounding down costs the house less than a chip a game.
    assert (points.safe * points.rake - points.rake_kept).between(0, 1).all()
    assert analyzer.sweep(vary="rake=0,5%", games=8, plot="rake").plotted == "rake_kept"
    [*_, dashes] = result.plot()["sweep"].axes[1].lines
    assert (points.net_chips_low < dashes.get_ydata()).all()
    assert (dashes.get_ydata() < points.net_chips_high).all()


def test_equal_players_lose_the_rake_at_equilibrium():
    found = analyzer.equilibrium(["honest", "liar"], budget=500_000, **RAKED).to_dict()
    assert found["payoff"]["net_chips"] == pytest.approx(-found["summary"]["rake"] / 4, rel=0.1)


@pytest.mark.parametrize("typed", ["5%", "0.05", " 5 % ", 0.05, 0.15 - 0.1])
def test_a_rake_can_be_typed_either_way(typed):
    assert analyzer.replay(rules={"rake": typed}, seed=1).rules["rake"] == 0.05


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("rake=5", r"from 0 to 0.5, not '5'. For 5 percent, write 5% or 0.05"),
        ("rake=51%", r"from 0 to 0.5, not '51%'.$"),
        ("rake=-1%", "from 0 to 0.5"),
        ("rake=0.005%", r"steps of 0.01%"),
        ("rake_cap=10", "but rake is 0"),
        ("challengers=all", "in_turn, next, anyone"),
    ],
)
def test_bad_house_rules_are_refused_with_the_reason(rules, why):
    with pytest.raises(analyzer.InputError, match=why):
        analyzer.simulate(rules=rules)
