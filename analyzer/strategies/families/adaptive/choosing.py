"""Chooses moves by their expected gain: in chips, or in a game without them, in chances to win."""

from analyzer.engine.moves import Play
from analyzer.engine.view import View
from analyzer.lanes import (
    F32,
    I16,
    I32,
    Lanes,
    Local,
    Value,
    bit_count,
    clip,
    maximum,
    minimum,
    only,
    where,
)
from analyzer.strategies.families.adaptive.challenges import ChallengeRisk
from analyzer.strategies.families.adaptive.evidence import seat_after
from analyzer.strategies.families.adaptive.race import Race, distance
from analyzer.strategies.laying import lay

# Distances to the finish (see race.py) that are gained: by the lead, and by a turn with a true item
# or without one.
_LEAD = 3.0
_TRUE_TURN = 0.47
_EMPTY_TURN = 0.014
# Distances lost: by being caught, and for each item picked up.
_SETBACK = 7.3
_PICKED_UP = 0.26
# The chance that a later player catches a lie that this one lets go, and one that empties a hand.
_CAUGHT_LATER = 0.49
_LAST_CAUGHT_LATER = 0.64
# The expected loss for each chip by which a player raises the price, as they may have to meet it.
_RAISE_COST = 0.0064

# A lie that empties the hand is not considered if a challenge is any more likely than this.
_HOPELESS = 0.95


def worth_calling(view: View, race: Race, wins: Lanes, lie: Lanes) -> Lanes:
    """Whether challenging the open play has a higher expected gain than letting it go.

    `wins` is the chance that the call succeeds, and `lie` the chance that the play is false.
    """
    last, prize = view.claimant_size == 0, race.prize + view.stake
    caught = race.with_claimant_behind(view.pile if view.has.pile else view.claim)
    if_right = caught.chance(_worth_of_lead(view)) * prize
    if_wrong = where(last, 0, race.chance(-_PICKED_UP * view.pile) * prize)
    if_wrong -= minimum(view.stake, view.chips)

    turn = where(view.hand.held & view.legal.values != 0, _TRUE_TURN, _EMPTY_TURN)
    if_stands = where(last, 0, race.chance(turn) * race.prize)
    later = lie * where(last, _LAST_CAUGHT_LATER, _CAUGHT_LATER)
    last_asked = (seat_after(view, 1) == view.claimant) | view.chosen("challengers", "next")
    later = where(last_asked, 0, later)
    if_calls = _expected(wins, if_right, if_wrong)
    return if_calls > _expected(later, caught.chance() * prize, if_stands)


def best_play(view: View, race: Race, risk: ChallengeRisk) -> Play:
    """Return the move with the highest expected gain, among a few candidates.

    They are a pass, the truth, and lies of one item, of all that can be spared, and of the whole
    hand.
    """
    hand, size, limit = view.hand, view.size, view.legal.limit
    largest = hand.most_held()
    choice = _Choice(view, race, risk, view.default_value(hand))
    true = choice.true
    choice.weigh_truth(minimum(true, limit))
    if view.has.force:
        with only((risk.force_share > 0) & (true > 1), skip=True):
            choice.weigh_truth(minimum(true - 1, limit))

    # The largest group is kept for an honest last play, which is sure to be challenged.
    spare = minimum(size - hand.count(largest), limit)
    cover = where(choice.value == largest, minimum(true, _hides_junk(view)), true)
    for count in (minimum(spare, 1), spare):
        choice.weigh_lie(clip(count - 1, 0, cover), count)
    hopeful = (risk.of_last_play < _HOPELESS) | (_hides_junk(view) > 0)
    with only((size <= limit) & (true < size) & hopeful, skip=True):
        choice.weigh_lie(true, size, last=True)
    return choice.play()


