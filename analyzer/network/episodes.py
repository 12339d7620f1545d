"""The kept decisions of some episodes, as the kernels that learn from them read them.

An *episode* is one player's game.
"""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from analyzer.lanes import F32, I32, I64, Buffer, Lanes, minimum, steps
from analyzer.network import decision as kept
from analyzer.network.decision import KEPT, Decision, words_for
from analyzer.network.forward import Network
from analyzer.network.shape import VALUE

T = TypeVar("T")

_WORDS_IN_LINE = 16


class Settings(NamedTuple, Generic[T]):
    """The reals that say how to learn."""

    entropy_bonus: T
    kl_penalty: T
    gae_lambda: T
    # 1 if the network's value is only of the reward still to come, and else 0.
    adds_reward_so_far: T


class EpisodeArrays(NamedTuple, Generic[T]):
    """The first arguments of a kernel that reads episodes."""

    settings: T
    reference: T  # the address of the packed weights that the KL divergence is measured from
    numbers: T  # how many episodes to read, then their numbers
    rewards: T  # [episode]
    lengths: T  # [episode] -> how many decisions it had
    decisions: T  # [episode, KEPT]


EPISODE_DTYPES = EpisodeArrays(*map(np.dtype, ["f4", "i8", "i8", "f4", "i4", "i4"]))


class Episodes:
    """Reads the `EpisodeArrays` that a kernel's buffers begin with, for a network of one width."""

    def __init__(self, buffers: list[Buffer], width: int) -> None:
        self._arrays = arrays = EpisodeArrays(*buffers[: len(EpisodeArrays._fields)])
        self._width = width
        self.settings = Settings(*(arrays.settings[n] for n in range(len(Settings._fields))))

    def __iter__(self) -> Iterator[tuple[Lanes, Lanes]]:
        """Loop over the episodes' numbers, each with its reward."""
        for place in steps(self._arrays.numbers[0]):
            episode = self._arrays.numbers[1 + place]
            yield episode, self._arrays.rewards[episode]

    def backwards(self, episode: Lanes) -> Iterator[tuple[Decision, Lanes]]:
        """Loop over an episode's decisions from the last, each with the reward that it expected."""
        length = I64(self._arrays.lengths[episode])
        for back in steps(minimum(length, KEPT)):
            decision = Decision(self._words(episode, length - 1 - back), self._width)
            # Those of long games have left the cache, and the processor does not look so far back.
            coming = self._words(episode, length + KEPT - 2 - back)
            for start in range(0, words_for(self._width), _WORDS_IN_LINE):
                coming.after(start).prefetch()
            so_far = self.settings.adds_reward_so_far * decision.reward_so_far[0]
            yield decision, decision.head[VALUE] + so_far

    def _words(self, episode: Lanes, step: Lanes) -> Buffer:
        place = episode * KEPT + step % KEPT
        return self._arrays.decisions.after(place * words_for(self._width))

    def by_reference(self, decision: Decision) -> tuple[Network, Decision]:
        """The reference network, and a fresh decision for it with the same inputs as this one."""
        same = Decision(Buffer.scratch(I32, words_for(self._width)), self._width)
        same.inputs, same.notes[kept.INPUTS] = decision.inputs, decision.notes[kept.INPUTS]
        words = Buffer.at(self._arrays.reference[0], F32)
        return Network(words, I64(self._width)), same
