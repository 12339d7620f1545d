"""What one seat may know. A strategy reaches the game through this and nothing else."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer import lanes
from analyzer.engine.context import KernelArg
from analyzer.engine.draws import Draw
from analyzer.engine.game import GameState
from analyzer.engine.hands import Hand
from analyzer.engine.legal import LegalMoves
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    Lanes,
    Local,
    Value,
    maximum,
    minimum,
    when,
    where,
)


class PublicView:
    """What an onlooker sees.

    Amounts of chips are 0 in a game without them. They may have only 16 bits, so convert one
    before multiplying it. Values are bits, as in hands.py.
    """

    def __init__(self, game: GameState) -> None:
        self._game = game
        self.pack, self.has = game.pack, game.has
        self.rules, self.players = game.rules, game.context.players
        self.chosen, self.switched_on = game.context.chosen, game.context.switched_on

        self.turn = game.turns
        # The last play: its value, who made it, how many items it had, and how many they have left.
        self.claimed_value, self.claimant = game.claimed_value, game.claimant
        self.claim, self.claimant_size = game.claim, game.claimant_size
        # The play that is asked for opens a round, so the seat faces no claim. For whether it
        # picks the value or may pass, ask `legal`.
        self.leads = BOOL(False)

        public = game.public()
        amount = game.context.amount
        self.stake = amount(public.stake)  # behind the last play, until it stands
        self.named_stake = amount(public.named_stake)  # under stake_per=card, for one card
        self.price = amount(public.price)
        self.safe = amount(public.safe)
        self.pile = I16(public.pile)

    @property
    def legal(self) -> LegalMoves:
        """What the rules allow now."""
        return self._game.legal_moves(self, lanes)

    @property
    def chips_with_stake(self) -> Lanes:
        """The viewer's chips, with any stake that it has on the table. An onlooker has none."""
        return self._game.context.amount(0)

    @property
    def safe_to_follow(self) -> Lanes:
        """False where playing over the last play would hand its player the game.

        That is so if it emptied their hand, and could still be challenged by a later seat.
        """
        return (self.claimant_size > 0) | self.has.asks_everyone

    @property
    def waits(self) -> Hand:
        """For each value, how many more turns the next player must take before it is due to them.

        That is so if the turn keeps going round the players who are in. The counts are 0 for the
        value that is due now, and for all values unless `legal.in_sequence`.
        """
        return self._game.waits()

    def size_of(self, seat: Value) -> Lanes:
        return self._game.size[seat]

    def chips_of(self, seat: Value) -> Lanes:
        return self._game.chips_of(seat)

    def is_in(self, seat: Value) -> Lanes:
        return self._game.is_in(seat)

    def is_asked(self, seat: Value) -> Lanes:
        """Whether a seat other than the claimant is offered the last play to challenge."""
        return self._game.is_asked(seat)

    def chance_to_hold(self, needed: Lanes, unknown: Lanes, placed: Hand) -> Lanes:
        """The chance that `unknown` items include `needed` or more of the claimed value.

        `placed` are the items that are known to be elsewhere.
        """
        return self._game.chance_to_hold(needed, unknown, placed)


class View(PublicView):
    """What the player in one seat sees."""

    def __init__(self, game: GameState, seat: Lanes, leads: Lanes | None = None) -> None:
        super().__init__(game)
        self.seat = seat
        if leads is not None:
            self.leads = leads

    @property
    def hand(self) -> Hand:
        return self._game.hand[self.seat]

    @property
    def size(self) -> Lanes:
        return self.size_of(self.seat)

    @property
    def chips(self) -> Lanes:
        return self.chips_of(self.seat)

    @property
    def chips_with_stake(self) -> Lanes:
        return self._game.chips_with_stake(self.seat)

    def default_value(self, hand: Hand) -> Lanes:
        """Of the values that this seat may claim, the one most in `hand`, or else the one due."""
        held = hand.keeping(self.legal.values).most_held()
        return where(held != 0, held, self.legal.next_value)

    def others(self) -> Iterator[Lanes]:
        """A loop over every other seat, in the order of their numbers."""
        return self._game.context.others(self.seat)

    @property
    def partners(self) -> Lanes:
        """The other seats of this seat's team, with a bit for each."""
        game, found = self._game, Local(I16)
        teams = game.context.arrays.teams
        with when(game.context.args[KernelArg.TEAMS] != 0, rare=True):
            mine = teams[2 * game.player[self.seat]]
            for seat in game.context.seats():
                found.value |= where(teams[2 * game.player[seat]] == mine, 1 << seat, 0)
            found.value &= ~(1 << self.seat)
        return found.value

    @property
    def slot(self) -> Lanes:
        """The game's place in its batch."""
        return self._game.slot

    def pause(self) -> None:
        """Abandon the game at the end of this turn. It can be played again from its start."""
        self._game.running = False

    @property
    def is_paused(self) -> Lanes:
        return ~self._game.running

    def backing(self, stake: Lanes, count: Lanes) -> Lanes:
        """What this seat would put on the table, if it named a stake for `count` items."""
        return self._game.backing(self.seat, stake, count)

    @property
    def suspicion(self) -> Lanes:
        """The chance that a random hand could not have made the last play honestly."""
        return self._game.suspicion(self.seat)

    def risk(self, amount: Lanes) -> Lanes:
        """The share of this seat's chips that an amount is."""
        return minimum(amount / maximum(self.chips, 1), 1.0) if self.has.stakes else F32(0)

    def draw(self, purpose: Value) -> Draw:
        """This seat's own draw. Within a turn, the same purpose gives the same draw."""
        return self._game.key.draw(self.turn, self.seat, purpose)

    def chance(self, probability: Lanes, purpose: Value) -> Lanes:
        """True with this probability, by the seat's draw for `purpose`."""
        return self.draw(purpose).uniform() < probability