class _Choice:
    """Weighs candidate plays of one value, and keeps the best, or a pass if that is better."""

    def __init__(self, view: View, race: Race, risk: ChallengeRisk, value: Lanes) -> None:
        self._view, self._race, self._risk, self.value = view, race, risk, value
        self.true = view.hand.count(value)
        ones, *more = view.hand.without(value).planes
        self._lone = bit_count(ones & ~view.pack.join(more).held)

        # A larger stake only adds to what a lie can lose.
        self._least, self._most = view.legal.stake_range
        self._chance_if_caught = race.chance(-_SETBACK - _PICKED_UP * view.pile)

        fee = minimum(view.rules["pass_price"], view.chips) if view.has.stakes else 0
        if_passes = race.chance() * (race.prize + fee) - fee
        self._gain = Local(F32, where(view.legal.may_pass, if_passes, -float("inf")))
        self._true, self._count, self._stake = Local(I16), Local(I16), Local(I32)

    def weigh_truth(self, count: Lanes) -> None:
        """Consider an honest play of `count` items, at its best stake."""
        gained, last = distance(count, count == self.true), count == self._view.size
        chance = where(last, 1, self._race.chance(gained))
        challenged = where(last, self._risk.of_last_play, self._risk.of(count))
        if self._view.has.pile:
            gain = _expected(
                challenged, self._if_called_for_pile(count, count, gained, chance), chance
            )
            self._keep_if_best(gain, count, count, self._least)
            return
        # A wrong challenger pays the stake into the safe. The gain is linear, so an end is best.
        gain_per_chip = challenged * chance - _RAISE_COST
        stake = where(gain_per_chip > 0, self._most, self._least)
        gain = chance * self._race.prize + gain_per_chip * stake + _RAISE_COST * self._least
        gain += challenged * chance * (self._view.backing(stake, count) - stake)
        self._keep_if_best(gain, count, count, stake)

    def weigh_lie(self, true: Lanes, count: Lanes, last: bool = False) -> None:
        """Consider a lie of `count` items, `true` of them true. A `last` one empties the hand."""
        # Junk goes from the smallest groups first: lone items, then what are taken to be pairs.
        false, all_true = count - true, (true == self.true) & (true > 0)
        gained = distance(count, 0.5 * (false + minimum(false, self._lone) + 2 * all_true))
        chance, challenged = self._race.chance(gained), self._risk.of(count)
        if last:
            chance, challenged = F32(1), maximum(challenged, self._risk.of_last_play)
        if_called = self._if_caught(count)
        if self._view.has.pile:
            if_called = self._if_called_for_pile(true, count, gained, chance)
        gain = _expected(challenged, if_called, chance * self._race.prize)
        self._keep_if_best(gain, true, count, self._least)

    def play(self) -> Play:
        view, true = self._view, self._true.value
        return lay(view, view.hand, self.value, true, self._count.value - true, self._stake.value)

    def _if_caught(self, count: Lanes) -> Lanes:
        """Return the expected gain after a play of `count` items is caught."""
        lost = self._view.backing(self._least, count)
        return self._chance_if_caught * (self._race.prize + lost) - lost

    def _if_called_for_pile(self, true: Lanes, count: Lanes, gained: Lanes, chance: Lanes) -> Lanes:
        """Return the expected gain if a play is challenged, in a game with a pile.

        `gained` is the distance that the play gains, and `chance` the chance to win if it stands.
        """
        view = self._view
        force = where(count < view.size, self._risk.force_share, 0)
        by_bluff = where(true < count, _chance_of_exposure(view, true, count), 0)
        caught = _expected(force, F32(true == self.true), by_bluff)
        # A wrong call gives the player the lead.
        upheld = maximum(chance, self._race.chance(gained + _worth_of_lead(view)))
        return _expected(caught, self._if_caught(count), upheld)

    def _keep_if_best(self, gain: Lanes, true: Lanes, count: Lanes, stake: Lanes) -> None:
        with only((count > 0) & (gain > self._gain.value)):
            self._gain.value, self._stake.value = gain, stake
            self._true.value, self._count.value = true, count


def _worth_of_lead(view: View) -> Lanes:
    """Return the distance that the lead is worth, which is less where few items may be laid."""
    return minimum(0.25 * view.legal.limit, 1) * _LEAD


def _hides_junk(view: View) -> Lanes:
    """Return 1 if a true item can save a lie from a challenge, and otherwise 0."""
    return I16(~view.chosen("reveal", "play") if view.has.top else 0)


def _chance_of_exposure(view: View, true: Lanes, count: Lanes) -> Lanes:
    """Return the chance that the call Bluff catches a lie."""
    by_luck = where(view.chosen("reveal", "random"), 1 - true / maximum(count, 1), 1)
    return where(view.chosen("reveal", "top") & (true > 0), 0, by_luck)


def _expected(chance: Lanes, yes: Value, no: Lanes) -> Lanes:
    """Return the mean of an outcome that is `yes` with this chance, and otherwise `no`."""
    return no + chance * (yes - no)
