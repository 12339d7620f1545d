"""Card counting: keeps track of the items whose place is known for certain."""

from typing import ClassVar

from analyzer.engine.family import Family, Record
from analyzer.engine.hands import Hand, after_unseen, excess
from analyzer.engine.moves import Event, EventKind
from analyzer.engine.state import Field, PerSeat, items
from analyzer.engine.view import PublicView, View
from analyzer.lanes import BOOL, I16, Lanes, Local, maximum, only
from analyzer.rules.spec import SUITS


def is_disproved(view: View) -> Lanes:
    """Whether the open claim and the seat's own hand add up to more of the value than there are."""
    if not view.has.deck:
        return BOOL(False)
    copies = SUITS * view.rules.get("decks", 1)
    return view.claim + view.hand.count(view.claimed_value) > copies


class ShownItems(Record):
    """The items that challenges have turned up, in a game without a pile.

    There an item never changes hands, so once it is shown it can be no one else's.
    """

    holds = PerSeat(items)  # taken back, and sure to be still in the hand
    took_back = PerSeat(items)  # taken back, and not proved to have been laid since
    shown = PerSeat(items)  # those, and the items that were proved true
    all_shown = Field(items)

    # Of the claimant, before the last play.
    claimant_held, claimant_took_back = Field(items), Field(items)

    def watch(self, view: PublicView, event: Event) -> None:
        if view.has.pile:
            return
        if event.kind is EventKind.PLAY:
            self.claimant_held = self.holds[event.seat]
            self.claimant_took_back = self.took_back[event.seat]
            self.holds[event.seat] = after_unseen(self.holds[event.seat], view.claim)
        elif event.shown is not None:
            # An item that could be one that was shown before is taken to be that one.
            new = excess(event.shown, self.claimant_took_back)
            back = event.shown.where(BOOL(event.caught))
            holds = excess(self.claimant_held, event.shown) + back
            took_back = excess(self.claimant_took_back, event.shown) + back
            self.all_shown += new
            for seat in self.context.each(I16(event.other), never=I16(event.seat)):
                self.holds[seat], self.took_back[seat] = holds, took_back
                self.shown[seat] += new


class Counting(Family):
    """The base of families that count items. They must call `note_hand` when asked to play."""

    records: ClassVar[tuple[type[Record], ...]] = (ShownItems,)

    own = Field(items)  # its hand as it was dealt or, with a pile, before its last play

    # With a pile, only this seat knows which of its items others picked up, so these are private.
    holds = PerSeat(items)
    claimant_held = Field(items)
    pile = Field(items)
    discarded = Field(items)  # known to have left the game, which matters only with a deck

    def note_hand(self, view: View) -> None:
        """Remember the hand before a play, so that what is laid can be worked out."""
        self.own = view.hand if view.has.pile else self.dealt(view)

    def honest_chance(self, view: View) -> Lanes:
        """The chance that the claimant could have made the last play honestly.

        The part of their hand that is not known is taken to be random.
        """
        seen = self.record(ShownItems)
        known = self.claimant_held if view.has.pile else seen.claimant_held
        unknown = maximum(view.claimant_size + view.claim - known.size(), 0)
        needed = maximum(view.claim - known.count(view.claimed_value), 0)
        if view.has.pile:
            placed = view.hand + known
            if view.has.deck:
                placed += self._known_elsewhere(view)
            return view.chance_to_hold(needed, unknown, placed)
        # An item that the claimant took back, and may have laid since, counts as unseen again.
        others = seen.all_shown - seen.shown[view.seat] - seen.claimant_took_back
        return view.chance_to_hold(needed, unknown, placed=self.dealt(view) + others + known)

    def observe(self, view: View, event: Event) -> None:
        if not view.has.pile:
            return
        if event.kind is EventKind.PLAY:
            self.pile += (self.own - view.hand).where(view.seat == event.seat)
            self.claimant_held = self.holds[event.seat]
            self.holds[event.seat] = after_unseen(self.claimant_held, view.claim)
        elif event.shown is not None:
            with only(view.seat != event.other):
                self._see_call(view, event.shown, BOOL(event.force))
        elif event.kind in (EventKind.PICK_UP, EventKind.DISCARD):
            if event.kind is EventKind.PICK_UP:
                with only((view.seat != event.seat) & ~view.switched_on("reroll")):
                    for seat in self.context.each(I16(event.seat)):
                        self.holds[seat] += self.pile
            elif view.has.deck:
                self.discarded += self.pile
            self.pile = 0

    def see_exchange(self, view: View, seat: Lanes, lost: Hand, gained: Hand) -> None:
        with only((view.seat == seat) & (self.own.held != 0)):
            self.own += gained - lost
        if view.has.pile:
            self.holds[seat] = excess(self.holds[seat], lost)

    def dealt(self, view: View) -> Hand:
        """The hand that this seat was dealt, in a game without a pile."""
        # Until it first plays, its hand is the one that it was dealt.
        return self.own | view.hand.where(self.own.held == 0)

    def _known_elsewhere(self, view: View) -> Hand:
        """The items known to be in the pile, out of the game, or with anyone but the claimant."""
        found = Local(view.pack, self.pile + self.discarded)
        for seat in self.context.seats():
            found.value += self.holds[seat].where(seat != view.claimant)
        return found.value

    def _see_call(self, view: View, shown: Hand, force: Lanes) -> None:
        # Force shows an item of the hand, and any other call shows items of the play.
        laid, kept = shown.where(~force), shown.where(force)
        self.pile += laid
        holds = after_unseen(excess(self.claimant_held, laid), view.claim - laid.size())
        self.holds[view.claimant] = excess(holds, kept) + kept
