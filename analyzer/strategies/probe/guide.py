"""Finds a position among one seat's decisions, and makes a given move in place of its own.

The position comes in *levels*, each looser than the one before. At the first decision that fits the
first level, the game is set up as the position is, and goes on as its `Choice` says.
"""

from analyzer.engine.context import KernelContext
from analyzer.engine.draws import RandomKey
from analyzer.engine.guide import Guide
from analyzer.engine.hands import Hand, rotated
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.state import Field, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    Lanes,
    Local,
    Value,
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
from analyzer.strategies.probe.dealing import deal_hand
from analyzer.strategies.probe.seen import SeenItems
from analyzer.strategies.probe.words import (
    COULD_PLAY,
    COUNT_ONLY,
    FOUND,
    NOT_GIVEN,
    RANGES,
    SCOUT,
    WAS_LIE,
    Choice,
    Condition,
    Question,
)
from analyzer.strategies.turn_rules import turns_on_pile

# An odd number with well mixed bits, by which each trial's key differs from the last.
_KEY_STEP = 0x61C88647


def _value_of_turn(view: View) -> Lanes:
    """The value that names a turn: the last play's if it may be claimed, or else the one due.

    For a seat that may claim any, it is the one held most of.
    """
    legal = view.legal
    named = where(legal.values & view.claimed_value != 0, view.claimed_value, legal.next_value)
    return where(legal.picks_value, view.hand.most_held(), named)


