"""Shows a position to a network, and makes the move that it draws."""

from collections.abc import Iterator, Mapping

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.family import Data, Given, Parameter, Record
from analyzer.engine.moves import Call, Play
from analyzer.engine.seating import lineup
from analyzer.engine.state import Field, State, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    active_lanes,
    element,
    only,
    steps,
    when,
    where,
)
from analyzer.rules.spec import Rules
from analyzer.strategies.counting import Counting, is_disproved
from analyzer.strategies.families.policy import moves
from analyzer.strategies.families.policy.amounts import smallest_step
from analyzer.strategies.families.policy.choices import Choices
from analyzer.strategies.families.policy.expert import weights_for
from analyzer.strategies.families.policy.features import basic_features, features
from analyzer.strategies.families.policy.habits import Habits
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.ties import RandomTies
from analyzer.strategies.families.policy.weights import Setting

# The purposes of its random draws. When it is asked to challenge, the first three are 3 higher.
_MOVE, _STAKE, _BLUNDER, _FORGET = 0, 1, 2, 6
_LEANINGS = ("lie_bias", "challenge_bias", "stake_bias", "temperature")


class _Moment(State):
    """What holds for one decision alone."""

    random_ties, forgets = Field(BOOL), Field(BOOL)


class Policy(Counting):
    name = "policy"
    summary = "A small neural network that train has fitted; expert is the one that is built in."
    records = (*Counting.records, Habits)
    most_lanes = 32
    pure = False

    blunder_rate = Parameter(0.0, 0, 1, "chance that a move is made at random")
    lie_bias = Parameter(0.0, -5, 5, "added to the logits of its lies")
    challenge_bias = Parameter(0.0, -5, 5, "added to the logits of its calls")
    stake_bias = Parameter(0.0, -5, 5, "added to the logits of its stakes, the higher the more")
    temperature = Parameter(1.0, 0.1, 10, "divides its logits: the higher, the looser it plays")
    forgetting = Parameter(0.0, 0, 1, "chance that it moves without recalling any item it has seen")
    challenge_proven = Parameter(False, meaning="always challenges a lie that its own hand proves")

    # Where challenges come in turn, one choice covers the challenge and the play. These keep the
    # play until it is asked for. `planned_until` is 1 more than the turn that it is for.
    planned_move, planned_stake, planned_until = Field(I16), Field(I16), Field(amount)

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._choices, self._moment = Choices(context), _Moment(context)
        self._step = smallest_step(context) if context.game.has.stakes else I32(1)
        # A table pays nothing for what none of its policies does.
        reads_all, random_ties, ordered_ties, leans = (Local(BOOL, shared=True) for _ in range(4))
        for row in steps(context.args[KernelArg.ROWS]):
            family, values = context.strategy(row)
            with when(family == place):
                settings = Buffer.at(context.arrays.data[2 * row], I32)
                reads_all.value |= settings[Setting.READS_ALL] != 0
                random_ties.value |= settings[Setting.RANDOM_TIES] != 0
                ordered_ties.value |= settings[Setting.RANDOM_TIES] == 0
                for column, parameter in enumerate(self.parameters()):
                    if parameter.name in _LEANINGS:
                        leans.value |= values[column] != float(parameter.option.default)
        self._any_reads_all, self._any_random_ties = reads_all.value, random_ties.value
        self._any_leans, self._any_ordered_ties = leans.value, ordered_ties.value

    @classmethod
    def data_for(cls, given: Given | None, rules: Rules) -> Data:
        return weights_for(given, rules)

    def challenge(self, view: View) -> Call:
        self._choose(InfoState(self, view, True, self._ties(view), forgets=self._forgets(view)))
        move = self._choices.move
        if not view.has.asks_everyone:
            self.planned_move, self.planned_stake = move, self._choices.stake
            self.planned_until = view.turn + 1
        return Call((move == moves.CHALLENGE) | (move == moves.FORCE), move == moves.FORCE)

    def play(self, view: View) -> Play:
        self.note_hand(view)
        choices, planned = self._choices, BOOL(False)
        if not view.has.asks_everyone:
            # A plugin that is built on it may have overruled the call.
            called = (self.planned_move == moves.CHALLENGE) | (self.planned_move == moves.FORCE)
            planned = (self.planned_until == view.turn + 1) & ~called & ~view.leads
            choices.move, choices.stake = self.planned_move, self.planned_stake
        ties = self._ties(view)
        with only(~planned, skip=True):
            self._choose(InfoState(self, view, False, ties, forgets=self._forgets(view)))
        state = InfoState(self, view, False, ties)
        return moves.as_play(state, choices.move, choices.stake, self._step)

    def _ties(self, view: View) -> RandomTies:
        """Find the active lanes in which this seat's policy breaks ties at random."""
        self._moment.random_ties = self._any_random_ties
        with when(self._any_random_ties & self._any_ordered_ties):
            for _, _, data in self._each_lane(view):
                self._moment.random_ties = Buffer.at(data[0], I32)[Setting.RANDOM_TIES] != 0
        return RandomTies(self._any_random_ties, self._moment.random_ties)

    def _forgets(self, view: View) -> Lanes:
        self._moment.forgets = False
        with self.if_anyone_has("forgetting"):
            self._moment.forgets = view.chance(self.forgetting, _FORGET)
        return self._moment.forgets

    def _each_lane(self, view: View) -> Iterator[tuple[Lanes, Lanes, Buffer]]:
        """Loop over the active lanes, each with the seat's episode and its row of `data`."""
        context, slots = self.context, view.slot
        for lane in active_lanes():
            slot, seat = I64(element(slots, lane)), I16(element(view.seat, lane))
            data = context.arrays.data.after(2 * lineup(context, slot, seat)[1])
            yield lane, slot * context.players + seat, data

    def _choose(self, state: InfoState) -> None:
        """Work out the inputs in all active lanes, and then run the network in each."""
        view, choices = state.view, self._choices
        first_rest = len(basic_features(state.game))
        choices.inputs.clear()
        choices.inputs.add(state, range(first_rest))
        choices.legal = moves.legal_moves(state)
        choices.proven_lie = False
        if state.asked and view.has.deck:
            choices.proven_lie = is_disproved(view)
            with self.if_anyone_has("challenge_proven"):
                must = self.challenge_proven & choices.proven_lie
                choices.legal = where(must, 1 << moves.CHALLENGE, choices.legal)

        draws = 3 * state.asked
        choices.move_bits = view.draw(draws + _MOVE).bits
        choices.logit_scale = 1
        with self.if_anyone_has("blunder_rate"):
            choices.logit_scale = ~view.chance(self.blunder_rate, draws + _BLUNDER)
        with when(self._any_leans, rare=True):
            thinks = choices.logit_scale
            choices.logit_scale = thinks / self.temperature
            choices.lie_bias, choices.stake_bias = thinks * self.lie_bias, thinks * self.stake_bias
            choices.challenge_bias = thinks * self.challenge_bias
        if view.has.stakes:
            least, most = view.legal.stake_range
            choices.has_stakes, choices.stake_bits = most > least, view.draw(draws + _STAKE).bits
            choices.net_so_far = state.chips / view.rules["buy_in"] - 1

        with when(self._any_reads_all):
            choices.inputs.add(state, range(first_rest, len(features(state.game))))

        for lane, episode, data in self._each_lane(view):
            choices.prepare(lane, episode, weights=data[0], learns=data[1] != 0)
        choices.make(moves.most_moves(state))
