"""The chip game, one game at a time."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import comb, floor, inf

from tests.referee.table import Referee


@dataclass
class OpenPlay:
    seat: int
    cards: Counter
    stake: int
    lie: bool


class ChipReferee(Referee):
    values = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

    def follow(self):
        rules = self.rules
        self.chips, self.safe = [rules["buy_in"] for _ in self.seats], 0
        self.open, self.last, self.out, self.sitting_out = None, 0, set(), set()
        assert {hand.total() for hand in self.hands} == {52 * rules["decks"] // rules["players"]}
        assert max(sum(self.hands, Counter()).values()) <= 4 * rules["decks"]
        self.rake = 0
        self.expect("deal", None)
        seat = 0
        while self.winner is None:
            self.take_turn(seat)
            # After a play the turn moves on from whoever laid it, even if others have challenged.
            seat = self.last if self.has_laid else seat
            skipped = self.out | self.sitting_out
            seat = next(other for other in [*self.clockwise(seat), seat] if other not in skipped)
        self.settle()

    def on_table(self):
        staked = self.open.stake if self.open else 0
        total = sum(self.chips) + self.safe + staked + self.rake
        assert total == self.rules["buy_in"] * len(self.seats)
        assert min(self.chips) >= 0
        return {"chips": self.chips, "safe": self.safe}

    def take_turn(self, seat):
        self.has_laid = False
        if seat == self.last:
            self.stand()
            if self.winner is None:
                self.lead(seat)
            return
        if self.open and self.calls(seat):
            self.challenge(seat)
            return
        self.wait_for_turn(seat)
        if self.coming("pass"):
            self.pass_turn(seat)
        else:
            self.turns += 1
            assert self.affords(seat)
            self.stand()
            if self.winner is None:
                self.play(seat, "play", min(self.price, self.chips[seat]))
            else:
                self.habits[seat].check_gave_game_away()

    def calls(self, seat):
        challenges = self.calls_now(seat)
        emptied, risk = not self.hands[self.last], self.risk(seat, self.open.stake)
        self.habits[seat].check_call(challenges, self.suspicion(seat), emptied, risk)
        return challenges

    def lead(self, seat):
        self.wait_for_turn(seat)
        self.turns += 1
        self.sitting_out = set()
        self.rank, self.price, self.laid = self.events[0]["value"], 0, Counter()
        self.habits[seat].check_lead(self.hands[seat], self.rank)
        self.play(seat, "lead", min(self.rules["min_stake"], self.chips[seat]))

    def play(self, seat, kind, least):
        hand, limit = self.hands[seat].copy(), self.rules["max_play"]
        per_card = self.rules["stake_per"] == "card"
        stake = self.events[0]["card_stake" if per_card else "amount"]
        most = min(self.chips[seat], self.rules["max_stake"] or inf)
        assert 1 <= least <= stake <= most
        cards, lie = self.lay(seat, self.rank, limit)
        self.habits[seat].check_play(hand, self.rank, limit, self.risk(seat, least), cards)
        self.habits[seat].check_stake(stake, lie, least, most)
        backing = min(stake * cards.total(), self.chips[seat]) if per_card else stake
        self.chips[seat] -= backing
        self.laid[seat] += cards[self.rank]
        self.open, self.last = OpenPlay(seat, cards, backing, lie), seat
        self.price = max(self.price, stake)
        self.expect(kind, seat, value=self.rank, lie=lie, amount=backing)
        self.has_laid = True
        if self.rules["challengers"] == "anyone":
            asked = (other for other in self.clockwise(seat) if other not in self.out)
            caller = next((other for other in asked if self.calls(other)), None)
            self.stand() if caller is None else self.challenge(caller)

    def pass_turn(self, seat):
        self.turns += 1
        if self.affords(seat) and self.hands[self.last]:
            risk = self.risk(seat, self.price)
            self.habits[seat].check_play(self.hands[seat], self.rank, 1, risk, Counter())
        fee = self.pay(seat, self.rules["pass_price"], "paid_passes")
        self.expect("pass", seat, amount=fee)
        if self.rules["after_pass"] == "sits_out":
            self.sitting_out.add(seat)
        if self.rules["challengers"] == "next":
            self.stand()
        self.drop_if_broke(seat)

    def challenge(self, seat):
        self.turns += 1
        play = self.open
        assert play
        self.count_call(seat, play.seat, play.lie, play.lie)
        assert Counter(self.events[0]["shown"]) == play.cards
        facts = {"claimant": play.seat, "caught": play.lie, "call": "bluff"}
        if play.lie:
            self.open = None
            self.safe += play.stake
            self.counts[play.seat]["paid_caught"] += play.stake
            self.hands[play.seat] += play.cards
            self.expect("challenge", seat, amount=play.stake, **facts)
            self.drop_if_broke(play.seat)
            if self.winner is None:
                self.lead(seat)
        else:
            fine = self.pay(seat, play.stake, "paid_wrong_challenges")
            self.expect("challenge", seat, amount=fine, **facts)
            self.stand()
            self.drop_if_broke(seat)

    def stand(self):
        if self.open:
            play, self.open = self.open, None
            self.chips[play.seat] += play.stake
            self.expect("stand", play.seat, amount=play.stake)
            if not self.hands[play.seat]:
                self.winner = play.seat

    def drop_if_broke(self, seat):
        if not self.chips[seat]:
            self.out.add(seat)
            self.expect("out", seat)
            if len(left := set(self.seats) - self.out) == 1:
                self.winner = left.pop()

    def pay(self, seat, amount, reason):
        amount = min(amount, self.chips[seat])
        self.chips[seat] -= amount
        self.safe += amount
        self.counts[seat][reason] += amount
        return amount

    def settle(self):
        if self.open:
            self.chips[self.open.seat] += self.open.stake
        share = floor(self.safe * Fraction(str(self.rules["rake"])))
        self.rake, self.final_safe = min(share, self.rules["rake_cap"] or inf), self.safe
        won = self.counts[self.winner]["safe_won"] = self.safe - self.rake
        self.chips[self.winner] += won
        self.open, self.safe = None, 0
        rake = self.rake if self.rules["rake"] else None
        self.expect("end", self.winner, amount=won, rake=rake, unfinished=False)
        for seat, chips in enumerate(self.chips):
            self.counts[seat].update(net_chips=chips - self.rules["buy_in"], bust=not chips)

    def affords(self, seat):
        return self.chips[seat] >= self.price or self.rules["short_stack"] == "all_in"

    def risk(self, seat, amount):
        return min(1, Fraction(amount, self.chips[seat]))

    def suspicion(self, seat):
        hand, claim = self.hands[seat], self.open.cards.total()
        unseen = 52 * self.rules["decks"] - hand.total()
        copies = 4 * self.rules["decks"] - hand[self.rank] - self.laid[seat]
        held = self.hands[self.last].total() + claim
        short = sum(comb(copies, x) * comb(unseen - copies, held - x) for x in range(claim))
        return Fraction(short, comb(unseen, held))
