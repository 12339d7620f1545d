"""Behavioural cloning (Pomerleau, 1991): raises the log-chance of the moves in a log of steps."""

from enum import IntEnum

import numpy as np

from analyzer.lanes import F32, I64, Buffer, lane_numbers, steps, when, where
from analyzer.network.gradient import BACKWARD_DTYPES, Backward, BackwardArrays
from analyzer.network.shape import HEAD, VARIANTS
from analyzer.network.steps import Log, Step, network_for, step_at
from analyzer.network.vectors import softmax


class Prediction(IntEnum):
    """The reals for a step: the chance of each move, and of each variant of the one made."""

    OF_MOVES = 0
    OF_VARIANTS = HEAD
    WORDS = HEAD + VARIANTS


PREDICTION_DTYPES = tuple(map(np.dtype, ["i8", "i4", "f4"]))
IMITATION_DTYPES = (
    *map(np.dtype, ["i8", "i4", "i8"]),
    *BACKWARD_DTYPES,
)


def predict_steps(width: int, buffers: list[Buffer]) -> None:
    """The kernel that writes a `Prediction` for each step whose policy's address is not 0."""
    addresses, log, predictions = buffers
    for number in steps(I64(log[Log.COUNT])):
        with when(addresses[number] != 0):
            step, row = step_at(log, number), predictions.after(number * Prediction.WORDS)
            network, decision = network_for(step, addresses[number], width)
            row.put_row(softmax(network.move_logits(decision), step[Step.LEGAL_MOVES]))
            with when(step[Step.VARIED_MOVES] >> step[Step.MOVE] & 1 != 0):
                logits = network.variant_logits(decision, step[Step.MOVE])
                row.after(Prediction.OF_VARIANTS).put_row(
                    softmax(logits, step[Step.LEGAL_VARIANTS])
                )


def add_imitation_gradient(width: int, buffers: list[Buffer]) -> None:
    """The kernel that adds up the gradient of some steps. `chosen` has their count and numbers."""
    address, log, chosen = buffers[:3]
    for place in steps(chosen[0]):
        step = step_at(log, chosen[1 + place])
        move, legal = step[Step.MOVE], step[Step.LEGAL_MOVES]
        network, decision = network_for(step, address[0], width)
        chances = softmax(network.move_logits(decision), legal)
        backward = Backward(BackwardArrays.ending(buffers), width, decision)
        made = where(lane_numbers(HEAD) == move, F32(1), 0.0)
        backward.from_outputs(I64(0), made - chances, legal)
        with when(step[Step.VARIED_MOVES] >> move & 1 != 0):
            variants = step[Step.LEGAL_VARIANTS]
            chances = softmax(network.variant_logits(decision, move), variants)
            shares = step.as_kind(F32).after(Step.SHARES).row(VARIANTS)
            backward.from_outputs(HEAD + I64(move) * VARIANTS, shares - chances, variants)
        backward.finish()
