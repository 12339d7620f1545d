"""The record of one decision, which the forward pass writes and the backward pass reads."""

from collections.abc import Iterator
from typing import TypeVar

from analyzer.lanes import F32, I16, I32, I64, Buffer, Lanes, Value, steps
from analyzer.network.shape import BLOCK, HEAD, MOST_FEATURES, VARIANTS, WIDTHS

# Indices into `Decision.notes`. INPUTS is the length of `Decision.inputs`. The legal moves and
# variants are sets of bits, and LEGAL_VARIANTS is 0 where no variant was chosen.
INPUTS, MOVE, VARIANT, LEGAL_MOVES, LEGAL_VARIANTS = range(5)
_NOTES = 8
_MOST_BLOCKS = max(WIDTHS) // BLOCK
_BEFORE_LAYERS = HEAD + VARIANTS + _NOTES + MOST_FEATURES // 2 + 4 * _MOST_BLOCKS
# How many decisions of one player's game are kept, in a ring: later ones overwrite the earliest.
KEPT = 128

Width = TypeVar("Width", int, Lanes)


def words_for(width: Width) -> Width:
    """How many 32-bit words hold one decision of a network of this width."""
    return _BEFORE_LAYERS + 2 * width


class Decision:
    """Views of the words that hold a decision's inputs, activations and choice."""

    def __init__(self, words: Buffer, width: Value) -> None:
        self.head = words.as_kind(F32)
        self.variants = self.head.after(HEAD)
        self.notes = self.variants.after(VARIANTS).as_kind(I32)
        # The reward so far. The network's value predicts only what is still to come.
        self.reward_so_far = self.notes.after(_NOTES - 1).as_kind(F32)
        # For each feature that is above level 0, the highest of its inputs that is on.
        self.inputs = self.notes.after(_NOTES).as_kind(I16)
        # For each block of a hidden layer, a bit for each unit that is above 0.
        self.first_on = self.inputs.after(MOST_FEATURES).as_kind(I64)
        self.second_on = self.first_on.after(_MOST_BLOCKS)
        self.first = self.head.after(_BEFORE_LAYERS)
        self.second = self.first.after(width)

    def each_input(self) -> Iterator[Lanes]:
        """Loop over `inputs`."""
        for place in steps(self.notes[INPUTS]):
            yield self.inputs[place]
