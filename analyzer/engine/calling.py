"""A family that hands each decision, one game at a time, to a separately compiled function.

The function gets copies of what its seat may know, so it can reach nothing else. Its answer is
checked against the rules, and a game in which it breaks one is abandoned and reported.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from analyzer.engine import layouts
from analyzer.engine.draws import PURPOSES
from analyzer.engine.family import Family, Record
from analyzer.engine.faults import Breach, Word
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.lanes import (
    BOOL,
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
    element,
    lane_bits,
    lane_numbers,
    total,
    trailing_zeros,
    unsigned,
    when,
    where,
)
from analyzer.engine.layouts import COUNT_WORDS, EVENT, MOVE, VIEW, word_of
from analyzer.engine.moves import Call, Event, Happening, Play
from analyzer.engine.seating import lineup
from analyzer.engine.setting import Setting
from analyzer.engine.state import Field, State, items
from analyzer.engine.view import View
from analyzer.rules.game import MAX_SEATS

# What the function is asked, after the kinds of event that it is told of.
CHALLENGE, PLAY = len(Happening), len(Happening) + 1


class _Fields:
    def __init__(self, dtype: np.dtype, words: Buffer | None = None) -> None:
        self._dtype, size = dtype, dtype.itemsize // layouts.WORD
        self.words = words or Buffer.scratch(I64, size)
        if words is None:
            self.words.put_row(I64(0).spread(size))

    def at(self, field: str) -> Buffer:
        return self.words.after(word_of(self._dtype, field))

    def __getitem__(self, field: str) -> Lanes:
        word = self.at(field)[0]
        return word & 0xFF != 0 if self._dtype[field].kind == "b" else word

    def put(self, fields: Mapping[str, Value]) -> None:
        for field, value in fields.items():
            self.at(field)[0] = value

    def counts(self, field: str) -> Lanes:
        return self.at(field).row(COUNT_WORDS)

    def put_counts(self, field: str, hand: Hand) -> None:
        bits = 1 << I16(lane_numbers(COUNT_WORDS))
        self.at(field).put_row(hand.count(bits))


class _Answers(State):
    challenges = Field(BOOL)
    force = Field(BOOL)
    value = Field(I16)
    laid = Field(items)
    count = Field(I16)
    top = Field(I16)
    stake = Field(I32)


class Calling(Family):
    """Mix it in before the family whose decisions the function starts from."""

    watches: ClassVar[bool]
    awake = Field(BOOL)  # its memory has been cleared for this game

    def __init__(self, setting: Setting, kept: Mapping[type[Record], Record], place: int) -> None:
        super().__init__(setting, kept, place)
        self._answers = _Answers(setting)
        self._view, self._move, self._event = _Fields(VIEW), _Fields(MOVE), _Fields(EVENT)
        self._memories = Buffer.scratch(F64, lane_numbers().width * MAX_SEATS * layouts.MEMORY)
        self._put_rules(_Fields(layouts.RULES, self._view.at("rules")))

    def challenge(self, view: View) -> Call:
        answers, move = self._answers, self._move
        call = super().challenge(view)  # type: ignore[safe-super]
        answers.challenges, answers.force = call.challenges, call.force & view.may_force
        for lane in active_lanes():
            one = self._in_lane(view, lane)
            move.put({"challenge": answers.challenges, "force": answers.force})
            failed = self._ask(one, lane, CHALLENGE, move)
            wrong_force = move["challenge"] & move["force"] & ~one.may_force
            if_legal = self._judge(one, {Breach.EXCEPTION: failed, Breach.FORCE: wrong_force})
            with when(if_legal):
                answers.challenges, answers.force = move["challenge"], move["force"]
        return Call(answers.challenges, answers.force)

    def play(self, view: View) -> Play:
        answers, move = self._answers, self._move
        play = super().play(view)  # type: ignore[safe-super]
        answers.value, answers.count, answers.top = play.value, play.count, play.top
        answers.laid = play.items.where(play.count > 0)
        answers.stake = clip(play.stake, *view.stake_range)
        for lane in active_lanes():
            one = self._in_lane(view, lane)
            move.put_counts("items", answers.laid)
            move.put({"value": trailing_zeros(answers.value), "top": -1, "stake": answers.stake})
            move.put({"challenge": False, "force": False})
            failed = self._ask(one, lane, PLAY, move)
            with when(self._judge(one, {Breach.EXCEPTION: failed, **self._breaches(one)})):
                self._take_play(view.pack, view.has_chips)
        return Play(answers.value, answers.laid, answers.count, answers.top, answers.stake)

    def observe(self, view: View, event: Event) -> None:
        super().observe(view, event)
        if not self.watches:
            return
        told = ("leads", "caught", "force", "seat", "other", "count", "amount")
        for lane in active_lanes():
            record, one = self._event, self._in_lane(view, lane)
            record.put({flag: kind is event.kind for kind, flag in layouts.EVENT_FLAGS.items()})
            record.put({field: element(getattr(event, field), lane) for field in told})
            record.put({"value": _number(I16(element(event.value, lane)))})
            planes = view.pack.split(event.shown or 0)
            record.put_counts("shown", view.pack.join([I16(element(p, lane)) for p in planes]))
            self._judge(one, {Breach.EXCEPTION: self._ask(one, lane, event.kind, record)})

    def _in_lane(self, view: View, lane: Lanes) -> View:
        self._game = view._game  # this class is part of the engine, and shows none of it
        return View(self._game, I16(element(view.seat, lane)), BOOL(element(view.leads, lane)))

    def _ask(self, view: View, lane: Lanes, question: int, record: _Fields) -> Lanes:
        """Call the function, and say whether it raised an exception."""
        memory = self._memories.after((lane * MAX_SEATS + view.seat) * layouts.MEMORY)
        own = self.of(view.seat)
        with when(~own.awake):
            own.awake = True
            memory.put_row(F64(0).spread(layouts.MEMORY))
        self._show(view, question)
        _, values = self.setting.strategy(lineup(self.setting, self._game.slot, view.seat)[1])
        arguments = (
            self._view.words,
            values,
            memory,
            record.words,
        )
        address = self.setting.arrays.links[self.place]
        return call_address(address, I64(question).ir, *(buffer.data for buffer in arguments)) != 0

    def _show(self, view: View, question: int) -> None:
        record, (least, most) = self._view, view.stake_range
        record.put_counts("hand", view.hand)
        for seat in self.setting.seats():
            record.at("sizes")[seat] = view.size_of(seat)
            record.at("stacks")[seat] = view.chips_of(seat)
        copied = "leads may_force has_chips seat players turn size chips claimant claim"
        copied += " claimant_size stake price safe pile limit"
        record.put({field: getattr(view, field) for field in copied.split()})
        low, high = (view.draw(PURPOSES - 2 * question - half).bits for half in (1, 2))
        record.put(
            {
                "asked_to_challenge": question == CHALLENGE,
                "values": view.pack.values,
                "value": where(view.leads, -1, _number(view.value)),
                "least_stake": least,
                "most_stake": most,
                "_stream": unsigned(high) << 32 | unsigned(low),
            }
        )
        record.at("suspicion").as_kind(F64)[0] = view.suspicion if question == CHALLENGE else 0.0

    def _put_rules(self, record: _Fields) -> None:
        for option in self.setting.game.options:
            name = option.name
            choices = {f"{name}_{c}": self.setting.chosen(name, c) for c in option.choices}
            record.put(choices or {name: self.setting.rules[name]})

    def _breaches(self, view: View) -> dict[Breach, Lanes]:
        """The rules of a play. They are read from the game, as the function may alter its view."""
        move, (least, most) = self._move, view.stake_range
        laid, value, top, stake = move.counts("items"), move["value"], move["top"], move["stake"]
        held = view.hand.count(1 << I16(lane_numbers(COUNT_WORDS)))
        count = total(laid)
        plays = count > 0
        breaches = {
            Breach.NOT_HELD: lane_bits((laid < 0) | (laid > held)) != 0,
            Breach.LEADER_PASSES: view.leads & ~plays,
            Breach.VALUE: plays & ((value < 0) | (value >= view.pack.values)),
            Breach.OTHER_VALUE: plays & ~view.leads & (value != _number(view.value)),
            Breach.TOO_MANY: count > view.limit,
        }
        if view.has_chips:
            return breaches | {Breach.STAKE: plays & ((stake < least) | (stake > most))}
        on_top = lane_bits((lane_numbers(COUNT_WORDS) == top) & (laid > 0)) != 0
        return breaches | {Breach.TOP: plays & (top != -1) & ~on_top}

    def _take_play(self, pack: Pack, has_chips: bool) -> None:
        answers, move = self._answers, self._move
        counts, value = I16(move.counts("items")), 1 << (I16(move["value"]) & 15)
        laid = pack.join([I16(lane_bits(counts & 1 << k != 0)) for k in range(pack.planes)])
        # Left alone, the top is the base's if its play is kept, or else a true die if there is one.
        kept = ((laid - answers.laid).held == 0) & (value == answers.value)
        best = where(laid.held & value != 0, value, laid.fewest_held())
        chosen = 1 << (I16(move["top"]) & 15)
        answers.top = where(move["top"] != -1, chosen, where(kept, answers.top, best))
        answers.value, answers.laid, answers.count = value, laid, total(counts)
        if has_chips:
            answers.stake = move["stake"]

    def _judge(self, view: View, breaches: Mapping[Breach, Lanes]) -> Lanes:
        """Report the first breach, if there is one, and say whether there was none."""
        breach = I64(Breach.NONE)
        for kind, happened in reversed(list(breaches.items())):
            breach = where(happened, kind, breach)
        with when(breach != Breach.NONE, rare=True):
            self._game.running = False
            fault, game_after = (
                self.setting.arrays.fault,
                self._game.first.value + self._game.slot + 1,
            )
            with when((fault[Word.GAME_AFTER] == 0) | (game_after < fault[Word.GAME_AFTER])):
                fault[Word.GAME_AFTER], fault[Word.BREACH] = game_after, breach
                fault[Word.SEAT], fault[Word.TURN] = view.seat, view.turn
                fault[Word.EVENTS] = self.setting.arrays.log[0]
        return breach == Breach.NONE


def _number(value: Lanes) -> Lanes:
    """A value's bit as its number, or -1 for none."""
    return where(value == 0, -1, trailing_zeros(value))