class Probe(Guide):
    """The guide of `advise`. It ends a game early unless there is a move to try in it."""

    levels_found = Field(I16)  # a bit for each
    # With a bit for each: the seats that have had the position, and those that can no longer.
    seats_found, seats_left_out = Field(I16), Field(I16)
    claims = Field(I16)  # the last word of `seen`
    # Having let a play go, it must still make the given move in the same turn.
    chosen_until = Field(amount)

    def __init__(self, context: KernelContext) -> None:
        super().__init__(context)
        self._seen = SeenItems(context)

    def clear(self) -> None:
        super().clear()
        self._seen.clear()

    def guides(self, seat: Lanes) -> Lanes:
        seats = I16(self.context.given(self.game.slot, Choice.SEATS))
        return where(seats == 0, super().guides(seat), seats & 1 << seat != 0)

    def observe(self, event: Event) -> None:
        if self.game.has.deck:
            self._seen.watch(self.game, event, self.guides(self.game.claimant))

    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        is_asked = self._condition(Condition.QUESTION) == Question.CHALLENGE
        is_asked &= view.claim == self._condition(Condition.CLAIM)
        with only(is_asked & (self.levels_found & 1 == 0), skip=True):
            self.claims |= where(is_lie, I16(FOUND | WAS_LIE), FOUND)
            self._report(view, self._condition(Condition.LEVELS), self.claims)
        is_asked &= is_lie | (self._condition(Condition.ONLY_LIES) == 0)
        with only(self._is_position(view, view.claimed_value, is_asked, is_lie), skip=True):
            challenges = self._choice(view, Choice.CHALLENGES) != 0
            self.call(Call(challenges, self._choice(view, Choice.FORCES) != 0))
            if not view.has.asks_everyone:
                self.chosen_until = where(challenges, 0, view.turn + 1)

    def asked_to_play(self, view: View, play: Play) -> None:
        question = where(view.legal.picks_value, Question.LEAD, Question.FOLLOW)
        is_asked = (self._condition(Condition.QUESTION) == question) & (view.stake == 0)
        named = _value_of_turn(view)
        is_position = self._is_position(view, named, is_asked, BOOL(False))
        with only(is_position | (self.chosen_until == view.turn + 1), skip=True):
            hand, (least, most) = view.hand, view.legal.stake_range
            value = rotated(named, I16(self._choice(view, Choice.STEP)), view.pack.values)
            rarest = self._choice(view, Choice.LEADS_RAREST) != 0
            value = where(rarest, hand.without(value).fewest_held(), value)
            # The chips that it was just given may be too few to play with.
            true, false = (
                where(view.legal.may_play, I16(self._choice(view, word)), 0)
                for word in (Choice.TRUE, Choice.FALSE)
            )
            stake = where(self._choice(view, Choice.STAKES_MOST) != 0, most, least)
            self.lay(lay(view, hand, value, minimum(true, hand.count(value)), false, stake))

    def _is_position(self, view: View, value: Lanes, is_asked: Lanes, is_lie: Lanes) -> Lanes:
        """Look at a decision about `value`, and say whether the given move is to be made in it."""
        goes_on = Local(BOOL)
        with only(self.levels_found & 1 == 0, skip=True):
            if not view.has.pile:
                with only(self._is_out_of_reach(view)):
                    self._leave_out(view)
            with only(is_asked, skip=True):
                self._match(view, value)
                is_scouted = self._choice(view, Choice.TRIAL) == SCOUT
                with only(is_scouted & (self.levels_found != 0), skip=True):
                    self.levels_found, self.seats_found = 0, self.seats_found | 1 << view.seat
                    self._report(view, 0, self.seats_found)
                    self._leave_out(view)
            with only(self.levels_found & 1 != 0, skip=True):
                trial, is_set_up = self._choice(view, Choice.TRIAL), Local(BOOL, True)
                with only(trial != COUNT_ONLY, skip=True):
                    is_set_up.value = self._set_up(view, value)
                could_play = view.legal.may_play & (view.leads | (view.claimant_size > 0))
                flags = FOUND | where(is_lie, WAS_LIE, 0) | where(could_play, COULD_PLAY, 0)
                self._report(view, 0, where(is_set_up.value, flags, 0))
                key = self.game.key
                self.game.key = RandomKey(key.low, key.high + trial * _KEY_STEP)
                goes_on.value = is_set_up.value & (trial > 0)
                with only(~goes_on.value):
                    view.pause()
        return goes_on.value

    def _leave_out(self, view: View) -> None:
        """Look no further at this seat, and end the game if it was the last."""
        self.seats_left_out |= 1 << view.seat
        with only(I16(self._choice(view, Choice.SEATS)) & ~self.seats_left_out == 0):
            view.pause()

    def _is_out_of_reach(self, view: View) -> Lanes:
        """Whether even the loosest level has gone by. Without a pile, nothing comes back."""
        last = self._condition(Condition.LEVELS) - 1
        return (
            (view.size < self._range(last, "size")[0])
            | (view.chips < self._range(last, "chips")[0])
            | (view.safe > self._range(last, "safe")[1])
        )

    def _match(self, view: View, value: Lanes) -> None:
        """Report a decision at each level that it is the first to fit."""
        has_shape = self._has_shape(view.hand.without(value))
        unlike = self._unlike_steps(view, value)
        has_players = self._has_players(view)
        facts = {
            "size": view.size,
            "true": view.hand.count(value),
            "seen": self._seen.elsewhere(view).count(value),
            "stake": where(view.stake > 0, view.named_stake, view.price),
            # Before a lead, the last to play may have picked up the pile.
            "left": where(
                view.leads & (view.turn > 0), view.size_of(view.claimant), view.claimant_size
            ),
            "chips": view.chips,
            "safe": view.safe,
            "pile": view.pile,
        }
        for level in steps(self._condition(Condition.LEVELS)):
            start = Condition.FIRST_LEVEL + level * Condition.LEVEL_WORDS
            fits = (self.levels_found & I16(1 << level) == 0) & (
                has_shape | (self._condition(start) == 0)
            )
            fits &= has_players & (unlike & I16(self._condition(start + 1)) == 0)
            for name, fact in facts.items():
                low, high = self._range(level, name)
                fits &= (fact >= low) & (fact <= high)
            with only(fits, skip=True):
                self.levels_found |= I16(1 << level)
                self._report(view, level, FOUND)

    def _set_up(self, view: View, value: Lanes) -> Lanes:
        """Give the seat the position's hand, chips and safe. Returns whether that was possible."""
        possible = BOOL(True)
        if not turns_on_pile(view.has):
            possible &= deal_hand(self.game, view.seat, value, self._seen)
        if view.has.stakes:
            chips, safe = map(self._condition, (Condition.CHIPS, Condition.SAFE))
            chips = where(chips == NOT_GIVEN, I32(view.chips), chips)
            safe = where(safe == NOT_GIVEN, I32(view.safe) + view.chips - chips, safe)
            possible &= self.game.set_chips(view.seat, chips, safe)
        return possible

    def _report(self, view: View, word: Value, flags: Value) -> None:
        slot = view.slot
        for lane in active_lanes():
            self.context.seen(I32(element(slot, lane)))[word] = element(flags, lane)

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

    def _choice(self, view: View, word: Choice) -> Lanes:
        return self.context.given(view.slot, word)

    def _condition(self, word: Lanes | int) -> Lanes:
        return self.context.arrays.conditions[word]

    def _range(self, level: Lanes, name: str) -> tuple[Lanes, Lanes]:
        start = Condition.FIRST_LEVEL + level * Condition.LEVEL_WORDS + 2 + 2 * RANGES.index(name)
        return self._condition(start), self._condition(start + 1)
