"""What each move is worth to a player who goes on as a fixed policy does, and how that is learned.

A second network of the policy's shape has a value and an advantage for each move, as in the dueling
network of Wang et al. (2016). The advantages are shifted so that they average 0 over the policy's
own choice. They are learned from other players' moves with the return of Retrace (Munos et al.,
2016), whose trace is kept here only where the policy drew the very move that was made.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from analyzer.lanes import (
    F32,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    element,
    lane_bits,
    lane_numbers,
    repeat,
    set_bits,
    steps,
    total,
    unsigned,
    when,
    where,
)
from analyzer.network.gradient import BACKWARD_DTYPES, Backward, BackwardArrays
from analyzer.network.shape import HEAD, MOVES, VALUE, VARIANTS
from analyzer.network.steps import NONE, Log, Step, network_for, step_at
from analyzer.network.vectors import softmax

T = TypeVar("T")

# The first two moves never have variants. Their outputs are the worths of the departures, and the
# logits of the label's no and yes.
_DEPARTURES, _LABEL = range(2)
_NO_AND_YES = 0b11
# The weight of the label's cross-entropy, beside the squared error of a move's worth.
_LABEL_COEFFICIENT = 0.15
_SUM_SCALE = 2.0**18


class Price(IntEnum):
    """The reals that `price_steps` writes for a step. A worth is counted from the policy's own."""

    VALUE, WORTH_MADE, LABEL_CHANCE = range(3)
    CHANCES = 3  # that the policy makes each move
    WORTHS = CHANCES + HEAD
    VARIANT_CHANCES = WORTHS + HEAD  # [move, variant]
    VARIANT_WORTHS = VARIANT_CHANCES + MOVES * VARIANTS
    WORDS = VARIANT_WORTHS + MOVES * VARIANTS


class RetraceArrays(NamedTuple, Generic[T]):
    """The first arguments of `add_retrace_gradient`. Those of `BackwardArrays` follow."""

    addresses: T  # of the packed weights: the policy's, and then those that are learned
    log: T
    settings: T  # lambda, and whether to add the reward so far (0 or 1)
    last_steps: T  # how many episodes there are, then the last step of each
    rewards: T  # [episode]


PRICE_DTYPES = tuple(map(np.dtype, ["i8", "i4", "f4"]))
RETRACE_DTYPES = (
    *map(np.dtype, ["i8", "i4", "f4", "i4", "f4"]),
    *BACKWARD_DTYPES,
)


class _Appraisal:
    """Runs the policy and the learned network on one step."""

    def __init__(self, addresses: Buffer, width: int, step: Buffer) -> None:
        self._step, self._reals = step, step.as_kind(F32)
        self._policy, self._seen = network_for(step, addresses[0], width)
        self._network, self.decision = network_for(step, addresses[1], width, Step.ALL_INPUTS)
        self.chances = softmax(self._policy.move_logits(self._seen), step[Step.POLICY_MOVES])
        head = self._network.move_logits(self.decision)
        self.value, self.worths = self.decision.head[VALUE], head - _sum(self.chances * head)

    def variants(self, move: Lanes) -> tuple[Lanes, Lanes]:
        """The policy's chance of each variant of a move, and their worths beside its own choice."""
        logits = self._policy.variant_logits(self._seen, move)
        chances = softmax(logits, self._step[Step.LEGAL_VARIANTS])
        outputs = self._network.variant_logits(self.decision, move)
        return chances, outputs - _sum(chances * outputs)

    def label_chances(self) -> Lanes:
        logits = self._network.variant_logits(self.decision, I32(_LABEL))
        return softmax(logits, I32(_NO_AND_YES))

    def made(self) -> _Made:
        """Price the move that was made."""
        move = self._step[Step.MOVE]
        worth = Local(F32, element(self.worths, move), shared=True)
        slopes = Buffer.scratch(F32, VARIANTS)
        has_variants = self._step[Step.VARIED_MOVES] >> move & 1 != 0
        with when(has_variants):
            shares = self._reals.after(Step.SHARES).row(VARIANTS)
            chances, worths = self.variants(move)
            worth.value += _sum(shares * worths)
            slopes.put_row(shares - chances)
        departures = self._reals.after(Step.DEPARTURES).row(VARIANTS)
        departed = lane_bits(departures > 0)
        with when(departed != 0):
            outputs = self._network.variant_logits(self.decision, I32(_DEPARTURES))
            worth.value += _sum(departures * outputs)
        return _Made(move, worth.value, has_variants, slopes, departures, departed)


