"""Copies what one seat of one game may know into the records of layouts.py."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import or_

import numpy as np

from analyzer.engine.context import KernelContext
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.moves import Event
from analyzer.engine.view import View
from analyzer.lanes import (
    F64,
    I16,
    I64,
    Buffer,
    Lanes,
    Value,
    element,
    lane_numbers,
    trailing_zeros,
    unrolled,
    where,
)
from analyzer.rules.options import BASIS_POINTS, Share
from analyzer.strategies.plugins import layouts
from analyzer.strategies.plugins.layouts import COUNT_WORDS, word_of

_COPIED = (
    *("leads", "seat", "players", "turn", "size", "chips"),
    *("claimant", "claim", "claimant_size", "stake", "named_stake", "price", "safe", "pile"),
)


class Fields:
    """One record in the kernel's memory, read and written by the names of its fields."""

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
        self.at(field).put_row(counts_of(hand))


def show_rules(record: Fields, context: KernelContext) -> None:
    """Fill in a plugin's `view.rules`."""
    rules = Fields(layouts.RULES, record.at("rules"))
    for place, option in enumerate(context.game.options):
        name = option.name
        choices = {f"{name}_{choice}": context.chosen(name, choice) for choice in option.choices}
        if isinstance(option, Share):
            rules.at(name).as_kind(F64)[0] = F64(context.arrays.rules[place]) / BASIS_POINTS
        else:
            rules.put(choices or {name: context.arrays.rules[place]})


def show_view(record: Fields, view: View, playing: bool) -> None:
    """Fill in a plugin's `view`. Its `value` is the one to claim if `playing`, or else the last."""
    legal = view.legal
    value = number_of(legal.next_value if playing else view.claimed_value)
    record.put_counts("hand", view.hand)
    for seat in unrolled(view.players):
        record.at("sizes")[seat] = view.size_of(seat)
        record.at("stacks")[seat] = view.chips_of(seat)
    record.put({field: getattr(view, field) for field in _COPIED})
    record.put({"has_chips": view.has.stakes, "_partners": view.partners})
    record.put({"may_force": legal.may_force, "limit": legal.limit, "values": view.pack.values})
    record.put({"may_pass": legal.may_pass, "_claimable": legal.values})
    if view.has.sequence:
        planes = (I64(plane) << 16 * k for k, plane in enumerate(view.waits.planes))
        record.put({"_waits": reduce(or_, planes)})
    record.put({"value": where(legal.picks_value, -1, value) if playing else value})
    record.put(dict(zip(("least_stake", "most_stake"), legal.stake_range, strict=True)))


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
