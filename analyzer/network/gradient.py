"""The actor-critic gradient, with an entropy bonus and a penalty for leaving a reference policy.

Advantages come from generalized advantage estimation (Schulman et al., 2016), with no discount. The
gradient is added up in integers, so it is the same however the games are shared among threads.
"""

from __future__ import annotations

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from analyzer.lanes import (
    F32,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    clip,
    lane_numbers,
    minimum,
    set_bits,
    steps,
    total,
    unsigned,
    when,
    where,
)
from analyzer.network import decision as kept
from analyzer.network.decision import Decision
from analyzer.network.episodes import EPISODE_DTYPES, Episodes
from analyzer.network.shape import BLOCK, HEAD, VALUE, VARIANTS, Layers, Shape, layer_starts
from analyzer.network.vectors import Accumulator, active_units, softmax

T = TypeVar("T")

# The gradient is in fixed point, with this for 1.
SCALE = 2.0**15
# The weight of the value's squared error, beside the policy's gradient.
VALUE_COEFFICIENT = 0.5
_MOST_ADVANTAGE = 8.0
# A decision adds at most one term to each weight's sum: an error times an activation. Both are
# clipped to this, so that the terms of `_MOST_RECENT` decisions always fit in 32 bits.
_MOST_FACTOR = 8.0
_MOST_RECENT = int(2**31 / (SCALE * _MOST_FACTOR**2)) - 1


class BackwardArrays(NamedTuple, Generic[T]):
    """The last arguments of any kernel that adds up a gradient."""

    weights: T
    second_transposed: T  # the second layer's weights, as [to, from]
    # These three are those of a `GradientSum`.
    counts: T
    recent: T
    earlier: T

    @staticmethod
    def ending(buffers: list[Buffer]) -> BackwardArrays[Buffer]:
        return BackwardArrays(*buffers[-len(BackwardArrays._fields) :])


BACKWARD_DTYPES = BackwardArrays(*map(np.dtype, ["f4", "f4", "i8", "i4", "i8"]))
DTYPES = (*EPISODE_DTYPES, *BACKWARD_DTYPES)


class GradientSum:
    """A sum of gradients that cannot overflow.

    Adding in 32 bits is faster, so the kernel adds to `recent`, and moves that to the 64 bits of
    `earlier` before it can be full. `counts` has the decisions in `recent`, and the weights.
    """

    def __init__(self, recent: np.ndarray) -> None:
        """`recent` is a zero for each weight."""
        self.recent, self.earlier = recent, np.zeros(recent.size, BACKWARD_DTYPES.earlier)
        self.counts = np.array([0, recent.size], BACKWARD_DTYPES.counts)

    def settled(self) -> np.ndarray:
        """Move the whole sum to `earlier`, and return that array."""
        self.earlier += self.recent
        self.recent.fill(0)
        self.counts[0] = 0
        return self.earlier


def add_gradient(width: int, buffers: list[Buffer]) -> None:
    """The kernel that adds up the gradient of the episodes' kept decisions, for one `width`."""
    episodes = Episodes(buffers, width)
    for episode, reward in episodes:
        # The only reward comes at the end, so the return is carried back from the last decision.
        lambda_return = Local(F32, reward, shared=True)
        for decision, value in episodes.backwards(episode):
            advantage = clip(lambda_return.value - value, -_MOST_ADVANTAGE, _MOST_ADVANTAGE)
            backward = Backward(BackwardArrays.ending(buffers), width, decision)
            _backward(backward, episodes, decision, advantage)
            lambda_return.value = value + episodes.settings.gae_lambda * advantage


