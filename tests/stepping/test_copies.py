"""A copy of a game or an environment plays on as the original would, and independently of it."""

import copy
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo import AECEnv

import analyzer
from analyzer.envs import aec_env, gym_env, vector_env
from analyzer.strategies.families.policy.expert import SHIPPED

PLUGIN = """
import analyzer

@analyzer.strategy("wary", base="threshold")
def wary(view, own, move):
    move.challenge = view.claim > 1
"""
# Enough for games to end and new ones to be dealt.
STEPS = 60


def play_on(one, steps=STEPS):
    """Make random moves, a few of them illegal in an environment, and return all that is seen."""
    random, seen = np.random.default_rng(1), []

    def action(masks):
        tickets = random.random(masks.shape)
        return (tickets if random.random() < 0.05 else tickets * masks).argmax(axis=-1)

    for _ in range(steps):
        if isinstance(one, analyzer.Game):
            if one.over:
                return [*seen, str(one.outcome.to_dict() | {"timing": None})]
            seen.append(str((one.view, one.events, one.names)))
            one.step(one.legal_moves()[random.integers(len(one.legal_moves()))])
        elif isinstance(one, AECEnv):
            if not one.agents:
                one.reset()
            seen.append(last := one.last())
            one.step(None if last[2] else action(last[0]["action_mask"]))
        else:
            seen.append(step := one.step(action(one.action_masks())))
            if step[2] is True:
                seen.append(one.reset())
    return [*seen, "" if isinstance(one, analyzer.Game) else one.render()]


@pytest.fixture
def under_way(tmp_path):
    """Each kind of game in mid-play, against a plugin and a policy whose files are gone."""
    plugin, policy = tmp_path / "wary.py", tmp_path / "policy.npz"
    plugin.write_text(PLUGIN)
    shutil.copy(SHIPPED / "cards.npz", policy)
    others, text = ["wary", policy, "liar"], {"render_mode": "ansi"}
    envs = [
        aec_env(**text),
        aec_env(game="dice-strict", **text),
        gym_env(field=iter(others), plugins=plugin, **text),
        vector_env(5, opponents=others, plugins=plugin, **text),
        vector_env(3, field=others, plugins=plugin, autoreset_mode="SameStep", **text),
    ]
    for env in envs:
        env.reset(seed=[1, 2, 3] if env is envs[-1] else 1)
    found = [*envs, analyzer.new_game(["me", *others], plugins=plugin, seed=1)]
    plugin.unlink()
    policy.unlink()
    for one in found:
        play_on(one, 2)
    return found


def assert_same(found, expected):
    assert len(found) == len(expected) > 2
    assert data_equivalence(tuple(found), tuple(expected), exact=True)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_plays_on_by_itself(under_way, copied):
    for original in under_way:
        before, after = copied(original), copied(copied(original))
        first = play_on(before)
        assert_same(first, expected := play_on(original))
        assert_same(play_on(after), expected)


def test_a_copy_plays_on_in_another_process(under_way):
    program = (
        "import pickle, sys; from tests.stepping.test_copies import play_on;"
        "pickle.dump([play_on(one) for one in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        # As SubprocVecEnv and AsyncVectorEnv send them.
        input=cloudpickle.dumps(under_way),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        check=True,
    )
    for found, original in zip(pickle.loads(done.stdout), under_way, strict=True):
        assert_same(found, play_on(original))


def test_a_copy_of_a_long_game_keeps_all_its_moves():
    rules = {"finish": "last", "all_pass": "pickup", "max_turns": 600, "dice": 6}
    env = aec_env(game="dice", rules=rules, render_mode="ansi")
    game = analyzer.new_game(["me"], game="dice", rules=rules, seed=1)
    env.reset(seed=1)
    for _ in range(100):
        mask = env.last()[0]["action_mask"]
        env.step(3 if mask[3] else mask.argmax())
        game.step(game.legal_moves()[0] if game.view.leads else "pass")
    assert not (game.over or any(env.terminations.values()))
    for original in (env, game):
        assert_same(play_on(copy.deepcopy(original), 20), play_on(original, 20))


def test_a_shallow_copy_of_a_game_is_a_game_of_its_own():
    game = analyzer.new_game(["me", "liar"], seed=1)
    assert_same(play_on(copy.copy(game)), play_on(game))
