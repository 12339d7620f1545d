"""One game, which waits whenever a caller's seat has to move."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np

from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import Entry, entries_in, read_events
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Outcomes
from analyzer.engine.table import Table
from analyzer.errors import InputError, RunError, quoted
from analyzer.network.plain import logits, softmax
from analyzer.schema.replay import EventRow
from analyzer.strategies.caller import Laid, Seen, action_table, stakes_in
from analyzer.strategies.families.policy import moves as numbered
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.stepping.deals import completed
from analyzer.studies.stepping.moves import Kind, Move, read_move
from analyzer.studies.stepping.view import SeatView, items_of, read_view, value_of
from analyzer.studies.story import Story
from analyzer.text.reading import located

_CALLS: dict[int, Kind] = {
    numbered.PASS: "pass",
    numbered.CHALLENGE: "challenge",
    numbered.FORCE: "force",
    numbered.DECLINE: "pass",
}


class Stepper:
    """Steps through one game, by playing it again with each further move.

    It starts after the legal `moves` that it is given. A number among them is a policy's action.
    `deal` is what `read_deal` gives, or empty for the game's own deal.
    """

    def __init__(
        self, table: Table, index: int, moves: Sequence[Move | int] = (), deal: Sequence[str] = ()
    ) -> None:
        self._table, self._index, self._rules, self._deal = table, index, table.rules, deal
        self._pack = capacity_for(table.rules).pack
        self.moves = list(moves)
        # None once the game is over.
        self.view: SeatView | None = None
        self._hands = self._given_hands() if deal else None
        self._events: list[EventRow] = []  # those that have been asked for so far
        self._games: PickedGames
        self._written: int  # how many of the moves are in the batch's row
        self._make_room(32)
        self._play()

    def __reduce__(self) -> tuple[Any, ...]:
        # The kernel's arrays overlap and hold addresses, so a copy makes its own.
        return type(self), (self._table, self._index, self.moves, self._deal)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # A table never changes, so copies share it.
        return type(self)(self._table, self._index, self.moves, self._deal)

    def step(self, raw: object) -> None:
        """Make a move, and play on to the caller's next decision. An error changes nothing."""
        if self.view is None:
            raise InputError("The game is over.")
        self.moves.append(read_move(raw, self._rules, self.view))
        try:
            self._play()
        except RunError:  # another seat's strategy went wrong
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the caller's last move, and all that followed it."""
        if not self.moves:
            raise InputError("There is no move to take back.")
        self.moves.pop()
        self._written = min(self._written, len(self.moves))
        self._games.rewind()
        self._play()
        del self._events[self._event_count() :]

    def played_out(self, moves: Sequence[str]) -> tuple[Outcomes, list[Entry]]:
        """Make all the moves of a whole game, and return its outcome and its log."""
        for number, move in enumerate(moves, start=1):
            with located(f"Move {number}, {quoted(move)}"):
                self.step(move)
        if self.view is not None:
            raise InputError(f"The game is not over after {len(moves)} moves. Give all of them.")
        return self._outcomes, self._entries()

    @property
    def seats(self) -> list[int]:
        """The player in each seat."""
        return list(self._outcomes.seating[0].tolist())

    def events(self, first: int = 0) -> list[EventRow]:
        """The events from number `first` on, including all that is hidden from the players."""
        known = self._events
        if len(known) < self._event_count() and not (known and known[-1].kind == "end"):
            # The deal is no entry of the log. One entry is read again, as the end needs the last.
            story, entries = Story(self._outcomes), self._entries(max(len(known) - 2, 0))
            known += map(story.event, entries[1:]) if known else story.events(entries)
            if self.view is None:
                known.append(story.end(entries[-1]))
        return known[first:]

    def record(self, names: Sequence[str]) -> Any:
        """The record so far, as an Arrow batch. Until the end, only what the seat to move saw."""
        from analyzer.records.writing import record_rows  # imports PyArrow

        entries = entries_in(self._games.arrays.log, self._pack)[: self._logged()]
        seating, hands = self._outcomes.seating, self._games.hands_dealt
        seat = self.view.seat if self.view else None
        return record_rows(self._rules, entries, self._index, seating, names, hands, seat)

    def actions(self) -> dict[int, Move]:
        """A policy's legal moves, by their actions. Two may come to the same move."""
        mask = self._games.seen[0, Seen.MASK : Seen.OBSERVATION].view(np.int8)
        return {n: self._move_of(n) for n in np.flatnonzero(mask).tolist()} if self.view else {}

    def odds(self, weights: Weights) -> list[tuple[Move, float]]:
        """The chance that a policy would make each move, the likeliest first."""
        shape, has, actions = weights.shape, self._rules.game.has, self.actions()
        shares = self._games.seen[0, Seen.OBSERVATION :][: len(shape.tops)].view(np.float32)
        of_moves, of_stakes = logits(shape, weights.values, np.rint(shares * shape.tops))
        table = action_table(has)[list(actions)]
        legal = np.unique(table[:, 0])
        chances = dict(zip(legal.tolist(), softmax(of_moves[legal]), strict=True))
        found = Counter[Move]()
        for (number, stake), move in zip(table.tolist(), actions.values(), strict=True):
            among = stakes_in(has) if (table[:, 0] == number).sum() > 1 else 1
            found[move] += chances[number] * softmax(of_stakes[number, :among])[stake]
        return [(move, float(chance)) for move, chance in found.most_common()]

    def _move_of(self, action: int) -> Move:
        if action in _CALLS:
            return Move(_CALLS[action])
        rules, laid = self._rules, self._games.seen[0, Seen.PLAYS + action * Laid.WORDS :]
        return Move(
            "play",
            items_of(rules, self._pack, laid[Laid.PLANES :]),
            value_of(rules, laid[Laid.VALUE]),
            int(laid[Laid.STAKE]) if rules.game.has.stakes else None,
            value_of(rules, laid[Laid.TOP]) if rules.game.has.top else None,
        )

    def _given_hands(self) -> list[list[int]]:
        """The planes of each hand of the deal, with any that it leaves to chance filled in."""
        games = PickedGames(self._table, 1, 1, Seen.WORDS, one_game=True)
        games.indices[0] = self._index
        with suppress(RunError):  # what a strategy does with other hands does not matter
            games.play(1)
        usual = [self._pack.counts(planes) for planes in games.hands_dealt[0].tolist()]
        hands = completed(self._deal, self._rules, usual, f"{self._table.seed} {self._index}")
        return [self._pack.planes_of(hand) for hand in hands]

    def _make_room(self, moves: int) -> None:
        """Start on a batch of this one game, with room for 8 times as many events as `moves`."""
        self._room, self._written = moves, 0
        self._games = PickedGames(
            self._table, 1, moves * (1 + Laid.WORDS), Seen.WORDS, log=8 * moves, one_game=True
        )
        self._games.indices[0] = self._index
        if self._hands:
            self._games.give_hands(np.array([self._hands]))

    def _play(self) -> None:
        """Play with all the moves so far, making more room if it runs out."""
        while True:
            if len(self.moves) < self._room:
                self._write_moves()
                self._games.seen[0, Seen.PAUSED] = 0
                self._outcomes = self._games.play(1)
                if self._games.arrays.log[0] <= 8 * self._room:
                    break
            self._make_room(4 * self._room)
        row = self._games.seen[0]
        self.view = read_view(row, self._rules, self._pack) if row[Seen.PAUSED] else None

    def _write_moves(self) -> None:
        """Encode the new moves into the row of `given`, as caller.py describes."""
        row, values = self._games.given[0], self._rules.game.values
        row[len(self.moves)] = 0
        first, self._written = self._written, len(self.moves)
        for number, move in enumerate(self.moves[first:], first):
            if isinstance(move, int):
                row[number] = 1 + move
                continue
            if move.kind != "play":
                row[number] = 1 + next(n for n, kind in _CALLS.items() if kind == move.kind)
                continue
            place = self._room + number * Laid.WORDS
            value, top = (1 << values.index(one or values[0]) for one in (move.value, move.top))
            counts = [move.items.count(one) for one in values]
            words = [value, len(move.items), top, move.stake or 0, *self._pack.planes_of(counts)]
            row[number], row[place : place + len(words)] = -place, words

    def _logged(self) -> int:
        """The entries of the log that count. The engine finishes the turn in which it paused."""
        return int(self._games.seen[0, Seen.EVENTS] if self.view else self._games.arrays.log[0])

    def _event_count(self) -> int:
        """The most `events` that there are: the deal once there is a lead, the log, and any end."""
        return self._logged() and 1 + self._logged() + (self.view is None)

    def _entries(self, first: int = 0) -> list[Entry]:
        entries = read_events(self._games.arrays.log, self._pack, self._rules.players, first)
        return entries[: self._logged() - first]
