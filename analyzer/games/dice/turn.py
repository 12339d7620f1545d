"""The dice game. The numbers in comments are those of the rules in docs/rules.md."""

import numpy as np

from analyzer.engine.capacity import Capacity
from analyzer.engine.draws import DEALER, REROLL, REVEAL
from analyzer.engine.game import Deal
from analyzer.engine.hands import Hand, Pack
from analyzer.engine.moves import Play
from analyzer.engine.state import Field
from analyzer.engine.view import PublicView
from analyzer.games.dice.dealing import FACES, roll
from analyzer.games.dice.legal import DiceMoves
from analyzer.games.dice.suspicion import at_least, dice_index, dice_table
from analyzer.games.piles.turn import NOBODY, PileGame, first_from
from analyzer.lanes import F32, I16, I32, Lanes, Local, active, only, when, where
from analyzer.rules.spec import Rules


class DiceGame(PileGame):
    """The state and the turn of the dice game."""

    legal_moves = DiceMoves

    last_suspicion = Field(F32)  # of the last play; it is the same from every seat

    def _turn(self, me: Lanes) -> None:
        # 1, 3. A lead, a play or a pass.
        play = self.players.play(self, me, self.leads)
        self.turns += 1
        loser, leader = Local(I16, NOBODY), Local(I16, NOBODY)
        with only(play.count == 0):
            self._pass(me)
        with only(play.count > 0):
            self._play(me, play)
            # 2. The loser of a call takes the pile, and the other one leads.
            caller, call = self.players.first_to_challenge(self, after=me)
            with only(call.challenges):
                force = call.force & PublicView(self).legal.may_force
                caught = self._settle_call(caller, self._turned_up(force, play), force)
                loser.value, leader.value = where(caught, me, caller), where(caught, caller, me)
            # 5. The last die is laid, and stays laid.
            out = active() & (self.claimant_size == 0) & (loser.value != me)

        with only(out):
            self.holding &= ~(1 << me)
        # 4. With no one left to answer the last play, its player leads.
        waiting = self._waiting
        with only((leader.value == NOBODY) & (waiting == 0)):
            leader.value = self.claimant
            with only(self.context.chosen("all_pass", "pickup") & (self.claimant_size > 0)):
                loser.value = self.claimant
        round_ends = leader.value != NOBODY
        with only(round_ends):
            self._clear_pile(loser.value)
        with only(out):
            self._go_out(me)

        self.leads = round_ends
        first_asked = where(round_ends, leader.value, me + 1)
        self.to_move = first_from(first_asked, where(round_ends, self.holding, waiting))

    def _play(self, me: Lanes, play: Play) -> None:
        self._lay_on_pile(me, play)
        held = self.claimant_size + self.claim
        self.last_suspicion = self.context.arrays.suspicions[dice_index(held, self.claim)]
        self.announce_play(me, play, self.leads)

    def _turned_up(self, force: Lanes, play: Play) -> Hand:
        """The dice that a call shows. Force shows one of the face from the hand, or none."""
        shown = Local(self.pack, self.pack.one(play.top))
        with when(self.context.chosen("reveal", "play")):
            shown.value = play.items
        with when(self.context.chosen("reveal", "random")):
            place = self.key.draw(self.turns, REVEAL, 0).below(play.count)
            shown.value = self.pack.one(play.items.nth(place))
        with only(force, skip=True):
            shown.value = self.pack.one(self.hand[self.claimant].held & self.claimed_value)
        return shown.value

    def _as_picked_up(self, pile: Hand, size: Lanes) -> Hand:
        taken = Local(self.pack, pile)
        with when(self.rules["reroll"]):
            taken.value = roll(self.pack, self.key, self.turns, REROLL, size)
        return taken.value

    def deal(self, deal: Deal) -> None:
        dice = self.rules["dice"]
        for seat in self.context.seats():
            deal.hand[seat] = roll(self.pack, deal.key, 0, DEALER, dice, first=seat * dice)

    def start(self) -> None:
        super().start()
        for seat in self.context.seats():
            self.size[seat] = self.rules["dice"]

    @staticmethod
    def capacity(rules: Rules) -> Capacity:
        # One hand may come to hold every die, and no seat's count of moves exceeds the turns.
        if rules.players * rules["dice"] < 2**5 and rules["max_turns"] < 2**15:
            return Capacity(Pack(FACES, planes=5), I16)
        return Capacity(Pack(FACES, planes=7), I32)

    @staticmethod
    def suspicions(rules: Rules) -> np.ndarray:
        return dice_table()

    def suspicion(self, seat: Lanes) -> Lanes:
        return self.last_suspicion

    def chance_to_hold(self, needed: Lanes, unknown: Lanes, placed: Hand) -> Lanes:
        return at_least(needed, unknown)
