import dataclasses

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.games import GAMES
from analyzer.report.pages.simulate import SimulatePage
from analyzer.report.terminal import result_text
from analyzer.rules.metrics import CHIPS_A_GAME, Metric
from analyzer.schema.rows import PlayerRow
from analyzer.stats.estimates import Estimate
from tests.inner import page_of


def finding_for(*players, seating="balanced"):
    """The finding for made-up players: each a name (also their strategy) and a net, ±1."""
    rows = [
        PlayerRow(name, name, {"net_chips": Estimate(net, net - 1, net + 1)})
        for name, net in players
    ]
    played = page_of(analyzer.simulate(games=24_000, seed=1, seating=seating)).result
    return SimulatePage(replace(played, players=rows)).finding()


def test_a_clear_winner_is_named():
    assert finding_for(("a", -5), ("b", 5)).startswith("b does best: it nets +5.0 (+4.0 to +6.0)")


def test_a_close_rival_is_not_hidden_behind_the_leaders_twin():
    text = finding_for(("a", 5), ("a", 5.5), ("b", 4), ("c", -14))
    assert text.startswith("These games cannot tell a from b.")


def test_no_one_of_equal_players_is_called_the_best():
    assert finding_for(("a", -9), ("b", 4), ("b", 5)).startswith("b does best: it nets +4.0")
    assert "chance" in finding_for(("a", -3), ("a", 3))


def test_in_fixed_seats_equal_players_may_or_may_not_differ():
    assert finding_for(("a", -3), ("a", 3), seating="fixed").startswith(
        "a #2 does best in these seats"
    )
    assert "cannot tell" in finding_for(("a", -0.5), ("a", 0.5), seating="fixed")


def test_the_economics_of_a_lie_that_is_always_challenged():
    players = ["threshold:bluff_rate=0.5,bluff_stake=5", "honest:challenge_rate=1"]
    result = analyzer.simulate(
        players, rules="players=2,buy_in=5", seating="fixed", games=999, seed=1
    )
    through, cost, right = (
        [row[ratio] for row in result.to_dict()["players"]]
        for ratio in ("got_through", "cost_per_lie", "called_right")
    )
    assert through == [0, None]
    assert cost == [pytest.approx(5), None]
    assert right == [None, pytest.approx(result.players.win_rate[1])]


def test_a_new_payment_needs_no_change_in_a_report(monkeypatch):
    played = page_of(analyzer.simulate(games=240, seed=1)).result
    tips, chips = Metric("paid_tips", "Tips", CHIPS_A_GAME), GAMES["chips"]
    monkeypatch.setitem(
        GAMES, "chips", dataclasses.replace(chips, payments=(*chips.payments, tips))
    )
    paid = {tips.name: Estimate(12.3)}
    players = [replace(row, estimates=row.estimates | paid) for row in played.players]
    page = SimulatePage(replace(played, players=players))
    plots = {plot.name: plot for plot in page.plots()}
    assert "Tips" in result_text(page) and "tips 49.2" in plots["chip-flow"].alt
    assert "Tips" in [text.get_text() for text in plots["ledger"].figure.legends[0].get_texts()]
