"""Copies what one seat of one game may know into the records of layouts.py."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import reduce
from operator import or_

import numpy as np

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.moves import Event
from analyzer.engine.state import PerSeat, State, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    F32,
    F64,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Value,
    element,
    lane_numbers,
    steps,
    trailing_zeros,
    unmasked,
    unrolled,
    when,
    where,
)
from analyzer.rules.options import BASIS_POINTS, Share
from analyzer.rules.spec import MAX_SEATS
from analyzer.strategies.plugins import layouts
from analyzer.strategies.plugins.layouts import COUNT_WORDS, Costly, word_of

_COPIED = (
    *("leads", "seat", "players", "turn", "size", "chips"),
    *("claimant", "claim", "claimant_size", "stake", "named_stake", "price", "safe", "pile"),
)


class Fields:
    """One record in the kernel's memory, read and written by the names of its fields."""

    def __init__(self, dtype: np.dtype, words: Buffer | None = None) -> None:
        """Without `words`, it has room of its own, which starts as zeros."""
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
        self.at(field).put_row(counts_of(hand))


class Views:
    """A plugin's `view` in every lane."""

    def __init__(self, context: KernelContext) -> None:
        self._width = lane_numbers().width
        size = layouts.VIEW.itemsize // layouts.WORD + layouts.LANE_WORDS
        self._first = Fields(layouts.VIEW, Buffer.scratch(I64, size))
        for start in steps(I32(size), step=MAX_SEATS):
            self._first.words.after(start).put_row(I64(0).spread(MAX_SEATS))
        self._stacks, self._read = _Stacks(context), context.args[KernelArg.LINKS_READ]
        self._show_rules(context)

    def _show_rules(self, context: KernelContext) -> None:
        rules = Fields(layouts.RULES, self._first.at("rules"))
        for place, option in enumerate(context.game.options):
            name, number = option.name, context.arrays.rules[place]
            choices = {f"{name}_{one}": context.chosen(name, one) for one in option.choices}
            if isinstance(option, Share):
                number = F64(number) / BASIS_POINTS
            self._put(rules, choices or {name: number})

    def show(self, view: View, playing: bool, more: Mapping[str, Value]) -> None:
        """Fill in all but the arrays. `value` is the one to claim if `playing`, else the last."""
        legal = view.legal
        value = number_of(legal.next_value if playing else view.claimed_value)
        fields = {field: getattr(view, field) for field in _COPIED}
        fields |= {"has_chips": view.has.stakes, "_partners": view.partners}
        fields |= {"may_force": legal.may_force, "limit": legal.limit, "values": view.pack.values}
        fields |= {"may_pass": legal.may_pass, "_claimable": legal.values}
        if view.has.sequence:
            planes = (I64(plane) << 16 * k for k, plane in enumerate(view.waits.planes))
            fields["_waits"] = reduce(or_, planes)
        fields["value"] = where(legal.picks_value, -1, value) if playing else value
        fields["least_stake"], fields["most_stake"] = legal.stake_range
        self._put(self._first, {**fields, **more})
        with self.if_read(Costly.stacks), unmasked():
            for seat in unrolled(view.players):
                self._stacks.chips[seat] = view.chips_of(seat)

    def finish(self, view: View, lane: Lanes) -> Buffer:
        """Fill in the arrays of the lane that is being visited, and return its whole view."""
        record = Fields(layouts.VIEW, self._first.words.after(lane))
        record.put_counts("hand", view.hand)
        with self.if_read(Costly.sizes):
            for seat in unrolled(view.players):
                record.at("sizes")[seat] = view.size_of(seat)
        with self.if_read(Costly.stacks):
            for seat in unrolled(view.players):
                record.at("stacks")[seat] = self._stacks.chips[seat]
        return record.words

    def seed(self, stream: Lanes) -> None:
        """Set the state from which each lane's `view.random()` starts."""
        self._put(self._first, {"_stream": stream})

    def if_read(self, member: Costly) -> AbstractContextManager[None]:
        """A block that runs only if some plugin at the table may read this member."""
        return when(self._read & int(member) != 0)

    def _put(self, record: Fields, fields: Mapping[str, Value]) -> None:
        for field, value in fields.items():
            kind = F64 if isinstance(value, Lanes) and value.kind in (F32, F64) else I64
            record.at(field).as_kind(kind).put_row(kind(value).spread(self._width))


class _Stacks(State):
    """Each seat's chips off the table, worked out for all lanes at once."""

    chips = PerSeat(amount)


def show_event(record: Fields, event: Event, pack: Pack, lane: Lanes) -> None:
    """Fill in a plugin's `event`, from one lane."""
    copied = ("leads", "caught", "force", "seat", "other", "count", "amount")
    record.put({flag: kind is event.kind for kind, flag in layouts.EVENT_FLAGS.items()})
    record.put({field: element(getattr(event, field), lane) for field in copied})
    record.put({"value": number_of(I16(element(event.value, lane)))})
    planes = [I16(element(plane, lane)) for plane in pack.split(event.shown or 0)]
    record.put_counts("shown", pack.join(planes))


def counts_of(hand: Hand) -> Lanes:
    """One game's hand as a vector, with a count for each value."""
    return hand.count(1 << I16(lane_numbers(COUNT_WORDS)))


def number_of(value: Lanes) -> Lanes:
    """A value's bit as its number, or -1 for none."""
    return where(value == 0, -1, trailing_zeros(value))
