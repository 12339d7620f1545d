"""The steps of a turn that are the same in every game with a pile."""

from abc import abstractmethod
from collections.abc import Mapping

from analyzer.engine import counts
from analyzer.engine.game import GameState, Public
from analyzer.engine.hands import Hand, lowest
from analyzer.engine.moves import Event, EventKind, Play
from analyzer.engine.state import Field, PerSeat, items
from analyzer.lanes import BOOL, I16, Lanes, Value, only, trailing_zeros, when, where
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric

NOBODY = -1


class PileGame(GameState):
    """A game in which plays gather in a pile, and players take places as they go out."""

    tallies = (counts.PLACES, counts.LENGTHS)

    to_move = Field(I16)
    leads = Field(BOOL)
    pile = Field(items)
    pile_size = Field(I16)

    # Sets of seats, with a bit for each.
    holding = Field(I16)
    passed = Field(I16)

    places_taken = Field(I16)
    place = PerSeat(I16)
    unfinished = Field(BOOL)

    def advance(self) -> None:
        # Calls hand the lead around, so each lane follows its own seat and none waits.
        with only(self.running):
            self._turn(self.to_move)
            # The limit is checked before the next turn.
            with only(self.running & (self.turns >= self.rules["max_turns"])):
                self.unfinished, self.running = True, False

    @abstractmethod
    def _turn(self, me: Lanes) -> None:
        """Play the turn of seat `me` with any call on it, and set `to_move` and `leads`."""

    def _pass(self, me: Lanes) -> None:
        self.passed |= 1 << me
        self.announce(Event(EventKind.PASS, me))

    def _lay_on_pile(self, me: Lanes, play: Play) -> None:
        left = self.size[me] - play.count
        self.lay(me, play)
        self.open_claim(me, play, left)
        self.pile += play.items
        self.pile_size += play.count

    def _settle_call(self, caller: Lanes, shown: Hand, force: Value = False) -> Lanes:
        """Settle a call by the items that it has `shown`, and say whether the caller won it."""
        shown = self.players.turned_up(shown)
        caught = shown.held != self.claimed_value
        self.challenges[caller] += 1
        self.caught[caller] += caught
        with only(caught & self.lie):
            self.lies_caught[self.claimant] += 1
        details = (caller, self.claimant, self.claimed_value, self.claim)
        self.announce(Event(EventKind.CHALLENGE, *details, caught=caught, force=force, shown=shown))
        return caught

    @property
    def _waiting(self) -> Lanes:
        """The seats that may yet play over the last play."""
        return self.holding & ~self.passed & ~(1 << self.claimant)

    def _clear_pile(self, taker: Lanes) -> None:
        """End a round: `taker` picks up the pile, or it is discarded if that is `NOBODY`."""
        pile, size = self.pile, self.pile_size
        self.pile, self.pile_size, self.passed = 0, 0, 0
        with only(taker == NOBODY):
            self.announce(Event(EventKind.DISCARD, self.claimant, count=size), pile)
        with only(taker != NOBODY):
            taken = self._as_picked_up(pile, size)
            self.hand[taker] += taken
            self.size[taker] += size
            self.announce(Event(EventKind.PICK_UP, taker, count=size), taken)

    def _as_picked_up(self, pile: Hand, size: Lanes) -> Hand:
        """The items that the taker of a pile gets."""
        return pile

    def _go_out(self, me: Lanes) -> None:
        """Give the next free place to a seat that has left `holding`."""
        self.places_taken += 1
        self.place[me] = self.places_taken
        self.announce(Event(EventKind.OUT, me, count=self.places_taken))
        with only(self.context.chosen("finish", "first") | self._one_left):
            self.running = False

    @property
    def _one_left(self) -> Lanes:
        return self.holding == lowest(self.holding)

    def start(self) -> None:
        self.leads, self.holding = True, (1 << self.context.players) - 1

    def finish(self) -> None:
        super().finish()
        with when(self.context.chosen("finish", "last")):
            with when(self._one_left):
                self.place[trailing_zeros(self.holding)] = self.context.players
            for seat in self.context.seats():
                self.count(counts.PLACES, self.player[seat], self.place[seat])

    def seat_metrics(self, seat: Lanes) -> Mapping[Metric, Value]:
        return {
            **super().seat_metrics(seat),
            metrics.WIN_RATE: self.place[seat] == 1,
            metrics.LOSS_RATE: self.place[seat] == self.context.players,
            metrics.PLACE: self.place[seat],
        }

    def table_metrics(self) -> Mapping[Metric, Value]:
        return {metrics.TURNS: self.turns, metrics.UNFINISHED_RATE: self.unfinished}

    def is_in(self, seat: Value) -> Lanes:
        return self.holding & 1 << I16(seat) != 0

    def public(self) -> Public:
        return Public(pile=self.pile_size)


def first_from(seat: Lanes, seats: Lanes) -> Lanes:
    """The first of a set of seats, going clockwise from `seat` itself."""
    later = seats & -(1 << seat)
    return trailing_zeros(where(later != 0, later, seats))
