"""What a policy is shown: whole numbers, each cut off at its top.

Each is a `Feature`. Add new ones at the end of `features`: the environments' observations are this
list, and a saved policy plays on as it did, with weights of 0 for those that it does not name.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial, reduce
from operator import or_

from analyzer.engine.hands import Hand
from analyzer.lanes import I16, Lanes, Local, bit_count, clip, minimum, only, where
from analyzer.network.shape import USUAL_WIDTH, Shape
from analyzer.rules.spec import GameSpec
from analyzer.strategies.families.policy.amounts import STAKE_LEVELS, level, stake_level, top_stake
from analyzer.strategies.families.policy.feature import Feature
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.rule_features import OF_THE_RULES
from analyzer.strategies.families.policy.sequence_features import in_sequence
from analyzer.strategies.families.policy.value_features import which_value


def _held_twice(hand: Hand) -> Lanes:
    return reduce(or_, hand.planes[1:])


def _held_thrice(hand: Hand) -> Lanes:
    return reduce(or_, hand.planes[2:], hand.planes[0] & hand.planes[1])


def _size(size: Lanes) -> Lanes:
    """A number of items as a level. Above 8, two sizes share a level."""
    return minimum(size, 4 + (size >> 1))


def _has(seats: Lanes, seat: Lanes) -> Lanes:
    """Whether a seat is in a set of seats."""
    return seats & 1 << seat != 0


def _smallest_hand(s: InfoState) -> Lanes:
    found = Local(I16, 99)
    for seat in s.player.context.seats():
        with only((seat != s.me) & s.view.is_in(seat)):
            found.value = minimum(found.value, s.view.size_of(seat))
    return found.value


def _second_most(s: InfoState) -> Lanes:
    return where(s.second != 0, s.second, s.rarest)


def _players_out(s: InfoState) -> Lanes:
    count = Local(I16)
    for seat in s.player.context.seats():
        count.value += ~s.view.is_in(seat)
    return count.value


def _call_rate(s: InfoState, seat: Lanes) -> Lanes:
    return level(s.habits.calls[seat], s.habits.all_plays - s.habits.plays[seat] + 2, 14)


def _follow_rate(s: InfoState, seat: Lanes) -> Lanes:
    follows = s.habits.follows[seat]
    return level(follows, follows + s.habits.passes[seat] + 1, 6)


def _mean_stake(s: InfoState, seat: Lanes) -> Lanes:
    return level(s.habits.staked[seat], s.habits.plays[seat], 1) >> 1


def _compared(stake: Lanes, earlier: Lanes) -> Lanes:
    """0 if there was no earlier stake, and else 1, 2 or 3 for a lower, the same or a higher."""
    return where(earlier == 0, 0, 2 + clip(stake - earlier, -1, 1))


def _shortfall(s: InfoState, chips: Lanes, stakes: int, levels: int) -> Lanes:
    """How far some chips are below a number of top stakes."""
    return stakes * levels + 1 - level(chips, top_stake(s.view), levels)


def _lost(s: InfoState, chips: Lanes, levels: int) -> Lanes:
    """The share of the buy-in that someone with these chips has lost, as a level."""
    return level(s.view.rules["buy_in"] - chips, s.view.rules["buy_in"], levels)


_OWN = (
    Feature("always", 1, lambda s: I16(1)),
    Feature("leads", 1, lambda s: s.view.leads),
    Feature("size", 12, lambda s: _size(s.size)),
    Feature("true", 7, lambda s: s.hand.count(s.value)),
    Feature("junk", 6, lambda s: s.size - s.hand.count(s.value)),
    Feature("other_values", 9, lambda s: bit_count(s.others.held)),
    Feature("other_pairs", 4, lambda s: bit_count(_held_twice(s.others))),
    Feature("other_triples", 3, lambda s: bit_count(_held_thrice(s.others))),
    Feature("rarest", 3, lambda s: s.others.count(s.rarest) - 1),
    Feature("claimed", 4, lambda s: s.claimed(s.me)),
    Feature("passed_on", 1, lambda s: s.passed_on(s.me)),
    Feature("caught", 4, lambda s: s.habits.caught[s.me]),
    Feature("believed", 4, lambda s: s.habits.believed[s.me]),
    Feature("calls", 4, lambda s: s.habits.calls[s.me]),
    Feature("claimed_by_others", 7, lambda s: s.claimed_by_others),
    Feature("smallest_hand", 8, lambda s: 8 - _smallest_hand(s)),
    Feature("players_out", 3, _players_out),
    Feature("passes_since", 3, lambda s: where(s.view.leads, 0, s.habits.passes_since)),
    Feature("dealt", 4, lambda s: s.dealt, "no pile"),
    Feature("shown_by_others", 4, lambda s: s.shown_by_others, "no pile"),
    Feature("took_back", 3, lambda s: s.known(s.me).count(s.value), "no pile"),
    Feature("all_taken_back", 4, lambda s: s.known(s.me).size(), "no pile"),
    Feature("pile", 12, lambda s: _size(s.view.pile), "pile"),
    Feature("own_in_pile", 5, lambda s: s.recalled(s.player.pile).size(), "pile"),
    Feature("junk_in_pile", 3, lambda s: s.recalled(s.player.pile).without(s.value).size(), "pile"),
    Feature("passed", 1, lambda s: _has(s.habits.passed, s.me) & ~s.view.leads, "pile"),
    Feature("lost", 10, lambda s: _lost(s, s.chips, 10), "stakes"),
    Feature("short", 8, lambda s: _shortfall(s, s.chips, 2, 4), "stakes"),
    Feature("safe", 14, lambda s: level(s.view.safe, s.view.rules["buy_in"], 4), "stakes"),
    Feature(
        "price",
        STAKE_LEVELS,
        lambda s: where(s.view.leads, 0, stake_level(s.view, s.view.price)),
        "stakes",
    ),
)

_WHEN_PICKING = (
    Feature("rarest_claimed", 5, lambda s: s.habits.all_claimed.count(s.rarest)),
    Feature("rarest_own_claim", 1, lambda s: s.habits.claimed[s.me].count(s.rarest)),
    Feature("rarest_passed_on", 1, lambda s: s.habits.passed_on[s.me] & s.rarest != 0),
    Feature("rarest_shown", 2, lambda s: s.recalled(s.shown.all_shown).count(s.rarest), "no pile"),
    Feature("rarest_took_back", 1, lambda s: s.known(s.me).count(s.rarest), "no pile"),
    Feature("second_claimed", 4, lambda s: s.habits.all_claimed.count(_second_most(s))),
)

_OF_THE_CLAIM = (
    Feature("claim", 6, lambda s: s.view.claim),
    Feature("claimant_size", 10, lambda s: 10 - _size(s.view.claimant_size)),
    Feature("suspicion", 10, lambda s: I16((1 - s.honest_chance) * 10.5)),
    Feature("impossible", 1, lambda s: s.honest_chance < 1e-6),
    Feature("was_lead", 1, lambda s: s.habits.was_lead),
    Feature("claimant_passed_on", 1, lambda s: s.passed_on(s.claimant)),
    Feature("claimant_claimed", 4, lambda s: s.claimed(s.claimant) - s.view.claim),
    Feature("claimant_caught", 4, lambda s: s.habits.caught[s.claimant]),
    Feature("claimant_believed", 4, lambda s: s.habits.believed[s.claimant]),
    Feature("claimant_follows", 6, lambda s: _follow_rate(s, s.claimant)),
    Feature("claimant_passes", 6, lambda s: s.habits.passes[s.claimant] + 1 >> 1),
    Feature("claimant_calls", 4, lambda s: s.habits.calls[s.claimant]),
    Feature("claim_is_known", 1, lambda s: s.claimant_known.count(s.value) >= s.view.claim),
    Feature(
        "claimant_known",
        4,
        lambda s: level(s.claimant_known.size(), s.view.claimant_size + s.view.claim, 4),
    ),
    Feature("claimant_is_partner", 1, lambda s: _has(s.partners, s.claimant)),
    Feature("may_force", 1, lambda s: s.view.legal.may_force, "pile"),
    Feature("all_claims", 6, lambda s: s.claimed_by_others + s.dealt - 2, "no pile"),
    Feature("stake", STAKE_LEVELS, lambda s: s.habits.stake, "stakes"),
    Feature("raised", 1, lambda s: s.habits.raised, "stakes"),
    Feature("risk", 4, lambda s: level(s.view.stake, s.chips, 4) - 1, "stakes"),
    Feature(
        "claimant_short", 5, lambda s: _shortfall(s, s.view.chips_of(s.claimant), 1, 4), "stakes"
    ),
    Feature("claimant_stakes", 4, lambda s: _mean_stake(s, s.claimant), "stakes"),
    Feature(
        "beside_lie",
        3,
        lambda s: _compared(s.habits.stake, s.habits.lie_stake[s.claimant]),
        "stakes",
    ),
    Feature(
        "beside_truth",
        3,
        lambda s: _compared(s.habits.stake, s.habits.true_stake[s.claimant]),
        "stakes",
    ),
)

# What the others are shown of this seat, and it is not. Only the judge reads these.
OF_ITS_REPUTATION = (
    Feature("own_follows", 6, lambda s: _follow_rate(s, s.me)),
    Feature("own_passes", 6, lambda s: s.habits.passes[s.me] + 1 >> 1),
    Feature("own_plays", 8, lambda s: level(s.habits.plays[s.me], 2, 1)),
    Feature("own_call_rate", 8, lambda s: _call_rate(s, s.me)),
    Feature("own_stakes", 4, lambda s: _mean_stake(s, s.me), "stakes"),
    Feature("own_lie_stake", STAKE_LEVELS, lambda s: s.habits.lie_stake[s.me], "stakes"),
    Feature("own_true_stake", STAKE_LEVELS, lambda s: s.habits.true_stake[s.me], "stakes"),
)

# These take a seat too.
_OF_A_NEIGHBOUR = (
    Feature("size", 11, lambda s, seat: 1 + _size(s.view.size_of(seat))),
    Feature("call_rate", 8, _call_rate),
    Feature("claimed", 3, InfoState.claimed),
    Feature("passed_on", 1, InfoState.passed_on),
    Feature("known", 2, lambda s, seat: s.known(seat).count(s.value)),
    Feature("is_claimant", 1, lambda s, seat: (seat == s.claimant) & ~s.view.leads),
    Feature("is_partner", 1, lambda s, seat: _has(s.partners, seat)),
    Feature("passed", 1, lambda s, seat: _has(s.habits.passed, seat) & ~s.view.leads, "pile"),
    Feature("lost", 8, lambda s, seat: _lost(s, s.view.chips_of(seat), 8), "stakes"),
    Feature("short", 1, lambda s, seat: s.view.chips_of(seat) < top_stake(s.view), "stakes"),
)


def _of_neighbour(feature: Feature, place: int, s: InfoState) -> Lanes:
    seat = s.neighbour(place)
    return where(s.view.is_in(seat), feature.of(s, seat), 0)


def _basic() -> Iterator[Feature]:
    yield from _OWN
    yield from (replace(feature, when="picks") for feature in _WHEN_PICKING)
    yield from (replace(feature, when="asked") for feature in _OF_THE_CLAIM)
    for place, who in enumerate(("next", "after_next", "previous")):
        for one in _OF_A_NEIGHBOUR:
            yield replace(one, name=f"{who}_{one.name}", of=partial(_of_neighbour, one, place))


@cache
def basic_features(game: GameSpec) -> tuple[Feature, ...]:
    """The first of `features`. The rest are worked out only for a policy that reads them."""
    return tuple(feature for feature in _basic() if feature.is_in(game))


@cache
def features(game: GameSpec) -> tuple[Feature, ...]:
    """The features of a game, in the order of the network's inputs."""
    values = len(game.values)
    more = (*which_value(values), *OF_THE_RULES, *in_sequence(values))
    return (*basic_features(game), *(feature for feature in more if feature.is_in(game)))


