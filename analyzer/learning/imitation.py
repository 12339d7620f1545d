"""Fits a policy to the moves of a record, and says what such a policy expects in each position."""

from collections.abc import Callable, Sequence

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.learning.judge.positions import Positions
from analyzer.learning.learner import rate_scales
from analyzer.learning.optimizer import Optimizer
from analyzer.network.adam import Adam
from analyzer.network.imitation import (
    IMITATION_DTYPES,
    PREDICTION_DTYPES,
    Prediction,
    add_imitation_gradient,
    predict_steps,
)
from analyzer.network.packing import Packed
from analyzer.network.shape import LARGEST_WEIGHT, Shape
from analyzer.network.steps import Log, Step
from analyzer.strategies.families.policy.features import inputs_of
from analyzer.strategies.families.policy.value_features import which_value
from analyzer.strategies.families.policy.weights import About, Weights

_ALWAYS = 0  # the input that is on in every decision
_BATCH, _LEARNING_RATE = 512, 4e-3
# More passes over a few decisions would learn their luck, and more updates add little.
_PASSES, _LEAST_UPDATES, _MOST_UPDATES = 6, 40, 2_400


def imitate(
    start: Weights,
    about: About,
    steps: Sequence[np.ndarray],
    seed: int,
    should_stop: Callable[[], bool] = lambda: False,
) -> Weights:
    """Train on from `start` to make the moves in some arrays of [step, word], up to `Step.OWN`.

    The policy that results is labelled with `about`. A seed gives the same weights on any machine.
    """
    count, shape = sum(map(len, steps)), start.shape
    header = np.zeros(Log.WORDS, np.int32)
    header[[Log.COUNT, Log.ROOM, Log.STEP_WORDS]] = count, count, Step.OWN
    log = np.concatenate([header, *(part.ravel() for part in steps)])
    scales, values = rate_scales(about), start.values.copy()
    if count:
        is_fixed = shape.layers(scales).first.max(axis=1) == 0
        _fold_into_bias(shape, values, is_fixed, log[Log.WORDS : Log.WORDS + Step.OWN])
    # A record shows no habit of breaking ties that an attacker could rely on, so none is learned.
    by_value = (one.name for one in which_value(len(start.game.values)))
    shape.layers(scales).first[inputs_of(start.game, by_value)] = 0
    packed = Packed(shape, values, ())
    optimizer = Optimizer(shape, Adam.starting(values), packed, scales)
    total, address = optimizer.new_sum(), np.array([packed.address], np.int64)
    kernel = network_kernel(add_imitation_gradient, IMITATION_DTYPES, shape.width)

    batch = min(_BATCH, count)
    updates = min(max(_PASSES * count // _BATCH, _LEAST_UPDATES), _MOST_UPDATES) if count else 0
    random, waiting = np.random.default_rng(seed), np.zeros(0, np.int64)
    for update in range(updates):
        if should_stop():
            break
        if len(waiting) < batch:
            waiting = random.permutation(count)
        chosen, waiting = np.concatenate([[batch], waiting[:batch]]), waiting[batch:]
        kernel((address, log, chosen, *optimizer.arrays_for(total)))
        optimizer.step([total], _LEARNING_RATE * (1 - update / updates))
    return Weights(about, optimizer.state.weights)


def _fold_into_bias(
    shape: Shape, values: np.ndarray, is_fixed: np.ndarray, step: np.ndarray
) -> None:
    """Make a network play under any rules as it does under those of one `step`.

    `is_fixed` is [input] -> whether it tells a rule that the record does not vary. A record cannot
    show how its players would adapt to such a rule, so their policy must not, though `expert` does.
    """
    first = shape.layers(values).first
    for highest in step[Step.INPUTS :].view(np.int16)[: step[Step.POLICY_INPUTS]]:
        if is_fixed[highest]:
            first[_ALWAYS] += first[shape.lowest[highest] : highest + 1].sum(axis=0)
    first[is_fixed] = 0
    first[_ALWAYS] = first[_ALWAYS].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)


def predictions(positions: Positions, policies: Sequence[Weights], which: np.ndarray) -> np.ndarray:
    """[position] -> the `Prediction` of the policy at that place in `which`, or zeros for -1."""
    addresses = np.array([*(policy.address for policy in policies), 0], np.int64)[which]
    found = np.zeros((len(positions), Prediction.WORDS), np.float32)
    kernel = network_kernel(predict_steps, PREDICTION_DTYPES, policies[0].about.width)
    kernel((addresses, positions.log, found.ravel()))
    return found
