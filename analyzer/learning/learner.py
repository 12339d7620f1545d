"""A policy in training, between one stage of its games and the next."""

import base64
import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from analyzer.engine.family import Strategy, defaults_of
from analyzer.games import GAMES
from analyzer.network.adam import Adam
from analyzer.network.shape import layers
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.policy.features import partner_inputs, shape_for
from analyzer.strategies.families.policy.weights import About, Weights


@dataclass(frozen=True)
class Schedule:
    """How a learner's steps and its bonus for entropy shrink. Rewards are in buy-ins."""

    rate: float
    first_bonus: float
    last_bonus: float
    # The last rate, as a share of the first.
    last_rate: float = 0.02
    # Where others play too, the share of a seat's reward that is the mean of the learner's seats.
    solidarity: float = 1.0
    # A prize for winning, at the start and at the end. Against a strong table, an attacker without
    # one settles for losing little, and never finds the bold play that would beat it.
    first_prize: float = 0.0
    last_prize: float = 0.0

    def at(self, done: float) -> tuple[float, float, float]:
        """The rate, the bonus and the prize. It avoids `pow`, which systems round differently."""
        left = 1 - done
        bonus = self.last_bonus + (self.first_bonus - self.last_bonus) * left * left * left
        prize = self.last_prize + (self.first_prize - self.last_prize) * left * left * left
        return self.rate * (self.last_rate + (1 - self.last_rate) * left), bonus, prize


@dataclass(frozen=True, eq=False)
class Learner:
    about: About
    adam: Adam
    schedule: Schedule
    # The stages that it trains for, and those that it has had.
    stages: int
    stage: int = 0

    @classmethod
    def starting(cls, about: About, values: np.ndarray, schedule: Schedule, stages: int) -> Self:
        return cls(about, Adam.starting(values), schedule, stages)

    @cached_property
    def seated(self) -> Strategy:
        """For the tables of its next stage, in which its weights change."""
        return as_strategy(Weights(self.about, self.adam.weights, learns=True))

    def frozen(self, name: str = "policy") -> Strategy:
        return as_strategy(Weights(self.about, self.adam.weights, name))

    def after(self, saved: str) -> Self:
        """With the state in which a stage left it."""
        weights, mean, square = np.frombuffer(base64.b64decode(saved), "<f4")[1:].reshape(3, -1)
        filled = float(np.frombuffer(base64.b64decode(saved[:8]), "<f4", count=1)[0])
        return replace(self, adam=Adam(weights, mean, square, filled), stage=self.stage + 1)


def saved_state(adam: Adam) -> str:
    """As text, which a checkpoint can hold."""
    parts = np.concatenate([[adam.filled], adam.weights, adam.mean, adam.square], dtype="<f4")
    return base64.b64encode(parts.tobytes()).decode()


def as_strategy(weights: Weights) -> Strategy:
    return Strategy(weights.source, Policy, defaults_of(Policy), data=weights)


def derived_seed(seed: int, *purpose: object) -> int:
    """Training games have seeds of their own, so the games that measure the result are fresh."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:7], "big")


def random_weights(game: str, seed: int) -> np.ndarray:
    has = GAMES[game].has
    weights = shape_for(has).initial(np.random.default_rng(seed))
    # So a policy that never had a partner plays in a team just as it does alone.
    layers(weights).first[partner_inputs(has)] = 0
    return weights
