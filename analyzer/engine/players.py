"""Puts each question to the family that sits in the seat, which may differ by lane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from analyzer.engine.context import KernelContext
from analyzer.engine.family import Family, Record
from analyzer.engine.game import GameState
from analyzer.engine.hands import Hand
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.seating import lineup
from analyzer.engine.state import PerSeat, State
from analyzer.engine.view import PublicView, View
from analyzer.lanes import BOOL, I16, Lanes, Local, active, only, steps, when, where


class SeatedPlayers(State):
    """The strategies at the table, as the `Players` that a game asks."""

    family = PerSeat(I16, cleared=False)

    def __init__(self, context: KernelContext, families: Sequence[type[Family]]) -> None:
        super().__init__(context)
        kinds = dict.fromkeys(kind for family in families for kind in family.records)
        self._records = {kind: kind(context) for kind in kinds}
        self._families = [family(context, self._records, n) for n, family in enumerate(families)]
        self._pure = all(family.pure for family in families)

    def forget(self) -> None:
        """Empty every memory in the active lanes."""
        for memory in (*self._families, *self._records.values()):
            memory.clear()

    def sit(self, slot: Lanes) -> None:
        """Give the seats of one lane to the strategies of a game of the batch."""
        context = self.context
        if len(self._families) > 1:
            for seat in context.seats():
                self.family[seat] = context.strategy(lineup(context, slot, seat)[1])[0]
        # Every seat already has the parameters on which the whole table agrees.
        for family in self._families:
            with when(reduce(or_, family.differs.values(), BOOL(False))):
                for seat in context.seats():
                    self._load_parameters(family, slot, seat)

    def _load_parameters(self, family: Family, slot: Lanes, seat: Lanes) -> None:
        """Copy the parameters that differ between seats from the row of one seat's strategy."""
        _, values = self.context.strategy(lineup(self.context, slot, seat)[1])
        for column, parameter in enumerate(family.parameters()):
            with when(family.differs[parameter.name]):
                # Another family's row may hold a number that is out of range.
                number = where(self._is(seat, family.place), values[column], parameter.option.low)
                setattr(family.of(seat), parameter.name, parameter.converted(self.context, number))

    def challenge(self, game: GameState, seat: Lanes) -> Call:
        if len(self._families) == 1:
            call = self._families[0].of(seat).challenge(View(game, seat))
            return Call(active() & call.challenges, call.force)
        challenges, force = Local(BOOL), Local(BOOL)
        for player in self._present(seat):
            call = player.challenge(View(game, seat))
            challenges.value, force.value = call.challenges, call.force
        return Call(challenges.value, force.value)

    def first_to_challenge(self, game: GameState, after: Lanes) -> tuple[Lanes, Call]:
        """Ask those who may challenge, clockwise from the seat `after`, until one does."""
        players = self.context.players
        nearest, force = Local(I16, players), Local(BOOL)
        writes = self._writes()
        for seat, distance in self._asking_order(after):
            asked = (distance > 0) & (distance < nearest.value) & game.is_asked(seat)
            with only(asked, skip=not self._pure):
                call = self.challenge(game, seat)
                with only(call.challenges):
                    nearest.value, force.value = distance, call.force
        if self._pure and self._writes() != writes:
            raise TypeError("A family that changes when asked to challenge is not `pure`.")
        caller = self.context.wrapped(after + nearest.value)
        return caller, Call(nearest.value < players, force.value)

    def _writes(self) -> int:
        """How many stores to the families' memory have been traced so far."""
        return sum(store.writes for family in self._families for store in family.stores.values())

    def _asking_order(self, after: Lanes) -> Iterator[tuple[Lanes, Lanes]]:
        """Seats, each with how far it is clockwise from `after`."""
        players = self.context.players
        if self._pure:
            # It is faster to ask the same seat in all lanes, and to keep the nearest who calls.
            for seat in self.context.seats():
                yield seat, self.context.wrapped(seat + players - after)
        else:
            for distance in steps(players, start=1):
                yield self.context.wrapped(after + distance), distance

    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play:
        if len(self._families) == 1:
            play = self._families[0].of(seat).play(View(game, seat, leads))
            laid = where(active(), play.count, 0)
            return replace(play, count=laid, stake=self.context.amount(play.stake))
        value, count, top, stake = Local(I16), Local(I16), Local(I16), Local(self.context.amount)
        items = Local(game.pack)
        for player in self._present(seat):
            play = player.play(View(game, seat, leads))
            value.value, items.value, count.value = play.value, play.items, play.count
            top.value, stake.value = play.top, play.stake
        return Play(value.value, items.value, count.value, top.value, stake.value)

    def turned_up(self, shown: Hand) -> Hand:
        """What a call turns up, where the game has worked out `shown`. A record may know better."""
        return shown

    def observe(self, game: GameState, event: Event) -> None:
        for kind, record in self._records.items():
            with only(self._is_read(kind), skip=True):
                record.watch(PublicView(game), event)
        for number, family in enumerate(self._families):
            if family.observes():
                for seat in self.context.seats():
                    with only(self._is(seat, number), skip=True):
                        family.of(seat).observe(View(game, seat), event)

    def see_exchange(self, game: GameState, seat: Lanes, lost: Hand, gained: Hand) -> None:
        for family in self._families:
            for viewer in self.context.seats():
                family.of(viewer).see_exchange(View(game, viewer), seat, lost, gained)

    def _is_read(self, kind: type[Record]) -> Lanes:
        """The lanes in which someone reads a record."""
        readers = [number for number, f in enumerate(self._families) if kind in f.records]
        if len(readers) == len(self._families):
            return BOOL(True)
        read = Local(BOOL)
        for seat in self.context.seats():
            for number in readers:
                read.value |= self._is(seat, number)
        return read.value

    def _present(self, seat: Lanes) -> Iterator[Family]:
        """Loop over the families, each masked to the lanes in which it has the seat."""
        for number, family in enumerate(self._families):
            with only(self._is(seat, number), skip=True):
                yield family.of(seat)

    def _is(self, seat: Lanes, number: int) -> Lanes:
        return self.family[seat] == number if len(self._families) > 1 else BOOL(True)
