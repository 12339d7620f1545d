"""How readily each opponent challenges, by how bold a claim is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from analyzer.engine.family import Record
from analyzer.engine.moves import Event, EventKind
from analyzer.engine.state import Field, PerSeat
from analyzer.engine.view import PublicView
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    Lanes,
    Local,
    Value,
    clip,
    maximum,
    minimum,
    only,
    sqrt,
    steps,
    unmasked,
    when,
    where,
)
from analyzer.strategies.families.adaptive.evidence import (
    NOTHING,
    FloatRow,
    RateEstimator,
    Row,
    added,
    seat_after,
)

# A rate is learnt for each level of boldness. The first is `_MILDEST` standard deviations below
# what a random hand would have, and the levels are `_STEP` standard deviations apart.
_LEVELS = 3
_MILDEST = 0.13
_STEP = 3.1
# Each level is first expected to be challenged this many times as often as the one below.
_STEEPNESS = 4.4
# What those first guesses are worth, in answers.
_IN_TURN_PSEUDOCOUNT = 0.68
_ALL_ASKED_PSEUDOCOUNT = 0.57
# A challenge counts this much for all bolder claims, and a play let go for all milder ones.
_CARRY_UP = 0.84
_CARRY_DOWN = 0.75
# Where challenges come in turn, the chance that one who does not make it leaves the play open.
_LEFT_OPEN = 0.34
# How often a play that empties a hand is first expected to be challenged.
_LAST_PLAY = 0.96

# The share of calls that are first expected to be Force, where it is allowed.
_FORCE = 0.3


class Boldness:
    """Rates a claim by how far it is above what a random hand of `held` items would have."""

    def __init__(self, view: PublicView, held: Lanes) -> None:
        share = 1 / view.pack.values
        self._per_item = 1 / _STEP / sqrt(share * (1 - share) * maximum(held, 1))
        self._of_none = _MILDEST / _STEP - (0.5 + share * held) * self._per_item

    def level(self, claim: Lanes) -> Lanes:
        """Return the boldness of a claim of so many items, in levels. It may be out of range."""
        return self._of_none + claim * self._per_item


@dataclass(frozen=True, eq=False)
class ChallengeRisk:
    """The chance that anyone challenges a seat's next play, by how bold it is.

    `of_last_play` is for a play that empties the hand, and `force_share` is the share of calls that
    are expected to be Force.
    """

    boldness: Boldness
    by_level: Row
    of_last_play: Lanes
    force_share: Lanes

    def of(self, claim: Lanes) -> Lanes:
        """Return the chance for a claim of so many items, interpolated between the levels."""
        level, chance = self.boldness.level(claim), self.by_level[0]
        for place, (low, high) in enumerate(pairwise(self.by_level)):
            chance += (high - low) * clip(level - place, 0, 1)
        return chance


class Challenges(Record):
    """Counts each seat's challenges and chances to challenge, by the boldness of the claim."""

    # Each row has the challenges made, then the chances to make one. `of_last_plays` is for plays
    # that empty a hand, and `by_force` for calls of Force.
    by_level = PerSeat(FloatRow(2 * _LEVELS))
    of_last_plays = PerSeat(FloatRow(2))
    by_force = PerSeat(FloatRow(2))

    # The latest play: its boldness, whether it may still be challenged, and if it emptied a hand.
    level = Field(F32)
    open, emptied = Field(BOOL), Field(BOOL)

    def watch(self, view: PublicView, event: Event) -> None:
        seat, challenged = I16(event.seat), event.kind is EventKind.CHALLENGE
        in_turn = not view.has.asks_everyone
        if in_turn and (challenged or event.kind in (EventKind.PLAY, EventKind.PASS)):
            with only(self.open & ~BOOL(event.leads)):
                self._note(seat, self._weights(challenged), challenged)
        if event.kind is EventKind.PLAY:
            level = Boldness(view, view.claimant_size + view.claim).level(view.claim)
            self.level, self.emptied = clip(level, 0, _LEVELS - 1), view.claimant_size == 0
            if in_turn:
                self.open = True
            else:
                # No event says that a play was let go, so that is assumed until someone calls.
                self._note_let_go(view, first=seat + 1, times=1)
        elif event.kind is EventKind.PASS:
            with when(view.chosen("challengers", "next"), rare=True):
                self.open = False
        elif challenged:
            self.open = False
            if not in_turn:
                self._note_let_go(view, first=seat, times=-1)
                weights = self._weights(challenged)
                for caller in self.context.each(seat):
                    self._note(caller, weights, challenged)
                    forced = [event.force, view.legal.may_force]
                    self.by_force[caller] = added(self.by_force[caller], forced)

    def _note_let_go(self, view: PublicView, first: Lanes, times: int) -> None:
        """Count the latest play as let go by all who are asked, from `first` round to the claimant.

        With `times` at -1, that count is taken back.
        """
        weights = [times * weight for weight in self._weights(challenged=False)]
        for seat in self.context.seats():
            after, before = seat >= first, seat < view.claimant
            between = where(first > view.claimant, after | before, after & before)
            with only(between & view.is_asked(seat)):
                self._note(seat, weights, challenged=False)

    def _weights(self, challenged: bool) -> Row:
        """Return what an answer to the latest play counts for at each level of boldness.

        One more weight follows, for plays that empty a hand. Such a play counts only there.
        """
        carry, weights = _CARRY_UP if challenged else _CARRY_DOWN, []
        for level in range(_LEVELS):
            beyond = level - self.level if challenged else self.level - level
            weight = clip(1 + beyond, 0, maximum(1 - (1 - carry) * beyond, carry))
            weights.append(where(self.emptied, 0, weight))
        return [*weights, F32(self.emptied)]

    def _note(self, seat: Lanes, weights: Row, challenged: bool) -> None:
        """Add a seat's answer to its chances to challenge, and to its challenges if it was one."""
        made: Sequence[Value] = weights if challenged else [NOTHING] * len(weights)
        self.by_level[seat] = added(self.by_level[seat], [*made[:-1], *weights[:-1]])
        self.of_last_plays[seat] = added(self.of_last_plays[seat], [made[-1], weights[-1]])

    @unmasked()
    def risk(self, estimator: RateEstimator, prior: Lanes) -> ChallengeRisk:
        """Estimate how likely the viewer's next play is to be challenged.

        `prior` is the first guess at an opponent's rate of challenging, at the middle level.
        """
        view, guess = estimator.view, prior / _STEEPNESS
        in_turn = not view.has.asks_everyone
        pseudocount = _IN_TURN_PSEUDOCOUNT if in_turn else _ALL_ASKED_PSEUDOCOUNT
        weight = estimator.prior_weight * pseudocount
        # What is known of all the opponents together is the prior for each.
        pooled = [estimator.pooling * total for total in estimator.of_opponents(self.by_level)]
        for level in range(_LEVELS):
            pooled[level] += weight * minimum(guess, 0.98)
            pooled[_LEVELS + level] += weight
            guess *= _STEEPNESS

        # From the last to be asked, back to the first.
        chances, left_open = Local(FloatRow(_LEVELS)), F32(_LEFT_OPEN if in_turn else 1.0)
        left_open = where(view.chosen("challengers", "next"), 0, left_open)
        for back in steps(view.players, start=1):
            seat = seat_after(view, view.players - back)
            with only(view.is_in(seat)):
                sums = added(pooled, [(1 - estimator.pooling) * own for own in self.by_level[seat]])
                rates = [sums[level] / sums[_LEVELS + level] for level in range(_LEVELS)]
                later = zip(rates, chances.value, strict=True)
                chances.value = [rate + (1 - rate) * left_open * rest for rate, rest in later]
        made, faced = estimator.of_opponents(self.of_last_plays)
        last = estimator.rate(made, faced, _LAST_PLAY, pseudocount)
        by_either = last * (2 - last)  # as if two opponents get the chance
        return ChallengeRisk(
            Boldness(view, view.size), chances.value, by_either, self._force_share(estimator)
        )

    def _force_share(self, estimator: RateEstimator) -> Lanes:
        """Estimate the share of the opponents' calls that are Force."""
        if not estimator.view.has.force:
            return F32(0)
        forced, calls = estimator.of_opponents(self.by_force)
        return estimator.rate(forced, calls, _FORCE, 1.0) * estimator.view.rules["force"]
