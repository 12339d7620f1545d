"""What a policy's leanings add to its logits, as a vector across the network's outputs."""

import numpy as np

from analyzer.lanes import Buffer, Lanes, where
from analyzer.network.shape import HEAD
from analyzer.network.vectors import has_bit
from analyzer.rules.spec import Traits
from analyzer.strategies.families.policy.moves import CHALLENGE, FORCE, STAKES, lies


def move_biases(has: Traits, lie_bias: Lanes, challenge_bias: Lanes) -> Lanes:
    """[move] -> `lie_bias` for a lie, `challenge_bias` for a call, and 0 for the rest."""
    is_call = has_bit(1 << CHALLENGE | 1 << FORCE, HEAD)
    return where(has_bit(lies(has), HEAD), lie_bias, where(is_call, challenge_bias, 0.0))


def stake_biases(stake_bias: Lanes) -> Lanes:
    """[stake] -> from 0 for the least that is allowed to `stake_bias` for the most."""
    return Buffer.constant("stakes", np.array(STAKES, np.float32)).row(len(STAKES)) * stake_bias
