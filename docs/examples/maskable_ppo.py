"""Trains an agent against three liars with MaskablePPO. It needs `rl` and sb3-contrib."""

import numpy as np
from gymnasium.wrappers import TransformReward
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

from analyzer.envs import gym_env

BUY_IN = 100


def table():
    # PPO learns best from rewards of about 1, so they are in buy-ins.
    return TransformReward(gym_env(field="liar"), lambda chips: chips / BUY_IN)


def mean_net(agent, games=500):
    """The chips that an agent nets in a fresh game, with the standard error."""
    fresh = make_vec_env(table, seed=1000)
    rewards, _ = evaluate_policy(agent, fresh, games, False, return_episode_rewards=True)
    return BUY_IN * np.mean(rewards), BUY_IN * np.std(rewards, ddof=1) / np.sqrt(games)


# The only reward comes when a game ends, so it is not discounted.
settings = {"gamma": 1, "learning_rate": 1e-3, "ent_coef": 0.02, "n_steps": 256, "batch_size": 256}
agent = MaskablePPO("MultiInputPolicy", make_vec_env(table, 8), seed=1, **settings)
before = mean_net(agent)
agent.learn(100_000)
after = mean_net(agent)
for when, (net, error) in {"before": before, "after": after}.items():
    print(f"{when}: {net:+.0f} chips a game, with a standard error of {error:.0f}")
