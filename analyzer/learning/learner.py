"""A policy in training, between one stage of its games and the next."""

import base64
import hashlib
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from msgspec.structs import replace as amended

from analyzer.engine.family import Strategy, defaults_of
from analyzer.games import GAMES
from analyzer.learning.optimizer import Method
from analyzer.network.adam import Adam
from analyzer.network.shape import embed
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.policy.features import features, inputs_of, shape_for
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.value_features import which_value
from analyzer.strategies.families.policy.weights import About, Weights


@dataclass(frozen=True)
class Schedule:
    """A learner's hyperparameters, and how they decay over its training. Rewards are in buy-ins.

    The numbers go into a stage's fingerprint in this order, without their names.
    """

    learning_rate: float
    first_entropy_bonus: float
    last_entropy_bonus: float
    # The final learning rate, as a share of the first.
    last_rate_share: float = 0.02
    # The share of a seat's reward that is the mean of all the learner's seats, as in OpenAI Five
    # (Berner et al., 2019). It applies only at tables where someone else plays too.
    team_spirit: float = 1.0
    # An extra reward for winning, at the start and at the end. Against a strong table, an attacker
    # without one settles for losing little, and never finds the bold play that would beat it.
    first_win_bonus: float = 0.0
    last_win_bonus: float = 0.0
    # The weight of the KL divergence from the learner's reference policy.
    kl_penalty: float = 0.0
    # Generalized advantage estimation: 0 trusts the next value estimate, and 1 only the reward.
    gae_lambda: float = 0.6
    # Each step shrinks the weights by this times the learning rate.
    weight_decay: float = 0.0
    optimizer: Method = "adam"

    @property
    def identity(self) -> tuple[float | str, ...]:
        """What a stage's fingerprint has of it. That names the optimizer unless it is Adam."""
        return tuple(value for value in astuple(self) if value != "adam")

    def at(self, done: float) -> tuple[float, float, float]:
        """Return the learning rate, entropy bonus and win bonus when the share `done` is over.

        The rate decays linearly and the bonuses cubically. Systems round `pow` differently, so the
        cube is multiplied out.
        """
        left = 1 - done

        def cubic(first: float, last: float) -> float:
            return last + (first - last) * left * left * left

        return (
            self.learning_rate * (self.last_rate_share + (1 - self.last_rate_share) * left),
            cubic(self.first_entropy_bonus, self.last_entropy_bonus),
            cubic(self.first_win_bonus, self.last_win_bonus),
        )


@dataclass(frozen=True, eq=False)
class Learner:
    """A policy's weights and optimizer state, and how far it is through its schedule."""

    about: About
    adam: Adam
    schedule: Schedule
    # How many stages it trains for, and how many of those are finished.
    stages: int
    stage: int = 0
    # The weights that the KL divergence is measured from, if not those that begin each stage.
    reference: np.ndarray | None = None

    @classmethod
    def starting(cls, about: About, values: np.ndarray, schedule: Schedule, stages: int) -> Self:
        return cls(about, Adam.starting(values), schedule, stages)

    @cached_property
    def live(self) -> Strategy:
        """The strategy to seat in the next stage. Its weights change as that stage trains."""
        return as_strategy(Weights(self.about, self.adam.weights, learns=True))

    def frozen(self, name: str = "policy") -> Strategy:
        """Return a strategy that plays the present weights and does not learn."""
        return as_strategy(Weights(self.about, self.adam.weights, name))

    def after_stage(self, saved: str) -> Self:
        """Return this learner one stage later, with the state that `saved_state` encoded."""
        numbers = np.frombuffer(base64.b64decode(saved), "<f4")
        weights, first_moment, second_moment = numbers[1:].reshape(3, -1)
        adam = Adam(weights, first_moment, second_moment, bias_correction=float(numbers[0]))
        return replace(self, adam=adam, stage=self.stage + 1)


def saved_state(adam: Adam) -> str:
    """Encode the weights and the optimizer's state as text, which a checkpoint can hold."""
    parts = np.concatenate(
        [[adam.bias_correction], adam.weights, adam.first_moment, adam.second_moment], dtype="<f4"
    )
    return base64.b64encode(parts.tobytes()).decode()


def as_strategy(weights: Weights) -> Strategy:
    return Strategy(weights.source, Policy, defaults_of(Policy), data=weights)


def as_defender(start: Weights, schedule: Schedule, stages: int) -> Learner:
    """Return a learner that begins with the weights of `start`, and is to be hard to exploit."""
    # A policy that has to learn this lets some such lies go, and attackers live on those.
    about = amended(start.about, challenges_proven=start.game.has.deck)
    return Learner.starting(about, start.values, schedule, stages)


def as_attacker(start: Strategy, schedule: Schedule, stages: int, moves: Repertoire) -> Learner:
    """Return a learner that begins with the weights of `start`, and may choose among `moves`."""
    weights = unbound(start, moves)
    return Learner.starting(weights.about, weights.values, schedule, stages)


def unbound(policy: Strategy, moves: Repertoire) -> Weights:
    """Return a policy's weights, free to choose among `moves` and to let a proven lie go."""
    assert isinstance(policy.data, Weights)
    about = amended(policy.data.about, moves=moves, challenges_proven=False)
    return Weights(about, policy.data.values)


def derived_seed(seed: int, *purpose: object) -> int:
    """Hash a seed and a purpose into a new seed.

    Training games have seeds of their own, so the games that measure the result are fresh.
    """
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:7], "big")


def initial_weights(about: About, seed: int, start: Weights | None = None) -> Weights:
    """Return a policy to train: a random one, or one that plays as `start` but for its ties."""
    game = GAMES[about.game]
    shape = shape_for(game, about.width)
    values = shape.initial(np.random.default_rng(seed))
    # With these at 0, a policy plays in a team as it does alone, and under new rules as under the
    # old, until it has learned better. It also starts with no liking for one value over another.
    idle = [one.name for one in features(game) if one.options or one.name.endswith("is_partner")]
    idle += [one.name for one in which_value(len(game.values))]
    shape.layers(values).first[inputs_of(game, idle)] = 0
    if start:
        embed(start.shape.layers(start.values), shape.layers(values))
    return Weights(about, values)


def rate_scales(about: About) -> np.ndarray:
    """Return each weight's share of the learning rate.

    It is 0 for a rule that is the same in all of the training. Such an input would become a mere
    bias, whose loss would spoil the play under any other rules.
    """
    game, (first, *others) = GAMES[about.game], about.rule_sets
    varied = {name for other in others for name in first if other[name] != first[name]}
    varied |= about.across.keys()
    fixed = (one.name for one in features(game) if one.options and varied.isdisjoint(one.options))
    shape = shape_for(game, about.width)
    scales = shape.rate_scales()
    shape.layers(scales).first[inputs_of(game, fixed)] = 0
    return scales
