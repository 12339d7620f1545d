"""What everyone has seen each player do in this game."""

from analyzer.engine.family import Record
from analyzer.engine.hands import Hand, highest
from analyzer.engine.moves import Event, EventKind
from analyzer.engine.state import Field, PerSeat, amount, items
from analyzer.engine.view import PublicView
from analyzer.lanes import BOOL, I16, Lanes, Value, clip, only
from analyzer.strategies.families.policy.amounts import stake_level

# Counts of claimed items stop here. That fits any kernel's hands, so all kernels play alike.
_MOST_CLAIMED = 7


class Habits(Record):
    """Counts of each seat's claims, passes, calls and stakes, for a policy's features."""

    # Items claimed, less those that were shown to be false.
    claimed, all_claimed = PerSeat(items), Field(items)
    passed_on = PerSeat(I16)  # the values on which it passed although it could have played
    passed = Field(I16)  # the seats that have passed in this round

    all_plays = Field(amount)
    plays, follows, passes, calls, caught, believed = (PerSeat(amount) for _ in range(6))

    # Levels of stake: their sum, and the last that was shown to be behind a lie, and a truth.
    staked, lie_stake, true_stake = PerSeat(amount), PerSeat(I16), PerSeat(I16)

    # The value that it last led, and the highest false one of its last play that was shown a lie.
    last_led, last_junk = PerSeat(I16), PerSeat(I16)

    # Of the last play.
    was_lead, raised = Field(BOOL), Field(BOOL)
    stake, passes_since = Field(I16), Field(I16)

    def watch(self, view: PublicView, event: Event) -> None:
        if event.kind is EventKind.PLAY:
            self._see_play(view, I16(event.seat), BOOL(event.leads))
        elif event.kind is EventKind.PASS:
            self._see_pass(view, I16(event.seat), event.amount)
        elif event.shown is not None:
            self.calls[event.seat] += 1
            self._see_call(view, BOOL(event.caught), event.shown)
        elif event.kind is EventKind.PICK_UP:
            self.claimed[event.seat], self.passed_on[event.seat] = 0, 0

    def _see_play(self, view: PublicView, seat: Lanes, leads: Lanes) -> None:
        self._claim(view, seat, view.claim)
        self.all_plays += 1
        self.plays[seat] += 1
        self.follows[seat] += ~leads
        self.was_lead, self.passes_since = leads, 0
        with only(leads):
            self.passed, self.last_led[seat] = 0, view.claimed_value
        if view.has.stakes:
            stake = stake_level(view, view.named_stake)
            self.raised, self.stake = ~leads & (stake > self.stake), stake
            self.staked[seat] += stake

    def _see_pass(self, view: PublicView, seat: Lanes, fee: Value) -> None:
        self.passed |= 1 << seat
        self.passes_since += 1
        with only(view.legal.affords(view.chips_of(seat) + fee) & view.safe_to_follow):
            self.passed_on[seat] |= view.legal.next_value
            self.passes[seat] += 1

    def _see_call(self, view: PublicView, caught: Lanes, shown: Hand) -> None:
        junk = highest(shown.held & ~view.claimed_value)
        for seat in self.context.each(view.claimant):
            with only(caught):
                self._claim(view, seat, -view.claim)
                self.caught[seat] += 1
                self.lie_stake[seat], self.last_junk[seat] = self.stake, junk
            with only(~caught):
                self.believed[seat] += 1
                self.true_stake[seat] = self.stake

    def _claim(self, view: PublicView, seat: Lanes, count: Lanes) -> None:
        self.claimed[seat] = _changed(self.claimed[seat], view.claimed_value, count)
        self.all_claimed = _changed(self.all_claimed, view.claimed_value, count)


def _changed(hand: Hand, value: Lanes, by: Lanes) -> Hand:
    """A hand with its count of one value changed `by` some items, within 0 to `_MOST_CLAIMED`."""
    count = clip(hand.count(value) + by, 0, _MOST_CLAIMED)
    return hand.without(value) | hand.pack.of(value, count)
