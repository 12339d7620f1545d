"""Cheat. The numbers in comments are those of the rules in docs/rules.md."""

import numpy as np

from analyzer.engine.capacity import Capacity
from analyzer.engine.context import KernelContext
from analyzer.engine.game import Deal, Players
from analyzer.engine.hands import Hand, Pack, rotated
from analyzer.engine.moves import Play
from analyzer.engine.state import Field, PerSeat, items
from analyzer.engine.view import PublicView
from analyzer.games.cards import DECK, RANKS
from analyzer.games.cards.chances import at_least
from analyzer.games.cards.dealing import deal_cards
from analyzer.games.cheat.legal import ACE, CheatMoves
from analyzer.games.cheat.suspicion import cheat_index, cheat_table
from analyzer.games.piles.turn import NOBODY, PileGame, first_from
from analyzer.lanes import (
    I16,
    I32,
    Lanes,
    Local,
    Value,
    active,
    bit_count,
    maximum,
    only,
    steps,
    when,
    where,
)
from analyzer.rules.spec import SUITS, Rules

_WAITS = Pack(RANKS, planes=4)


class CheatGame(PileGame):
    """The state and the turn of Cheat."""

    legal_moves = CheatMoves

    # Each seat's hand with its own cards in the pile, which is its hand as the round began.
    known, known_size = PerSeat(items, cleared=False), PerSeat(I16, cleared=False)
    asked = Field(I16, cleared=False)  # the seats that may challenge the last play
    due_again = Field(_WAITS, cleared=False)  # see `waits`

    def __init__(self, context: KernelContext, players: Players) -> None:
        super().__init__(context, players)
        self._ascending = context.chosen("ranks", "ascending")
        self._first_waits = _waits_from(I16(ACE), context.players).where(self._ascending)

    def _turn(self, me: Lanes) -> None:
        # 1. A play, or where the rules allow it a pass.
        with only(self.leads):
            self._note_known_cards()
        play = self.players.play(self, me, self.leads)
        self.turns += 1
        loser, winner = Local(I16, NOBODY), Local(I16)
        with only(play.count == 0):
            self._pass(me)
        with only(play.count > 0):
            self._play(me, play)
            # 2. A challenge turns up the whole play.
            caller, call = self.players.first_to_challenge(self, after=me)
            with only(call.challenges):
                caught = self._settle_call(caller, play.items)
                loser.value, winner.value = where(caught, me, caller), where(caught, caller, me)
            # 3. The last card is laid, and stays laid.
            out = active() & (self.claimant_size == 0) & (loser.value != me)

        with only(out):
            self.holding &= ~(1 << me)
        # 2, 5. The loser picks up the pile. With no one left to answer, it leaves the game.
        challenged, waiting = loser.value != NOBODY, self._waiting
        round_ends = challenged | (waiting == 0)
        with only(round_ends):
            self._clear_pile(loser.value)
        with only(out, skip=True):
            self._go_out(me)

        # 4, 5. The next turn.
        to_winner = challenged & self.context.chosen("after_challenge", "winner")
        skips_loser = challenged & self.context.chosen("after_challenge", "skip_loser")
        first = where(to_winner, winner.value, me + 1)
        first = where(round_ends & ~challenged, self.claimant, first)
        may_lead = self.holding & ~where(skips_loser, 1 << (loser.value & 7), 0)
        self.leads, self.to_move = (
            round_ends,
            first_from(first, where(round_ends, may_lead, waiting)),
        )

    def _note_known_cards(self) -> None:
        for seat in self.context.seats():
            self.known[seat], self.known_size[seat] = self.hand[seat], self.size[seat]

    def _play(self, me: Lanes, play: Play) -> None:
        self._lay_on_pile(me, play)
        with when(self._ascending):
            self.due_again = _WAITS.join([rotated(p, 1, RANKS) for p in self.due_again.planes])
        self.asked = self.holding
        with when(self.context.chosen("challengers", "next")):
            self.asked = 1 << first_from(me + 1, self.holding)
        self.announce_play(me, play, self.leads)

    def _go_out(self, me: Lanes) -> None:
        super()._go_out(me)
        with only(self.running & self._ascending, skip=True):
            due = PublicView(self).legal.next_value
            self.due_again = _waits_from(due, bit_count(self.holding))

    def deal(self, deal: Deal) -> None:
        deal_cards(deal, self.rules["decks"], self._dealt_up_to)

    def start(self) -> None:
        super().start()
        self.due_again = self._first_waits
        for seat in self.context.seats():
            self.size[seat] = self._dealt_up_to(seat) - self._dealt_up_to(seat - 1)

    def _dealt_up_to(self, seat: Lanes) -> Lanes:
        """The cards dealt to a seat and those before it. The earliest get the odd ones."""
        cards, players = DECK * self.rules["decks"], self.context.players
        odd = cards % players
        return cards // players * (seat + 1) + where(seat < odd, seat + 1, odd)

    @staticmethod
    def capacity(rules: Rules) -> Capacity:
        # One hand may come to hold every card, and no seat's count of moves exceeds the turns.
        if rules["decks"] == 1 and rules["max_turns"] < 2**15:
            return Capacity(Pack(RANKS, planes=3), I16)
        return Capacity(Pack(RANKS, planes=4), I32)

    @staticmethod
    def suspicions(rules: Rules) -> np.ndarray:
        return cheat_table(rules["decks"])

    def suspicion(self, seat: Lanes) -> Lanes:
        decks = self.context.amount(self.rules["decks"])
        copies = maximum(SUITS * decks - self.known[seat].count(self.claimed_value), 0)
        held = self.claimant_size + self.claim
        index = cheat_index(decks, self.claim, copies, self.known_size[seat], held)
        # Lanes that are not asked may hold no play at all.
        return self.context.arrays.suspicions[where(active(), index, 0)]

    def chance_to_hold(self, needed: Lanes, unknown: Lanes, placed: Hand) -> Lanes:
        return at_least(needed, self.claimed_value, unknown, placed, self.rules["decks"])

    def is_asked(self, seat: Value) -> Lanes:
        return self.asked & 1 << I16(seat) != 0

    def waits(self) -> Hand:
        return self.due_again


def _waits_from(due: Lanes, players: Lanes) -> Hand:
    """For each rank, the turns until it falls to the player who is `due` to claim one now.

    With `players` taking turns, each of theirs is that many ranks further on. As 13 is prime, the
    other twelve ranks all come up before this one does again.
    """
    waits, rank = Local(_WAITS), Local(I16, due)
    for turns in steps(RANKS, start=1):
        rank.value = rotated(rank.value, players, RANKS)
        waits.value |= _WAITS.of(rank.value, turns)
    return waits.value
