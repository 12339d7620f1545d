"""What is kept of one choice: the forward pass works in it, and the gradient reads it."""

from analyzer.lanes import F32, I16, I32, Buffer
from analyzer.network.shape import HEAD, HIDDEN, MOST_FEATURES, VARIANTS

# The places of `Decision.notes`. LEGAL_VARIANTS is 0 where none was chosen.
INPUTS, MOVE, VARIANT, LEGAL_MOVES, LEGAL_VARIANTS = range(5)
_NOTES = 8
WORDS = 2 * HIDDEN + HEAD + VARIANTS + _NOTES + MOST_FEATURES // 2
# The decisions that are kept of one player's game. Later ones take the place of the earliest.
KEPT = 128


class Decision:
    def __init__(self, words: Buffer) -> None:
        self.first = words.as_kind(F32)
        self.second = self.first.after(HIDDEN)
        self.head = self.second.after(HIDDEN)
        self.variants = self.head.after(HEAD)
        self.notes = self.variants.after(VARIANTS).as_kind(I32)
        # The part of the reward that was in hand already. The value is of what is still to come.
        self.in_hand = self.notes.after(_NOTES - 1).as_kind(F32)
        # The highest input of each feature that has any on.
        self.inputs = self.notes.after(_NOTES).as_kind(I16)
