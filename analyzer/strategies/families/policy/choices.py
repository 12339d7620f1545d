"""Runs the networks of all the active lanes, and draws each one's move and stake."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from analyzer.engine.context import KernelContext
from analyzer.engine.state import Field, State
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
    lane_numbers,
    only,
    trailing_zeros,
    when,
    where,
)
from analyzer.network import decision as kept
from analyzer.network.decision import KEPT, Decision, words_for
from analyzer.network.forward import Network
from analyzer.network.packing import Header
from analyzer.network.sampling import Logits
from analyzer.network.shape import HEAD, VARIANTS, WIDTHS
from analyzer.strategies.families.policy.inputs import Inputs
from analyzer.strategies.families.policy.moves import (
    CHALLENGE,
    FIRST_PLAY,
    FORCE,
    LEAST_LIE,
    PASS,
    STAKES,
    lies,
)
from analyzer.strategies.families.policy.weights import Setting

_MOST_WORDS = words_for(max(WIDTHS))


class Choices(State):
    """One decision in each lane. Set the fields and the `inputs`, `prepare` each lane, and `make`.

    The choice is then in `move` and `stake`.
    """

    legal, move_bits, stake_bits = Field(I32), Field(I32), Field(I32)
    has_stakes = Field(BOOL)  # more than one is allowed
    proven_lie = Field(BOOL)  # the seat's own hand proves that the open play is a lie
    # These are 0 for a blunder, which makes all legal moves equally likely.
    logit_scale, lie_bias, challenge_bias, stake_bias = (Field(F32) for _ in range(4))
    net_so_far = Field(F32)  # in buy-ins
    move, stake = Field(I16), Field(I16)

    # The stakes that the policy has, with a bit for each.
    _stakes = Field(I32)
    _learns = Field(BOOL)

    def __init__(self, context: KernelContext) -> None:
        super().__init__(context)
        lanes = lane_numbers().width
        self.inputs, self._scratch = Inputs(context.game), Buffer.scratch(I32, lanes * _MOST_WORDS)
        # For each lane, the addresses of its packed weights and of its `Decision`.
        self._weights, self._decisions = Buffer.scratch(I64, lanes), Buffer.scratch(I64, lanes)

    def prepare(self, lane: Lanes, episode: Lanes, weights: Lanes, learns: Lanes) -> None:
        """Within a lane, take the address of its `weights`. A learner's decision is kept."""
        arrays, settings = self.context.arrays, Buffer.at(weights, I32)
        legal = self.legal & settings[Setting.MOVES]
        if self.context.game.has.deck:
            must_challenge = self.proven_lie & (settings[Setting.CHALLENGES_PROVEN] != 0)
            legal = where(must_challenge, 1 << CHALLENGE, legal)
        if self.context.game.has.forced_lies:
            legal = where(legal == 0, 1 << LEAST_LIE, legal)
        self.legal, self._stakes = legal, settings[Setting.STAKES]
        self.move, self.stake, self._learns = trailing_zeros(legal), 0, learns
        address = Local(I64, self._scratch.after(lane * _MOST_WORDS).address)
        with when(learns & self._needs_network):
            width = I64(settings[Header.WIDTH])
            step = episode * KEPT + I64(arrays.decided[episode]) % KEPT
            words = arrays.decisions.after(step * words_for(width))
            arrays.decided[episode] += 1
            address.value = words.address
            self.inputs.keep(lane, Decision(words, width))
        self._weights[lane], self._decisions[lane] = weights, address.value

    def make(self, moves: int) -> None:
        """Choose in all active lanes, none of which may make any but the first so many `moves`.

        Each step is done for every lane before the next begins. The processor can then work on
        several lanes at once, and keep one layer's weights in its nearest cache.
        """
        outputs = 1 << (moves - 1).bit_length()  # LLVM is slow with vectors of other widths
        with only(self._needs_network):
            for lane, network, decision in self._networks():
                network.first_layer(decision, partial(self.inputs.of_lane, lane))
            for _, network, decision in self._networks():
                network.second_layer(decision)
            of_moves = Logits(moves)
            # A learner also needs the value, which comes after all the moves.
            for lanes, width in ((~self._learns, outputs), (self._learns, HEAD)):
                with only(lanes):
                    for lane, network, decision in self._networks():
                        of_moves.put(lane, network.head(decision, width))
            self.move = of_moves.sample(self.legal, self.move_bits, self._leaning_move)
            self._stakes = where(self.has_stakes & (self.move >= FIRST_PLAY), self._stakes, 0)
            if self.context.game.has.stakes:
                with only(self._stakes != 0, skip=True):
                    of_stakes = Logits(VARIANTS)
                    for lane, network, decision in self._networks():
                        of_stakes.put(lane, network.variant_logits(decision, self.move))
                    self.stake = of_stakes.sample(
                        self._stakes, self.stake_bits, self._leaning_stake
                    )
            with only(self._learns):
                for _, _, decision in self._networks():
                    self._keep_choice(decision)

    @property
    def _needs_network(self) -> Lanes:
        return self.legal != 1 << PASS

    def _networks(self) -> Iterator[tuple[Lanes, Network, Decision]]:
        for lane in active_lanes():
            words = Buffer.at(self._decisions[lane], I32)
            for network in Network.at(self._weights[lane]):
                yield lane, network, Decision(words, network.width)

    def _leaning_move(self, move: Lanes, logits: Lanes) -> Lanes:
        is_lie = 1 << move & lies(self.context.game.has) != 0
        is_call = (move == CHALLENGE) | (move == FORCE)
        bias = where(is_lie, self.lie_bias, where(is_call, self.challenge_bias, 0.0))
        return logits * self.logit_scale + bias

    def _leaning_stake(self, stake: Lanes, logits: Lanes) -> Lanes:
        share = Buffer.constant("stakes", np.array(STAKES, np.float32))[stake]
        return logits * self.logit_scale + share * self.stake_bias

    def _keep_choice(self, decision: Decision) -> None:
        notes, decision.reward_so_far[0] = decision.notes, self.net_so_far
        notes[kept.MOVE], notes[kept.LEGAL_MOVES] = self.move, self.legal
        notes[kept.VARIANT], notes[kept.LEGAL_VARIANTS] = self.stake, self._stakes
