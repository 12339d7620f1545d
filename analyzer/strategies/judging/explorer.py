"""The player from whose games the judge learns: `expert`, straying in every way that it can."""

from collections.abc import Mapping

from analyzer.engine.context import KernelContext
from analyzer.engine.family import Data, Given, Parameter, Record
from analyzer.engine.guide import Guide
from analyzer.engine.hands import lowest
from analyzer.engine.moves import Call, Play
from analyzer.engine.seating import lineup
from analyzer.engine.state import Field, State
from analyzer.engine.view import View
from analyzer.lanes import (
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    element,
    lane_numbers,
    minimum,
    only,
    when,
    where,
)
from analyzer.network.decision import INPUTS, Decision, words_for
from analyzer.network.forward import Network, sample
from analyzer.network.shape import HEAD, VARIANTS, WIDTHS
from analyzer.network.steps import Step
from analyzer.network.vectors import has_bit
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy import moves
from analyzer.strategies.families.policy.expert import expert_for
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.threshold import Threshold
from analyzer.strategies.judging.noting import Noting, last_steps
from analyzer.strategies.laying import lay

# The purposes of its draws, after those of `threshold`. Out of turn it uses the next four.
_MOVE, _STAKE, _BLUNDER, _BY_RULE = range(16, 20)
_VARIES, _WAYS, _VALUE, _TRUE, _FALSE, _ANY_STAKE = range(24, 30)


class _Choice(State):
    """What is chosen one lane at a time."""

    move, stake = Field(I16), Field(I16)


class Explorer(Noting, Threshold):
    """Writes a step for each of its decisions. With every parameter at 0 it plays as `expert`."""

    name = "explorer"
    summary = "Plays like expert with faults, and writes down each decision for the judge."

    blunder_rate = Parameter(0.0, 0, 1, "chance that a numbered move is drawn at random")
    threshold_rate = Parameter(0.0, 0, 1, "chance that a move is made as threshold would")
    vary_rate = Parameter(0.0, 0, 1, "chance that a play is changed to one that a policy may lack")
    lie_bias = Parameter(0.0, -9, 9, "added to the logits of its lies")
    challenge_bias = Parameter(0.0, -9, 9, "added to the logits of its calls")
    pass_bias = Parameter(0.0, -9, 9, "added to the logit of a pass")
    stake_bias = Parameter(0.0, -9, 9, "added to the logits of its stakes, the more for a higher")

    chosen_move, chosen_stake = Field(I16), Field(I16)

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._choice, self._scratch = _Choice(context), Buffer.scratch(I32, words_for(max(WIDTHS)))

    @classmethod
    def data_for(cls, given: Given | None, rules: Rules) -> Data:
        return expert_for(rules)

    def challenge(self, view: View) -> Call:
        draws = 4 * view.has.asks_everyone
        self._choose(InfoState(self, view, True), draws)
        by_rule, ruled = view.chance(self.threshold_rate, draws + _BY_RULE), super().challenge(view)
        forces = self.chosen_move == moves.FORCE
        calls = forces | (self.chosen_move == moves.CHALLENGE)
        call = Call(where(by_rule, ruled.challenges, calls), where(by_rule, ruled.force, forces))
        self.note_call(view, call)
        return call

    def play(self, view: View) -> Play:
        self.note_hand(view)
        with only(~self.has_noted(view), skip=True):
            self._choose(InfoState(self, view, False), 0)
        state, plays = InfoState(self, view, False), moves.usual_plays(view.has)
        play = moves.as_play(state, self.chosen_move, self.chosen_stake, self.stake_step, plays)
        play = _either(view.chance(self.threshold_rate, _BY_RULE), super().play(view), play)
        varies = (play.count > 0) & view.chance(self.vary_rate, _VARIES)
        play = _either(varies, _varied(view, play), play)
        self.note_play(InfoState(self, view, False), play)
        return play

    def _choose(self, state: InfoState, draws: int) -> None:
        """Begin a step, and draw both `expert`'s own move and this player's, with the same bits."""
        self.note_position(state)
        view, context, choice = state.view, self.context, self._choice
        usual, truthful = (moves.allowed(view.has, kind)[0] for kind in ("usual", "truthful"))
        calls = 1 << moves.CHALLENGE | 1 << moves.FORCE
        biases = {usual & ~truthful: self.lie_bias, calls: self.challenge_bias}
        biases[1 << moves.PASS] = self.pass_bias
        stake_bias, slots = self.stake_bias, view.slot
        scales = F32(~view.chance(self.blunder_rate, draws + _BLUNDER))
        move_bits, stake_bits = (view.draw(draws + purpose).bits for purpose in (_MOVE, _STAKE))
        for lane, step in last_steps(context, view):
            row = lineup(context, I64(element(slots, lane)), element(view.seat, lane))[1]
            scale = F32(element(scales, lane))
            for network in Network.at(context.arrays.data[2 * row]):
                decision = Decision(self._scratch, network.width)
                decision.inputs = step.after(Step.INPUTS).as_kind(I16)
                decision.notes[INPUTS] = step[Step.POLICY_INPUTS]
                logits = leaning = network.move_logits(decision)
                for kind, bias in biases.items():
                    leaning += where(has_bit(I32(kind), HEAD), element(bias, lane), 0.0)
                own, bits = step[Step.POLICY_MOVES], I32(element(move_bits, lane))
                step[Step.DRAWN_MOVE], step[Step.DRAWN_VARIANT] = sample(logits, own, bits), 0
                move = sample(leaning * scale, where(scale == 0, step[Step.LEGAL_MOVES], own), bits)
                choice.move, choice.stake = move, 0
                if not view.has.stakes:
                    continue
                with when(step[Step.VARIED_MOVES] >> move & 1 != 0):
                    logits = leaning = network.variant_logits(decision, move)
                    for place, share in enumerate(moves.STAKES[: moves.USUAL_STAKES]):
                        added = F32(element(stake_bias, lane)) * share
                        leaning += where(lane_numbers(VARIANTS) == place, added, 0.0)
                    legal, bits = step[Step.LEGAL_VARIANTS], I32(element(stake_bits, lane))
                    step[Step.DRAWN_VARIANT] = sample(logits, legal, bits)
                    choice.stake = sample(leaning * scale, legal, bits)
        self.chosen_move, self.chosen_stake = choice.move, choice.stake


