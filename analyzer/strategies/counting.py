"""Keeps track of items whose place is known. It holds only what is certain."""

from analyzer.engine.family import Family
from analyzer.engine.hands import Hand
from analyzer.engine.lanes import F32, I16, Buffer, Cell, Lanes, maximum, only, steps, where
from analyzer.engine.moves import Event, Happening
from analyzer.engine.state import Field, PerSeat, items
from analyzer.engine.suspicion import dice_index, dice_table
from analyzer.engine.view import View


class Counting(Family):
    """A family that counts. It must call `note_hand` whenever it is asked to play."""

    holds = PerSeat(items)  # items that each opponent is sure to hold
    claimant_held = Field(items)  # the same of the claimant, before the last play
    own = Field(items)  # its hand: the cards as they were dealt, or the dice before its last play

    # A card never changes hands, so once seen it can be no one else's.
    took_back = PerSeat(items)  # by each opponent, and not shown to be laid since
    claimant_took_back = Field(items)
    traced = Field(items)  # all of those, and the opponents' cards that were proved true

    pile = Field(items)  # the dice known to be in it

    def note_hand(self, view: View) -> None:
        self.own = self._dealt(view) if view.has_chips else view.hand

    def honest_chance(self, view: View) -> Lanes:
        """The chance that the claimant could have made the last play honestly.

        The part of their hand that is not known is taken to be random.
        """
        known = self.claimant_held
        unknown = view.claimant_size + view.claim - known.size()
        needed = maximum(view.claim - known.count(view.value), 0)
        if not view.has_chips:
            return 1 - Buffer.constant("dice_suspicions", dice_table())[dice_index(unknown, needed)]
        # A card that the claimant took back, and may have laid since, counts as unseen again.
        placed = self._dealt(view) + self.traced - self.claimant_took_back + known
        decks = view.rules["decks"]
        copies = 4 * decks - placed.count(view.value)
        return _at_least(needed, unknown, copies, 52 * decks - placed.size(), 4 * decks)

    def observe(self, view: View, event: Event) -> None:
        if event.kind is Happening.PLAY:
            self._see_play(view, event)
        elif event.kind is Happening.CHALLENGE and event.shown is not None:
            with only(view.seat != event.other):
                (self._see_cards if view.has_chips else self._see_dice)(view, event, event.shown)
        elif event.kind is Happening.PICK_UP:
            with only((view.seat != event.seat) & ~view.rules["reroll"]):
                for seat in self.setting.each(I16(event.seat)):
                    self.holds[seat] += self.pile
            self.pile = 0
        elif event.kind is Happening.DISCARD:
            self.pile = 0

    def _dealt(self, view: View) -> Hand:
        # Until it first plays, its hand is the one that it was dealt.
        return self.own | view.hand.where(self.own.held == 0)

    def _see_play(self, view: View, event: Event) -> None:
        for seat in self.setting.each(I16(event.seat)):
            self.claimant_held = self.holds[seat]
            self.holds[seat] = _after_unseen(self.holds[seat], I16(event.count))
        if view.has_chips:
            self.claimant_took_back = self.took_back[event.seat]
        else:
            self.pile += (self.own - view.hand).where(view.seat == event.seat)

    def _see_cards(self, view: View, event: Event, shown: Hand) -> None:
        back = shown.where(I16(event.caught) != 0)
        self.traced += _beyond(shown, self.claimant_took_back)
        holds = _beyond(self.claimant_held, shown) + back
        took_back = _beyond(self.claimant_took_back, shown) + back
        for seat in self.setting.each(I16(event.other)):
            self.holds[seat], self.took_back[seat] = holds, took_back

    def _see_dice(self, view: View, event: Event, shown: Hand) -> None:
        # Force shows a die of the hand, and any other call shows dice of the play.
        force = I16(event.force) != 0
        laid, kept = shown.where(~force), shown.where(force)
        self.pile += laid
        holds = _after_unseen(_beyond(self.claimant_held, laid), event.count - laid.size())
        self.holds[event.other] = _beyond(holds, kept) + kept


def _beyond(hand: Hand, other: Hand) -> Hand:
    """What a hand has more of than another: a difference that stops at 0 for each value."""
    short = I16(0)
    for mine, theirs in zip(hand.planes, other.planes, strict=True):
        short = ~mine & theirs | short & (~mine | theirs)
    return (hand - other).without(short)


def _after_unseen(hand: Hand, count: Lanes) -> Hand:
    """What is sure to be left once `count` items are laid, which may have been any of them."""
    return _beyond(hand, hand.pack.of(hand.held, count))


def _at_least(needed: Lanes, drawn: Lanes, copies: Lanes, cards: Lanes, most: Lanes) -> Lanes:
    """The hypergeometric chance of `needed` or more of the `copies`, in `drawn` of the `cards`.

    It takes the copies in turn, and adds up the chances that each is the last one needed.
    """
    term, total = Cell(F32, 1), Cell(F32, needed == 0)
    for copy in steps(most):
        missed = copy - needed
        ways = where(missed < 0, drawn - copy, copy * (cards - drawn - missed))
        out_of = maximum(missed + 1, 1) * maximum(cards - copy, 1)
        term.value *= maximum(ways, 0) / out_of
        total.value += where((missed >= -1) & (copy < copies), term.value, 0)
    return total.value
