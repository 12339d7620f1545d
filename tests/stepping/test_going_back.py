"""Given deals, `undo`, and the snapshots from which a long game goes on."""

import copy
import pickle
import random
import shlex
from collections import Counter

import numpy as np
import pytest

import analyzer
from analyzer.envs import vector_env
from analyzer.report.remake import command_line
from tests.referee import follow

HAND = "2 2 4 6 7 7 7 8 9 10 A A A"


def play_out(game, draw, most=10_000):
    while not game.over and (most := most - 1) >= 0:
        game.step(draw.choice(game.legal_moves()))
    return game


def test_a_game_starts_from_the_hands_given_and_the_rest_are_dealt():
    options = {"deal": [HAND, None, ["K"] * 4 + [*"QQQQJJJJ", 2], None], "rules": {"players": 4}}
    game = analyzer.new_game(["me", "liar"], seed=1, index=5, **options)
    assert game.seat == 0 and " ".join(game.view.hand) == HAND
    result = play_out(pickle.loads(pickle.dumps(game)), random.Random(1)).outcome.to_dict()
    hands = result["events"][0]["hands"]
    assert " ".join(hands[0]) == HAND and "".join(hands[2]) == "2JJJJQQQQKKKK"
    assert set(Counter(card for hand in hands for card in hand).values()) == {4}
    follow(result)
    assert analyzer.replay(**result["request"]).to_dict()["events"] == result["events"]
    other = play_out(analyzer.new_game(["me", "liar"], seed=2, **options), random.Random(1))
    assert other.events[0]["hands"][1] != hands[1]


def test_the_command_line_of_such_a_game_plays_it_again(bluff):
    game = analyzer.new_game(["me", "liar"], seed=1, deal=[None, HAND, None, None])
    result = play_out(game, random.Random(1)).outcome.to_dict()
    words = shlex.split(command_line("replay", result["request"]))
    assert bluff(*words[1:], "--format=json").json["events"] == result["events"]


def test_dice_that_are_not_given_are_rolled_as_usual():
    usual = analyzer.new_game(["me"], game="dice", seed=1)
    given = analyzer.new_game(["me"], game="dice", seed=1, deal=["66666", None, None, None])
    assert given.view.hand == ("6",) * 5
    for game in (usual, given):
        game.step(game.view.hand[0])
    assert given.view.hand == usual.view.hand


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (HAND, "a hand for each of the 4 seats"),
        ([HAND, None], "a hand for each of the 4 seats"),
        ([None, "K K", None, None], "seat 1 has 2, and these rules deal it 13"),
        ([HAND, HAND, None, None], "six sevens, and the game has only 4"),
        ([None, None, "banana", None], "seat 2: 'banana' is not cards"),
    ],
)
def test_an_impossible_deal_is_refused(deal, message):
    with pytest.raises(analyzer.InputError, match=message):
        analyzer.new_game(["me", "liar"], deal=deal)


def test_undo_goes_back_through_a_whole_game():
    game = analyzer.new_game(["me", "liar", "me"], game="cheat", rules={"max_turns": 120}, seed=1)
    draw, before = random.Random(1), []
    while not game.over:
        before.append((game.view, game.events))
        game.step(draw.choice(game.legal_moves()))
    assert game.outcome.turns > 100 and game.events[-1]["kind"] == "end"
    for position in reversed(before):
        game.undo()
        assert (game.view, game.events) == position and game.outcome is None
    with pytest.raises(analyzer.InputError, match="no move to take back"):
        game.undo()
    # Other moves now give another game, with nothing left of the first.
    follow(result := play_out(game, draw).outcome.to_dict())
    assert game.events == result["events"]


def test_a_long_vector_game_goes_on_as_if_played_from_its_deal():
    env, draw = vector_env(40, game="cheat"), np.random.default_rng(1)
    env.reset(seed=1)
    for step in range(240):
        masks = env.action_masks()
        actions = (draw.random(masks.shape) * masks).argmax(axis=1)
        afresh = copy.deepcopy(env) if step % 30 == 29 else None  # a copy has no snapshots
        seen, rewards, *_ = env.step(actions)
        if afresh:
            expected, expected_rewards, *_ = afresh.step(actions)
            assert (seen["observation"] == expected["observation"]).all()
            assert (rewards == expected_rewards).all()
    assert env.episodes._games.arrays.has_snapshot.any()


@analyzer.strategy("moody", base="threshold")
def moody(view, own, move):
    own.memory[63] += 1
    if view.asked_to_challenge:
        move.challenge = own.memory[63] % 5 == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("chips", {"buy_in": 2000, "decks": 2, "max_play": 1}),
        ("dice-strict", {"dice": 15, "max_play": 1, "finish": "last", "max_turns": 300}),
        ("cheat", {}),
    ],
)
def test_every_memory_is_in_a_snapshot(game, rules):
    others, turns = ["counter", "adaptive", moody, "random"], []
    for index in range(8):
        options = {"game": game, "rules": rules | {"players": 5}, "seed": 1, "index": index}
        stepped, draw = analyzer.new_game(["me", *others], **options), random.Random(1)
        while not stepped.over:
            afresh = play_out(stepped, draw, 20).copy()
            assert stepped.events == afresh.events
        turns.append(stepped.outcome.turns)
    assert max(turns) > 100
