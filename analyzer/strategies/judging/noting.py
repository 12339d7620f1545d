"""Writes each decision of a seat to a log of steps, from only what that seat may know.

The log is the kernel's `decisions`, laid out as network/steps.py describes. `decided` has the
number of each seat's last step, plus 1.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum

from analyzer.engine.context import KernelContext
from analyzer.engine.family import Record
from analyzer.engine.moves import Call, Play
from analyzer.engine.state import Field, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Value,
    active_lanes,
    bits_of,
    element,
    lane_numbers,
    minimum,
    only,
    unsigned,
    where,
)
from analyzer.network.shape import MOST_FEATURES, VARIANTS
from analyzer.network.steps import NONE, Log, Step, step_at
from analyzer.rules.spec import MAX_SEATS
from analyzer.strategies.caller import MOST_PLANES, Laid
from analyzer.strategies.counting import Counting, is_disproved
from analyzer.strategies.families.policy import moves
from analyzer.strategies.families.policy.amounts import smallest_step
from analyzer.strategies.families.policy.habits import Habits
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.judging.inputs import judge_inputs
from analyzer.strategies.judging.nearest import nearest_play, stake_shares


class Note(IntEnum):
    """The words of a step that are about the game. Only a `Witness` writes those from MADE on."""

    SLOT, SEAT, TURN = range(Step.OWN, Step.OWN + 3)
    EVENTS = Step.OWN + 3  # how many the game's log had
    IS_OPEN = Step.OWN + 4  # the seat may challenge a play
    PROOF = Step.OWN + 5
    HAND_KNOWN = Step.OWN + 6
    CONCEDES = Step.OWN + 7  # it played over someone's last items, which hands them the game
    AT_STAKE = Step.OWN + 8  # the chips that a wrong challenge would cost it
    MADE = Step.OWN + 9  # a `Laid`
    SIZES = MADE + Laid.WORDS  # of each seat's hand
    HAND = SIZES + MAX_SEATS  # the planes of its own
    PLAYS = HAND + MOST_PLANES  # a `Laid` for each numbered play, if the log has room


class Proof(IntEnum):
    """What counting proves about the open play."""

    NOTHING, LIE, TRUTH = range(3)


def last_steps(context: KernelContext, view: View) -> Iterator[tuple[Lanes, Buffer]]:
    """Loop over the active lanes, each with the words of the seat's last step."""
    for lane, last in _episodes(context, view):
        yield lane, step_at(context.arrays.decisions, last[0] - 1)


def _episodes(context: KernelContext, view: View) -> Iterator[tuple[Lanes, Buffer]]:
    """Loop over the active lanes, each with the seat's word of `decided`."""
    slots = view.slot
    for lane in active_lanes():
        episode = I64(element(slots, lane)) * context.players + I16(element(view.seat, lane))
        yield lane, context.arrays.decided.after(episode)


