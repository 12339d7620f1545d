"""The family `me`, for seats that are played from outside the engine.

Such a seat makes the moves that it is given, and pauses the game at its next decision. A game's row
of `given` has a word for each decision. 0 is none yet, and a word above 0 is an *action* plus 1.
Below 0 it is minus the place in the row of a `Laid`, for any other play.
"""

from collections.abc import Mapping
from enum import IntEnum

import numpy as np

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.family import Record
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.state import Field, State, amount
from analyzer.engine.view import PublicView, View
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    I32,
    Buffer,
    Kind,
    Lanes,
    Local,
    Value,
    active_lanes,
    bits_of,
    element,
    lane_numbers,
    only,
    steps,
    trailing_zeros,
    when,
    where,
)
from analyzer.network.shape import MOST_FEATURES
from analyzer.rules.spec import MAX_SEATS, Traits
from analyzer.strategies.counting import Counting
from analyzer.strategies.families.policy import moves
from analyzer.strategies.families.policy.amounts import smallest_step
from analyzer.strategies.families.policy.features import features, levels
from analyzer.strategies.families.policy.habits import Habits
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.moves import FIRST_PLAY, USUAL_STAKES, usual_plays

MOST_PLANES = 7
MOST_ACTIONS = 64


class Laid(IntEnum):
    """The words of a play that is written out in full. Values are bits, as in hands.py."""

    VALUE, COUNT, TOP, STAKE, PLANES = range(5)
    WORDS = PLANES + MOST_PLANES


class Seen(IntEnum):
    """Where the parts of a row of `seen` begin. Those from FACTS on are filled only with a log."""

    PAUSED, SEAT, EVENTS = range(3)
    MASK = 4  # a byte for each action
    OBSERVATION = MASK + MOST_ACTIONS // 4  # each feature's level over its top, as a real
    FACTS = OBSERVATION + MOST_FEATURES
    SIZES = FACTS + 24
    STACKS = SIZES + MAX_SEATS
    HAND = STACKS + MAX_SEATS
    PLAYS = HAND + MOST_PLANES  # a `Laid` for each action
    WORDS = PLAYS + MOST_ACTIONS * Laid.WORDS


# The words from `Seen.FACTS` on: those read from the view, from its legal moves, and the rest.
_OF_VIEW = (
    *("turn", "leads", "claimed_value", "claimant", "claim"),
    *("stake", "named_stake", "price", "safe", "pile"),
)
_OF_LEGAL = ("picks_value", "next_value", "values", "limit", "may_force")
FACTS = (
    *_OF_VIEW,
    *_OF_LEGAL,
    *("may_pass", "may_play", "may_challenge", "least_stake", "most_stake", "suspicion"),
)


def stakes_in(has: Traits) -> int:
    """How many stakes the actions offer for each play."""
    return USUAL_STAKES if has.stakes else 1


def action_table(has: Traits) -> np.ndarray:
    """[action] -> a policy's numbered move, and its stake."""
    plays = [
        (FIRST_PLAY + n, stake) for n in range(usual_plays(has)) for stake in range(stakes_in(has))
    ]
    return np.array([*((move, 0) for move in range(FIRST_PLAY)), *plays], np.int32)


class _Progress(Record):
    """How many given moves have been made. All of a caller's seats share one list of them."""

    made = Field(I32)

    def watch(self, view: PublicView, event: Event) -> None:
        pass


class _Move(State):
    word = Field(I32)