class _Made(NamedTuple):
    """The move of a step, with its worth and what the gradient of that needs."""

    move: Lanes
    worth: Lanes
    has_variants: Lanes
    variant_slopes: Buffer  # of the worth, by each variant's output
    departures: Lanes
    departed: Lanes  # a bit for each that is above 0


def price_steps(width: int, buffers: list[Buffer]) -> None:
    """The kernel that writes a `Price` for each step of a log. The prices must start as zeros.

    After the two addresses comes the length of a price, which may end at `Price.CHANCES`.
    """
    addresses, log, prices = buffers
    words = addresses[2]
    for number in steps(I64(log[Log.COUNT])):
        step, price = step_at(log, number), prices.after(number * words)
        appraisal = _Appraisal(addresses, width, step)
        price[Price.VALUE] = appraisal.value
        price[Price.LABEL_CHANCE] = element(appraisal.label_chances(), I32(1))
        with when(words == Price.WORDS):
            price.after(Price.CHANCES).put_row(appraisal.chances)
            price.after(Price.WORTHS).put_row(appraisal.worths)
            for move in set_bits(unsigned(step[Step.VARIED_MOVES])):
                chances, worths = appraisal.variants(move)
                price.after(Price.VARIANT_CHANCES + move * VARIANTS).put_row(chances)
                price.after(Price.VARIANT_WORTHS + move * VARIANTS).put_row(worths)
        with when(step[Step.MOVE] != NONE):
            price[Price.WORTH_MADE] = appraisal.made().worth


def add_retrace_gradient(width: int, buffers: list[Buffer]) -> None:
    """The kernel that adds up the gradient of some whole episodes, for one `width`."""
    arrays = RetraceArrays(*buffers[: len(RetraceArrays._fields)])
    decay, adds_reward_so_far = arrays.settings[0], arrays.settings[1]
    for episode in steps(arrays.last_steps[0]):
        # The only reward comes at the end, so the return is carried back from the last step.
        number = Local(I32, arrays.last_steps[1 + episode], shared=True)
        target = Local(F32, arrays.rewards[episode], shared=True)
        with repeat() as leave_if:
            leave_if(number.value == NONE)
            step = step_at(arrays.log, number.value)
            appraisal, reals = _Appraisal(arrays.addresses, width, step), step.as_kind(F32)
            value = appraisal.value + adds_reward_so_far * reals[Step.REWARD_SO_FAR]
            made = appraisal.made()
            error = target.value - value - made.worth
            backward = Backward(BackwardArrays.ending(buffers), width, appraisal.decision)
            _backward(backward, step, appraisal, made, error)

            same_variant = ~made.has_variants | (
                reals[Step.SHARES + step[Step.DRAWN_VARIANT]] > 0.5
            )
            as_drawn = (made.move == step[Step.DRAWN_MOVE]) & same_variant & (made.departed == 0)
            target.value = value + where(as_drawn, decay * error, 0.0)
            number.value = step[Step.PREVIOUS]


def _backward(
    backward: Backward, step: Buffer, appraisal: _Appraisal, made: _Made, error: Lanes
) -> None:
    """Backpropagate the error in the worth of one step's move, and that in its label."""
    places = lane_numbers(HEAD)
    slopes = where((places == made.move) | (places == VALUE), F32(1), 0.0) - appraisal.chances
    backward.from_outputs(I64(0), error * slopes, step[Step.LEGAL_MOVES] | 1 << VALUE)
    with when(made.has_variants):
        errors = error * made.variant_slopes.row(VARIANTS)
        backward.from_outputs(HEAD + I64(made.move) * VARIANTS, errors, step[Step.LEGAL_VARIANTS])
    with when(made.departed != 0):
        start = I64(HEAD + _DEPARTURES * VARIANTS)
        backward.from_outputs(start, error * made.departures, I32(made.departed))
    with when(step[Step.LABEL] != NONE):
        truth = where(lane_numbers(VARIANTS) == step[Step.LABEL], F32(1), 0.0)
        errors = _LABEL_COEFFICIENT * (truth - appraisal.label_chances())
        backward.from_outputs(I64(HEAD + _LABEL * VARIANTS), errors, I32(_NO_AND_YES))
    backward.finish()


def _sum(vector: Lanes) -> Lanes:
    """Add up a vector in fixed point, so that the order does not matter."""
    return F32(total(I32(vector * _SUM_SCALE))) * (1 / _SUM_SCALE)