class Noting(Counting):
    """The base of the families that write steps: `note_position`, and then the move."""

    records = (*Counting.records, Habits)
    most_lanes = 32
    pure = False

    legal = Field(I32)  # the numbered moves of its last step
    # Where challenges come in turn, one step covers the challenge and the play. This is 1 more than
    # the turn of the last step that began with a challenge.
    noted_until = Field(amount)

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._width = lane_numbers().width
        self._inputs = Buffer.scratch(I16, MOST_FEATURES * self._width)
        self.stake_step = smallest_step(context) if context.game.has.stakes else I32(1)

    def has_noted(self, view: View) -> Lanes:
        """Whether the play that is asked for belongs to the last step."""
        return (self.noted_until == view.turn + 1) & ~view.leads

    def note_position(self, state: InfoState) -> None:
        """Begin a step, with no move."""
        view, log = state.view, self.context.arrays.decisions
        of_policy, own = judge_inputs(state)
        inputs = [*of_policy, *own]
        assert len(inputs) < MOST_FEATURES
        for place, highest in enumerate(inputs):
            self._inputs.after(place * self._width).put_row(I16(highest).spread(self._width))
        for lane, last in _episodes(self.context, view):
            step = step_at(log, log[Log.COUNT])
            step[Step.PREVIOUS] = last[0] - 1
            log[Log.COUNT] += 1
            last[0] = log[Log.COUNT]
            listed, count = step.after(Step.INPUTS).as_kind(I16), I64(0)
            for place in range(len(inputs)):
                if place == len(of_policy):
                    step[Step.POLICY_INPUTS] = count
                listed[count] = highest = self._inputs.after(place * self._width)[lane]
                count += 1 - unsigned(highest >> 15)
            step[Step.ALL_INPUTS] = count
            step.after(Step.DEPARTURES).put_row(I32(0).spread(VARIANTS))
            step.after(Step.SHARES).put_row(I32(0).spread(VARIANTS))

        self.legal = legal = moves.legal_moves(state, moves.usual_plays(view.has))
        if state.asked and not state.call_only:
            self.noted_until = view.turn + 1
        least, most = view.legal.stake_range
        is_proven = is_disproved(view) if state.asked else BOOL(False)
        net = state.chips / view.rules["buy_in"] - 1 if view.has.stakes else 0
        self.write(
            view,
            {
                Step.LEGAL_MOVES: legal,
                # `expert` always challenges a lie that its own hand proves.
                Step.POLICY_MOVES: where(is_proven, 1 << moves.CHALLENGE, legal),
                Step.VARIED_MOVES: where(most > least, legal & -(1 << moves.FIRST_PLAY), 0),
                Step.LEGAL_VARIANTS: (1 << moves.USUAL_STAKES) - 1,
                Step.MOVE: NONE,
                Step.LABEL: NONE,
                Step.REWARD_SO_FAR: bits_of(F32(net)),
                Note.SLOT: view.slot,
                Note.SEAT: view.seat,
                Note.TURN: view.turn,
                Note.EVENTS: self.context.arrays.log[0],
                Note.IS_OPEN: int(state.asked),
                Note.PROOF: _proof(state) if state.asked else Proof.NOTHING,
                Note.HAND_KNOWN: 1,
                Note.CONCEDES: 0,
                Note.AT_STAKE: minimum(view.stake, view.chips),
            },
        )

    def note_call(self, view: View, call: Call) -> None:
        """Write the answer to a chance to challenge. In turn, a pass stands in until any play."""
        made = where(call.force & view.legal.may_force, I16(moves.FORCE), moves.CHALLENGE)
        otherwise = moves.DECLINE if view.has.asks_everyone else moves.PASS
        self.write(view, {Step.MOVE: where(call.challenges, made, otherwise)})

    def note_play(self, state: InfoState, play: Play) -> None:
        """Write a play or a pass. A play whose items are not all known is no move."""
        view = state.view
        self.write(view, {Step.MOVE: moves.PASS})
        with only(play.count > 0, skip=True):
            move, departures = nearest_play(state, play, self.legal)
            concedes = ~view.leads & ~view.safe_to_follow
            words: dict[int, Value] = {
                Step.MOVE: where(concedes | (play.items.size() == play.count), move, NONE),
                Note.CONCEDES: concedes,
            }
            words |= enumerate(map(bits_of, departures), Step.DEPARTURES)
            if view.has.stakes:
                words |= enumerate(map(bits_of, stake_shares(view, play.stake)), Step.SHARES)
            self.write(view, words)

    def write(self, view: View, words: Mapping[int, Value], start: Value = 0) -> None:
        """Set some words of the seat's last step, counted from `start`, in each active lane."""
        for lane, step in last_steps(self.context, view):
            for place, value in words.items():
                step.after(start)[place] = element(value, lane)


def _proof(state: InfoState) -> Lanes:
    view, could = state.view, state.honest_chance
    known = state.player.claimant_held if view.has.pile else state.shown.claimant_held
    size, known_true = view.claimant_size + view.claim, known.count(view.claimed_value)
    # A long claim of dice is so unlikely that its chance rounds to 0, which proves nothing.
    lie = could == 0 if view.has.deck else size - known.size() + known_true < view.claim
    # Either every item of the hand was known to be true, or all of it was laid and had to be.
    true = (known_true >= size) | (view.claimant_size == 0) & (could > 1 - 1e-6)
    return where(lie, I16(Proof.LIE), where(true, I16(Proof.TRUTH), Proof.NOTHING))
