"""A policy's numbered moves, and the stakes that a play may have.

Saved weights depend on these lists, so any change to them needs a new format of policy file.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_
from typing import Literal, NamedTuple

from analyzer.engine.hands import lowest, rotated
from analyzer.engine.moves import Play
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    I32,
    Lanes,
    Local,
    Value,
    any_lane,
    minimum,
    only,
    repeat,
    when,
    where,
)
from analyzer.rules.spec import Traits
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.ties import RandomTies, Tie, tied_with
from analyzer.strategies.laying import lay, most_spare

PASS, CHALLENGE, FORCE, DECLINE, FIRST_PLAY = range(5)
# Shares of the way from the least stake that is allowed to the most.
STAKES = (0.0, 0.25, 0.5, 1.0, 0.05, 0.15, 0.75, 0.9)

# The later leads and stakes are for *wide* attacks on a policy that lacks them. *truthful* lies
# only when the rules leave it no other move, and so measures what lying is worth.
Repertoire = Literal["usual", "wide", "truthful"]
USUAL_STAKES = 4
# Whether each play is true or false: those of every game, of one with a sequence, and wide ones.
_COMMON_PLAYS, _SEQUENCE_PLAYS, _WIDE_PLAYS = "TTTTFFFFFFTTF", "TTTFFFF", "FFTFTFT"
_COMMON_LEADS = 3
LEAST_LIE = FIRST_PLAY + _COMMON_PLAYS.index("F")


def _all_plays(has: Traits) -> str:
    return _COMMON_PLAYS + (_SEQUENCE_PLAYS if has.sequence else "") + _WIDE_PLAYS


def usual_plays(has: Traits) -> int:
    """How many plays a policy has in a game with these traits, unless it is wide."""
    return len(_all_plays(has)) - len(_WIDE_PLAYS)


def lies(has: Traits) -> int:
    """The moves that are lies, with a bit for each."""
    return sum(1 << move for move, kind in enumerate(_all_plays(has), FIRST_PLAY) if kind == "F")


def allowed(has: Traits, repertoire: Repertoire) -> tuple[int, int]:
    """The moves and the stakes that a policy may choose, with a bit for each."""
    if repertoire == "wide":
        return (1 << FIRST_PLAY + len(_all_plays(has))) - 1, (1 << len(STAKES)) - 1
    usual = (1 << FIRST_PLAY + usual_plays(has)) - 1
    return usual & ~lies(has) if repertoire == "truthful" else usual, (1 << USUAL_STAKES) - 1


class _Play(NamedTuple):
    """A numbered play: whether the hand allows it, its value, and its true and false items."""

    legal: Lanes
    value: Lanes
    true: Value
    false: Value
    # The values that it may take the false items from, if not from any.
    junk: Lanes | None = None


def numbered_plays(state: InfoState) -> Iterator[_Play]:
    """The plays, in the order of their numbers. No two of the usual ones are the same."""
    view, hand, value = state.view, state.hand, state.value
    limit, held = view.legal.limit, hand.count(value)
    true, junk = minimum(held, limit), state.size - held

    yield _Play(true > 0, value, true, 0)
    for count in (1, 2, 3):
        yield _Play(true > count, value, count, 0)
    for count in (1, 2, 3, 4):
        yield _Play(minimum(junk, limit) >= count, value, 0, count)
    # One false item under true ones, and as much of the hand as fits with a true item on top.
    yield _Play((held > 0) & (junk > 1) & (limit > 2), value, minimum(held, limit - 1), 1)
    false = minimum(junk, limit - (held > 0))
    yield _Play(where(held > 0, false > 0, false > 4), value, minimum(held, limit - false), false)

    def truth(led: Lanes) -> _Play:
        return _Play(view.legal.picks_value & (led != 0), led, minimum(hand.count(led), limit), 0)

    def lie(led: Lanes, count: int = 1) -> _Play:
        enough = minimum(state.size - hand.count(led), limit) >= count
        return _Play(view.legal.picks_value & (led != 0) & enough, led, 0, count)

    yield from (truth(state.second), truth(state.rarest), lie(state.rarest))

    if view.has.sequence:
        yield from _sequence_plays(state)

    # A seat that is asked about a play is not about to lead.
    if state.asked:
        return
    leadable, claimed = hand.where(view.legal.picks_value), state.habits.all_claimed
    lacking = where(view.legal.picks_value, ~hand.held & (1 << view.pack.values) - 1, 0)
    absent = state.untied(view.pack.one(lacking), lowest(lacking), Tie.ABSENT)
    seen = state.most_held(leadable.keeping(state.known(state.me).held), Tie.SEEN)
    fresh = state.most_held(leadable.without(claimed.held), Tie.FRESH)
    yield from (lie(absent), lie(absent, 2), truth(seen), lie(seen), truth(fresh), lie(fresh))
    yield truth(state.most_held(claimed.keeping(leadable.held), Tie.CLAIMED))


def _sequence_plays(state: InfoState) -> Iterator[_Play]:
    """The further plays of a game whose values come in sequence."""
    view, hand, legal, ring = state.view, state.hand, state.view.legal, state.view.pack.values
    # The truth, and then a lie, as the value below the last claim, the same, and the one above.
    others = where(legal.picks_value, 0, legal.values & ~state.value)
    beside = [rotated(view.claimed_value, places, ring) & others for places in (ring - 1, 0, 1)]
    for value in beside:
        yield _Play(hand.held & value != 0, value, minimum(hand.count(value), legal.limit), 0)
    for value in beside:
        yield _Play((value != 0) & (hand.held & ~value != 0), value, 0, 1)
    # Other lies are made with what is due last. This one is rid of a value that it holds fewest of.
    rarest = most_spare(view, state.others.keeping(tied_with(state.others, state.rarest)))
    differs = legal.in_sequence & (rarest != most_spare(view, state.others))
    yield _Play(differs, state.value, 0, minimum(hand.count(rarest), legal.limit), rarest)


def most_moves(state: InfoState) -> int:
    """How many of the numbered moves, from the first, can be legal in this kind of decision."""
    if state.call_only:
        return FIRST_PLAY
    # A seat that is asked about a play cannot lead, and the leads come last.
    if state.asked and not state.view.has.sequence:
        return FIRST_PLAY + len(_COMMON_PLAYS) - _COMMON_LEADS
    return FIRST_PLAY + len(_all_plays(state.view.has))


def legal_moves(state: InfoState, plays: int | None = None) -> Lanes:
    """The numbered moves that the seat may make, with a bit for each.

    Where a seat challenges on its own turn, its plays and its challenge are one choice. With
    `plays`, only that many plays are worked out.
    """
    view, legal = state.view, {}
    if state.asked:
        legal = {CHALLENGE: BOOL(True), FORCE: view.legal.may_force}
    if state.call_only:
        legal[DECLINE] = BOOL(True)
    else:
        legal[PASS] = view.legal.may_pass
        may_play = ~legal[PASS] | view.safe_to_follow & view.legal.may_play
        numbered = enumerate(islice(numbered_plays(state), plays), FIRST_PLAY)
        legal |= {number: may_play & play.legal for number, play in numbered}
    return reduce(or_, (where(is_so, I32(1 << move), 0) for move, is_so in legal.items()))


def as_play(
    state: InfoState, move: Lanes, stake: Lanes, step: Lanes, plays: int | None = None
) -> Play:
    """The play that a numbered move stands for.

    `stake` is a place in `STAKES`, and the amount is rounded to a whole number of `step`s.
    """
    view, value, true, false, junk = state.view, state.value, I16(0), I16(0), I16(-1)
    for number, play in enumerate(islice(numbered_plays(state), plays), FIRST_PLAY):
        chosen = move == number
        value = where(chosen, play.value, value)
        if play.junk is not None:
            junk = where(chosen, play.junk, junk)
        true, false = where(chosen, play.true, true), where(chosen, play.false, false)
    least, most = view.legal.stake_range
    if view.has.stakes:
        share = F32(0)
        for number, each in enumerate(STAKES):
            share = where(stake == number, each, share)
        least = minimum(least + I32((most - least) / step * share + 0.5) * step, most)
    laid = lay(view, state.hand.keeping(value | junk), value, true, false, least)
    return _with_random_junk(state, laid, state.ties) if state.ties else laid


def _with_random_junk(state: InfoState, play: Play, ties: RandomTies) -> Play:
    """The same play, but where `ties` are random, with any of the values that are held fewest."""
    items, top = Local(play.items.pack, play.items), Local(I16, play.top)
    with when(ties.anywhere, rare=True):
        true, tie = play.items.keeping(play.value), Local(I16, Tie.JUNK, shared=True)
        missing = Local(I16, play.count - true.size())
        # No two values in a sequence are due at once, so that leaves no ties.
        with only(ties.lanes & (missing.value > 0) & ~state.view.legal.in_sequence):
            items.value = true
            with repeat() as leave_if:
                leave_if(~any_lane(missing.value > 0))
                with only(missing.value > 0):
                    junk = state.hand.without(play.value | items.value.held)
                    value = state.untied(junk, junk.fewest_held(), tie.value)
                    count = minimum(missing.value, junk.count(value))
                    top.value = where(items.value.held == 0, value, top.value)
                    items.value |= junk.pack.of(value, count)
                    missing.value = where(count > 0, missing.value - count, 0)
                tie.value += 1
    return replace(play, items=items.value, top=top.value)
