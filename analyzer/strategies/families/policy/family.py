"""Shows a position to a network, and makes the move that it draws."""

from collections.abc import Iterator, Mapping, Sequence

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.family import Data, Parameter, Record
from analyzer.engine.moves import Call, Play
from analyzer.engine.seating import lineup
from analyzer.engine.state import Field, State, amount
from analyzer.engine.view import View
from analyzer.lanes import (
    BOOL,
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    active_lanes,
    element,
    lane_numbers,
    only,
    steps,
    trailing_zeros,
    unsigned,
    when,
    where,
)
from analyzer.network import decision as kept
from analyzer.network.decision import KEPT, Decision, words_for
from analyzer.network.forward import Network, sample
from analyzer.network.packing import Header
from analyzer.network.shape import MOST_FEATURES, WIDTHS
from analyzer.network.vectors import Accumulator
from analyzer.rules.spec import GameSpec
from analyzer.strategies.counting import Counting
from analyzer.strategies.families.policy import moves
from analyzer.strategies.families.policy.amounts import smallest_step
from analyzer.strategies.families.policy.features import basic_features, features, highest_inputs
from analyzer.strategies.families.policy.habits import Habits
from analyzer.strategies.families.policy.info_state import InfoState
from analyzer.strategies.families.policy.leanings import move_biases, stake_biases
from analyzer.strategies.families.policy.ties import RandomTies
from analyzer.strategies.families.policy.weights import Setting, weights_for

# The purposes of its random draws. When it is asked to challenge, it uses the next three.
_MOVE, _STAKE, _BLUNDER = range(3)
_LEANINGS = ("lie_bias", "challenge_bias", "stake_bias", "temperature")


