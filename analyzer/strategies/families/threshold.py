"""The reference strategy. The numbers in comments are its steps in docs/strategies.md."""

from analyzer.engine.family import ChipsParameter, Family, Parameter
from analyzer.engine.moves import Call, Play
from analyzer.engine.view import View
from analyzer.lanes import BOOL, F32, Lanes, Local, clip, minimum, unmasked, where
from analyzer.rules.spec import MOST_CHIPS
from analyzer.strategies.laying import lay

# The purposes of its random draws.
_CHALLENGE, _FORCE, _BLUFF, _HOLD_BACK = range(4)
# Keeps a suspicion that equals the threshold, but for rounding, from counting as above it.
_MARGIN = 1e-6


class Threshold(Family):
    name = "threshold"
    summary = "Lies at a set rate, and challenges what a random hand could hardly have played."

    bluff_rate = Parameter(0.3, 0, 1, "chance to lie on a turn on which it can")
    bluff_size = Parameter(1, 1, 120, "false items in a lie")
    disguise = Parameter(False, meaning="a lie also carries its true items, one of them on top")
    hold_back = Parameter(0.0, 0, 1, "chance to keep one item back from an honest play")
    challenge_threshold = Parameter(0.5, 0, 1, "it challenges when its suspicion is above this")
    endgame_threshold = Parameter(0.0, 0, 1, "the threshold when the claimant has no items left")
    challenge_rate = Parameter(0.0, 0, 1, "chance to challenge a play below the threshold")
    force_rate = Parameter(0.0, 0, 1, "share of its calls made as Force, where that is allowed")
    stake = ChipsParameter(5, 1, MOST_CHIPS, "chips behind an honest play")
    bluff_stake = ChipsParameter(5, 1, MOST_CHIPS, "chips behind a lie")
    caution = Parameter(0.0, 0, 1, "how far a high price puts it off lying and challenging")

    def suspicion(self, view: View) -> Lanes:
        """What it compares with its threshold. A subclass may know better."""
        return view.suspicion

    def challenge(self, view: View) -> Call:
        # 1. A suspicious play, or any play at random.
        reluctance = self._reluctance(view, view.stake)
        bar = where(view.claimant_size > 0, self.challenge_threshold, self.endgame_threshold)
        convinced = self.suspicion(view) > bar + reluctance + _MARGIN
        at_random, force = Local(BOOL), Local(BOOL)
        with self.if_anyone_has("challenge_rate"), unmasked():
            at_random.value = view.chance(self.challenge_rate * (1 - reluctance), _CHALLENGE)
        with self.if_anyone_has("force_rate"), unmasked():
            force.value = view.chance(self.force_rate, _FORCE)
        return Call(convinced | at_random.value, force.value)

    def play(self, view: View) -> Play:
        # 3. Of the values that it may claim, the one that it holds most of.
        hand, limit = view.hand, view.legal.limit
        value = view.default_value(hand)
        true = hand.count(value)
        junk = view.size - true
        least, most = view.legal.stake_range

        # 4. A lie.
        bluff_rate = self.bluff_rate * (1 - self._reluctance(view, least))
        lies = (junk > 0) & view.chance(bluff_rate, _BLUFF)
        if view.has.forced_lies:
            lies |= (true == 0) & ~view.legal.may_pass
        covered = self.disguise & (true > 0) & (limit > 1)
        false_laid = where(lies, minimum(minimum(self.bluff_size, junk), limit - covered), 0)
        true_laid = where(lies & ~covered, 0, minimum(true, limit - false_laid))

        # 5. The truth, or all but one item of it. With no true item, this is a pass.
        holds = Local(BOOL)
        with self.if_anyone_has("hold_back"), unmasked():
            could_hold = ~lies & (true_laid == true) & (true > 1) & (junk > 0)
            holds.value = could_hold & view.chance(self.hold_back, _HOLD_BACK)

        # 6. The stake.
        stake = clip(where(lies, self.bluff_stake, self.stake), least, most)
        return lay(view, hand, value, true_laid - holds.value, false_laid, stake)

    def _reluctance(self, view: View, amount: Lanes) -> Lanes:
        """`caution` times the share of its chips that an amount is."""
        if not view.has.stakes:
            return F32(0)
        reluctance = Local(F32)
        with self.if_anyone_has("caution"), unmasked():
            reluctance.value = self.caution * view.risk(amount)
        return reluctance.value
