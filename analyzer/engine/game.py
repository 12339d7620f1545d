"""What the driver and the strategies need of any game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from analyzer.engine import counts
from analyzer.engine.capacity import Capacity
from analyzer.engine.context import KernelContext
from analyzer.engine.draws import KEY
from analyzer.engine.hands import Hand
from analyzer.engine.legal import LegalMoves
from analyzer.engine.log import TableState, write_event
from analyzer.engine.moves import Call, Event, EventKind, Play
from analyzer.engine.state import Field, PerSeat, State, amount, items, stored_items
from analyzer.lanes import BOOL, I16, I32, I64, Lanes, Local, Value, when
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import GameSpec, Rules, Traits


class Players(Protocol):
    """Whoever makes the decisions, as a game sees them."""

    def challenge(self, game: GameState, seat: Lanes) -> Call: ...
    def first_to_challenge(self, game: GameState, after: Lanes) -> tuple[Lanes, Call]: ...
    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play: ...
    def observe(self, game: GameState, event: Event) -> None: ...
    def turned_up(self, shown: Hand) -> Hand: ...
    def see_exchange(self, game: GameState, seat: Lanes, lost: Hand, gained: Hand) -> None: ...


@dataclass(frozen=True, eq=False)
class Public:
    """What everyone can see on the table. A game leaves out what it does not have."""

    stake: Value = 0  # behind the last play, until it stands
    named_stake: Value = 0  # as its player named it, which may have been for one card
    price: Value = 0
    safe: Value = 0
    pile: Value = 0


class Deal(State):
    """Games that are dealt and wait for a lane."""

    key = Field(KEY)
    hand = PerSeat(stored_items)


class GameState(State, ABC):
    """One game in each lane. A subclass adds its own variables, its deal and its turn."""

    tallies: ClassVar[tuple[counts.Counts, ...]]
    legal_moves: ClassVar[type[LegalMoves]]

    running = Field(BOOL)
    slot = Field(I32, cleared=False)  # its place in the batch
    key = Field(KEY, cleared=False)
    turns = Field(amount)

    player = PerSeat(I16, cleared=False)  # who sits there
    hand = PerSeat(stored_items, cleared=False)
    size = PerSeat(I16, cleared=False)

    # The last play: its claimed value, who made it, how many items they have left, how many it
    # had, which those were, and whether any was false.
    claimed_value = Field(I16)
    claimant = Field(I16)
    claimant_size = Field(I16)
    claim = Field(I16)
    laid = Field(items, cleared=False)
    lie = Field(BOOL)

    plays, lies, challenges, caught, lies_caught = (PerSeat(amount) for _ in range(5))

    def __init__(self, context: KernelContext, players: Players) -> None:
        super().__init__(context)
        self.rules, self.pack, self.has = context.rules, context.pack, self.traits(context.game)
        self.players = players
        self.first = Local(I64, shared=True)  # the index of the batch's first game

    @staticmethod
    def traits(game: GameSpec) -> Traits:
        """The game's traits, as changed by the house rules that this class plays."""
        return game.has

    @staticmethod
    @abstractmethod
    def capacity(rules: Rules) -> Capacity:
        """The sizes of hands and amounts with which nothing can overflow under these rules."""

    @staticmethod
    @abstractmethod
    def suspicions(rules: Rules) -> np.ndarray:
        """The table that `suspicion` reads."""

    @abstractmethod
    def deal(self, deal: Deal) -> None:
        """Fill every lane's hands from its key."""

    @abstractmethod
    def start(self) -> None:
        """Set up the active lanes, which have been cleared. Their hands come after."""

    @abstractmethod
    def advance(self) -> None:
        """Take at least one turn in every running game."""

    def finish(self) -> None:
        """Settle and count one lane's game, which has ended."""
        with when(self.context.detail):
            self.count(counts.LENGTHS, counts.turn_bin(self.turns))

    def seat_metrics(self, seat: Lanes) -> Mapping[Metric, Value]:
        """A seat's figures for one lane's finished game."""
        moves = (self.plays, self.lies, self.challenges, self.caught)
        return {
            **{metric: made[seat] for metric, made in zip(metrics.MOVES, moves, strict=True)},
            metrics.LIES_CAUGHT: self.lies_caught[seat],
        }

    @abstractmethod
    def table_metrics(self) -> Mapping[Metric, Value]:
        """The table's figures, apart from those that are sums over its seats."""

    @abstractmethod
    def suspicion(self, seat: Lanes) -> Lanes:
        """The chance, as `seat` sees it, that a random hand could not have made the last play."""

    @abstractmethod
    def chance_to_hold(self, needed: Lanes, unknown: Lanes, placed: Hand) -> Lanes:
        """The chance that `unknown` items include `needed` or more of the claimed value.

        `placed` are the items that are known to be elsewhere.
        """

    @abstractmethod
    def is_in(self, seat: Value) -> Lanes:
        """Whether a seat is still in the game."""

    @abstractmethod
    def public(self) -> Public: ...

    def is_asked(self, seat: Value) -> Lanes:
        """Whether a seat other than the claimant is offered the last play to challenge."""
        return self.is_in(seat)

    def waits(self) -> Hand:
        """What `PublicView.waits` gives. Only a game with the trait `sequence` has any."""
        return self.pack.one(0)

    def chips_of(self, seat: Value) -> Lanes:
        """A seat's chips, less any stake that it has on the table."""
        return self.context.amount(0)

    def chips_with_stake(self, seat: Value) -> Lanes:
        """A seat's chips, with any stake that it has on the table."""
        return self.context.amount(0)

    def backing(self, seat: Lanes, stake: Lanes, count: Lanes) -> Lanes:
        """What goes on the table when a seat names a stake for a play of `count` items."""
        return stake

    def lay(self, seat: Lanes, play: Play) -> None:
        """Move a play from the hand of a seat to the table."""
        self.hand[seat] -= play.items
        self.size[seat] -= play.count
        self.plays[seat] += 1
        self.lies[seat] += play.items.held != play.value

    def exchange(self, seat: Lanes, lost: Hand, gained: Hand) -> None:
        """Replace some items of a hand with as many others, to set up a position."""
        self.hand[seat] += gained - lost
        self.players.see_exchange(self, seat, lost, gained)

    def set_chips(self, seat: Lanes, chips: Lanes, safe: Lanes) -> Lanes:
        """Set the chips of a seat that has no stake on the table, and those of the safe.

        The others make up the difference. Returns whether they could.
        """
        raise TypeError("Only a game with the trait stakes has chips.")

    def open_claim(self, seat: Lanes, play: Play, size: Lanes) -> None:
        """Make a play the last one. `size` is how many items its player has left."""
        self.claimed_value, self.claim, self.laid = play.value, play.count, play.items
        self.lie = play.items.held != play.value
        self.claimant, self.claimant_size = seat, size

    def announce(self, event: Event, hidden: Hand | None = None, top: Value = 0) -> None:
        """Tell the players of an event. What is `hidden`, and its `top`, go to the log alone."""
        self.players.observe(self, event)
        write_event(self.context, event, hidden, top, self._table_state)

    def _table_state(self) -> TableState:
        public = self.public()
        return TableState(
            self.slot, self.turns, public.safe, public.named_stake, self.hand, self.chips_of
        )

    def announce_play(self, seat: Lanes, play: Play, leads: Lanes) -> None:
        event = Event(EventKind.PLAY, seat, 0, play.value, play.count, play.stake, leads=leads)
        self.announce(event, play.items, play.top)

    def log_unlaid(self, seat: Lanes, play: Play) -> None:
        """Log a play that was chosen, but that the game ended before. Only a record has it."""
        event = Event(EventKind.PLAY, seat, 0, play.value, play.count, play.stake)
        write_event(self.context, event, play.items, play.top, self._table_state, unlaid=True)

    def count(self, tally: counts.Counts, *index: Value, amount: Value = 1) -> None:
        """Add to a tally, for one lane's game."""
        self.context.arrays.counts[counts.offset(self.tallies, tally, index)] += amount