class _Choices(State):
    """What is worked out for all lanes at once, or chosen one lane at a time."""

    legal, move_bits, stake_bits = Field(I32), Field(I32), Field(I32)
    random_ties = Field(BOOL)
    has_stakes = Field(BOOL)  # more than one is allowed
    # These are 0 for a blunder, which makes all legal moves equally likely.
    logit_scale, lie_bias, challenge_bias, stake_bias = (Field(F32) for _ in range(4))
    net_so_far = Field(F32)  # in buy-ins
    move, stake = Field(I16), Field(I16)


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

    # Where challenges come in turn, one choice covers the challenge and the play. These keep the
    # play until it is asked for. `planned_until` is 1 more than the turn that it is for.
    planned_move, planned_stake, planned_until = Field(I16), Field(I16), Field(amount)

    def __init__(
        self, context: KernelContext, kept: Mapping[type[Record], Record], place: int
    ) -> None:
        super().__init__(context, kept, place)
        self._choices, self._width = _Choices(context), lane_numbers().width
        self._inputs = Buffer.scratch(I16, MOST_FEATURES * self._width)
        self._scratch = Buffer.scratch(I32, words_for(max(WIDTHS)))
        self._step = smallest_step(context) if context.game.has.stakes else I32(1)
        # A table pays nothing for what none of its policies does.
        reads_all, random_ties, leans = (Local(BOOL, shared=True) for _ in range(3))
        for row in steps(context.args[KernelArg.ROWS]):
            family, values = context.strategy(row)
            with when(family == place):
                settings = Buffer.at(context.arrays.data[2 * row], I32)
                reads_all.value |= settings[Setting.READS_ALL] != 0
                random_ties.value |= settings[Setting.RANDOM_TIES] != 0
                for column, parameter in enumerate(self.parameters()):
                    if parameter.name in _LEANINGS:
                        leans.value |= values[column] != float(parameter.option.default)
        self._any_reads_all, self._any_random_ties = reads_all.value, random_ties.value
        self._any_leans = leans.value

    @classmethod
    def data_for(cls, given: Data | None, game: GameSpec) -> Data:
        return weights_for(given, game)

    def challenge(self, view: View) -> Call:
        self._choose(InfoState(self, view, True, self._ties(view)))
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
            self._choose(InfoState(self, view, False, ties))
        state = InfoState(self, view, False, ties)
        return moves.as_play(state, choices.move, choices.stake, self._step)

    def _ties(self, view: View) -> RandomTies:
        """Find the active lanes in which this seat's policy breaks ties at random."""
        with when(self._any_random_ties, rare=True):
            for _, _, data in self._each_lane(view):
                self._choices.random_ties = Buffer.at(data[0], I32)[Setting.RANDOM_TIES] != 0
        return RandomTies(self._any_random_ties, self._choices.random_ties)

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
        basic = self._put_inputs(state, range(first_rest))
        choices.legal = moves.legal_moves(state)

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

        with when(self._any_reads_all, rare=True):
            rest = self._put_inputs(state, range(first_rest, len(features(state.game))))

        for lane, episode, data in self._each_lane(view):
            settings = Buffer.at(data[0], I32)
            legal = choices.legal & settings[Setting.MOVES]
            if view.has.forced_lies:
                legal = where(legal == 0, 1 << moves.LEAST_LIE, legal)
            choices.move, choices.stake = trailing_zeros(legal), 0
            # A pass that is the only move needs no thought.
            with when(legal != 1 << moves.PASS):
                width = I64(settings[Header.WIDTH])
                words = self._workspace(episode, width, learns=data[1] != 0)
                decision = Decision(words, width)
                decision.notes[kept.INPUTS] = 0
                self._list_inputs(decision, lane, basic)
                with when(settings[Setting.READS_ALL] != 0, rare=True):
                    self._list_inputs(decision, lane, rest)
                for network in Network.at(data[0]):
                    decision = Decision(words, network.width)
                    self._sample(network, decision, legal, settings[Setting.STAKES])

    def _put_inputs(self, state: InfoState, places: range) -> Sequence[int]:
        """Work out some features in all lanes. Returns the places of those that may be on."""
        inputs = highest_inputs(state, places)
        for place, highest in inputs.items():
            self._inputs.after(place * self._width).put_row(highest.spread(self._width))
        return list(inputs)

    def _list_inputs(self, decision: Decision, lane: Lanes, places: Sequence[int]) -> None:
        """Add to a decision's inputs those of the features at `places` that are on in its lane."""
        count = I64(decision.notes[kept.INPUTS])
        for place in places:
            highest = self._inputs.after(place * self._width)[lane]
            decision.inputs[count] = highest
            count += 1 - unsigned(highest >> 15)
        decision.notes[kept.INPUTS] = count

    def _sample(self, network: Network, decision: Decision, legal: Lanes, stakes: Lanes) -> None:
        """Run the network for one lane, and draw one of the `legal` moves and of the `stakes`."""
        choices, notes = self._choices, decision.notes
        decision.reward_so_far[0] = choices.net_so_far
        logits, has = (
            Accumulator(network.move_logits(decision) * choices.logit_scale),
            self.context.game.has,
        )
        with when(self._any_leans, rare=True):
            logits.add(move_biases(has, choices.lie_bias, choices.challenge_bias))
        move = sample(logits.value, legal, choices.move_bits)
        choices.move, notes[kept.MOVE], notes[kept.LEGAL_MOVES] = move, move, legal
        stakes = where(choices.has_stakes & (move >= moves.FIRST_PLAY), stakes, 0)
        notes[kept.LEGAL_VARIANTS] = stakes
        if has.stakes:
            with when(stakes != 0):
                of_stakes = network.variant_logits(decision, move) * choices.logit_scale
                of_stakes += stake_biases(choices.stake_bias)
                choices.stake = notes[kept.VARIANT] = sample(of_stakes, stakes, choices.stake_bits)

    def _workspace(self, episode: Lanes, width: Lanes, learns: Lanes) -> Buffer:
        """The memory in which to work out a decision. A learner's is kept for training."""
        arrays, address = self.context.arrays, Local(I64, self._scratch.address)
        with when(learns):
            step = episode * KEPT + I64(arrays.decided[episode]) % KEPT
            address.value = arrays.decisions.after(step * words_for(width)).address
            arrays.decided[episode] += 1
        return Buffer.at(address.value, I32)
