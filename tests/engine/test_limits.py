"""The engine at the ends of its ranges."""

import numpy as np
import pytest

import analyzer
from analyzer.engine.play import play_outcomes
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.rules import metrics
from analyzer.strategies.catalog import Catalog
from tests.referee import follow

ALL_IN = "threshold:stake=1e6,bluff_stake=1e6"


def test_the_leader_of_the_published_dice_game_always_wins_on_turn_one():
    leader = "threshold:bluff_rate=1,bluff_size=120,disguise=true"
    options = {"seating": "fixed", "games": 20_000, "seed": 1}
    result = analyzer.simulate([leader, "skeptic:challenge_rate=1"], game="dice", **options)
    assert (result.players["win_rate"][0], result.summary["turns"]) == (1, 1)
    strict = analyzer.simulate([leader, "skeptic"], game="dice-strict", **options)
    assert strict.players["win_rate"][0] < 0.25


def test_one_hand_can_hold_all_120_dice():
    # Everyone else lays all their dice, and seat 0 loses every call.
    dumper = "threshold:bluff_rate=1,bluff_size=120,disguise=true,challenge_threshold=1"
    players = ["honest:challenge_rate=1", dumper + ",endgame_threshold=1"]
    rules = {"players": 8, "dice": 15, "finish": "last"}
    largest = 0
    for index in range(20):
        options = {"rules": rules, "seating": "fixed", "seed": 1, "index": index}
        referee = follow(analyzer.replay(players, game="dice", **options).to_dict())
        largest = max(largest, referee.hands[0].total())
    assert largest == 120


def test_sums_of_squares_are_exact_at_the_largest_buy_in():
    rules = {"buy_in": 10**6, "min_stake": 1000, "max_stake": 0, "players": 8}
    players = (Mix.of(Catalog().read(ALL_IN)),) * 8
    outcomes = play_outcomes(
        Table(read_rules(GAMES["chips"], rules), players, 1), 0, 1_600_000 // 8
    )
    nets = outcomes.by_player(metrics.NET_CHIPS)
    assert not nets.sum(axis=1).any()
    safes = outcomes.of_table(metrics.SAFE).astype(object).reshape(-1, 8).sum(axis=1)
    column = GAMES["chips"].table_metrics.index(metrics.SAFE)
    assert outcomes.totals()["squares"][8, column] == (safes**2).sum() > 2**63


def test_the_longest_chip_games_are_counted_rightly():
    rules = {"buy_in": 1000, "min_stake": 1, "players": 3, "pass_price": 0}
    hopeless = "threshold:bluff_rate=1,challenge_rate=1,bluff_stake=1,stake=1"
    referee = follow(analyzer.replay([hopeless], rules=rules, seed=1).to_dict())
    assert referee.turns > 4000


def test_unfinished_games_are_counted_and_reported(bluff):
    arguments = ["simulate", "--game=dice", "--rule=max_turns=5", "--games=2400", "--seed=1"]
    result = bluff(*arguments, "--format=json").json
    unfinished = result["summary"]["unfinished_rate"]
    assert 0.1 < unfinished < 0.9
    assert sum(row["win_rate"] for row in result["players"]) == pytest.approx(1 - unfinished)
    assert f"{unfinished:.2%} of games were unfinished" in bluff(*arguments).out
    assert "unfinished" not in bluff("simulate", "--game=dice", "--games=2400", "--seed=1").out


def test_a_game_of_the_most_turns_ends_unfinished():
    rules = {"all_pass": "pickup", "max_turns": 100_000, "dice": 15, "max_play": 1}
    stuck = "threshold:bluff_rate=1,challenge_rate=1"
    result = analyzer.simulate([stuck], game="dice", rules=rules, games=24, seed=1, detail=True)
    lengths = result.detail["lengths"]
    assert result.summary["turns"] == 100_000
    assert np.array(lengths["edges"]).searchsorted(100_000, "right") == len(lengths["shares"])
