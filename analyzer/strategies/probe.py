"""Finds a position among player 0's decisions, and makes a given move in place of its own.

The position comes in *levels*, each looser than the one before. For each, a game's row of `seen`
gets its first matching decision. Its row of `given` is a `Choice`.
"""

from enum import IntEnum

from analyzer.engine.guide import Guide
from analyzer.engine.hands import Hand, rotated
from analyzer.engine.moves import Call, Play
from analyzer.engine.state import Field, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    Lanes,
    Local,
    active_lanes,
    bit_count,
    element,
    minimum,
    only,
    steps,
    trailing_zeros,
    where,
)
from analyzer.strategies.laying import lay

RANGES = ("size", "stake", "left", "chips", "safe", "pile")
MOST_COUNTS, MOST_PLANES = 16, 8
# A word of `seen` has these flags in its low bits, and the decision's number above them.
WAS_LIE, COULD_PLAY, SEEN_BITS = 1, 2, 2


class Question(IntEnum):
    """What a seat is asked: to challenge, to play any value, or to play a set one."""

    CHALLENGE, LEAD, FOLLOW = range(3)


class Condition(IntEnum):
    """The places in `conditions`.

    A hand's *shape* is how many of its other values it holds once, twice, and so on. A *step* names
    a value by how far it is above the position's, going round. Each level has whether the shape
    counts, the set of steps that must be held as in `HAND`, and then its `RANGES`.
    """

    # PLAYERS_IN is 0 where any number will do.
    QUESTION, CLAIM, TRUE, LEVELS, COUNTS, PLAYERS_IN = range(6)
    HAND = 6  # its planes, with a bit for each step
    SHAPE = HAND + MOST_PLANES  # pairs: a count, and the other values that are held that often
    FIRST_LEVEL = SHAPE + 2 * MOST_COUNTS
    LEVEL_WORDS = 2 + 2 * len(RANGES)


class Choice(IntEnum):
    """The places in a game's row of `given`: which decision to overrule, and with what move.

    With no call and no items, the move is a pass. `STEP` gives the value to claim.
    """

    DECISION, CHALLENGES, FORCES, TRUE, FALSE, LEADS_RAREST, STAKES_MOST, STEP = range(8)


def _value_of_turn(view: View) -> Lanes:
    """The value that names a turn: the last play's if it may be claimed, or else the one due.

    For a seat that may claim any, it is the one held most of.
    """
    legal = view.legal
    named = where(legal.values & view.claimed_value != 0, view.claimed_value, legal.next_value)
    return where(legal.picks_value, view.hand.most_held(), named)


class Probe(Guide):
    """The guide of `advise`: it reports matching decisions, and overrules a chosen one."""

    decisions, levels_found = Field(I32), Field(I16)
    # Having let a play go, it must still make the given move in the same turn.
    chosen_until = Field(amount)

    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        is_asked = self._condition(Condition.QUESTION) == Question.CHALLENGE
        is_asked &= view.claim == self._condition(Condition.CLAIM)
        self._match(view, view.claimed_value, is_asked, is_lie)
        with only(self._is_chosen(view), skip=True):
            challenges = self._choice(view, Choice.CHALLENGES) != 0
            self.call(Call(challenges, self._choice(view, Choice.FORCES) != 0))
            if not view.has.asks_everyone:
                self.chosen_until = where(challenges, 0, view.turn + 1)

    def asked_to_play(self, view: View, play: Play) -> None:
        question = where(view.legal.picks_value, Question.LEAD, Question.FOLLOW)
        is_asked = (self._condition(Condition.QUESTION) == question) & (view.stake == 0)
        self._match(view, _value_of_turn(view), is_asked, BOOL(False))
        with only(self._is_chosen(view) | (self.chosen_until == view.turn + 1), skip=True):
            hand, (least, most) = view.hand, view.legal.stake_range
            step = I16(self._choice(view, Choice.STEP))
            value = rotated(_value_of_turn(view), step, view.pack.values)
            rarest = self._choice(view, Choice.LEADS_RAREST) != 0
            value = where(rarest, hand.without(value).fewest_held(), value)
            true = minimum(I16(self._choice(view, Choice.TRUE)), hand.count(value))
            stake = where(self._choice(view, Choice.STAKES_MOST) != 0, most, least)
            self.lay(lay(view, hand, value, true, I16(self._choice(view, Choice.FALSE)), stake))

    def _match(self, view: View, value: Lanes, is_asked: Lanes, is_lie: Lanes) -> None:
        """Count a decision about `value`, and report it at each level that it is first to fit."""
        self.decisions += 1
        slot = view.slot
        with only(
            is_asked & (view.hand.count(value) == self._condition(Condition.TRUE)), skip=True
        ):
            has_shape = self._has_shape(view.hand.without(value))
            unlike = self._unlike_steps(view, value)
            has_players = self._has_players(view)
            stake = where(view.stake > 0, view.named_stake, view.price)
            # Before a lead, the last to play may have picked up the pile.
            left = where(
                view.leads & (view.turn > 0), view.size_of(view.claimant), view.claimant_size
            )
            facts = (view.size, stake, left, view.chips, view.safe, view.pile)
            could_play = view.legal.may_play & (view.leads | (view.claimant_size > 0))
            flags = where(is_lie, WAS_LIE, 0) | where(could_play, COULD_PLAY, 0)
            seen = self.decisions << SEEN_BITS | flags
            for level in steps(self._condition(Condition.LEVELS)):
                start = Condition.FIRST_LEVEL + level * Condition.LEVEL_WORDS
                fits = (self.levels_found & I16(1 << level) == 0) & (
                    has_shape | (self._condition(start) == 0)
                )
                fits &= has_players & (unlike & I16(self._condition(start + 1)) == 0)
                for place, fact in enumerate(facts):
                    low, high = (self._condition(start + 2 * place + end) for end in (2, 3))
                    fits &= (fact >= low) & (fact <= high)
                with only(fits, skip=True):
                    self.levels_found |= I16(1 << level)
                    for lane in active_lanes():
                        self.context.seen(I32(element(slot, lane)))[level] = element(seen, lane)

    def _unlike_steps(self, view: View, value: Lanes) -> Lanes:
        """The steps up from `value` of which the seat holds another number than the position."""
        ring, unlike = view.pack.values, I16(0)
        back = ring - trailing_zeros(value)
        for k, plane in enumerate(view.hand.planes):
            unlike |= rotated(plane, back, ring) ^ I16(self._condition(Condition.HAND + k))
        return unlike

    def _has_players(self, view: View) -> Lanes:
        wanted, players_in = self._condition(Condition.PLAYERS_IN), Local(I16)
        for seat in self.context.seats():
            players_in.value += view.is_in(seat)
        return (players_in.value == wanted) | (wanted == 0)

    def _has_shape(self, others: Hand) -> Lanes:
        fits = Local(BOOL, True)
        for pair in steps(self._condition(Condition.COUNTS)):
            count, values = (self._condition(Condition.SHAPE + 2 * pair + n) for n in (0, 1))
            alike = others.held
            for k, plane in enumerate(others.planes):
                alike &= where(count >> k & 1 != 0, plane, ~plane)
            fits.value &= bit_count(alike) == values
        return fits.value

    def _is_chosen(self, view: View) -> Lanes:
        return self._choice(view, Choice.DECISION) == self.decisions

    def _choice(self, view: View, word: Choice) -> Lanes:
        return self.context.given(view.slot, word)

    def _condition(self, word: Lanes | int) -> Lanes:
        return self.context.arrays.conditions[word]
