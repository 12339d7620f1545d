"""Puts each question to the family that sits in the seat, which may differ by lane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.family import Family, Record
from analyzer.engine.game import GameState
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.state import PerSeat, State
from analyzer.engine.view import PublicView, View
from analyzer.lanes import BOOL, I16, I32, Cell, Lanes, only, when


class SeatedPlayers(State):
    family = PerSeat(I16)
    taken = PerSeat(BOOL)

    def __init__(self, context: KernelContext, families: Sequence[type[Family]]) -> None:
        super().__init__(context)
        kinds = dict.fromkeys(kind for family in families for kind in family.records)
        self._records = {kind: kind(context) for kind in kinds}
        self._families = [family(context, self._records, n) for n, family in enumerate(families)]

    def forget(self) -> None:
        """Empty every memory in the active lanes."""
        for memory in (*self._families, *self._records.values()):
            memory.clear()

    def sit(self, seat: Lanes, row: Lanes) -> None:
        """Give a seat of one lane to the strategy in a row of the table."""
        # With several strategies, to guess wrongly whether it is there costs more than to copy it.
        with when((self.context.args[KernelArg.ROWS] > 1) | ~self.taken[seat]):
            place, values = self.context.strategy(row)
            self.family[seat], self.taken[seat] = place, True
            for number, family in enumerate(self._families):
                with when(self._is(seat, number)):
                    for column, parameter in enumerate(family.parameters()):
                        setattr(family.of(seat), parameter.name, values[column])

    def challenge(self, game: GameState, seat: Lanes) -> Call:
        challenges, force = Cell(BOOL), Cell(BOOL)
        for player in self._present(seat):
            call = player.challenge(View(game, seat))
            challenges.value, force.value = call.challenges, call.force
        return Call(challenges.value, force.value)

    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play:
        value, count, top, stake = Cell(I16), Cell(I16), Cell(I16), Cell(I32)
        items = Cell(game.pack)
        for player in self._present(seat):
            play = player.play(View(game, seat, leads))
            value.value, items.value, count.value = play.value, play.items, play.count
            top.value, stake.value = play.top, play.stake
        return Play(value.value, items.value, count.value, top.value, stake.value)

    def observe(self, game: GameState, event: Event) -> None:
        for kind, record in self._records.items():
            with only(self._is_read(kind), skip=True):
                record.watch(PublicView(game), event)
        for number, family in enumerate(self._families):
            if family.observes():
                for seat in self.context.seats():
                    with only(self._is(seat, number), skip=True):
                        family.of(seat).observe(View(game, seat), event)

    def _is_read(self, kind: type[Record]) -> Lanes:
        """The lanes in which someone reads a record."""
        readers = [number for number, f in enumerate(self._families) if kind in f.records]
        if len(readers) == len(self._families):
            return BOOL(True)
        read = Cell(BOOL)
        for seat in self.context.seats():
            for number in readers:
                read.value |= self._is(seat, number)
        return read.value

    def _present(self, seat: Lanes) -> Iterator[Family]:
        for number, family in enumerate(self._families):
            with only(self._is(seat, number), skip=len(self._families) > 1):
                yield family.of(seat)

    def _is(self, seat: Lanes, number: int) -> Lanes:
        return self.family[seat] == number if len(self._families) > 1 else BOOL(True)
