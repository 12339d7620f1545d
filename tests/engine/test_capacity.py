"""The kernel with 16-bit amounts plays as the one with 32 does, right up to its limits."""

import numpy as np
import pytest

import analyzer
from analyzer.engine.kernels import capacity_for, state_type
from analyzer.engine.play import play_outcomes, play_totals
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.lanes import I16, I32
from analyzer.rules import metrics
from analyzer.strategies.catalog import Catalog
from tests.referee import follow

THRESHOLDS = [
    "threshold:stake=1e6,bluff_stake=65537,caution=0.2",
    "threshold:bluff_rate=1,challenge_rate=1,stake=1,bluff_stake=1",
    "threshold:bluff_rate=1,bluff_size=120,disguise=true,challenge_threshold=1,endgame_threshold=1",
    "honest:challenge_rate=1,force_rate=0.3",
]
FAMILIES = ["adaptive", "counter", "random", "liar:bluff_size=8,bluff_rate=1"]

# The last rules that fit 16 bits, and a change that takes them over.
EDGES = [
    ("chips", {"players": 2, "buy_in": 4095, "max_stake": 0}, {"buy_in": 4096}),
    ("chips", {"players": 2, "buy_in": 4095, "max_stake": 65540}, {"buy_in": 4096}),
    ("chips", {"players": 8, "buy_in": 448, "min_stake": 1, "pass_price": 0}, {"buy_in": 449}),
    ("chips", {"players": 4, "buy_in": 1625, "pass_price": 1625}, {"buy_in": 1626}),
    ("chips", {"players": 3, "max_play": 8, "short_stack": "all_in"}, {"decks": 2}),
    (
        "chips",
        {
            "players": 2,
            "buy_in": 4095,
            "max_stake": 0,
            "max_play": 8,
            "stake_per": "card",
            "challengers": "next",
            "rake": 0.5,
            "rake_cap": 65537,
        },
        {"buy_in": 4096},
    ),
    ("dice", {"players": 6, "dice": 5, "finish": "last", "force": True}, {"dice": 6}),
    ("dice", {"players": 8, "dice": 3, "reroll": True, "reveal": "random"}, {"dice": 4}),
    ("dice", {"players": 2, "dice": 15, "force": True, "max_turns": 32767}, {"max_turns": 32768}),
    ("cheat", {"players": 2, "max_play": 8, "max_turns": 300}, {"decks": 2}),
    (
        "cheat",
        {"players": 8, "ranks": "adjacent", "finish": "last", "max_turns": 300},
        {"decks": 2},
    ),
    ("cheat-rounds", {"players": 3, "max_turns": 32767}, {"max_turns": 32768}),
]


@pytest.mark.parametrize(
    "strategies",
    # A large kernel with every family in it takes long to compile.
    [THRESHOLDS, pytest.param(FAMILIES, marks=pytest.mark.slow)],
    ids=["thresholds", "families"],
)
@pytest.mark.parametrize(("game", "fits", "beyond"), EDGES)
def test_both_kernels_play_alike_at_the_edge(game, fits, beyond, strategies, monkeypatch):
    rules = read_rules(GAMES[game], fits)
    assert capacity_for(rules).amount == I16
    assert capacity_for(read_rules(GAMES[game], fits | beyond)).amount == I32
    field = Catalog().read_field(strategies)
    table = Table(rules, (field,) * rules.players, seed=1, detail=True)
    small = play_totals(table, 0, 960)

    largest = capacity_for(
        read_rules(GAMES[game], {"dice": 15} if game == "dice" else {"decks": 2})
    )
    monkeypatch.setattr(state_type(rules), "capacity", lambda _: largest)
    large = play_totals(table, 0, 960)
    assert all(np.array_equal(small[name], large[name]) for name in large)


@pytest.mark.parametrize("turns", [32767, 32768])
def test_a_dice_game_reaches_its_limit_on_either_side(turns):
    rules = {"all_pass": "pickup", "max_turns": turns, "dice": 7, "max_play": 1, "reveal": "play"}
    stuck = "threshold:bluff_rate=1,challenge_rate=1"
    table = Table(read_rules(GAMES["dice"], rules), (Mix.of(Catalog().read(stuck)),) * 4, seed=1)
    assert play_outcomes(table, 0, 48).of_table(metrics.TURNS).max() == turns


@pytest.mark.parametrize("turns", [32767, 32768])
def test_a_game_of_cheat_reaches_its_limit_on_either_side(turns):
    stuck = Mix.of(Catalog().read("threshold:bluff_rate=1,challenge_rate=1"))
    table = Table(read_rules(GAMES["cheat"], {"max_turns": turns}), (stuck,) * 4, seed=1)
    assert play_outcomes(table, 0, 48).of_table(metrics.TURNS).max() == turns


@pytest.mark.parametrize("decks", [1, 2])
def test_a_hand_of_cheat_may_come_to_hold_every_card(decks):
    # That is how a game of two ends, if its last play is true and is challenged.
    players = ["liar:bluff_size=8,disguise=true,challenge_threshold=1", "trusting"]
    options = {"game": "cheat", "seating": "fixed", "seed": 1}
    rules = {"players": 2, "decks": decks, "max_play": 8, "max_turns": 150}
    for index in range(50):
        replay = analyzer.replay(players, index=index, rules=rules, **options).to_dict()
        if max(map(len, replay["events"][-1]["hands"])) == 52 * decks:
            follow(replay)
            return
    pytest.fail("no hand came to hold every card")


def test_a_sweep_may_cross_from_one_kernel_to_the_other():
    def turns(*buy_ins):
        points = analyzer.sweep("liar", vary={"buy_in": list(buy_ins)}, games=600, seed=1).points
        return list(points.turns)

    assert turns(20, 1626) == [turns(20, 1625)[0], turns(1626, 1627)[0]]
