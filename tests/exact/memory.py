"""What a policy remembers of a game at the small table."""

from collections import Counter
from dataclasses import dataclass, field

from tests.exact.game import BLUFF, FORCE, PASS


@dataclass
class Habits:
    claimed: Counter = field(default_factory=Counter)
    passed_on: set = field(default_factory=set)
    plays: int = 0
    follows: int = 0
    passes: int = 0
    calls: int = 0
    caught: int = 0
    believed: int = 0
    led: int = 0
    junk: int = 0


class Memory:
    """`known` are dice that the other seat is sure to hold, and `pile` those seen to be in it."""

    def __init__(self, seat, events):
        self.seat, self.seats = seat, (Habits(), Habits())
        self.claimed, self.pile, self.known = Counter(), Counter(), Counter()
        see = {"lead": self._play, "play": self._play, PASS: self._pass, "pick_up": self._pick_up}
        for event in events:
            (see | {BLUFF: self._call, FORCE: self._call})[event.kind](event)

    def _play(self, event):
        habits, self._last, self.was_lead = self.seats[event.seat], event, event.kind == "lead"
        self._claim(event.count)
        habits.plays += 1
        habits.follows += not self.was_lead
        habits.led = event.face if self.was_lead else habits.led
        self.pile += Counter(event.dice)
        if event.seat != self.seat:
            self.known_before_play = self.known
            self.known = self.known - Counter(dict.fromkeys(self.known, event.count))

    def _pass(self, event):
        self.seats[event.seat].passed_on.add(self._last.face)
        self.seats[event.seat].passes += 1
        self.pile = Counter()

    def _call(self, event):
        claimant, shown = self.seats[self._last.seat], Counter(event.dice)
        self.seats[event.seat].calls += 1
        if set(shown) == {event.face}:
            claimant.believed += 1
        else:
            self._claim(-self._last.count)
            claimant.caught += 1
            claimant.junk = max(set(shown) - {event.face}, default=0)
        if event.seat == self.seat and event.kind == BLUFF:
            self.pile, self.known = self.pile + shown, self.known_before_play - shown
        elif event.seat == self.seat:
            self.known = self.known | shown

    def _pick_up(self, event):
        self.seats[event.seat].claimed, self.seats[event.seat].passed_on = Counter(), set()
        if event.seat != self.seat:
            self.known = self.known + self.pile
        self.pile = Counter()

    def _claim(self, count):
        for claimed in (self.claimed, self.seats[self._last.seat].claimed):
            claimed[self._last.face] = min(max(claimed[self._last.face] + count, 0), 7)
