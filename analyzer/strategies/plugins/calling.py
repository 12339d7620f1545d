"""A family that hands each decision, one game at a time, to a separately compiled function.

The function gets copies of what its seat may know, so it can reach nothing else. Its answer is
checked against the rules, and a game in which it breaks one is abandoned and reported.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from analyzer.engine.context import KernelContext
from analyzer.engine.draws import PURPOSES
from analyzer.engine.family import Family, Record
from analyzer.engine.faults import FaultWord
from analyzer.engine.hands import Pack
from analyzer.engine.moves import Call, Event, EventKind, Play
from analyzer.engine.seating import lineup
from analyzer.engine.state import Field, State, items
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    F32,
    F64,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Value,
    active_lanes,
    call_address,
    clip,
    differ,
    lane_bits,
    lane_numbers,
    total,
    trailing_zeros,
    unsigned,
    when,
    where,
)
from analyzer.rules.spec import MAX_SEATS
from analyzer.strategies.plugins import layouts
from analyzer.strategies.plugins.layouts import EVENT, MOVE, Costly
from analyzer.strategies.plugins.legality import Breach, play_breaches
from analyzer.strategies.plugins.marshal import Fields, Views, counts_of, show_event

# The numbers of the two questions. Lower numbers tell the function of an `EventKind`.
CHALLENGE, PLAY = len(EventKind), len(EventKind) + 1


class _Answers(State):
    """What is worked out for all lanes at once, and then read or changed one lane at a time."""

    seat = Field(I16)
    leads = Field(BOOL)
    challenges = Field(BOOL)
    force = Field(BOOL)
    value = Field(I16)
    laid = Field(items)
    count = Field(I16)
    top = Field(I16)
    stake = Field(I32)


class _CachedView(View):
    """A view whose suspicion is looked up once, for both the base and the function."""

    def __init__(self, view: View) -> None:
        super().__init__(view._game, view.seat, view.leads)
        self._suspicion = view.suspicion

    @property
    def suspicion(self) -> Lanes:
        return self._suspicion


class ExternalCalls(Family):
    """Passes each decision of a base family to a user's function, which may change it.

    List it before that family among the bases of a class.
    """

    pure = False
    watches: ClassVar[bool]
    started = Field(BOOL)  # its memory has been cleared for this game
    row = Field(I32)  # of its strategy, kept here as the batch's lineups are slower to reach

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._answers = _Answers(context)
        self._views, self._move, self._event = Views(context), Fields(MOVE), Fields(EVENT)
        self._returned = Buffer.scratch(I64, 2)
        self._memories = Buffer.scratch(F64, lane_numbers().width * MAX_SEATS * layouts.MEMORY)
        context.memories.append((self._memories.as_kind(I32), 2 * MAX_SEATS * layouts.MEMORY))

    def challenge(self, view: View) -> Call:
        answers, move = self._answers, self._move
        view = _CachedView(view)
        call = super().challenge(view)  # type: ignore[safe-super]
        answers.challenges, answers.force = call.challenges, call.force & view.legal.may_force
        self._prepare(view, CHALLENGE)
        for lane in active_lanes():
            move.put({"challenge": answers.challenges, "force": answers.force})
            failed = self._ask(self._in_lane(view), lane, CHALLENGE, move)
            one = self._in_lane(view)
            wrong_force = move["challenge"] & move["force"] & ~one.legal.may_force
            if_legal = self._check(one, {Breach.EXCEPTION: failed, Breach.FORCE: wrong_force})
            with when(if_legal):
                answers.challenges, answers.force = move["challenge"], move["force"]
        return Call(answers.challenges, answers.force)

    def play(self, view: View) -> Play:
        answers, move = self._answers, self._move
        play = super().play(view)  # type: ignore[safe-super]
        answers.value, answers.count, answers.top = play.value, play.count, play.top
        answers.laid = play.items.where(play.count > 0)
        answers.stake = clip(play.stake, *view.legal.stake_range)
        self._prepare(view, PLAY)
        for lane in active_lanes():
            offered: dict[str, Value] = {
                "value": trailing_zeros(answers.value),
                "top": -1,
                "stake": answers.stake,
            }
            counts = counts_of(answers.laid)
            move.at("items").put_row(counts)
            move.put({**offered, "challenge": False, "force": False})
            failed = self._ask(self._in_lane(view), lane, PLAY, move)
            # The base's own play is legal, and is in place already.
            changed = failed | differ(move.counts("items"), counts)
            for field, value in offered.items():
                changed |= move[field] != value
            with when(changed):
                one = self._in_lane(view)
                breaches = {Breach.EXCEPTION: failed, **play_breaches(move, one)}
                with when(self._check(one, breaches)):
                    self._take_play(view.pack, view.has.stakes)
        return Play(answers.value, answers.laid, answers.count, answers.top, answers.stake)

    def observe(self, view: View, event: Event) -> None:
        super().observe(view, event)
        if not self.watches:
            return
        self._prepare(view, event.kind)
        for lane in active_lanes():
            one = self._in_lane(view)
            show_event(self._event, event, view.pack, lane)
            self._check(one, {Breach.EXCEPTION: self._ask(one, lane, event.kind, self._event)})

    def _prepare(self, view: View, question: int) -> None:
        """Store what every lane's call needs, with the seed of its `view.random()`."""
        # One lane of a stored vector is read much faster than one of a vector in a register.
        self._answers.seat, self._answers.leads = view.seat, view.leads
        with self._views.if_read(Costly.random):
            low, high = (view.draw(PURPOSES - 2 * question - half).bits for half in (1, 2))
            self._views.seed(unsigned(high) << 32 | unsigned(low))
        asked = question == CHALLENGE
        more: dict[str, Value] = {
            "asked_to_challenge": asked,
            "suspicion": view.suspicion if asked else F32(0),
        }
        self._views.show(view, playing=question == PLAY, more=more)

    def _in_lane(self, view: View) -> View:
        """The same view, for the one lane that is being visited."""
        self._game = view._game  # the function is shown copies, and never this
        seat = self._answers.seat if view.seat.width else view.seat
        return View(self._game, seat, self._answers.leads)

    def _ask(self, view: View, lane: Lanes, question: int, record: Fields) -> Lanes:
        """Call the function, and say whether it raised an exception."""
        memory = self._memories.after((lane * MAX_SEATS + view.seat) * layouts.MEMORY)
        own = self.of(view.seat)
        with when(~own.started):
            own.started, own.row = True, lineup(self.context, self._game.slot, view.seat)[1]
            memory.put_row(F64(0).spread(layouts.MEMORY))
        _, values = self.context.strategy(own.row)
        arguments = self._views.finish(view, lane), values, memory, record.words
        address = self.context.arrays.links[self.place]
        # As in all of Numba's functions, the places for the result and for an exception come first.
        result, exception = self._returned, self._returned.after(1)
        exception[0] = 0
        pointers = (buffer.data for buffer in arguments)
        call_address(address, result.data, exception.data, I64(question).ir, *pointers)
        return result[0] != 0

    def _take_play(self, pack: Pack, has_stakes: bool) -> None:
        """Copy the function's play, which has been checked, into the answers."""
        answers, move = self._answers, self._move
        counts, value = I16(move.counts("items")), 1 << (I16(move["value"]) & 15)
        laid = pack.join([I16(lane_bits(counts & 1 << k != 0)) for k in range(pack.planes)])
        # Left alone, the top is the base's if its play is kept, or else a true die if there is one.
        kept = ((laid - answers.laid).held == 0) & (value == answers.value)
        best = where(laid.held & value != 0, value, laid.fewest_held())
        chosen = 1 << (I16(move["top"]) & 15)
        answers.top = where(move["top"] != -1, chosen, where(kept, answers.top, best))
        answers.value, answers.laid, answers.count = value, laid, total(counts)
        if has_stakes:
            answers.stake = move["stake"]

    def _check(self, view: View, breaches: Mapping[Breach, Lanes]) -> Lanes:
        """Report the first breach and abandon the game, if any. Returns whether none."""
        breach = I64(Breach.NONE)
        for kind, happened in reversed(list(breaches.items())):
            breach = where(happened, kind, breach)
        with when(breach != Breach.NONE, rare=True):
            self._game.running = False
            fault, game_after = (
                self.context.arrays.fault,
                self.context.index(self._game.first.value, self._game.slot) + 1,
            )
            with when(
                (fault[FaultWord.GAME_AFTER] == 0) | (game_after < fault[FaultWord.GAME_AFTER])
            ):
                fault[FaultWord.GAME_AFTER], fault[FaultWord.BREACH] = game_after, breach
                fault[FaultWord.SEAT], fault[FaultWord.TURN] = view.seat, view.turn
                fault[FaultWord.EVENTS] = self.context.arrays.log[0]
        return breach == Breach.NONE