class Backward:
    """Backpropagates one decision into a gradient: `from_outputs` for each group, then `finish`."""

    def __init__(self, arrays: BackwardArrays[Buffer], width: int, decision: Decision) -> None:
        _make_room(arrays)
        self._arrays, self._width, self._decision = arrays, width, decision
        self._gradient = Layers(*map(arrays.recent.after, layer_starts(width)))
        self._second = minimum(decision.second.row(width), _MOST_FACTOR)
        self._to_second = Accumulator(F32(0).spread(width))

    def from_outputs(self, start: Lanes, errors: Lanes, which: Lanes) -> None:
        """Backpropagate the outputs whose bits are set in `which`, counted from `start`."""
        width, errors = self._width, _clipped(errors * SCALE)
        each, weights = _as_buffer(errors), self._arrays.weights.after(layer_starts(width).output)
        _add(self._gradient.output_bias.after(start), errors)
        for place in set_bits(unsigned(which)):
            row = (start + place) * width
            _add(self._gradient.output.after(row), each[place] * self._second)
            self._to_second.add(each[place] * weights.after(row).row(width))

    def finish(self) -> None:
        """Carry the outputs' errors through the two hidden layers."""
        width, decision, gradient = self._width, self._decision, self._gradient
        errors = _clipped(where(self._second > 0, self._to_second.value, 0.0))
        first, transposed = decision.first.row(width), self._arrays.second_transposed
        _add(gradient.second_bias, errors)
        activations = _as_buffer(minimum(first, _MOST_FACTOR))
        for unit in active_units(decision.first_on, width // BLOCK):
            _add(gradient.second.after(unit * width), activations[unit] * errors)
        each, to_first = _as_buffer(errors), Accumulator(F32(0).spread(width))
        for unit in active_units(decision.second_on, width // BLOCK):
            to_first.add(each[unit] * transposed.after(unit * width).row(width))

        # Only a feature's highest input is counted here: `fill_lower_inputs` does the rest.
        errors = I32(_clipped(where(first > 0, to_first.value, 0.0)))
        for highest in decision.each_input():
            _add(gradient.first.after(unsigned(highest) * width), errors)


def _make_room(arrays: BackwardArrays[Buffer]) -> None:
    """Count one more decision in `recent`, after moving that to `earlier` if it could be full."""
    with when(arrays.counts[0] == _MOST_RECENT, rare=True):
        for start in steps(arrays.counts[1], step=HEAD):
            recent, earlier = arrays.recent.after(start), arrays.earlier.after(start)
            earlier.put_row(earlier.row(HEAD) + recent.row(HEAD))
            recent.put_row(I32(0).spread(HEAD))
        arrays.counts[0] = 0
    arrays.counts[0] += 1


def _backward(backward: Backward, episodes: Episodes, decision: Decision, advantage: Lanes) -> None:
    """Backpropagate one decision's policy, entropy, penalty and value terms into the gradient."""
    notes, (bonus, penalty, *_) = decision.notes, episodes.settings
    network, same = episodes.by_reference(decision)
    legal, move, logits = notes[kept.LEGAL_MOVES], notes[kept.MOVE], decision.head.row(HEAD)
    costs = Accumulator(bonus * logits)
    with when(penalty > 0):
        costs.add(penalty * (logits - network.move_logits(same)))
    errors = _logit_gradient(logits, legal, move, advantage, costs.value)
    errors = where(lane_numbers(HEAD) == VALUE, VALUE_COEFFICIENT * advantage, errors)
    backward.from_outputs(I64(0), errors, legal | 1 << VALUE)
    legal, variant = notes[kept.LEGAL_VARIANTS], notes[kept.VARIANT]
    with when(legal != 0):
        logits = decision.variants.row(VARIANTS)
        costs = Accumulator(bonus * logits)
        with when(penalty > 0):
            costs.add(penalty * (logits - network.variant_logits(same, move)))
        errors = _logit_gradient(logits, legal, variant, advantage, costs.value)
        backward.from_outputs(HEAD + I64(move) * VARIANTS, errors, legal)
    backward.finish()


def _clipped(errors: Lanes) -> Lanes:
    return clip(errors, -_MOST_FACTOR * SCALE, _MOST_FACTOR * SCALE)


def _logit_gradient(
    logits: Lanes, legal: Lanes, chosen: Lanes, advantage: Lanes, costs: Lanes
) -> Lanes:
    """Differentiate advantage * log(chance of `chosen`) - the mean of the `costs` by each logit.

    The costs are held fixed. With the logits for costs, that gives the gradient of the entropy, and
    with their excess over another policy's, that of the KL divergence from it, negated.
    """
    chances = softmax(logits, legal)
    mean_cost = F32(total(I32(chances * costs * 2.0**20))) * 2.0**-20
    taken = where(lane_numbers(logits.width) == chosen, advantage, 0.0)
    return taken - chances * (advantage + costs - mean_cost)


def _add(place: Buffer, amounts: Lanes) -> None:
    place.put_row(place.row(amounts.width) + I32(amounts))


def _as_buffer(vector: Lanes) -> Buffer:
    """Copy a vector to the stack, so that its elements can be read by index."""
    room = Buffer.scratch(vector.kind, vector.width)
    room.put_row(vector)
    return room


def fill_lower_inputs(shape: Shape, gradient: np.ndarray) -> None:
    """Finish the first layer's gradient, in place.

    The kernel counts only the highest input that is on in each feature. The lower ones were on too,
    so each is given the sum of those above it.
    """
    first = shape.layers(gradient).first
    sums = first.cumsum(axis=0, dtype=first.dtype)
    first += sums[shape.highest] - sums
