"""The chip game. The numbers in comments are those of the rules in docs/rules.md."""

from collections.abc import Mapping

import numpy as np

from analyzer.engine import counts
from analyzer.engine.dealing import deal_cards
from analyzer.engine.game import Deal, Game
from analyzer.engine.hands import CARD_PACK
from analyzer.engine.lanes import (
    BOOL,
    I16,
    I32,
    Cell,
    Lanes,
    Value,
    active,
    active_lanes,
    element,
    maximum,
    minimum,
    only,
    when,
    where,
)
from analyzer.engine.moves import Event, Happening, Play
from analyzer.engine.players import Players
from analyzer.engine.setting import Setting
from analyzer.engine.state import Field, PerSeat, items
from analyzer.engine.suspicion import card_index, card_table
from analyzer.rules import figures
from analyzer.rules.chips import MOST_CHIPS
from analyzer.rules.figures import Figure
from analyzer.rules.game import Rules


class ChipGame(Game):
    pack = CARD_PACK
    has_chips = True
    tallies = (counts.FLOWS, counts.LENGTHS, counts.FINAL_CHIPS, counts.PAID_BY_TURN)

    # A stake counts here until it is lost, so that nothing has to move when a play stands.
    chips = PerSeat(I32, cleared=False)
    safe = Field(I32)
    price = Field(I32)
    stake = Field(I32)  # behind the last play; 0 once it is closed to challenge
    claimant_broke = Field(BOOL)  # that stake is all that they have
    hand_before = Field(items, cleared=False)  # theirs, with the last play still in it
    laid_true = PerSeat(I16)  # cards of the rank laid in this round
    players_in = Field(I16)
    winner = Field(I16)

    # The limit on buy_in keeps these below 2**15, where a vector holds twice as many.
    plays, lies, challenges, caught, lies_caught = (PerSeat(I16) for _ in range(5))

    paid_passes = PerSeat(I32)
    paid_caught = PerSeat(I32, cleared=False)  # worked out at the end, which is faster
    paid_wrong_challenges = PerSeat(I32)

    def __init__(self, setting: Setting, players: Players) -> None:
        super().__init__(setting, players)
        self._cards_each = 52 * self.rules["decks"] // setting.players

    def advance(self) -> None:
        # Turns go round the table, so all lanes visit the seats together.
        for me in self.setting.seats():
            with only(self.running):
                self._turn(me)

    def _turn(self, me: Lanes) -> None:
        # 3. Back at the last player, their play stands and they lead.
        leads = Cell(BOOL, self.claimant == me)
        with only(leads.value):
            self._stand()

        # 2. Anyone else may challenge. A winning challenger leads; a losing one's turn is over.
        acts = self.running & (self.chips[me] > 0)
        wrong = Cell(BOOL)
        with only(acts & (self.stake > 0)), only(self.players.challenge(self, me).challenges):
            leads.value, wrong.value = self.lie, ~self.lie
            self._challenge(me)

        # 1, 2. Otherwise they play if they can and will, or else pass.
        acts &= self.running & ~wrong.value
        affords = (self.chips[me] >= self.price) | self.setting.chosen("short_stack", "all_in")
        with only(acts & (leads.value | affords)):
            play = self.players.play(self, me, leads.value)
            plays = active() & (play.count > 0)
        with only(acts):
            self.turns += 1
            with only(~plays):
                self._pass(me)
        with only(plays | wrong.value):
            self._stand()
        with only(plays & self.running):
            self._play(me, play, leads.value)

        # 5. Paying may have left them with nothing.
        with only((wrong.value | acts & ~plays) & (self.chips[me] == 0), skip=True):
            self._go_out(me, survivor=self.claimant)

    def _play(self, me: Lanes, play: Play, leads: Lanes) -> None:
        with only(leads):
            self.price = 0
            self.laid_true.clear()
        self.hand_before = self.hand[me]
        self.lay(me, play)
        self.open_claim(me, play, self.size[me])
        self.laid_true[me] += play.items.count(play.value)
        self.stake, self.price = play.stake, maximum(self.price, play.stake)
        self.claimant_broke = self.chips[me] == play.stake
        self.announce_play(me, play, leads)

    def _pass(self, me: Lanes) -> None:
        fee = minimum(self.rules["pass_price"], self.chips[me])
        self.chips[me] -= fee
        self.paid_passes[me] += fee
        self._pay_in(me, fee)
        self.announce(Event(Happening.PASS, me, amount=fee))

    def _challenge(self, me: Lanes) -> None:
        claimant, lie, stake = self.claimant, self.lie, self.stake
        self.turns += 1
        self.challenges[me] += 1
        with only(lie):
            self.caught[me] += 1
            self.stake = 0
            for liar in self.setting.each(claimant):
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
        told = (me, claimant, self.value, self.claim, paid)
        self.announce(Event(Happening.CHALLENGE, *told, caught=lie, shown=self.laid))
        with only(lie & self.claimant_broke, skip=True):
            self._go_out(claimant, survivor=me)

    def _stand(self) -> None:
        # 4. The stake goes back, and a player with no cards left has won.
        claimant, stake = self.claimant, self.stake
        with only(stake > 0):
            self.stake = 0
            told = Event(Happening.STAND, claimant, 0, self.value, self.claim, stake)
            self.announce(told)
            with only(self.claimant_size == 0):
                self.winner, self.running = claimant, False

    def _go_out(self, seat: Lanes, survivor: Lanes) -> None:
        self.players_in -= 1
        self.announce(Event(Happening.OUT, seat))
        with only(self.players_in == 1):
            self.winner, self.running = survivor, False

    def _pay_in(self, payer: Lanes, amount: Lanes) -> None:
        self.safe += amount
        with when(self.setting.detail, rare=True):
            for lane in active_lanes():
                index = self.player_in(element(payer, lane)), counts.turn_bin(self.turns)
                self.count(counts.PAID_BY_TURN, *index, amount=element(amount, lane))

    def finish(self) -> None:
        super().finish()
        # 6. Everyone keeps what they have, and the winner takes the safe.
        winner = self.player_in(self.winner)
        for seat in self.setting.seats():
            paid = self.rules["buy_in"] - self.chips[seat]
            self.paid_caught[seat] = (
                paid - self.paid_passes[seat] - self.paid_wrong_challenges[seat]
            )
            self.count(counts.FLOWS, self.player_in(seat), winner, amount=paid)
        self.chips[self.winner] += self.safe
        with when(self.setting.detail):
            width = counts.chip_bin_width(self.setting.players, self.rules["buy_in"])
            for seat in self.setting.seats():
                self.count(counts.FINAL_CHIPS, self.player_in(seat), self.chips[seat] // width)

    def seat_figures(self, seat: Lanes) -> Mapping[Figure, Value]:
        paid = (self.paid_passes[seat], self.paid_caught[seat], self.paid_wrong_challenges[seat])
        return {
            **super().seat_figures(seat),
            **dict(zip(figures.PAYMENTS, paid, strict=True)),
            figures.WIN_RATE: self.winner == seat,
            figures.NET_CHIPS: self.chips[seat] - self.rules["buy_in"],
            figures.BUST_RATE: self.chips[seat] == 0,
            figures.SAFE_WON: where(self.winner == seat, self.safe, 0),
        }

    def table_figures(self) -> Mapping[Figure, Value]:
        return {
            figures.TURNS: self.turns,
            figures.UNFINISHED_RATE: 0,
            figures.SAFE: self.safe,
            figures.SHED_RATE: self.size[self.winner] == 0,
        }

    def deal(self, deal: Deal) -> None:
        deal_cards(deal, self.rules["decks"], self._cards_each)

    def start(self) -> None:
        self.players_in = self.setting.players
        for seat in self.setting.seats():
            self.size[seat], self.chips[seat] = self._cards_each, self.rules["buy_in"]

    @staticmethod
    def suspicions(rules: Rules) -> np.ndarray:
        return card_table(rules["decks"], rules.players)

    def suspicion(self, seat: Lanes) -> Lanes:
        copies = 4 * self.rules["decks"] - self.hand[seat].count(self.value) - self.laid_true[seat]
        held = self.claimant_size + self.claim
        index = card_index(self._cards_each + 1, self.claim, copies, self.size[seat], held)
        return self.setting.arrays.suspicions[index]

    def is_in(self, seat: Value) -> Lanes:
        return self.chips[seat] > 0

    def public(self) -> Mapping[str, Value]:
        return {"stake": self.stake, "price": self.price, "safe": self.safe}

    def chips_of(self, seat: Value) -> Lanes:
        return self.chips[seat] - where(self.claimant == seat, self.stake, 0)

    def stake_range(self, seat: Lanes, leads: Lanes) -> tuple[Lanes, Lanes]:
        chips, cap = self.chips[seat], self.rules["max_stake"]
        least = minimum(where(leads, self.rules["min_stake"], self.price), chips)
        return least, minimum(chips, where(cap > 0, cap, MOST_CHIPS))
