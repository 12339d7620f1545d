"""The family that writes down every decision of a record's games."""

from analyzer.engine.family import Parameter
from analyzer.engine.moves import Call, Event, EventKind, Play
from analyzer.engine.script import Follower
from analyzer.engine.state import Field
from analyzer.engine.view import View
from analyzer.lanes import BOOL, I16, I32, Lanes, Value, only, steps, when, where
from analyzer.network.steps import Log
from analyzer.strategies.caller import Laid
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.moves import (
    FIRST_PLAY,
    USUAL_STAKES,
    as_play,
    usual_plays,
)
from analyzer.strategies.judging.noting import Note, Noting


class Witness(Noting, Follower):
    """Writes a step for each decision, with the play that was made and each numbered play.

    Numbered play n is written with the nth of a policy's stakes, so the first few give them all.
    """

    name = "witness"
    summary = "Follows a record, and writes down each decision for the judge."

    any_tie = Parameter(False, meaning="to claim any of the values held equally is the same move")

    # The seat has made a play from a hand, or of items, that the record does not show in full.
    lost_track = Field(BOOL)

    def follow_call(self, view: View, call: Call, given: Lanes) -> None:
        self._note(InfoState(self, view, True))
        with only(given):
            self.note_call(view, call)

    def follow_play(self, view: View, play: Play, given: Lanes) -> None:
        self.note_hand(view)
        played = where(self.any_tie & given & (play.count > 0), play.value, 0)
        with only(~self.has_noted(view), skip=True):
            self._note(InfoState(self, view, False, played=played), played)
        with only(given):
            self.note_play(InfoState(self, view, False, played=played), play)
            self._write_play(view, Note.MADE, play)
        with only(play.count > 0):
            self.lost_track = ~self._knows_hand(view) | (play.items.size() != play.count)

    def observe(self, view: View, event: Event) -> None:
        super().observe(view, event)
        if event.kind is EventKind.PICK_UP:
            # The taker's hand is now what the record proves, so its size tells if that is all.
            self.lost_track &= view.seat != event.seat

    def _knows_hand(self, view: View) -> Lanes:
        return ~self.lost_track & (view.hand.size() == view.size)

    def _note(self, state: InfoState, played: Lanes | None = None) -> None:
        view, plays = state.view, usual_plays(state.view.has)
        self.note_position(state)
        self.write(view, {Note.HAND_KNOWN: self._knows_hand(view)})
        self.write(view, dict(enumerate(view.hand.planes)), Note.HAND)
        for seat in self.context.seats():
            self.write(view, {Note.SIZES: view.size_of(seat)}, seat)
        if state.call_only:
            return
        has_room = self.context.arrays.decisions[Log.STEP_WORDS] > Note.PLAYS
        with when(has_room), only(self._knows_hand(view), skip=True):
            for number in steps(I16(plays)):
                move, stake = FIRST_PLAY + number, number & USUAL_STAKES - 1
                to_lay = InfoState(self, view, False, played=played)
                play = as_play(to_lay, move, stake, self.stake_step, plays)
                self._write_play(view, Note.PLAYS + I32(number) * Laid.WORDS, play)

    def _write_play(self, view: View, start: Value, play: Play) -> None:
        parts = (play.value, play.count, play.top, play.stake, *play.items.planes)
        self.write(view, dict(enumerate(parts)), start)
