"""The expected gain of each move: in chips, or with dice in chances to win."""

from analyzer.engine.lanes import (
    F32,
    I16,
    I32,
    Cell,
    Lanes,
    Value,
    bit_count,
    clip,
    maximum,
    minimum,
    only,
    where,
)
from analyzer.engine.moves import Play
from analyzer.engine.view import View
from analyzer.strategies.laying import lay
from analyzer.strategies.learning.challenges import Danger
from analyzer.strategies.learning.evidence import seat_after
from analyzer.strategies.learning.race import Race, distance

# Distances gained: by the lead, and by a turn with a true item or without one.
_LEAD = 1.0
_TRUE_TURN = 0.7
_EMPTY_TURN = 0.1
# Distances lost: by being caught, and for each die picked up.
_SETBACK = 0.2
_PICKED_UP = 0.5
# The chance that a later player catches a lie that this one lets go, and one that empties a hand.
_CAUGHT_LATER = 0.3
_LAST_CAUGHT_LATER = 0.7
# What it expects to lose for each chip by which it raises the price, as it may have to meet it.
_RAISE_COST = 0.01


def worth_calling(view: View, race: Race, wins: Lanes, lie: Lanes) -> Lanes:
    """`wins` is the chance that the call succeeds, and `lie` the chance that the play is false."""
    last, prize = view.claimant_size == 0, race.prize + view.stake
    caught = race.with_claimant_behind(view.claim if view.has_chips else view.pile)
    if_right = caught.chance(_LEAD) * prize
    if_wrong = where(last, 0, race.chance(-_PICKED_UP * view.pile) * prize)
    if_wrong -= minimum(view.stake, view.chips)

    turn = where(view.hand.held & view.value != 0, _TRUE_TURN, _EMPTY_TURN)
    if_stands = where(last, 0, race.chance(turn) * race.prize)
    later = lie * where(last, _LAST_CAUGHT_LATER, _CAUGHT_LATER)
    later = where(seat_after(view, 1) == view.claimant, 0, later)
    return _mixed(wins, if_right, if_wrong) > _mixed(later, caught.chance() * prize, if_stands)


def best_play(view: View, race: Race, danger: Danger) -> Play:
    """The best of a pass, the truth, and lies of one item, two, all it can spare, and all."""
    hand, size, limit = view.hand, view.size, view.limit
    largest = hand.most_held()
    choice = _Choice(view, race, danger, where(view.leads, largest, view.value))
    true = choice.true
    choice.weigh_truth(minimum(true, limit))

    # The largest group is kept for an honest last play, which is sure to be challenged.
    spare = minimum(size - hand.count(largest), limit)
    cover = where(choice.value == largest, minimum(true, _hides_junk(view)), true)
    for count in (minimum(spare, 1), minimum(spare, 2), spare):
        choice.weigh_lie(clip(count - 1, 0, cover), count)
    with only((size <= limit) & (true < size), skip=True):
        choice.weigh_lie(true, size, last=True)
    return choice.play()


class _Choice:
    """The best play of one value that has been weighed so far."""

    def __init__(self, view: View, race: Race, danger: Danger, value: Lanes) -> None:
        self._view, self._race, self._danger, self.value = view, race, danger, value
        self.true = view.hand.count(value)
        ones, *more = view.hand.without(value).planes
        self._lone = bit_count(ones & ~view.pack.join(more).held)
        self._if_caught = race.chance(-_SETBACK - _PICKED_UP * view.pile)

        fee = minimum(view.rules["pass_price"], view.chips) if view.has_chips else 0
        if_passes = race.chance() * (race.prize + fee) - fee
        self._gain = Cell(F32, where(view.leads, -float("inf"), if_passes))
        self._true, self._count, self._stake = Cell(I16), Cell(I16), Cell(I32)

    def weigh_truth(self, count: Lanes) -> None:
        gained, last = distance(count, count == self.true), count == self._view.size
        chance = where(last, 1, self._race.chance(gained))
        upheld = self._upheld(gained, chance)
        challenged = where(last, self._danger.of_last_play, self._danger.of(count))
        self._weigh(count, count, challenged, chance, upheld, lie=False)

    def weigh_lie(self, true: Lanes, count: Lanes, last: bool = False) -> None:
        # Junk goes from the smallest groups first: lone items, then what are taken to be pairs.
        false = count - true
        groups = 0.5 * (false + minimum(false, self._lone) + 2 * ((true == self.true) & (true > 0)))
        gained, challenged = distance(count, groups), self._danger.of(count)
        chance = F32(1) if last else self._race.chance(gained)
        if last:
            challenged = maximum(challenged, self._danger.of_last_play)
        if_called = self._if_caught
        if not self._view.has_chips:
            exposed = _exposure(self._view, true, count)
            if_called = _mixed(exposed, if_called, self._upheld(gained, chance))
        self._weigh(true, count, challenged, chance, if_called, lie=True)

    def play(self) -> Play:
        view, true = self._view, self._true.value
        return lay(view, view.hand, self.value, true, self._count.value - true, self._stake.value)

    def _upheld(self, gained: Lanes, chance: Lanes) -> Lanes:
        """The chance to win after a failed challenge, which with dice gives the lead."""
        return (
            chance if self._view.has_chips else maximum(chance, self._race.chance(gained + _LEAD))
        )

    def _weigh(
        self,
        true: Lanes,
        count: Lanes,
        challenged: Lanes,
        if_stands: Lanes,
        if_called: Lanes,
        lie: bool,
    ) -> None:
        least, prize = self._danger.stakes[0][0], self._race.prize
        for stake, effect in self._danger.stakes:
            called = if_called * (prize + stake)
            if lie:
                called -= stake
            gain = _mixed(minimum(challenged * effect, 1), called, if_stands * prize)
            gain -= _RAISE_COST * (stake - least)
            with only((count > 0) & (gain > self._gain.value)):
                self._gain.value, self._stake.value = gain, stake
                self._true.value, self._count.value = true, count


def _hides_junk(view: View) -> Lanes:
    """1 if a true item can save a lie from a challenge."""
    return I16(0 if view.has_chips else ~view.chosen("reveal", "play"))


def _exposure(view: View, true: Lanes, count: Lanes) -> Lanes:
    """The chance that a challenge catches a lie with dice."""
    by_luck = where(view.chosen("reveal", "random"), 1 - true / maximum(count, 1), 1)
    return where(view.chosen("reveal", "top") & (true > 0), 0, by_luck)


def _mixed(chance: Lanes, yes: Value, no: Lanes) -> Lanes:
    return no + chance * (yes - no)
