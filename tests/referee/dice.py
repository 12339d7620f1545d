"""The dice game, one game at a time."""

from collections import Counter
from fractions import Fraction
from math import comb, inf

from tests.referee.table import Referee


class DiceReferee(Referee):
    values = ("1", "2", "3", "4", "5", "6")

    def follow(self):
        assert {hand.total() for hand in self.hands} == {self.rules["dice"]}
        self.pile, self.discarded, self.order = Counter(), 0, []
        self.expect("deal", None)
        self.seat, self.leads = 0, True
        while not self.over and self.turns < self.rules["max_turns"]:
            self.take_turn(self.seat)
        if self.over and self.rules["finish"] == "last":
            self.order += [seat for seat in self.seats if self.hands[seat]]
            self.counts[self.order[-1]]["lost"] = True
        for place, seat in enumerate(self.order, start=1):
            self.counts[seat]["place"] = place
        self.winner = self.order[0] if self.order else None
        self.expect("end", self.winner, unfinished=not self.over)

    @property
    def over(self):
        return len(self.order) >= (1 if self.rules["finish"] == "first" else len(self.seats) - 1)

    def on_table(self):
        held = sum(hand.total() for hand in self.hands)
        assert held + self.pile.total() + self.discarded == self.rules["dice"] * len(self.seats)
        return {}

    def take_turn(self, seat):
        self.wait_for_turn(seat)
        self.turns += 1
        if self.leads:
            self.face, self.passed = self.events[0]["value"], set()
            self.habits[seat].check_lead(self.hands[seat], self.face)
        leader = None
        if self.coming("pass") and not self.leads:
            self.habits[seat].check_play(self.hands[seat], self.face, 1, 0, Counter())
            self.passed.add(seat)
            self.expect("pass", seat)
        else:
            leader = self.play(seat)
        waiting = [s for s in self.holding(seat) if s not in self.passed and s != self.last]
        if leader is None and not waiting:
            leader = self.last
            takes = self.rules["all_pass"] == "pickup" and self.hands[leader]
            self.pick_up(leader) if takes else self.discard()
        if not self.hands[seat]:
            self.order.append(seat)
            self.expect("out", seat, place=len(self.order))
        self.leads = leader is not None
        if not self.leads:
            self.seat = waiting[0]
        else:
            self.seat = leader if self.hands[leader] else self.holding(leader)[0]

    def play(self, seat):
        """Follow a play and any call on it. Returns who leads next, if there was a call."""
        hand, limit = self.hands[seat].copy(), self.rules["max_play"] or inf
        top = self.events[0]["top"]
        dice, lie = self.lay(seat, self.face, limit)
        assert top in dice
        self.habits[seat].check_play(hand, self.face, limit, 0, dice, top)
        self.pile += dice
        self.last = seat
        self.expect("lead" if self.leads else "play", seat, value=self.face, lie=lie)

        held = hand.total()
        short = sum(comb(held, x) * 5 ** (held - x) for x in range(dice.total()))
        for other in self.holding(seat):
            calls = self.calls_now(other)
            self.habits[other].check_call(calls, Fraction(short, 6**held), not self.hands[seat], 0)
            if calls:
                return self.call(other, seat, dice, top, lie)
        return None

    def call(self, caller, seat, dice, top, lie):
        shown, force = Counter(self.events[0]["shown"]), self.events[0]["call"] == "force"
        may_force = self.rules["force"] and bool(self.hands[seat])
        self.habits[caller].check_force(force, may_force)
        if force:
            assert may_force
            assert shown == Counter([self.face]) & self.hands[seat]
        elif self.rules["reveal"] == "random":
            assert shown.total() == 1 and shown <= dice
        else:
            assert shown == (dice if self.rules["reveal"] == "play" else Counter([top]))
        caught = set(shown) != {self.face}
        self.count_call(caller, seat, caught, lie)
        self.expect("challenge", caller, claimant=seat, caught=caught)
        self.pick_up(seat if caught else caller)
        return caller if caught else seat

    def pick_up(self, seat):
        self.taken = Counter(self.events[0]["items"]) if self.rules["reroll"] else self.pile
        assert self.taken.total() == self.pile.total()
        self.hands[seat] += self.taken
        self.pile = Counter()
        self.expect("pick_up", seat, count=self.taken.total())

    def discard(self):
        count, self.pile = self.pile.total(), Counter()
        self.discarded += count
        self.expect("discard", self.last, count=count)

    def holding(self, seat):
        return [other for other in self.clockwise(seat) if self.hands[other]]
