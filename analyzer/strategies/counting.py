"""Keeps track of items whose place is known. It holds only what is certain."""

from typing import ClassVar

from analyzer.engine.family import Family, Record
from analyzer.engine.hands import Hand
from analyzer.engine.lanes import BOOL, F32, I16, Buffer, Cell, Lanes, maximum, only, steps, where
from analyzer.engine.moves import Event, Happening
from analyzer.engine.state import Field, PerSeat, items
from analyzer.engine.suspicion import dice_index, dice_table
from analyzer.engine.view import PublicView, View


class ShownCards(Record):
    """A card never changes hands, so once it has been shown it can be no one else's."""

    holds = PerSeat(items)  # taken back, and sure to be still in the hand
    took_back = PerSeat(items)  # taken back, and not proved to have been laid since
    shown = PerSeat(items)  # those, and the cards that were proved true
    all_shown = Field(items)

    # Of the claimant, before the last play.
    claimant_held, claimant_took_back = Field(items), Field(items)

    def watch(self, view: PublicView, event: Event) -> None:
        if not view.has_chips:
            return
        if event.kind is Happening.PLAY:
            self.claimant_held = self.holds[event.seat]
            self.claimant_took_back = self.took_back[event.seat]
            self.holds[event.seat] = _after_unseen(self.holds[event.seat], view.claim)
        elif event.shown is not None:
            # Where it cannot tell whether a card is one that it has seen before, it takes it to be.
            new = _beyond(event.shown, self.claimant_took_back)
            back = event.shown.where(BOOL(event.caught))
            holds = _beyond(self.claimant_held, event.shown) + back
            took_back = _beyond(self.claimant_took_back, event.shown) + back
            self.all_shown += new
            for seat in self.setting.each(I16(event.other)):
                self.holds[seat], self.took_back[seat] = holds, took_back
                self.shown[seat] += new


class Counting(Family):
    """A family that counts. It must call `note_hand` whenever it is asked to play."""

    records: ClassVar[tuple[type[Record], ...]] = (ShownCards,)

    own = Field(items)  # its cards as they were dealt, or its dice before its last play

    # Its own dice pass to others with the pile, so what it knows of dice is its own affair.
    holds = PerSeat(items)
    claimant_held = Field(items)
    pile = Field(items)

    def note_hand(self, view: View) -> None:
        self.own = self._dealt(view) if view.has_chips else view.hand

    def honest_chance(self, view: View) -> Lanes:
        """The chance that the claimant could have made the last play honestly.

        The part of their hand that is not known is taken to be random.
        """
        cards = self.record(ShownCards)
        known = cards.claimant_held if view.has_chips else self.claimant_held
        unknown = maximum(view.claimant_size + view.claim - known.size(), 0)
        needed = maximum(view.claim - known.count(view.value), 0)
        if not view.has_chips:
            return 1 - Buffer.constant("dice_suspicions", dice_table())[dice_index(unknown, needed)]
        # A card that the claimant took back, and may have laid since, counts as unseen again.
        others = cards.all_shown - cards.shown[view.seat] - cards.claimant_took_back
        placed, decks = self._dealt(view) + others + known, view.rules["decks"]
        copies = 4 * decks - placed.count(view.value)
        return _at_least(needed, unknown, copies, 52 * decks - placed.size(), 4 * decks)

    def observe(self, view: View, event: Event) -> None:
        if view.has_chips:
            return
        if event.kind is Happening.PLAY:
            self.pile += (self.own - view.hand).where(view.seat == event.seat)
            self.claimant_held = self.holds[event.seat]
            self.holds[event.seat] = _after_unseen(self.claimant_held, view.claim)
        elif event.shown is not None:
            with only(view.seat != event.other):
                self._see_dice(view, event.shown, BOOL(event.force))
        elif event.kind in (Happening.PICK_UP, Happening.DISCARD):
            if event.kind is Happening.PICK_UP:
                with only((view.seat != event.seat) & ~view.rules["reroll"]):
                    for seat in self.setting.each(I16(event.seat)):
                        self.holds[seat] += self.pile
            self.pile = 0

    def _dealt(self, view: View) -> Hand:
        # Until it first plays, its hand is the one that it was dealt.
        return self.own | view.hand.where(self.own.held == 0)

    def _see_dice(self, view: View, shown: Hand, force: Lanes) -> None:
        # Force shows a die of the hand, and any other call shows dice of the play.
        laid, kept = shown.where(~force), shown.where(force)
        self.pile += laid
        holds = _after_unseen(_beyond(self.claimant_held, laid), view.claim - laid.size())
        self.holds[view.claimant] = _beyond(holds, kept) + kept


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
