"""The rules of the small table. Dice are sorted tuples of faces, from 1 to 6."""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

from tests.exact import DICE, TURNS

FACES = range(1, 7)
PASS, BLUFF, FORCE, DECLINE = "pass", "bluff", "force", "decline"


class Play(NamedTuple):
    face: int
    dice: tuple


class Event(NamedTuple):
    """Something that one seat sees. Its `dice` are those that it is shown."""

    kind: str
    seat: int
    face: int = 0
    count: int = 0
    dice: tuple = ()


def joined(dice, more):
    return tuple(sorted(dice + more))


def less(dice, gone):
    return tuple(sorted((Counter(dice) - Counter(gone)).elements()))


def rolls():
    """Each hand that may be dealt, with its chance."""
    found = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=DICE))
    return [(hand, ways / 6**DICE) for hand, ways in found.items()]


class State(NamedTuple):
    """`seat` is to move. It leads if `face` is 0, and is asked for a call if dice were `laid`."""

    hands: tuple
    seat: int = 0
    face: int = 0
    laid: tuple = ()
    pile: tuple = ()
    turns: int = 0
    winner: int | None = None

    @property
    def over(self):
        return self.winner is not None or (self.turns == TURNS and not self.laid)

    def moves(self):
        """Every legal move."""
        hand = self.hands[self.seat]
        if self.laid:
            return [DECLINE, BLUFF, FORCE] if self.hands[1 - self.seat] else [DECLINE, BLUFF]
        parts = {part for size in range(len(hand)) for part in combinations(hand, size + 1)}
        if self.face:
            return [PASS, *(Play(self.face, part) for part in parts)]
        return [Play(face, part) for face in FACES for part in parts]

    def after(self, move):
        """The next state, and the events that each seat sees on the way to it."""
        me, other, hands = self.seat, 1 - self.seat, list(self.hands)
        if move == PASS:
            return State(self.hands, other, turns=self.turns + 1), [(Event(PASS, me),)] * 2
        if move == DECLINE:
            return self._replace(laid=(), winner=None if hands[other] else other), [()] * 2
        if move in (BLUFF, FORCE):
            return self._after_call(move)
        hands[me], pile = less(hands[me], move.dice), joined(self.pile, move.dice)
        public = Event("play" if self.face else "lead", me, move.face, len(move.dice))
        seen = [(public._replace(dice=move.dice) if seat == me else public,) for seat in (0, 1)]
        return State(tuple(hands), other, move.face, move.dice, pile, self.turns + 1), seen

    def _after_call(self, call):
        me, other, hands = self.seat, 1 - self.seat, list(self.hands)
        shown = self.laid if call == BLUFF else (self.face,) * (self.face in hands[other])
        loser = me if set(shown) == {self.face} else other
        hands[loser] = joined(hands[loser], self.pile)
        called, taken = Event(call, me, self.face, dice=shown), Event("pick_up", loser)
        seen = [(called, taken._replace(dice=self.pile * (seat == loser))) for seat in (0, 1)]
        winner = None if hands[other] else other
        return State(tuple(hands), 1 - loser, turns=self.turns, winner=winner), seen
