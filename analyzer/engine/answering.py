"""Follows the rows of a game so far, and has the strategy in one seat answer what comes next.

That strategy is put every question that its seat had, so its memory is as if it had played. Its
earlier answers give way to the rows.
"""

from enum import IntEnum

from analyzer.engine.game import GameState
from analyzer.engine.moves import Call, Event, EventKind, Play
from analyzer.engine.players import SeatedPlayers
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.script_layout import Breach, Given, Move, Verdict, Word
from analyzer.engine.state import Field
from analyzer.engine.view import PublicView
from analyzer.lanes import BOOL, I16, I32, Lanes, Local, Value, active_lanes, element, only, where

# In a game's row of `seen`, the answer follows the verdict. It has the words of a record's row.
ANSWER, SEEN_WORDS = int(Verdict.WORDS), Verdict.WORDS + Word.WORDS
# Beside the moves of a record, the answer that lets a play go. `Move.END` is no answer.
DECLINE = max(Move) + 1


class Question(IntEnum):
    """A game's row of `given` goes on with the seat, and whether it is asked for its whole turn."""

    SEAT, IS_TURN, WORDS = range(Given.WORDS, Given.WORDS + 3)


class AnsweringPlayers(ScriptedPlayers):
    """Writes an answer only if the rows end where the seat has the question that was asked."""

    laid_unseen = Field(BOOL)  # a play of the seat's had no items, so its hand is unknown

    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play:
        with only(self.accepted == 0, skip=True):
            self._check_deal(game)
        is_own = seat == self._seat(game)
        with only(is_own, skip=True):
            self._check_hand(game, seat)
            with only(self.breach == 0, skip=True):
                own = SeatedPlayers.play(self, game, seat, leads)
                with only(self._is_at_end(game) & self._is_turn(game)):
                    self._answer_play(game, own)
        play = super().play(game, seat, leads)
        self.laid_unseen |= is_own & (play.count > play.items.size())
        return play

    def challenge(self, game: GameState, seat: Lanes) -> Call:
        goes_on = Local(BOOL)
        with only(seat == self._seat(game), skip=True):
            own = self._own_call(game, seat)
            with only(self._is_at_end(game)):
                # On its turn, a seat that lets the play go has still to play or pass.
                goes_on.value = self._is_turn(game) & ~own.challenges
                with only(~goes_on.value):
                    self._answer_call(game, own)
        with only(~goes_on.value):
            call = super().challenge(game, seat)
        return Call(call.challenges & ~goes_on.value, call.force)

    def first_to_challenge(self, game: GameState, after: Lanes) -> tuple[Lanes, Call]:
        row, seat, context = self._next_row(game), self._seat(game), self.context
        own_distance, callers = (
            context.wrapped(s + context.players - after) for s in (seat, row.seat)
        )
        is_reached = (own_distance > 0) & (~row.is_call | (own_distance <= callers))
        with only(is_reached & game.is_asked(seat) & (self.breach == 0), skip=True):
            own = self._own_call(game, seat)
            with only(self._is_at_end(game) & ~self._is_turn(game)):
                self._answer_call(game, own)
        return super().first_to_challenge(game, after)

    def observe(self, game: GameState, event: Event) -> None:
        if event.kind is EventKind.PASS:
            # A seat that cannot play is not asked, but a server may still want its pass.
            is_own = self._seat(game) == event.seat
            with only(is_own & self._is_at_end(game) & self._is_turn(game)):
                self._answer(game, {Word.MOVE: Move.PASS})
        super().observe(game, event)

    def _own_call(self, game: GameState, seat: Lanes) -> Call:
        self._check_hand(game, seat)
        challenges, force = Local(BOOL), Local(BOOL)
        with only(self.breach == 0, skip=True):
            call = SeatedPlayers.challenge(self, game, seat)
            challenges.value, force.value = call.challenges, call.force
        return Call(challenges.value, force.value & PublicView(game).legal.may_force)

    def _check_hand(self, game: GameState, seat: Lanes) -> None:
        unknown = self.laid_unseen | (game.hand[seat].size() != game.size[seat])
        self._refuse(game, unknown, Breach.HAND_UNKNOWN, seat)

    def _answer_call(self, game: GameState, call: Call) -> None:
        made = where(call.force, I16(Move.FORCE), Move.CHALLENGE)
        self._answer(game, {Word.MOVE: where(call.challenges, made, DECLINE)})

    def _answer_play(self, game: GameState, play: Play) -> None:
        words: dict[int, Value] = {
            Word.MOVE: where(play.count > 0, I16(Move.PLAY), Move.PASS),
            Word.VALUE: play.value,
            Word.STAKE: play.stake,
            Word.TOP: play.top,
        }
        self._answer(game, words | dict(enumerate(play.items.planes, Word.ITEMS)))

    def _answer(self, game: GameState, words: dict[int, Value]) -> None:
        """Write the answer, and stop the game."""
        slot = game.slot
        for lane in active_lanes():
            for word, value in words.items():
                self.context.seen(I32(element(slot, lane)))[ANSWER + word] = element(value, lane)
        self._refuse(game, BOOL(True), Breach.STOPPED, self._seat(game))
        self._conclude(game, accepts=BOOL(False))

    def _is_at_end(self, game: GameState) -> Lanes:
        """Whether every row has been taken, and the game is still going."""
        return (self._next_row(game).move == Move.END) & (self.breach == 0)

    def _seat(self, game: GameState) -> Lanes:
        return I16(self.context.given(game.slot, Question.SEAT))

    def _is_turn(self, game: GameState) -> Lanes:
        return self.context.given(game.slot, Question.IS_TURN) != 0
