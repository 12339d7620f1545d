"""Cheat, one game at a time."""

from collections import Counter
from fractions import Fraction
from math import comb

from tests.referee.table import Referee


class CheatReferee(Referee):
    values = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

    def follow(self):
        self.deck = Counter(dict.fromkeys(self.values, 4 * self.rules["decks"]))
        dealt = Counter(card % len(self.seats) for card in range(self.deck.total()))
        assert [hand.total() for hand in self.hands] == [dealt[seat] for seat in self.seats]
        assert sum(self.hands, Counter()) == self.deck
        self.order, self.rank, self.pile = [], None, Counter()
        self.take_pile()
        self.expect("deal", None)
        seat = 0
        while not self.over and self.turns < self.rules["max_turns"]:
            seat = self.take_turn(seat)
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

    def take_turn(self, seat):
        """Follow one turn, and return who has the next."""
        self.wait_for_turn(seat)
        self.turns += 1
        may_pass = self.rules["passing"] and bool(self.pile)
        leaders = None
        if may_pass and self.coming("pass"):
            self.habits[seat].check_play(self.hands[seat], self.rank, 1, 0, Counter())
            self.passed.add(seat)
            self.expect("pass", seat)
        else:
            self.play(seat, may_pass)
            leaders = self.ask(seat)
        waiting = [other for other in self.holding(seat + 1) if other not in self.passed]
        if leaders is None and set(waiting) <= {self.last}:
            self.expect("discard", self.last, count=self.take_pile().total())
            leaders = self.holding(self.last)
        if not self.hands[seat]:
            self.order.append(seat)
            self.expect("out", seat, place=len(self.order))
        return None if self.over else (leaders or waiting)[0]

    def allowed_ranks(self):
        """The ranks that may be claimed. The first is for a player who holds none of them."""
        if self.rules["ranks"] == "ascending":
            return [self.above(self.rank, 1) if self.rank else "A"]
        if not self.pile:
            return list(self.values)
        steps = (1, 0, -1) if self.rules["ranks"] == "adjacent" else (0,)
        return [self.above(self.rank, step) for step in steps]

    def play(self, seat, may_pass):
        hand, allowed, leads = self.hands[seat].copy(), self.allowed_ranks(), not self.pile
        self.rank, self.last = self.events[0]["value"], seat
        assert self.rank in allowed
        self.habits[seat].check_choice(hand, self.rank, allowed)
        self.cards, self.lie = self.lay(seat, self.rank, self.rules["max_play"])
        order = None
        if self.rules["ranks"] == "ascending":
            players = len(self.seats) - len(self.order)
            order = [self.above(self.rank, turns * players) for turns in range(12, 0, -1)]
        self.habits[seat].check_play(
            hand, self.rank, self.rules["max_play"], 0, self.cards, must=not may_pass, order=order
        )
        self.pile += self.cards
        self.laid_by[seat] += self.cards
        self.expect("lead" if leads else "play", seat, value=self.rank, lie=self.lie)

    def ask(self, seat):
        """Follow any challenge. If there was one, return who may lead next, in order."""
        others = [other for other in self.holding(seat + 1) if other != seat]
        for other in others[: 1 if self.rules["challengers"] == "next" else None]:
            calls = self.calls_now(other)
            self.habits[other].check_call(calls, self.suspicion(other), not self.hands[seat], 0)
            if calls:
                return self.challenge(other, seat)
        return None

    def challenge(self, caller, seat):
        assert Counter(self.events[0]["shown"]) == self.cards
        self.count_call(caller, seat, self.lie, self.lie)
        self.expect("challenge", caller, claimant=seat, caught=self.lie)
        loser, winner = (seat, caller) if self.lie else (caller, seat)
        self.taken = self.take_pile()
        self.hands[loser] += self.taken
        self.expect("pick_up", loser, count=self.taken.total())
        if self.rules["after_challenge"] == "winner":
            return self.holding(winner)
        skipped = loser if self.rules["after_challenge"] == "skip_loser" else None
        return [other for other in self.holding(seat + 1) if other != skipped]

    def suspicion(self, seat):
        known = (self.hands[seat], self.laid_by[seat])
        unseen = self.deck.total() - sum(cards.total() for cards in known)
        copies = self.deck[self.rank] - sum(cards[self.rank] for cards in known)
        claim = self.cards.total()
        held = self.hands[self.last].total() + claim
        short = sum(comb(copies, x) * comb(unseen - copies, held - x) for x in range(claim))
        return Fraction(short, comb(unseen, held))

    def take_pile(self):
        pile, self.pile, self.passed = self.pile, Counter(), set()
        self.laid_by = [Counter() for _ in self.seats]  # who laid what in the pile
        return pile

    def above(self, rank, steps):
        return self.values[(self.values.index(rank) + steps) % 13]

    def holding(self, first):
        """The seats that hold cards, clockwise from `first` itself."""
        seats = ((first + step) % len(self.seats) for step in self.seats)
        return [seat for seat in seats if self.hands[seat]]