class Labeller(Guide):
    """Labels each step of an `Explorer` with whether the open play is a lie. It is player 0."""

    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        for lane, step in last_steps(self.context, view):
            step[Step.LABEL] = element(is_lie, lane)

    def asked_to_play(self, view: View, play: Play) -> None:
        pass


def _varied(view: View, play: Play) -> Play:
    """A play with its value, its counts, its false items, its top or its stake drawn anew."""
    hand, legal, ways = view.hand, view.legal, view.draw(_WAYS).bits
    # The stake is drawn anew half of the time, and each of the others a quarter.
    new_value, new_true, new_false, new_junk, new_top = (ways >> 2 * n & 3 == 0 for n in range(5))
    new_stake = ways >> 10 & 1 == 0
    values = view.pack.one(legal.values)
    value = where(new_value, values.nth(view.draw(_VALUE).below(values.size())), play.value)
    held, was_true = hand.count(value), play.items.count(play.value)
    most_true = minimum(held, legal.limit)
    true = where(new_true, view.draw(_TRUE).below(most_true + 1), minimum(was_true, most_true))
    most_false = minimum(view.size - held, legal.limit - true)
    false = minimum(play.count - was_true, most_false)
    false = where(new_false, view.draw(_FALSE).below(most_false + 1), false)
    empty = true + false == 0
    true, false = true + (empty & (held > 0)), false + (empty & (held == 0))

    some = I16(ways >> 16) & ~value
    junk = where(new_junk & (hand.keeping(some).size() >= false), some, hand.held)
    least, most = legal.stake_range
    stake = least + I32(view.draw(_ANY_STAKE).uniform() * F32(most - least + 1))
    stake = where(new_stake, minimum(stake, most), play.stake)
    laid = lay(view, hand.keeping(value | junk), value, true, false, stake)
    top = where(new_top & (false > 0), lowest(laid.items.held & ~value), laid.top)
    return Play(value, laid.items, laid.count, top, stake)


def _either(condition: Lanes, yes: Play, no: Play) -> Play:
    planes = zip(yes.items.planes, no.items.planes, strict=True)
    return Play(
        where(condition, yes.value, no.value),
        yes.items.pack.join([where(condition, *pair) for pair in planes]),
        where(condition, yes.count, no.count),
        where(condition, yes.top, no.top),
        where(condition, yes.stake, no.stake),
    )
