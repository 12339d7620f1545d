"""What a record proves about where the items are, when it need not show them all.

Each variable is a lower bound, and no item is counted in two of them. So a record is refused only
if it cannot be true, and one that shows every item is checked in full.
"""

from analyzer.engine.hands import Hand, after_unseen, excess
from analyzer.engine.state import Field, PerSeat, State, items
from analyzer.lanes import I16, Lanes, Local, Value


class KnownItems(State):
    """The items that are certain to be in each hand, on the table, or out of the game."""

    held = PerSeat(items)
    # Once known to be in the seat's hand, and since then perhaps laid unseen.
    held_or_laid = PerSeat(items)
    laid = Field(items)  # of the last play
    pile = Field(items)  # of the plays before it, which without a pile have left the game
    discarded = Field(items)

    # Of the claimant, before the last play. `unknown` is how many of their items were not known.
    held_before, held_or_laid_before, unknown = Field(items), Field(items), Field(I16)

    def begin_play(self, seat: Lanes, size: Lanes) -> None:
        """Note that a seat with `size` items makes a play. `lay` must follow."""
        self.pile += self.laid
        self.held_before, self.held_or_laid_before = self.held[seat], self.held_or_laid[seat]
        self.unknown = size - self.held_before.size()

    def lay(self, seat: Lanes, seen: Hand, count: Value) -> Lanes:
        """Take the last play to be `count` items, among them those `seen`.

        It may be called again once more of them are seen. Returns the values of which the seat
        cannot have held enough, which are none if the play is possible.
        """
        new, kept = excess(seen, self.held_before), excess(self.held_before, seen)
        self.laid, self.held[seat] = seen, after_unseen(kept, count - seen.size())
        self.held_or_laid[seat] = excess(self.held_or_laid_before, new) + kept - self.held[seat]
        return new.where(new.size() > self.unknown).held

    def take_back(self, seat: Lanes) -> None:
        """Return the last play to its player's hand."""
        new = excess(self.laid, self.held_before)
        self.held[seat], self.laid = self.held_before + new, 0
        self.held_or_laid[seat] = excess(self.held_or_laid_before, new)

    def show(self, seat: Lanes, item: Hand) -> None:
        """Note that a seat holds an item."""
        new = excess(item, self.held[seat])
        self.held[seat] += new
        self.held_or_laid[seat] = excess(self.held_or_laid[seat], new)

    @property
    def whole_pile(self) -> Hand:
        return self.pile + self.laid

    def lift_pile(self, seen: Hand) -> None:
        """Note that the pile is being picked up, with these items among it. `give_pile` follows."""
        self.pile, self.laid = seen, 0
        self.held_or_laid.clear()  # they may be changing hands

    def give_pile(self, seat: Lanes) -> None:
        self.held[seat] += self.pile
        self.pile = 0

    def discard_pile(self) -> None:
        self.discarded += self.whole_pile
        self.pile, self.laid = 0, 0

    def too_many(self, copies: Lanes) -> Lanes:
        """The values of which more are known than a deck has `copies`."""
        pack = self.context.pack
        # A sum might not fit in a hand, so each part is taken from the deck in turn.
        left, over = Local(pack, pack.of((1 << pack.values) - 1, copies)), Local(I16)

        def take(part: Hand) -> None:
            over.value |= excess(part, left.value).held
            left.value = excess(left.value, part)

        for part in (self.laid, self.pile, self.discarded):
            take(part)
        for seat in self.context.seats():
            take(self.held[seat])
            take(self.held_or_laid[seat])
        return over.value
