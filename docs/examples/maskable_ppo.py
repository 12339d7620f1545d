"""Trains an agent against three liars with MaskablePPO. It needs `rl` and sb3-contrib."""

import numpy as np
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

from analyzer.envs import gym_env


def table():
    return gym_env(game="dice-strict", field="liar")


def win_rate(agent, games=500):
    """The share of fresh games that an agent wins, with the standard error."""
    fresh = make_vec_env(table, seed=1000)
    wins, _ = evaluate_policy(agent, fresh, games, False, return_episode_rewards=True)
    return np.mean(wins), np.std(wins, ddof=1) / np.sqrt(games)


# The only reward comes when a game ends, so it is not discounted.
settings = {"gamma": 1, "learning_rate": 1e-3, "n_steps": 256, "batch_size": 256}
agent = MaskablePPO("MultiInputPolicy", make_vec_env(table, 8), seed=1, **settings)
before = win_rate(agent)
agent.learn(40_000)
after = win_rate(agent)
for when, (rate, error) in {"before": before, "after": after}.items():
    print(f"{when}: it wins {rate:.0%} of games, with a standard error of {error:.1%}")
