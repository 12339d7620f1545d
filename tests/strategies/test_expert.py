"""The networks of `expert`, and which of them plays."""

import pytest

import analyzer
from analyzer.strategies.families.policy.expert import NETWORKS, SHIPPED

RUSSIA = {"ranks": "round", "challengers": "next", "after_challenge": "skip_loser"}
TABLES = [
    ("cards", {}),
    ("cards", {"players": 8, "max_stake": 50}),
    ("cards-high", {"max_stake": 51}),
    ("cards-high", {"max_stake": 0}),
    ("cards-anyone", {"challengers": "anyone", "max_stake": 0}),
    ("cards-next", {"challengers": "next"}),
    ("cards-next", {"players": 6, "challengers": "next", "after_pass": "sits_out"}),
    ("cards-three", {"players": 3, "challengers": "next"}),
    ("cards-two", {"players": 2, "max_stake": 0}),
    ("cheat", {}),
    ("cheat", {"players": 8, "decks": 2, "challengers": "next", "max_play": 8}),
    ("cheat-adjacent", {"ranks": "adjacent", "players": 2}),
    ("cheat-india", {"ranks": "round", "passing": True, "after_challenge": "winner"}),
    ("cheat-russia", RUSSIA),
    ("cheat-round", RUSSIA | {"players": 3}),
    ("cheat-round", RUSSIA | {"challengers": "anyone"}),
    ("cheat-round", {"ranks": "round"}),
    ("cheat-round", {"ranks": "round", "passing": True}),
]


def test_every_file_is_a_network_of_its_own_under_a_megabyte():
    files = [SHIPPED / f"{name}.npz" for names in NETWORKS.values() for name in names]
    assert set(files) == set(SHIPPED.iterdir())
    assert len({file.read_bytes() for file in files}) == len(files)
    assert max(file.stat().st_size for file in files) < 10**6


@pytest.mark.parametrize(("network", "rules"), TABLES)
def test_a_table_gets_the_network_that_was_trained_for_it(network, rules):
    game = "chips" if network in NETWORKS["chips"] else "cheat"
    named, by_file = (
        analyzer.simulate([one], game=game, rules=rules, games=48, seed=1)
        for one in ("expert", SHIPPED / f"{network}.npz")
    )
    for figure in (named.objective, "plays"):
        assert list(named.players[figure]) == list(by_file.players[figure])
    assert named.notes == by_file.notes == []


@pytest.mark.parametrize("change", ["decks=2", "challengers=next", "passing=true,players=2"])
def test_it_ends_the_games_of_cheat_that_a_hardened_network_would_drag_out(change):
    rules = f"ranks=round,{change}"
    table = analyzer.simulate("expert", game="cheat", rules=rules, games=96, seed=1).summary
    assert table.unfinished_rate_high < 0.1


def test_a_sweep_changes_network_with_the_rules_and_names_expert_once():
    def swept(strategy, vary):
        return analyzer.sweep(strategy, field=strategy, vary=vary, games=48, seed=1)

    whole, two = (swept(one, {"players": [2, 4]}) for one in ("expert", SHIPPED / "cards-two.npz"))
    assert list(whole.points.turns == two.points.turns) == [True, False]
    assert [row["file"] for row in whole.files] == ["expert"] and whole.notes == []
    beyond = swept("expert", {"players": [2, 4], "pass_price": [1, 9]})
    [note] = beyond.notes
    assert beyond.untrained == ["expert"] and "but not for pass_price=9" in note
