"""A decision as one seat sees it. The features and the numbered moves are both read from this."""

from functools import cached_property

from analyzer.engine.hands import Hand, rotated
from analyzer.engine.view import View
from analyzer.lanes import F32, I16, Lanes, Local, Value, minimum, only, where
from analyzer.strategies.counting import Counting, ShownItems
from analyzer.strategies.families.policy.habits import Habits
from analyzer.strategies.families.policy.ties import RandomTies, Tie, tied_with, untied


class InfoState:
    """A seat's information state: its view and its memory, at one decision."""

    def __init__(
        self,
        player: Counting,
        view: View,
        asked: bool,
        ties: RandomTies | None = None,
        played: Lanes | None = None,
        forgets: Lanes | None = None,
    ) -> None:
        """`asked` is whether there is an open play that the seat may challenge.

        Without `ties`, the order of the values settles every tie between them. Where a record shows
        the value that was `played`, that one wins any tie that it is in. Where the seat `forgets`,
        it knows of no items but those in its hand.
        """
        self.player, self.view, self.asked, self.ties = player, view, asked, ties
        self._played, self._forgets = played, forgets
        self.game = player.context.game
        self.habits, self.shown = player.record(Habits), player.record(ShownItems)
        self.me, self.claimant = view.seat, view.claimant
        self.hand, self.size, self.chips = view.hand, view.size, view.chips
        # The seat is asked only whether it challenges, and not also what it would lay.
        self.call_only = asked and view.has.asks_everyone
        # The value that the decision is about.
        self.value = view.claimed_value
        if not self.call_only:
            claimable = self.hand.keeping(view.legal.values)
            self.value = self.untied(claimable, view.default_value(self.hand), Tie.VALUE)
        self.others = self.hand.without(self.value)
        self.rarest, self.second = self.others.fewest_held(), I16(0)
        # Which of equals these are matters only to a seat that may lead them.
        if not asked:
            leadable = self.others.where(view.legal.picks_value)
            self.rarest = self.untied(leadable, self.rarest, Tie.RAREST)
            self.second = self.most_held(leadable.without(self.rarest), Tie.SECOND)

    def untied(self, hand: Hand, value: Lanes, tie: Value) -> Lanes:
        """`value`, or another that `hand` holds as many of, if ties are not settled by order."""
        if self._played is not None:
            return where(tied_with(hand, value) & self._played != 0, self._played, value)
        return untied(self.view, self.ties, hand, value, tie)

    def most_held(self, hand: Hand, tie: Tie) -> Lanes:
        return self.untied(hand, hand.most_held(), tie)

    def neighbour(self, place: int) -> Lanes:
        """The next seat (0), the one after that (1), or the one before this (2)."""
        last = self.view.players - 1
        return self.player.context.wrapped(self.me + (I16(1), minimum(2, last), last)[place])

    def recalled(self, items: Hand) -> Hand:
        """Some items that the seat has seen, or none where it forgets."""
        return items if self._forgets is None else items.where(~self._forgets)

    def known(self, seat: Lanes) -> Hand:
        """Items that a seat is known to have taken into its hand."""
        has_pile = self.view.has.pile
        return self.recalled(self.player.holds[seat] if has_pile else self.shown.took_back[seat])

    @cached_property
    def claimant_known(self) -> Hand:
        """Items that the claimant was known to have taken, before the last play."""
        player, has_pile = self.player, self.view.has.pile
        return self.recalled(player.claimant_held if has_pile else self.shown.claimant_took_back)

    @cached_property
    def honest_chance(self) -> Lanes:
        """The chance that the claimant could have made the last play honestly."""
        if self._forgets is None:
            return self.player.honest_chance(self.view)
        chance = Local(F32, self.player.honest_chance(self.view))
        with only(self._forgets, skip=True):
            chance.value = self.honest_chance_by_hand()
        return chance.value

    def honest_chance_by_hand(self) -> Lanes:
        """The same chance, for a seat that goes by its own hand alone."""
        view = self.view
        return view.chance_to_hold(view.claim, view.claimant_size + view.claim, self.hand)

    @cached_property
    def dealt(self) -> Lanes:
        """How many items of `value` this seat was dealt."""
        dealt = self.player.dealt(self.view).count(self.value)
        if self._forgets is None:
            return dealt
        return where(self._forgets, self.hand.count(self.value), dealt)

    @cached_property
    def shown_by_others(self) -> Lanes:
        return self.recalled(self.shown.all_shown - self.shown.shown[self.me]).count(self.value)

    @cached_property
    def claimed_by_others(self) -> Lanes:
        return self.habits.all_claimed.count(self.value) - self.claimed(self.me)

    @cached_property
    def waits(self) -> Hand:
        """For each value, how many plays this seat will make before it is due to claim that one."""
        waits, context = self.view.waits, self.player.context
        if not self.asked:
            return waits

        def distance(seat: Lanes) -> Lanes:
            return context.wrapped(seat + context.players - self.claimant)

        # The view has the next player's, and each player ahead of this seat moves them up by one.
        ahead = Local(I16)
        for seat in context.seats():
            with only((seat != self.claimant) & (distance(seat) < distance(self.me))):
                ahead.value += self.view.is_in(seat)
        return waits.pack.join([rotated(p, ahead.value, waits.pack.values) for p in waits.planes])

    @cached_property
    def partners(self) -> Lanes:
        return self.view.partners

    def claimed(self, seat: Lanes) -> Lanes:
        """How many items of `value` a seat has claimed, less those shown to be false."""
        return self.habits.claimed[seat].count(self.value)

    def passed_on(self, seat: Lanes) -> Lanes:
        """Whether a seat has passed on `value` when it could have played."""
        return self.habits.passed_on[seat] & self.value != 0