class Caller(Counting):
    """Makes the moves in `given`. When they run out, it writes what it sees to `seen`."""

    name = "me"
    summary = "A seat that you play yourself."
    records = (*Counting.records, Habits, _Progress)
    most_lanes = 32
    pure = False
    scripted = True

    # Where challenges come in turn, letting a play go and then playing or passing are one decision.
    planned, planned_until = Field(I32), Field(amount)

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._move, self._width = _Move(context), lane_numbers().width
        self._levels = Buffer.scratch(I16, MOST_FEATURES * self._width)
        self._step = smallest_step(context) if context.game.has.stakes else I32(1)

    def challenge(self, view: View) -> Call:
        self._next_move(InfoState(self, view, asked=True))
        word = self._move.word
        forces = word == moves.FORCE + 1
        challenges = forces | (word == moves.CHALLENGE + 1)
        if not view.has.asks_everyone:
            self.planned, self.planned_until = word, where(challenges, 0, view.turn + 1)
        return Call(challenges, forces)

    def play(self, view: View) -> Play:
        self.note_hand(view)
        planned = BOOL(False)
        if not view.has.asks_everyone:
            planned, self._move.word = self.planned_until == view.turn + 1, self.planned
        with only(~planned, skip=True):
            self._next_move(InfoState(self, view, asked=False))
        word, play = self._move.word, self._as_play(view, self._move.word - 1)
        parts = (play.value, play.count, play.top, play.stake, *play.items.planes)
        cells = [Local(part.kind, part) for part in parts]
        with only(word < 0, skip=True):
            for place, cell in enumerate(cells):
                cell.value = self.context.given(view.slot, place - word)
        value, count, top, stake, *planes = (cell.value for cell in cells)
        return Play(value, view.pack.join(planes), count, top, stake)

    def _as_play(self, view: View, action: Lanes) -> Play:
        """The play, or the pass, that an action stands for."""
        stakes, number = stakes_in(view.has), I16(action) - FIRST_PLAY
        move = where(number < 0, moves.PASS, FIRST_PLAY + (number >> stakes.bit_length() - 1))
        return moves.as_play(
            InfoState(self, view, False),
            move,
            number & stakes - 1,
            self._step,
            usual_plays(view.has),
        )

    def _next_move(self, state: InfoState) -> None:
        """Load the next given move, or pause the game if there is none."""
        view, progress = state.view, self.record(_Progress)
        self._move.word = self.context.given(view.slot, progress.made)
        progress.made += self._move.word != 0
        with only((self._move.word == 0) & ~view.is_paused, skip=True):
            legal = moves.legal_moves(state, usual_plays(view.has))
            self._write_observation(state, legal)
            view.pause()
            # The rest of this turn is still played, so a seat that may not pass needs some play.
            first = (trailing_zeros(legal >> FIRST_PLAY) * stakes_in(view.has)) + FIRST_PLAY
            self._move.word = where(view.legal.may_pass, 0, first + 1)

    def _write_observation(self, state: InfoState, legal: Lanes) -> None:
        """Write the seat, its legal actions and a policy's features to `seen`."""
        view, has = state.view, state.view.has
        shown = features(state.game)
        found = levels(state, range(len(shown)))
        for place, level in found.items():
            self._levels.after(place * self._width).put_row(level.spread(self._width))
        least, most = view.legal.stake_range
        table = np.pad(
            action_table(has),
            ((0, MOST_ACTIONS - len(action_table(has))), (0, 0)),
            constant_values=31,
        )
        numbers, stakes = (Buffer.constant(f"actions{n}", table[:, n].copy()) for n in (0, 1))
        tops = np.array([1 / feature.top for feature in shown], np.float32)
        slot, has_stakes = view.slot, most > least
        for lane in active_lanes():
            row = self.context.seen(I32(element(slot, lane)))
            row[Seen.PAUSED], row[Seen.SEAT] = 1, element(view.seat, lane)
            row[Seen.EVENTS] = self.context.arrays.log[0]
            allowed = I32(element(legal, lane)) >> numbers.row(MOST_ACTIONS) & 1
            differs = (stakes.row(MOST_ACTIONS) == 0) | BOOL(element(has_stakes, lane))
            row.after(Seen.MASK).as_kind(Kind(False, 8)).put_row(where(differs, allowed, 0))
            observation = row.after(Seen.OBSERVATION).as_kind(F32)
            for place, scale in enumerate(tops.tolist()):
                level = self._levels.after(place * self._width)[lane] if place in found else I16(0)
                observation[place] = F32(level) * scale
        with when(self.context.args[KernelArg.LOG] >= 0, rare=True):
            self._describe(state)

    def _describe(self, state: InfoState) -> None:
        """Write the rest of the view, and the play that each action stands for."""
        view = state.view
        suspicion = bits_of(view.suspicion) if state.asked else 0
        legal = view.legal
        facts = [getattr(view, name) for name in _OF_VIEW]
        facts += [getattr(legal, name) for name in _OF_LEGAL]
        # To let a play go counts as a pass.
        facts += [True, False] if state.call_only else [legal.may_pass, legal.may_play]
        self._put(view, Seen.FACTS, [*facts, state.asked, *legal.stake_range, suspicion])
        for seat in self.context.seats():
            self._put(view, Seen.SIZES + seat, [view.size_of(seat)])
            self._put(view, Seen.STACKS + seat, [view.chips_of(seat)])
        self._put(view, Seen.HAND, [*view.hand.planes])
        for action in steps(I32(len(action_table(view.has))), start=FIRST_PLAY):
            play = self._as_play(view, action)
            parts = (play.value, play.count, play.top, play.stake, *play.items.planes)
            self._put(view, Seen.PLAYS + action * Laid.WORDS, [*parts])

    def _put(self, view: View, start: Value, values: list[Value]) -> None:
        """Write values from word `start` on, in each active game's row of `seen`."""
        slot = view.slot
        for lane in active_lanes():
            row = self.context.seen(I32(element(slot, lane))).after(start)
            for place, value in enumerate(values):
                row[place] = element(value, lane)
