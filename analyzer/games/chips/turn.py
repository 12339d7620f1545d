"""The chip game. The numbers in comments are those of the rules in docs/rules.md."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from analyzer.engine import counts
from analyzer.engine.capacity import Capacity
from analyzer.engine.context import KernelContext
from analyzer.engine.game import Deal, GameState, Players, Public
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.moves import Event, EventKind, Play
from analyzer.engine.state import Field, PerSeat, amount, items
from analyzer.engine.view import View
from analyzer.games.cards import RANKS
from analyzer.games.cards.chances import at_least
from analyzer.games.cards.dealing import deal_cards
from analyzer.games.chips.legal import ChipMoves
from analyzer.games.chips.options import PAID_PASSES, PAID_WRONG_CHALLENGES
from analyzer.games.chips.payments import Payments
from analyzer.games.chips.suspicion import card_index, card_table
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    I64,
    Lanes,
    Local,
    Value,
    active,
    clip,
    maximum,
    minimum,
    only,
    when,
    where,
)
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.options import BASIS_POINTS
from analyzer.rules.spec import Rules

# With no more than this at the table, 16 bits hold four times all of them, or eight buy-ins.
_FEW_CHIPS = 2**13 - 1


class ChipGame(GameState):
    """The state and the turn of the chip game, with no house rule that changes a turn."""

    tallies = (counts.FLOWS, counts.LENGTHS, counts.FINAL_CHIPS, counts.PAID_BY_TURN)
    legal_moves = ChipMoves

    # A stake counts here until it is lost, so that nothing has to move when a play stands.
    chips = PerSeat(amount, cleared=False)
    safe = Field(amount)
    rake = Field(amount)
    price = Field(amount)
    stake = Field(amount)  # behind the last play; 0 once it is closed to challenge
    claimant_broke = Field(BOOL)  # that stake is all that they have
    hand_before = Field(items, cleared=False)  # theirs, with the last play still in it
    laid_true = PerSeat(I16)  # cards of the rank laid in this round
    players_in = Field(I16)
    winner = Field(I16)

    # The limit on buy_in keeps these below 2**15, where a vector holds twice as many.
    plays, lies, challenges, caught, lies_caught = (PerSeat(I16) for _ in range(5))

    paid_passes = PerSeat(amount)
    paid_caught = PerSeat(amount, cleared=False)  # worked out at the end, which is faster
    paid_wrong_challenges = PerSeat(amount)

    def __init__(self, context: KernelContext, players: Players) -> None:
        super().__init__(context, players)
        self._cards_each = 52 * self.rules["decks"] // context.players
        self._payments = Payments(context, self.tallies)
        self._chip_bins = counts.ChipBins(context.players, self.rules["buy_in"])

    def advance(self) -> None:
        # Turns go round the table, so all lanes visit the seats together.
        for me in self.context.seats():
            with only(self.running):
                self._turn(me)
            # A visit to a seat brings at most one payment in each game.
            with when(self.context.detail, rare=True):
                self._payments.count()

    def _turn(self, me: Lanes) -> None:
        # 3. Back at the last player, their play stands and they lead.
        leads = Local(BOOL, self._leads(me))
        with only(leads.value):
            self._stand()

        # 2. Anyone else may challenge. A winning challenger leads; a losing one's turn is over.
        acts = self.running & (self.chips[me] > 0)
        wrong = Local(BOOL)
        if not self.has.asks_everyone:
            with only(acts & (self.stake > 0)), only(self.players.challenge(self, me).challenges):
                leads.value, wrong.value = self.lie, ~self.lie
                self._challenge(me)

        # 1, 2. Otherwise they play if they can and will, or else pass.
        acts &= self.running & ~wrong.value
        with only(acts & View(self, me, leads.value).legal.may_play):
            play = self.players.play(self, me, leads.value)
            plays = active() & (play.count > 0)
        with only(acts):
            self.turns += 1
            with only(~plays):
                self._pass(me)
        with only(plays | wrong.value):
            self._stand()
        with only(plays & ~self.running):
            self.log_unlaid(me, play)
        with only(plays & self.running):
            self._play(me, play, leads.value)

        # 5. Paying may have left them with nothing.
        with only((wrong.value | acts & ~plays) & (self.chips[me] == 0)):
            self._go_out(me, survivor=self.claimant)

    def _leads(self, me: Lanes) -> Lanes:
        return self.claimant == me

    def _play(self, me: Lanes, play: Play, leads: Lanes) -> None:
        with only(leads):
            self.price = 0
            self.laid_true.clear()
        self.hand_before = self.hand[me]
        self.lay(me, play)
        self.open_claim(me, play, self.size[me])
        self.laid_true[me] += play.items.count(play.value)
        backing = self.backing(me, play.stake, play.count)
        self.stake, self.price = backing, maximum(self.price, play.stake)
        self.claimant_broke = self.chips[me] == backing
        self.announce_play(me, replace(play, stake=backing), leads)

    def _pass(self, me: Lanes) -> None:
        fee = minimum(self.rules["pass_price"], self.chips[me])
        self.chips[me] -= fee
        self.paid_passes[me] += fee
        self._pay_in(me, fee)
        self.announce(Event(EventKind.PASS, me, amount=fee))

    def _challenge(self, me: Lanes) -> None:
        claimant, lie, stake = self.claimant, self.lie, self.stake
        self.turns += 1
        self.challenges[me] += 1
        with only(lie):
            self.caught[me] += 1
            self.stake = 0
            for liar in self.context.each_other(claimant, me):
                self.hand[liar] = self.hand_before
                self.size[liar] += self.claim
                self.chips[liar] -= stake
                self.lies_caught[liar] += 1
        fine = minimum(stake, self.chips[me])
        with only(~lie):
            self.chips[me] -= fine
            self.paid_wrong_challenges[me] += fine
        paid = where(lie, stake, fine)
        self._pay_in(where(lie, claimant, me), paid)
        details = (me, claimant, self.claimed_value, self.claim, paid)
        self.announce(Event(EventKind.CHALLENGE, *details, caught=lie, shown=self.laid))
        with only(lie & self.claimant_broke):
            self._go_out(claimant, survivor=me)

    def _stand(self) -> None:
        """Close the last play to challenge, if it is still open."""
        # 4. The stake goes back, and a player with no cards left has won.
        claimant, stake = self.claimant, self.stake
        with only(stake > 0):
            self.stake = 0
            event = Event(EventKind.STAND, claimant, 0, self.claimed_value, self.claim, stake)
            self.announce(event)
            with only(self.claimant_size == 0):
                self.winner, self.running = claimant, False

    def _go_out(self, seat: Lanes, survivor: Lanes) -> None:
        """Put out a seat that has no chips. If only one player is left, it is `survivor`."""
        self.players_in -= 1
        self.announce(Event(EventKind.OUT, seat))
        with only(self.players_in == 1):
            self.winner, self.running = survivor, False

    def _pay_in(self, payer: Lanes, paid: Lanes) -> None:
        """Add to the safe. The caller takes the chips from the payer."""
        self.safe += paid
        with when(self.context.detail, rare=True):
            self._payments.note(self.player[payer], self.turns, paid)

    def exchange(self, seat: Lanes, lost: Hand, gained: Hand) -> None:
        super().exchange(seat, lost, gained)
        with only(self.claimant == seat):
            self.hand_before += gained - lost

    def set_chips(self, seat: Lanes, chips: Lanes, safe: Lanes) -> Lanes:
        owed = Local(I32, I32(chips) + safe - self.chips[seat] - self.safe)
        self.chips[seat], self.safe = self.context.amount(chips), self.context.amount(safe)
        # They pay equal parts, and then whoever can pays the rest. No one goes out or all in by it.
        for among in (maximum(self.players_in - 1, 1), I16(1)):
            part = I32(owed.value / among)
            for other in self.context.seats():
                had, free = I32(self.chips[other]), I32(self.chips_of(other))
                with only((other != seat) & (free > 0)):
                    asked = where(among > 1, part, owed.value)
                    paid = clip(asked, had - self.rules["buy_in"], free - 1)
                    self.chips[other] = self.context.amount(had - paid)
                    owed.value -= paid
        return owed.value == 0

    def finish(self) -> None:
        super().finish()
        # 6. Everyone keeps what they have, and the winner takes the safe, less any rake.
        winner = self.player[self.winner]
        for seat in self.context.seats():
            paid = self.rules["buy_in"] - self.chips[seat]
            self.paid_caught[seat] = (
                paid - self.paid_passes[seat] - self.paid_wrong_challenges[seat]
            )
            self.count(counts.FLOWS, self.player[seat], winner, amount=paid)
        with when(self.rules["rake"] > 0, rare=True):
            cap, rake = self.rules["rake_cap"], I64(self.safe) * self.rules["rake"] // BASIS_POINTS
            self.rake = where(cap > 0, minimum(rake, cap), rake)
        self.chips[self.winner] += self.safe - self.rake
        with when(self.context.detail):
            for seat in self.context.seats():
                final = self._chip_bins.of(self.chips[seat])
                self.count(counts.FINAL_CHIPS, self.player[seat], final)

    def seat_metrics(self, seat: Lanes) -> Mapping[Metric, Value]:
        return {
            **super().seat_metrics(seat),
            PAID_PASSES: self.paid_passes[seat],
            metrics.PAID_CAUGHT: self.paid_caught[seat],
            PAID_WRONG_CHALLENGES: self.paid_wrong_challenges[seat],
            metrics.WIN_RATE: self.winner == seat,
            metrics.NET_CHIPS: self.chips[seat] - self.rules["buy_in"],
            metrics.BUST_RATE: self.chips[seat] == 0,
            metrics.SAFE_WON: where(self.winner == seat, self.safe - self.rake, 0),
        }

    def table_metrics(self) -> Mapping[Metric, Value]:
        return {
            metrics.TURNS: self.turns,
            metrics.UNFINISHED_RATE: 0,
            metrics.SAFE: self.safe,
            metrics.RAKE: self.rake,
            metrics.SHED_RATE: self.size[self.winner] == 0,
        }

    def deal(self, deal: Deal) -> None:
        deal_cards(deal, self.rules["decks"], lambda seat: self._cards_each * (seat + 1))

    def start(self) -> None:
        self.players_in = self.context.players
        for seat in self.context.seats():
            self.size[seat], self.chips[seat] = self._cards_each, self.rules["buy_in"]

    @staticmethod
    def capacity(rules: Rules) -> Capacity:
        chips = rules.players * rules["buy_in"]
        # Each play sheds a card or costs a chip, and each seat has one turn before the next play.
        most_turns = (chips + 52 + 1) * (rules.players + 1)
        if rules["decks"] == 1 and chips <= _FEW_CHIPS and most_turns < 2**15:
            return Capacity(Pack(RANKS, planes=3), I16)
        return Capacity(Pack(RANKS, planes=4), I32)

    @staticmethod
    def suspicions(rules: Rules) -> np.ndarray:
        return card_table(rules["decks"], rules.players)

    def suspicion(self, seat: Lanes) -> Lanes:
        copies = (
            4 * self.rules["decks"]
            - self.hand[seat].count(self.claimed_value)
            - self.laid_true[seat]
        )
        held = self.claimant_size + self.claim
        sizes = self.context.amount(self._cards_each + 1)
        index = card_index(sizes, self.claim, copies, self.size[seat], held)
        return self.context.arrays.suspicions[index]

    def chance_to_hold(self, needed: Lanes, unknown: Lanes, placed: Hand) -> Lanes:
        return at_least(needed, self.claimed_value, unknown, placed, self.rules["decks"])

    def is_in(self, seat: Value) -> Lanes:
        return self.chips[seat] > 0

    def public(self) -> Public:
        return Public(stake=self.stake, named_stake=self.stake, price=self.price, safe=self.safe)

    def chips_of(self, seat: Value) -> Lanes:
        return self.chips[seat] - where(self.claimant == seat, self.stake, 0)

    def chips_with_stake(self, seat: Value) -> Lanes:
        return self.chips[seat]
