"""A log of decisions, from which a network learns what each move is worth, or to make it.

A *step* is one decision: its inputs, the legal moves and the move that was made. The log has a
header and then the steps, in the order in which they were taken. Each names the one before it in
its *episode*, which is one player's game.
"""

from enum import IntEnum

from analyzer.lanes import F32, I16, I32, I64, Buffer, Lanes, minimum
from analyzer.network import decision as kept
from analyzer.network.decision import Decision, words_for
from analyzer.network.forward import Network
from analyzer.network.shape import MOST_FEATURES, VARIANTS

# In a step, for a move, a label or an earlier step that there is none of.
NONE = -1


class Log(IntEnum):
    """The header. `COUNT` goes on rising without `ROOM`, and such steps all go to one spare."""

    COUNT, ROOM, STEP_WORDS, WORDS = range(4)


class Step(IntEnum):
    """The words of a step. Whoever writes the log has those from `OWN` on."""

    PREVIOUS = 0
    # Sets of bits: the legal moves, those of them that have variants, and the legal variants.
    LEGAL_MOVES, VARIED_MOVES, LEGAL_VARIANTS = range(1, 4)
    # The move that was made, or the nearest to it. Then what the policy itself drew here.
    MOVE, DRAWN_MOVE, DRAWN_VARIANT = range(4, 7)
    LABEL = 7  # a hidden yes or no, whose chance the network learns too
    # The lengths of the list at INPUTS: the part that the policy reads, and all of it.
    POLICY_INPUTS, ALL_INPUTS = range(8, 10)
    POLICY_MOVES = 10  # the legal moves that the policy itself chooses among
    # The next three are reals.
    REWARD_SO_FAR = 11
    SHARES = 12  # the variant that was made, as a blend of the legal ones
    DEPARTURES = SHARES + VARIANTS  # how far the move is from MOVE, in each of several ways
    INPUTS = DEPARTURES + VARIANTS  # of 16 bits each, as in a `Decision`
    OWN = INPUTS + MOST_FEATURES // 2


def step_at(log: Buffer, number: Lanes) -> Buffer:
    """The words of one step."""
    return log.after(Log.WORDS + I64(minimum(number, log[Log.ROOM])) * log[Log.STEP_WORDS])


def network_for(
    step: Buffer, address: Lanes, width: int, inputs: Step = Step.POLICY_INPUTS
) -> tuple[Network, Decision]:
    """The network at an address, and a decision for it with so many of a step's `inputs`."""
    decision = Decision(Buffer.scratch(I32, words_for(width)), width)
    decision.inputs = step.after(Step.INPUTS).as_kind(I16)
    decision.notes[kept.INPUTS] = step[inputs]
    return Network(Buffer.at(address, F32), I64(width)), decision