@cache
def shape_for(game: GameSpec, width: int = USUAL_WIDTH) -> Shape:
    return Shape(tuple(feature.top for feature in features(game)), width)


def inputs_of(game: GameSpec, names: Iterable[str]) -> list[int]:
    """The network's inputs that belong to the features with these names."""
    wanted, firsts = set(names), zip(features(game), shape_for(game).firsts, strict=True)
    return [first + n for one, first in firsts if one.name in wanted for n in range(one.top)]


@cache
def same_inputs(one: GameSpec, other: GameSpec) -> bool:
    """Whether a policy's inputs and moves mean the same in two games, so that it can play both."""
    first, second = (
        (game.items, game.values, game.has, [feature.name for feature in features(game)])
        for game in (one, other)
    )
    return first == second


def levels(state: InfoState, places: range) -> dict[int, Lanes]:
    """The level of each feature at these `places` that can be above 0 in this kind of decision."""
    found = {}
    for place in places:
        feature = features(state.game)[place]
        if feature.when != ("picks" if state.asked else "asked"):
            value = I16(minimum(feature.of(state), feature.top))
            on = value > 0
            if feature.when == "picks":
                on &= state.view.legal.picks_value
            found[place] = where(on, value, 0)
    return found


def highest_inputs(state: InfoState, places: range) -> dict[int, Lanes]:
    """For each feature of `levels`, the highest input that it switches on, or -1."""
    firsts, found = shape_for(state.game).firsts, levels(state, places).items()
    return {place: where(level > 0, level + (firsts[place] - 1), -1) for place, level in found}
