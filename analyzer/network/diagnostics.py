"""Figures that show whether learning is healthy: entropy, KL divergence and explained variance."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from analyzer.lanes import F32, I32, I64, Buffer, Lanes, total
from analyzer.network import decision as kept
from analyzer.network.episodes import EPISODE_DTYPES, Episodes
from analyzer.network.shape import HEAD
from analyzer.network.vectors import log_softmax, softmax

DTYPES = (*EPISODE_DTYPES, np.dtype("i8"))
_SCALE = 2.0**20


class Sum(IntEnum):
    """The sums over decisions, in fixed point. An error is the reward less what was expected."""

    DECISIONS, ENTROPY, KL, REWARDS, SQUARED_REWARDS, ERRORS, SQUARED_ERRORS = range(7)


class Diagnostics(NamedTuple):
    """Means over some decisions. The first two are in nats, and leave out the choice of stake."""

    entropy: float
    kl: float
    explained_variance: float | None

    @classmethod
    def of(cls, sums: np.ndarray) -> Self | None:
        """Read what `add_diagnostics` added up. There are none if it saw no decision."""
        if not sums[Sum.DECISIONS]:
            return None
        means = [int(one) / int(sums[Sum.DECISIONS]) for one in sums]
        variance = means[Sum.SQUARED_REWARDS] - means[Sum.REWARDS] * means[Sum.REWARDS]
        unexplained = means[Sum.SQUARED_ERRORS] - means[Sum.ERRORS] * means[Sum.ERRORS]
        # Rounding leaves a trace of variance where every reward was the same.
        explained = 1 - unexplained / variance if variance > 1e-4 else None
        return cls(means[Sum.ENTROPY], max(means[Sum.KL], 0.0), explained)


def add_diagnostics(width: int, buffers: list[Buffer]) -> None:
    """The kernel that adds the episodes' decisions to the `Sum`s in its last argument."""
    episodes, sums = Episodes(buffers, width), buffers[-1]
    for episode, reward in episodes:
        for decision, value in episodes.backwards(episode):
            logits, legal = decision.head.row(HEAD), decision.notes[kept.LEGAL_MOVES]
            chances, logs = softmax(logits, legal), log_softmax(logits, legal)
            network, same = episodes.by_reference(decision)
            earlier = log_softmax(network.move_logits(same), legal)
            error = reward - value
            terms = {
                Sum.DECISIONS: F32(1),
                Sum.ENTROPY: -_mean(chances, logs),
                Sum.KL: _mean(chances, logs - earlier),
                Sum.REWARDS: reward,
                Sum.SQUARED_REWARDS: reward * reward,
                Sum.ERRORS: error,
                Sum.SQUARED_ERRORS: error * error,
            }
            for place, term in terms.items():
                sums[place] += I64(term * _SCALE)


def _mean(chances: Lanes, values: Lanes) -> Lanes:
    return F32(total(I32(chances * values * _SCALE))) * (1 / _SCALE)
